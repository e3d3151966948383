import type { ContentMeasure } from './types.js';

export type ContentGauge = ReturnType<typeof createContentGauge>;

/** Tells a page's content from the overlays and notices that come and go around it. */
export function createContentGauge() {
  const LONGEST_NOTICE = 120;
  const LEAST_SIDE_OF_A_FRAME = 3;
  const LEAST_ELEMENTS_OF_A_SHELL = 10;
  const SHARE_OF_A_SHELL = 0.7;
  const NOT_TEXT = /^(script|style|noscript|template)$/;
  const OVERLAY = 'dialog, [popover], [role$="dialog"], [aria-modal="true"]';
  const OVERLAY_NAME = /pop-?up|modal|overlay|toast|consent|cookie|newsletter/i;
  const PLACEHOLDER_NAME = /(^|[\s_-])(spinner|skeleton|shimmer|loader|loading)($|[\s_-])/i;
  const WAITING_WORDS =
    /^\W*(loading|pending|processing|preparing|fetching|checking|verifying|waiting|redirecting)\b|\b(loading|pending)\W*$|\b(please (wait|hold|stand by)|(one|a) moment|be(ing)? redirected|in \d+ ?s(ec(ond)?s?)?)\b/i;
  const TRAILS_OFF = /^.{0,40}(…|\.\.\.)$/;
  const TIMEOUT_WORDS = /\b(session|expired|timed out|inactiv\w+|(signed|logged) out|(sign|log) in again)\b/i;
  const ZERO = /^[^\p{L}\p{N}]*0(?:0|[^\p{L}\p{N}])*$/u;

  /** A zero, such as "$0.00", often stands in for a number that is to come, so any other counts for more. */
  const amountOf = (text: string): number => (ZERO.test(text) ? 0.5 : text.replace(/[^\p{L}\p{N}]+/gu, '').length);

  const nameOf = (element: Element): string => `${element.id} ${element.getAttribute('class') ?? ''}`;

  /** An app may fix its whole shell to the window. */
  function isOverlay(element: Element, { position }: CSSStyleDeclaration): boolean {
    if (element === document.body || element === document.documentElement) return false;
    if (element.matches(OVERLAY)) return true;
    const floats = position === 'fixed' || (position === 'absolute' && OVERLAY_NAME.test(nameOf(element)));
    if (!floats || element.matches('main, :has(main)')) return false;
    const size = element.getElementsByTagName('*').length;
    return size < LEAST_ELEMENTS_OF_A_SHELL || size < document.body.getElementsByTagName('*').length * SHARE_OF_A_SHELL;
  }

  const isPlaceholder = (element: Element): boolean =>
    element.matches('[aria-busy="true"], progress:not([value]), [role="progressbar"]:not([aria-valuenow])') ||
    (element.localName !== 'img' && PLACEHOLDER_NAME.test(nameOf(element)));

  const addressOf = (element: Element): string =>
    (element.localName === 'a' ? element.getAttribute('href') : undefined) ??
    (element.localName === 'img' ? element.getAttribute('src') : undefined) ??
    (element.localName === 'iframe' && (element as HTMLIFrameElement).contentDocument ? 'frame' : '');

  /** Counts letters and digits, and one for each link, image and frame. Overlays are set aside. */
  function tally(tops: Element[], overlays: Element[] = []) {
    const sum = { text: 0, linkText: 0, addresses: 0, hasPlaceholder: false };
    const queue = [...tops];
    for (const element of queue) {
      if (NOT_TEXT.test(element.localName)) continue;
      const style = getComputedStyle(element);
      if (style.display === 'none') continue;
      const isShown = style.visibility === 'visible';
      sum.hasPlaceholder ||= isShown && isPlaceholder(element);
      if (isOverlay(element, style) && !tops.includes(element)) {
        overlays.push(element);
        continue;
      }
      if (/^(?!#$|data:)./.test(addressOf(element))) sum.addresses++;
      for (const node of [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])]) {
        if (node instanceof Element) queue.push(node);
        const text = isShown && node.nodeType === node.TEXT_NODE ? node.nodeValue?.trim() : undefined;
        if (!text) continue;
        const isLink = element.closest('a') !== null;
        const mayBeNotice = !isLink && text.length <= LONGEST_NOTICE;
        if (mayBeNotice && (WAITING_WORDS.test(text) || TRAILS_OFF.test(text))) sum.hasPlaceholder = true;
        else if (!mayBeNotice || !TIMEOUT_WORDS.test(text)) sum[isLink ? 'linkText' : 'text'] += amountOf(text);
      }
    }
    return sum;
  }

  return {
    measure(): ContentMeasure {
      const overlays: Element[] = [];
      const inFlow = tally(document.body ? [document.body] : [], overlays);
      const isBare = inFlow.text + inFlow.linkText + inFlow.addresses === 0;
      const { text, linkText, addresses, hasPlaceholder } = isBare ? tally(overlays) : inFlow;
      const data = document.querySelectorAll('script[type="application/ld+json"]').length;
      const amount = text + linkText + addresses + data;
      return {
        // Where there is nothing else, what floats is the content. It counts for less than one letter in the flow.
        amount: isBare && data === 0 ? amount / (amount + 1) : amount,
        isWaiting: inFlow.hasPlaceholder || hasPlaceholder || text + linkText === 0,
        isEmpty: text === 0 && addresses <= 1,
      };
    },

    /** Whether a frame's element is shown as part of the page, and not in an overlay. */
    showsFrame(frame: Element): boolean {
      const { right, bottom } = frame.getBoundingClientRect();
      const isOnPage = right + window.scrollX > 0 && bottom + window.scrollY > 0;
      if (Math.min(frame.clientWidth, frame.clientHeight) < LEAST_SIDE_OF_A_FRAME || !isOnPage) return false;
      if (!frame.checkVisibility({ visibilityProperty: true })) return false;
      for (let element: Element | null = frame; element; element = element.parentElement) {
        // A page may be no more than a frame that is fixed to the window.
        if (isOverlay(element, getComputedStyle(element))) return tally([document.body]).text === 0;
      }
      return true;
    },
  };
}
