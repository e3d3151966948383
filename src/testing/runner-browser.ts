import type { Browser, PlaywrightWorkerArgs, PlaywrightWorkerOptions } from '@playwright/test';
import { browserArguments } from '../browser/chromium/arguments.js';
import { findBrowser } from '../browser/chromium/executable.js';

type Settings = Pick<PlaywrightWorkerArgs, 'playwright'> &
  Pick<PlaywrightWorkerOptions, 'browserName' | 'channel' | 'connectOptions' | 'headless' | 'launchOptions'>;

/** A worker's browser. The runner's own fixture would start it for every test, and only from Playwright's build. */
export class RunnerBrowser {
  readonly #settings: Settings;
  #opening: Promise<Browser> | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  readonly open = (): Promise<Browser> => {
    this.#opening ??= this.#start().then((browser) => browser.once('disconnected', () => (this.#opening = undefined)));
    return this.#opening;
  };

  async close(): Promise<void> {
    // A failed start was reported to the test that asked for it.
    const browser = await this.#opening?.catch(() => undefined);
    await browser?.close();
  }

  async #start(): Promise<Browser> {
    const { playwright, browserName, channel, connectOptions, headless, launchOptions } = this.#settings;
    const type = playwright[browserName];
    if (connectOptions) return type.connect(connectOptions.wsEndpoint, connectOptions);
    // The runner lays these options over the project's own.
    if (browserName !== 'chromium') return type.launch();
    const args = browserArguments(launchOptions.args ?? [], false);
    if (channel) return type.launch({ args });
    const { path } = await findBrowser({ executablePath: launchOptions.executablePath, headless });
    return type.launch({ args, executablePath: path });
  }
}
