import { type Shop, type ShopItem, type ShopOptions, startShop } from '../../fixtures/shop/index.js';
import { kindOfUrl } from '../../src/core/url.js';
import { SHOP } from '../contenders/shared/sites.js';
import { checkCount, checkItems } from '../harness/checks.js';
import type { Lab, Measurement } from '../harness/lab.js';
import type { Outcome, Trial } from '../harness/scenario.js';

const CHANGED_SHARE = 0.01;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Every contender that can crawl the shop, behind nginx, with the checks of its work. */
export class ShopTrial implements Trial {
  readonly #lab: Lab;
  readonly #shop: Shop;
  readonly #concurrency: number;
  #stateDir: string | undefined;
  #lastPrice = 1000;
  /** How far the crawler's clock is put ahead, for the audit that a day's pause brings. */
  #clockAhead = 0;

  static async open(lab: Lab, concurrency: number, options: ShopOptions): Promise<ShopTrial> {
    return new ShopTrial(lab, await startShop({ ...options, server: 'nginx' }), concurrency);
  }

  private constructor(lab: Lab, shop: Shop, concurrency: number) {
    this.#lab = lab;
    this.#shop = shop;
    this.#concurrency = concurrency;
  }

  run(contender: string): Promise<Outcome> {
    switch (contender) {
      case 'crawlee':
        return this.#crawl('crawlee-browser', { site: SHOP, tuned: false });
      case 'crawlee-tuned':
        return this.#crawl('crawlee-browser', { site: SHOP, tuned: true });
      case 'reprise':
        return this.#crawl('reprise-shop', {});
      case 'reprise-soft':
        return this.#crawl('reprise-shop', { client: { navigation: 'soft' } });
      case 'reprise-auto':
        return this.#crawl('reprise-shop', { client: { render: 'auto' } });
      case 'reprise-recording':
        return this.#record();
      case 'reprise-unchanged':
        return this.#recrawl(0);
      case 'reprise-audited':
        return this.#recrawl(0, { isNextDay: true });
      case 'reprise-changed':
        return this.#recrawl(CHANGED_SHARE);
      case 'floor':
        return this.#floor();
      default:
        throw new Error(`The shop has no contender "${contender}".`);
    }
  }

  close(): Promise<void> {
    return this.#shop.close();
  }

  async #crawl(program: string, job: object): Promise<Outcome> {
    const measurement = await this.#measure(program, job, this.#shop.expectedItems());
    const { pages, stats } = measurement.result;
    checkCount('pages', pages, this.#shop.pageUrls().length);
    if (stats) checkCount('unsettled pages', stats.pagesUnsettled, 0);
    return this.#outcome(measurement);
  }

  /** A first crawl with `conditionalRequests`, whose state the re-crawls use. */
  async #record(): Promise<Outcome> {
    const stateDir = this.#lab.newFolder();
    const outcome = await this.#crawl('reprise-shop', { settings: { conditionalRequests: true, stateDir } });
    this.#stateDir = stateDir;
    return outcome;
  }

  async #recrawl(changedShare: number, { isNextDay = false } = {}): Promise<Outcome> {
    if (!this.#stateDir) await this.#record();
    if (isNextDay) this.#clockAhead += DAY_MS;
    const changed = this.#changePrices(changedShare);
    const settings = { conditionalRequests: true, stateDir: this.#stateDir };
    const measurement = await this.#measure('reprise-shop', { settings }, changed);
    const { stats } = measurement.result;
    const kinds = new Set(this.#shop.pageUrls().map(kindOfUrl));
    checkCount('rendered pages', stats?.pagesRendered, changed.length + (isNextDay ? kinds.size : 0));
    checkCount('skipped pages', stats?.notModifiedCount, this.#shop.pageUrls().length - changed.length);
    return this.#outcome(measurement);
  }

  /** Gives the items that differ now. */
  #changePrices(share: number): ShopItem[] {
    const products = this.#shop.expectedItems().length;
    const count = Math.ceil(products * share);
    const ids = Array.from({ length: count }, (_, index) => 1 + Math.floor((index * products) / count));
    for (const id of ids) this.#shop.setPrice(id, ++this.#lastPrice);
    const urls = ids.map(this.#shop.productUrl);
    return this.#shop.expectedItems().filter(({ url }) => urls.includes(url));
  }

  async #floor(): Promise<Outcome> {
    const urls = this.#shop.pageUrls();
    const measurement = await this.#measure('floor', { urls }, []);
    const served = new Set(this.#shop.requests.map(({ path }) => new URL(path, this.#shop.url).href));
    checkCount("pages in the server's log", urls.filter((url) => served.has(url)).length, urls.length);
    return { ...this.#outcome(measurement), note: 'nothing read' };
  }

  async #measure(program: string, job: object, expected: ShopItem[]): Promise<Measurement> {
    this.#shop.clearRequests();
    const measurement = await this.#lab.measure(program, {
      url: this.#shop.url,
      concurrency: this.#concurrency,
      clockAhead: this.#clockAhead,
      ...job,
    });
    checkItems(measurement.result.items, expected);
    return measurement;
  }

  #outcome({ result: { stats }, seconds, peakBytes }: Measurement): Outcome {
    return {
      pages: this.#shop.pageUrls().length,
      seconds,
      peakBytes,
      note: stats && `${stats.pagesRendered} rendered`,
    };
  }
}
