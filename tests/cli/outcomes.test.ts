import { expect } from '@playwright/test';
import { serveSite } from '../../src/testing/site.js';
import { BAD_NIGHTS, pricesOf, shopRoutes } from '../exports/nightly-shop.js';
import { jsonLines, plainSpider, test } from './project.js';

const PARSE = `
  itemSchema = z.object({ id: z.string(), price: z.string().nullable().optional(), note: z.null() });
  *parse(response) {
    if (response.css('p[class]').length > 0) {
      yield { id: response.css('h1::text').get(), price: response.css('.price::text').get(), note: null };
    }
    yield* response.followAll('a.product');
  }`;

test('the exit status follows the outcome, with --force and --strict', async ({ project }) => {
  const prices = pricesOf(20);
  const { site: shop, close } = await serveSite(shopRoutes(prices), () => {});
  const zod = import.meta.resolve('zod');
  project.write('shop.ts', `import { z } from '${zod}';${plainSpider([shop.url], PARSE)}`);
  const run = (...flags: string[]) => project.reprise('run', 'shop.ts', '-o', 'out.jsonl', ...flags);
  try {
    expect(await run('--strict')).toMatchObject({ status: 0, stderr: expect.stringMatching(/note.* never filled/) });
    const good = project.read('out.jsonl');

    shop.routes = BAD_NIGHTS.renamedPrice(prices);
    expect(await run()).toMatchObject({ status: 1, stderr: expect.stringMatching(/0 of 20 .*maxFieldDrop.*--force/) });
    expect([project.read('out.jsonl'), jsonLines(project.read('out.jsonl.partial')).length]).toEqual([good, 20]);

    shop.routes['/p0'] = '<p class="price">No heading</p>';
    expect((await run('--force', '--strict', '--failures', 'failed.jsonl')).status).toBe(3);
    expect(jsonLines(project.read('out.jsonl'))).toHaveLength(20);
    expect(jsonLines(project.read('failed.jsonl'))).toMatchObject([{ url: `${shop.url}/p0`, kind: 'schema' }]);
  } finally {
    await close();
  }
});
