import { typedQuery } from '../../../src/cli/query/queries.js';
import { HttpResponse } from '../../../src/core/response.js';
import { model } from '../../../src/extract/index.js';

export const pageAt = (path: string, body: string) =>
  new HttpResponse({ url: `http://shop.example${path}`, status: 200, headers: { 'content-type': 'text/html' }, body });

/** What `reprise crawl` would give on a page. */
export function rowsOf(page: HttpResponse, { items, fields }: { items?: string; fields: Record<string, string> }) {
  const definitions = Object.entries(fields).map(([name, query]) => [
    name,
    { query: typedQuery(name, query), multiple: name.endsWith('[]') },
  ]);
  const row = model(Object.fromEntries(definitions));
  return items ? page.extractAll(row, items) : [page.extract(row)];
}
