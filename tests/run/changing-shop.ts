import {
  CsvPipeline,
  HttpClient,
  JsonLinesPipeline,
  MarkdownPipeline,
  Spider,
  type SpiderOptions,
  SqlitePipeline,
} from '../../src/index.js';

const PER_PAGE = 3;
const BLURB = 'It is made to last, and comes with a guarantee of five years on all of its parts. '.repeat(2);

/** An `offer` is shown in the list. A `product` has a page that the list links to, and an `archived` one is only in a sitemap. */
export interface Article {
  id: string;
  kind: 'offer' | 'product' | 'archived';
  price: number;
  /** Its page has moved so many times. */
  moves: number;
  /** The list still links to its first URL, which redirects. */
  isRedirected?: boolean;
}

export const pathOf = ({ id, moves }: Article) => `/${id}${moves > 0 ? `-${moves}` : ''}`;

/** The model of the site: its routes on a good night. */
export function routesOf(articles: Article[], origin: string) {
  const routes: Record<string, unknown> = {};
  const card = ({ id, price }: Article) => `<article><h2>${id}</h2><b>${price}</b><p>${BLURB}</p></article>`;
  const listed = articles.filter(({ kind }) => kind !== 'archived');
  for (let start = 0; start < listed.length; start += PER_PAGE) {
    const entries = listed.slice(start, start + PER_PAGE).map((article) => {
      const href = article.isRedirected ? `/${article.id}` : pathOf(article);
      return article.kind === 'offer' ? card(article) : `<a href="${href}">${BLURB}</a>`;
    });
    const next = start + PER_PAGE < listed.length ? `<a href="/list/${start / PER_PAGE + 2}">Next</a>` : '';
    routes[`/list/${start / PER_PAGE + 1}`] = entries.join('') + next;
  }
  for (const article of articles.filter(({ kind }) => kind !== 'offer')) {
    if (article.isRedirected) routes[`/${article.id}`] = { status: 301, headers: { location: pathOf(article) } };
    routes[pathOf(article)] = card(article);
  }
  const locations = articles
    .filter(({ kind }) => kind === 'archived')
    .map((one) => `<url><loc>${origin}${pathOf(one)}</loc></url>`);
  routes['/sitemap.xml'] = `<urlset>${locations.join('')}</urlset>`;
  routes['/'] = '<a href="/list/1">All</a>';
  routes['/maintenance'] = '<p>Back soon</p>';
  return routes;
}

/** What a page answers on a bad night, given what it would have. */
export const FAULTS = {
  down: () => ({ status: 503 }),
  forbidden: () => ({ status: 403 }),
  missing: () => ({ status: 404 }),
  empty: () => '',
  databaseError: () => '<p>Database error</p>',
  maintenance: () => ({ status: 302, headers: { location: '/maintenance' } }),
  failedData: (page: string) => `${page.replace(/<b>\d+<\/b>|<a .*?<\/a>/g, '')}<!-- no data -->`,
};

class Shop extends Spider {
  override name = 'shop';

  override *parse(response) {
    for (const card of response.css('article')) {
      const [id, price] = [card.css('h2::text').get(), card.css('b::text').get() ?? null];
      yield { id, price, url: new URL(`/item/${id}`, response.url).href, markdown: `${id} ${price}` };
    }
    yield* response.followAll('a');
  }

  /** The same in a bundle, so that a child process and a test share their state. */
  override codeShape() {
    return [];
  }
}

/** Says of a marked page what a browser says of one whose data request has failed, in a fraction of the time. */
class MarkingClient extends HttpClient {
  override async fetch(url, options) {
    const response = await super.fetch(url, options);
    const hasFailed = String(response.toInit().body).includes('<!-- no data -->');
    return hasFailed ? response.with({ failedLoad: 'Its request for /api failed (status 500).' }) : response;
  }
}

export function nightlyJob(origin: string, folder: string, { pipelines = [], ...options }: SpiderOptions) {
  return new Shop({
    startUrls: [`${origin}/`],
    sitemapUrls: [`${origin}/sitemap.xml`],
    client: new MarkingClient(),
    stateDir: `${folder}/state`,
    itemKey: 'id',
    obeyRobots: false,
    logLevel: 'silent',
    ...options,
    pipelines: [
      new JsonLinesPipeline(`${folder}/items.jsonl`),
      new SqlitePipeline(`${folder}/added.sqlite`, { key: 'id', append: true, deleteGone: true }),
      new MarkdownPipeline(`${folder}/docs`),
      // The exports after a pipeline of the user's cannot take their rows from a page's record.
      { processItem: (item) => item },
      ...pipelines,
      new CsvPipeline(`${folder}/items.csv`),
      new SqlitePipeline(`${folder}/items.sqlite`),
    ],
  });
}
