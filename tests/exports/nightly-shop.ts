import { HttpClient, Spider, type SpiderOptions, SqlitePipeline } from '../../src/index.js';
import { exportsByFormat, formats, readExport } from './support.js';

export type Prices = Record<string, number>;

export const pricesOf = (count: number): Prices =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, index + 1]));

export function shopRoutes(prices: Prices, { linkClass = 'product', priceClass = 'price' } = {}) {
  const ids = Object.keys(prices);
  const pages = ids.map((id) => [`/${id}`, `<h1>${id}</h1><p class="${priceClass}">${prices[id]}</p>`]);
  const links = ids.map((id) => `<a class="${linkClass}" href="/${id}">${id}</a>`);
  return { '/': `<p>Shop</p>${links.join('')}`, ...Object.fromEntries(pages) };
}

/** The first `healthy` products are served, and the others get `reply`. */
function failing(prices: Prices, healthy: number, reply: unknown) {
  const others = Object.keys(prices).slice(healthy);
  return { ...shopRoutes(prices), ...Object.fromEntries(others.map((id) => [`/${id}`, reply])) };
}

export const BAD_NIGHTS = {
  outage: (prices: Prices) => failing(prices, 4, { status: 500 }),
  missing: (prices: Prices) => failing(prices, 1, { status: 404 }),
  backSoon: () => ({ '/': '<p>Back soon</p>' }),
  placeholders: (prices: Prices) => failing(prices, 1, '<h1>Back soon</h1>'),
  renamedLinks: (prices: Prices) => shopRoutes(prices, { linkClass: 'tile' }),
  renamedPrice: (prices: Prices) => shopRoutes(prices, { priceClass: 'cost' }),
  throwing: (prices: Prices) => failing(prices, 0, '<h1>Offer</h1><script>{ offer }</script>'),
};

export class Shop extends Spider {
  override *parse(response) {
    const id = response.css('h1::text').get();
    const extras = JSON.parse(response.css('script::text').get() ?? '{}');
    if (id) yield { id, price: response.css('.price::text').get() ?? null, ...extras };
    yield* response.followAll('a.product');
  }

  /** The same in a bundle, so that a child process and a test share their state. */
  override codeShape() {
    return [];
  }
}

/** Each gives the whole data set after an accepted run. */
export const MODES = {
  replacing: {},
  replaying: { conditionalRequests: true, replayItems: true },
  merging: { conditionalRequests: true },
};
export type Mode = keyof typeof MODES;

export function nightlyJob(url: string, folder: string, mode: Mode, options: SpiderOptions = {}) {
  const pipelines = [
    new SqlitePipeline(`${folder}/keyed.sqlite`, { key: 'id', deleteGone: true }),
    ...(mode === 'merging' ? [] : formats.map((format) => new exportsByFormat[format](`${folder}/items.${format}`))),
  ];
  const spider = new Shop({
    startUrls: [url],
    client: new HttpClient(),
    stateDir: `${folder}/state`,
    obeyRobots: false,
    logLevel: 'silent',
    ...MODES[mode],
    ...options,
    pipelines: [...(options.pipelines ?? []), ...pipelines],
  });
  const published = () =>
    pipelines.map(({ path }) => sorted(readExport(path).map(({ id, price }) => `${id} ${price}`)));
  const holding = (prices: Prices) => pipelines.map(() => sorted(Object.entries(prices).map((pair) => pair.join(' '))));
  return { spider, published, holding };
}

const sorted = (rows: string[]) => rows.sort();
