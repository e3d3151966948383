import { expect, test } from '@playwright/test';
import { JobStore } from '../../src/server/http/job-store.js';
import { DAY_MS, StateFolder } from '../../src/server/operations/state.js';

const pageAt = (sourceURL: string, url = sourceURL, markdown = 'Text') => ({
  markdown,
  metadata: { title: '', sourceURL, url, statusCode: 200 },
});

test('keeps each page of a job once, until a day after the job has ended', () => {
  const state = new StateFolder(undefined);
  const store = new JobStore(state);
  for (const id of ['ended', 'running']) store.add(id, { kind: 'crawl' } as never);
  const pages = [pageAt('/a'), pageAt('/a', '/a', 'Repeated after a crash'), pageAt('/redirect', '/a'), pageAt('/b')];

  expect(pages.map((page) => store.addResult('ended', 'crawl', page))).toEqual([true, false, false, true]);
  store.end('ended', 'completed');
  store.expire();
  expect(store.get('ended')).toMatchObject({ status: 'completed', completed: 2 });

  const { now } = Date;
  Date.now = () => now() + DAY_MS + 1000;
  const [ended, running] = [store.get('ended'), store.get('running')];
  store.expire();
  Date.now = now;

  expect([ended, running?.status, store.results('ended', 0)]).toEqual([undefined, 'scraping', []]);
  state.close();
});
