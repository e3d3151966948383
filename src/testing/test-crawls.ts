import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, TestInfo } from '@playwright/test';
import type { BrowserClient } from '../browser/browser-client.js';
import type { Stats } from '../core/stats.js';
import { CRAWL } from '../spider/crawl-hooks.js';
import type { SpiderOptions } from '../spider/settings.js';
import type { Spider } from '../spider/spider.js';

export class TestCrawls {
  readonly #info: TestInfo;
  readonly #openBrowser: () => Promise<Browser>;
  readonly #log: string[] = [];

  constructor(info: TestInfo, openBrowser: () => Promise<Browser>) {
    this.#info = info;
    this.#openBrowser = openBrowser;
  }

  readonly run = async <Item>(
    SpiderClass: new (options?: SpiderOptions) => Spider<Item>,
    options: SpiderOptions = {},
  ): Promise<{ items: Item[]; stats: Stats }> => {
    const spider = new SpiderClass({ stateDir: this.#info.outputPath('state'), ...options });
    const items: Item[] = [];
    const newContext = async (given: BrowserContextOptions) => (await this.#openBrowser()).newContext(given);
    let restore: (() => void) | undefined;
    try {
      const stats = await spider[CRAWL]({
        deliver: (item) => void items.push(item as Item),
        writeLog: (line) => this.#log.push(line),
        chooseClient: (client) => {
          restore = (client as Partial<BrowserClient>).overlayOptions?.((own) => ({
            browser: own.browser ?? ({ isConnected: () => true, newContext } as Browser),
            screenshotOnFailure: own.screenshotOnFailure ?? this.#info.outputPath('failures'),
          }));
          return client;
        },
      });
      return { items, stats };
    } finally {
      restore?.();
    }
  };

  async finish(): Promise<void> {
    const info = this.#info;
    if (info.status === info.expectedStatus) return;
    await info.attach('crawl log', { body: this.#log.join('') });
    const folder = info.outputPath('failures');
    for (const name of existsSync(folder) ? readdirSync(folder) : [])
      await info.attach(name, { path: join(folder, name) });
  }
}
