import { createServer } from 'node:http';
import { listen } from '../../fixtures/servers/loopback.js';
import { Catalogue } from '../../fixtures/shop/catalogue.js';

const PRODUCTS_PER_PAGE = 50;
/** A prime, so that stepping by it scatters the edits and comes to no product twice. */
const STRIDE = 7_368_787;

export interface PriceList {
  url: string;
  pages: number;
  /** Raises the prices of that many products, others each time. */
  edit(count: number): void;
  close(): Promise<void>;
}

/** Plain HTML lists of products, with ETags, and a first page that links to them all. */
export async function startPriceList(size: number): Promise<PriceList> {
  const catalogue = new Catalogue(size, 0);
  const versions: number[] = Array(Math.ceil(size / PRODUCTS_PER_PAGE)).fill(0);
  const card = (id: number): string => {
    const { name, price, description } = catalogue.product(id);
    return `<li class="product"><a href="/product/${id}">${name}</a><b class="price">${price.toFixed(2)}</b><p class="description">${description}</p>`;
  };
  const list = (page: number): string[] => {
    const first = page * PRODUCTS_PER_PAGE + 1;
    return Array.from({ length: Math.min(PRODUCTS_PER_PAGE, size - first + 1) }, (_, index) => card(first + index));
  };
  const server = createServer(({ url = '', headers }, response) => {
    const page = Number(/^\/page\/(\d+)$/.exec(url)?.[1]);
    if (url !== '/' && !(page < versions.length)) return response.writeHead(404).end();
    const etag = `"${versions[page] ?? 0}"`;
    if (headers['if-none-match'] === etag) return response.writeHead(304, { etag }).end();
    const entries =
      url === '/' ? versions.map((_, index) => `<li><a class="page" href="/page/${index}">${index}</a>`) : list(page);
    return response.writeHead(200, { etag, 'content-type': 'text/html' }).end(`<ul>${entries.join('')}</ul>`);
  });
  let index = 0;
  return {
    ...(await listen(server)),
    pages: versions.length + 1,
    edit(count): void {
      for (let done = 0; done < count; done++) {
        index = (index + STRIDE) % size;
        catalogue.product(index + 1).price++;
        (versions[Math.floor(index / PRODUCTS_PER_PAGE)] as number)++;
      }
    },
  };
}
