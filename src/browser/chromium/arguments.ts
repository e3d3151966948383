// Chromium heeds only the last --disable-features and --enable-features, and Playwright does not hand out its lists.
// So they are repeated here, and a test fails when Playwright's have grown.
const PLAYWRIGHT_DISABLES = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
  'msEdgeUpdateLaunchServicesPreferredVersion',
  'msForceBrowserSignIn',
];
const PLAYWRIGHT_ENABLES = ['CDPScreenshotNewSurface', 'SkipListAccountsWithoutGaiaCookies'];

const DISABLED_FEATURES = [
  ...PLAYWRIGHT_DISABLES,
  'Translate',
  // Each would give every navigation a new frame host or process, which costs a fifth of the speed.
  'RenderDocument',
  'ProactivelySwapBrowsingInstance',
  // These make one page quicker by work on other threads or in advance. Among busy tabs that only adds hand-overs.
  'BackgroundResourceFetch',
  'NetworkServiceDedicatedThread',
  'SpareRendererForSitePerProcess',
  'ThreadedBodyLoader',
  'ThreadedPreloadScanner',
];

const ENABLED_FEATURES = [
  ...PLAYWRIGHT_ENABLES,
  // Spares every request two hops between processes.
  'NetworkServiceInProcess2',
];

// A warm tab holds its past pages until a full collection. These bring one early, and save a fifth of the memory.
const V8_FLAGS = ['--initial-old-space-size=8', '--memory-balancer'];

/** Chromium's command line beyond Playwright's own, with the user's arguments merged in. */
export function browserArguments(given: string[], imagesOff: boolean): string[] {
  const merged = (flag: string, own: string[]): string =>
    flag + [...own, ...given.filter((arg) => arg.startsWith(flag)).map((arg) => arg.slice(flag.length))].join();
  return [
    '--disable-quic',
    // WebRTC would otherwise go round a context's proxy, and so round the guard of private addresses.
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    // Frames in the page's own process are reached by its blocking and headers.
    '--disable-site-isolation-trials',
    ...given.filter((arg) => !/^--(enable-features|disable-features|blink-settings|js-flags)=/.test(arg)),
    // UTF-8 in a page that declares no charset is then recognised.
    merged('--blink-settings=', ['defaultTextEncodingName=UTF-8', `imagesEnabled=${!imagesOff}`]),
    merged('--disable-features=', DISABLED_FEATURES),
    merged('--enable-features=', ENABLED_FEATURES),
    merged('--js-flags=', V8_FLAGS),
  ];
}
