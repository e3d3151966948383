import fc from 'fast-check';
import { BrowserClient, Spider } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';

const PRODUCTS = 20;

/** What a release's script does to the price of a product `p` that is shown, as the body of a function. */
const RELEASES = {
  'the same': 'return p.price',
  'all prices': 'return p.price + 1000',
  'a flag': 'return p.isOnSale ? p.price + 2000 : p.price',
  'an empty field': "return p.note === '' ? 'ask' : p.price",
  'a choice': "return p.stock === 'preorder' ? 'soon' : p.price",
};

const place = fc.integer({ min: 1, max: PRODUCTS });
const change = fc.oneof(
  fc.record({ kind: fc.constant('redeploy'), release: fc.constantFrom(...Object.keys(RELEASES)) }),
  fc.record({ kind: fc.constantFrom('price', 'badge', 'missing', 'moved'), at: place }),
);

/**
 * A shop whose products are at `/app/N`, drawn by a script with a router, or at `/served/N` and `/fetched/N`, as the
 * server draws them. The script draws those again, from data in the document or from data that it asks for.
 */
class Shop {
  build = 0;
  release = 'the same';
  products = Array.from({ length: PRODUCTS }, (_, index) => ({
    price: 101 + index,
    isOnSale: index === 13,
    note: index === 16 ? '' : 'A fine piece',
    stock: index === 18 ? 'preorder' : 'ready',
    badge: index === 9,
    answer: 'page',
  }));

  apply({ kind, at, release }) {
    const product = this.products[at - 1];
    if (kind === 'redeploy') Object.assign(this, { build: this.build + 1, release });
    else if (kind === 'price') product.price += 50;
    else if (kind === 'badge') product.badge = !product.badge;
    else product.answer = product.answer === kind ? 'page' : kind;
  }

  routes(section) {
    const script = `/assets/app-${this.build}.js`;
    const routes = {
      [script]: `const priceOf = (p) => { ${RELEASES[this.release]} };
        const show = (p) => {
          document.querySelector('main').innerHTML = '<p class="price">' + priceOf(p) + '</p>' + (p.badge ? '<b>New</b>' : '');
        };
        const own = document.querySelector('#product');
        if (own) show(JSON.parse(own.textContent));
        else (onpopstate = async () => show(await (await fetch('/api' + location.pathname)).json()))();`,
      '/elsewhere': '<main><p class="price">moved</p></main>',
    };
    for (const [index, { answer, ...product }] of this.products.entries()) {
      const path = `/${section}/${index + 1}`;
      const data = JSON.stringify(product);
      // The server leaves the badge to the script.
      const drawn = section === 'app' ? '' : `<p class="price">${product.price}</p>`;
      const inline = section === 'served' ? `<script id="product" type="application/json">${data}</script>` : '';
      const body = `<main>${drawn}</main>${inline}<script src="${script}"></script>`;
      // The app's data stays, so only the document tells that a page is gone or has moved.
      routes[`/api${path}`] = data;
      routes[path] = {
        page: body,
        missing: { status: 404, body },
        moved: { status: 302, headers: { location: '/elsewhere' } },
      }[answer];
    }
    return routes;
  }

  /** What full loads give. */
  items(section) {
    const priceOf = new Function('p', RELEASES[this.release]);
    return this.products.flatMap((product, index) => {
      if (product.answer === 'missing') return [];
      const shown = product.answer === 'moved' ? 'moved false' : `${priceOf(product)} ${product.badge}`;
      return [`/${section}/${index + 1} ${shown}`];
    });
  }
}

class Products extends Spider {
  conditionalRequests = true;
  replayItems = true;
  concurrency = 2;

  parse(response) {
    const badge = response.css('b::text').get() !== undefined;
    return { shown: `${new URL(response.request.url).pathname} ${response.css('.price::text').get()} ${badge}` };
  }

  onError() {}
}

for (const section of ['app', 'served', 'fetched']) {
  test(`through redeploys, edits and odd pages, 'auto' gives what full loads give under /${section}`, async ({
    site,
    crawl,
  }, info) => {
    test.slow();
    const server = await site({});
    const startUrls = Array.from({ length: PRODUCTS }, (_, index) => `${server.url}/${section}/${index + 1}`);
    let [states, spared] = [0, 0];
    const nights = fc.array(fc.array(change, { minLength: 1, maxLength: 3 }), { minLength: 4, maxLength: 4 });
    const property = fc.asyncProperty(nights, async (history) => {
      const shop = new Shop();
      const stateDir = info.outputPath(`state-${states++}`);
      const expectRight = async (options) => {
        server.routes = shop.routes(section);
        const { items, stats } = await crawl(Products, { startUrls, stateDir, ...options });
        expect(items.map(({ shown }) => shown).sort()).toEqual(shop.items(section).sort());
        return stats;
      };
      for (const changes of [[], [{ kind: 'redeploy', release: 'the same' }], ...history]) {
        for (const one of changes) shop.apply(one);
        const { pagesRendered } = await expectRight({ client: new BrowserClient({ render: 'auto' }) });
        if (changes.some(({ kind }) => kind === 'redeploy')) spared += PRODUCTS - pagesRendered;
      }
      // The model is itself held to full loads.
      if (states === 1)
        await expectRight({ conditionalRequests: false, replayItems: false, client: new BrowserClient() });
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 1),
      endOnFailure: true,
    });
    expect(spared).toBeGreaterThan(PRODUCTS / 3);
  });
}
