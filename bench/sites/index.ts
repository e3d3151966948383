import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Daemon } from '../../fixtures/servers/daemon.js';
import { LOOPBACK } from '../../fixtures/servers/loopback.js';
import { Catalogue, PRODUCTS_PER_LISTING, productsFor } from '../../fixtures/shop/catalogue.js';
import type { Site } from '../contenders/shared/sites.js';
import type { App, ProductRow } from './app.js';
import { dokuWiki } from './dokuwiki.js';
import { apolloShop, djangoShop, nextShop, svelteKitShop } from './frameworks.js';

const RELATED_PRODUCTS = 4;
const EDITED_SHARE = 0.05;

export const APPS = new Map<string, App>([
  ['next', nextShop('plain')],
  ['next-nonce', nextShop('nonce')],
  ['next-suspense', nextShop('suspense')],
  ['sveltekit', svelteKitShop],
  ['apollo', apolloShop],
  ['django', djangoShop],
  ['dokuwiki', dokuWiki],
]);

export interface Item {
  url: string;
  title: string;
  price: string;
  description: string;
}

/** One of `APPS`, served on loopback with the fixture shop's catalogue. */
export class RealSite {
  /** The first listing. */
  readonly url: string;
  readonly selectors: Site;
  readonly pageCount: number;
  readonly #app: App;
  readonly #server: Daemon;
  readonly #catalogue: Catalogue;
  #edits = 0;

  static async start(name: string, pages: number): Promise<RealSite> {
    const app = APPS.get(name);
    if (!app) throw new Error(`Unknown site "${name}". There are: ${[...APPS.keys()].join(', ')}.`);
    if (!(pages >= 2)) throw new RangeError(`A site needs two pages or more, a listing and a product. Got ${pages}.`);
    return new RealSite(app, await app.start(), new Catalogue(productsFor(pages), 0));
  }

  private constructor(app: App, server: Daemon, catalogue: Catalogue) {
    this.#app = app;
    this.#server = server;
    this.#catalogue = catalogue;
    this.url = this.#urlOf(app.startPath);
    this.selectors = app.selectors;

    const { ids, listingCount } = catalogue;
    this.pageCount = ids.length + listingCount;
    for (const id of ids) app.saveProduct(server.folder, this.#productRow(id));
    for (let number = 1; number <= listingCount; number++) {
      app.saveListing(server.folder, {
        number,
        title: catalogue.listing(number).title,
        products: this.#summaries((number - 1) * PRODUCTS_PER_LISTING, PRODUCTS_PER_LISTING),
        next: number < listingCount ? number + 1 : null,
      });
    }
  }

  expectedItems(): Item[] {
    return this.#catalogue.ids.map((id) => this.#item(id));
  }

  /** Raises a few prices, other ones each time, and gives the items that differ now. */
  edit(): Item[] {
    const { ids } = this.#catalogue;
    const stride = Math.min(1 / EDITED_SHARE, ids.length);
    const offset = this.#edits++ % stride;
    const edited = ids.filter((id) => id % stride === offset);
    for (const id of edited) {
      this.#catalogue.product(id).price += 1;
      this.#app.saveProduct(this.#server.folder, this.#productRow(id));
    }
    return edited.map((id) => this.#item(id));
  }

  /** Ships new code, and raises one price. */
  async redeploy(): Promise<void> {
    if (!this.#app.redeploy) throw new Error('This site has no second release.');
    this.#catalogue.product(1).price += 1;
    this.#app.saveProduct(this.#server.folder, this.#productRow(1));
    await this.#app.redeploy(this.#server);
  }

  /** Restarts the server without its sessions, so that a returning visitor is given a new one. */
  async endSessions(): Promise<void> {
    const sessions = join(this.#server.folder, 'sessions');
    for (const name of readdirSync(sessions)) rmSync(join(sessions, name));
    await this.#server.restart();
  }

  close(): Promise<void> {
    return this.#server.stop();
  }

  #urlOf(path: string): string {
    return `http://${LOOPBACK}:${this.#server.port}/${path}`;
  }

  #item(id: number): Item {
    const { name, price, description } = this.#productRow(id);
    return { url: this.#urlOf(this.#app.productPath(id)), title: name, price, description };
  }

  #productRow(id: number): ProductRow {
    const { name, price, description } = this.#catalogue.product(id);
    return { id, name, price: `$${price.toFixed(2)}`, description, related: this.#summaries(id, RELATED_PRODUCTS) };
  }

  #summaries(afterId: number, count: number): ProductRow['related'] {
    return this.#catalogue.ids
      .slice(afterId, afterId + count)
      .map((id) => ({ id, name: this.#catalogue.product(id).name }));
  }
}
