import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import Database from 'libsql';
import { ChangedItemsPipeline, MarkdownPipeline, SqlitePipeline } from '../../src/index.js';
import { page, test } from './support.js';

const redirect = (location: string) => ({ status: 301, headers: { location } });
const item = (id: string) => ({ id, url: `https://shop.example/${id}`, markdown: id });

for (const conditionalRequests of [false, true]) {
  test.describe(`conditionalRequests: ${conditionalRequests}`, () => {
    /** Gives a run's changes, once it has checked that the table and the folder hold just these ids. */
    const nightly = (watch, shop) => async (ids: string[]) => {
      const [file, folder] = [test.info().outputPath('items.db'), test.info().outputPath('pages')];
      const table = new SqlitePipeline(file, { key: 'id', deleteGone: conditionalRequests });
      const { news } = await watch(shop, { conditionalRequests, pipelines: [table, new MarkdownPipeline(folder)] });
      const database = new Database(file);
      expect(database.prepare('SELECT id FROM items ORDER BY id').raw().all().flat()).toEqual(ids);
      database.close();
      const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
      expect(names.flatMap((name) => /(\w+)\.md$/.exec(name)?.[1] ?? []).sort()).toEqual(ids);
      return news;
    };

    test('a page that now redirects to its list loses its item, until it returns', async ({ site, watch }) => {
      const product = page([item('a')]);
      const shop = await site({ '/': page([], '/list'), '/list': page([item('b')], '/a'), '/a': product });
      const night = nightly(watch, shop);
      await night(['a', 'b']);
      shop.routes['/a'] = redirect('/list');
      expect(await night(['b'])).toEqual(['removed a']);
      expect(await night(['b'])).toEqual([]);
      shop.routes['/a'] = product;
      expect(await night(['a', 'b'])).toEqual(['added a']);
    });

    test('an item leaves with its page, whichever link used to reach that first', async ({ site, watch }) => {
      const shop = await site({ '/': page([item('b')], '/old'), '/old': redirect('/a'), '/a': page([item('a')]) });
      const night = nightly(watch, shop);
      await night(['a', 'b']);
      shop.routes['/'] = page([item('b')], '/old', '/a');
      expect(await night(['a', 'b'])).toEqual([]);
      shop.routes['/a'] = { status: 404 };
      expect(await night(['b'])).toEqual(['removed a']);
    });

    test('an item stays when another link takes its page and fails', async ({ site, watch }) => {
      const shop = await site({ '/': page([item('b')], '/old'), '/old': redirect('/a'), '/a': page([item('a')]) });
      const night = nightly(watch, shop);
      await night(['a', 'b']);
      Object.assign(shop.routes, { '/': page([item('b')], '/old', '/a'), '/a': 'not JSON' });
      expect(await night(['a', 'b'])).toEqual([]);
      shop.routes['/a'] = page([item('a')]);
      expect(await night(['a', 'b'])).toEqual([]);
    });
  });
}

test('ChangedItemsPipeline forgets an item that leaves a page behind a tracking link', async ({ site, watch }) => {
  const shop = await site({ '/': page([], '/list?utm_source=home') });
  const passed = async (...ids: string[]) => {
    shop.routes['/list'] = page(ids.map(item));
    const { items } = await watch(shop, { pipelines: [new ChangedItemsPipeline({ key: 'id' })] });
    return items.map(({ id }) => id);
  };
  expect(await passed('a', 'b')).toEqual(['a', 'b']);
  expect(await passed('a')).toEqual([]);
  expect(await passed('a', 'b')).toEqual(['b']);
});
