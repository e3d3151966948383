import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { childProcess } from '../exports/child.js';
import { readExport } from '../exports/support.js';
import { test } from '../watch/support.js';
import { type Article, FAULTS, nightlyJob, pathOf, routesOf } from './changing-shop.js';

// NIGHTS_SEED=N tells other stories. Try some after a change to src/run/ or to a data set.
const SEED = Number(process.env.NIGHTS_SEED ?? 21);
const KINDS = ['offer', 'product', 'offer', 'product', 'archived'] as const;

const edit = fc.record({
  kind: fc.constantFrom('reprice', 'add', 'add', 'remove', 'move', 'redirect'),
  place: fc.nat(99),
});
const night = fc.record({
  edits: fc.array(edit, { maxLength: 3 }),
  trouble: fc.constantFrom('none', 'none', 'none', 'pages', 'pages', 'pages', 'pages', 'sitemap', 'limit', 'outage'),
  faults: fc.array(fc.record({ fault: fc.constantFrom(...Object.keys(FAULTS)), place: fc.nat(99) }), {
    minLength: 1,
    maxLength: 3,
  }),
  ending: fc.constantFrom('runs', 'runs', 'runs', 'runs', 'runs', 'stopped', 'killed'),
  after: fc.integer({ min: 1, max: 9 }),
});

function applyEdit(articles: Article[], { kind, place }, name: string) {
  const article = articles[place % articles.length];
  if (kind === 'add')
    articles.splice(place % 4, 0, { id: name, kind: KINDS[place % KINDS.length], price: 7, moves: 0 });
  else if (kind === 'remove') articles.splice(place % articles.length, 1);
  else if (kind === 'reprice') article.price += 100;
  else Object.assign(article, { moves: article.moves + 1, isRedirected: kind === 'redirect' });
}

const idOf = (line: string) => line.split(' ')[0];

/** Each output as sorted lines of an id and a price. */
function outputsIn(folder: string, changes) {
  const history = {};
  for (const { key, before, after } of changes) {
    expect(before?.price).toBe(history[key]);
    if (after) history[key] = after.price;
    else delete history[key];
  }
  const rows = (name: string) => readExport(`${folder}/${name}`).map(({ id, price }) => `${id} ${price || null}`);
  const lastLine = (name: string) => readFileSync(`${folder}/docs/item/${name}`, 'utf8').trim().split('\n').at(-1);
  const outputs = {
    ...Object.fromEntries(
      ['items.jsonl', 'items.csv', 'items.sqlite', 'added.sqlite'].map((name) => [name, rows(name)]),
    ),
    docs: readdirSync(`${folder}/docs/item`).map(lastLine),
    history: Object.entries(history).map(([id, price]) => `${id} ${price}`),
  };
  return Object.fromEntries(Object.entries(outputs).map(([name, lines]) => [name, lines.sort()]));
}

for (const [index, queue] of ['memory', 'resume', 'redisUrl'].entries()) {
  for (const conditionalRequests of [false, true]) {
    test(`all outputs tell one truth, night after night (${queue}, conditionalRequests: ${conditionalRequests})`, async ({
      site,
      redisUrl,
    }) => {
      test.setTimeout(240_000);
      const killedNight = await childProcess('../run/killed-night.ts');
      const shop = await site({});
      const origin = new URL(shop.url).origin;
      const folder = test.info().outputPath('out');
      const settings = { conditionalRequests, resume: queue === 'resume', ...(queue === 'redisUrl' && { redisUrl }) };
      const changes = [];
      async function crawl(options = {}, signal?: AbortSignal) {
        const spider = nightlyJob(origin, folder, { ...settings, ...options });
        spider.onChanges = async (given) => {
          for await (const change of given) changes.push(change);
        };
        const stats = await spider.crawl({ signal });
        expect(stats.itemsKept).toBe(Number(/Kept (\d+)/.exec(stats.problems.join())?.[1] ?? 0));
        return stats;
      }

      const articles: Article[] = Array.from({ length: 18 }, (_, at) => ({
        id: `a${at}`,
        kind: KINDS[at % KINDS.length],
        price: at + 1,
        moves: 0,
      }));
      const truth = () => articles.map(({ id, price }) => `${id} ${price}`).sort();
      const everTrue = new Set(truth());
      shop.routes = routesOf(articles, origin);
      await crawl();
      let published = truth();
      let hasHadPrice = new Set(published.map(idOf));
      let [wasGood, isUnfinished, isHalfPublished] = [true, false, false];

      const nights = fc.sample(night, {
        seed: SEED * 10 + index * 2 + Number(conditionalRequests),
        numRuns: 30,
        unbiased: true,
      });
      for (const [day, { edits, trouble, faults, ending, after }] of nights.entries()) {
        const story = JSON.stringify({ day, nights: nights.slice(Math.max(0, day - 2), day + 1) });
        // A crawl that is resumed on a changed site has seen no one state of it.
        if (!isUnfinished) for (const [at, one] of edits.entries()) applyEdit(articles, one, `n${day}x${at}`);
        for (const line of truth()) everTrue.add(line);
        const routes = routesOf(articles, origin);
        const pages = Object.keys(routes).filter(
          (path) => typeof routes[path] === 'string' && /^\/(list|[an]\d)/.test(path),
        );
        const notFound = new Set<string>();
        for (const { fault, place } of trouble === 'pages' ? faults : []) {
          const path = pages[place % pages.length];
          if (typeof routes[path] === 'string') routes[path] = FAULTS[fault](routes[path]);
          if (routes[path].status === 404) notFound.add(path);
        }
        if (trouble === 'outage')
          for (const path of pages.slice(1)) routes[path] = FAULTS[faults[0].fault](routes[path]);
        if (trouble === 'outage' && faults[0].fault === 'missing') for (const path of pages) notFound.add(path);
        if (trouble === 'sitemap') routes['/sitemap.xml'] = String(routes['/sitemap.xml']).slice(0, 30 + after * 9);
        shop.routes = routes;
        const limit = trouble === 'limit' && !isUnfinished ? { maxRequests: after + 2 } : {};

        let outcome = 'killed';
        // A killed worker's pages take half a minute to come back.
        if (ending === 'killed' && queue !== 'redisUrl') {
          expect(await killedNight(origin, folder, JSON.stringify({ ...settings, ...limit }), after)).toBe(true);
        } else {
          const stop = new AbortController();
          let left = ending === 'runs' ? Number.POSITIVE_INFINITY : after;
          const stopper = { processItem: (item) => (--left > 0 ? item : (stop.abort() ?? item)) };
          ({ outcome } = await crawl({ ...limit, pipelines: [stopper] }, stop.signal));
        }

        const isAccepted = outcome === 'complete' || outcome === 'partial';
        const isGood = trouble === 'none' && !isUnfinished;
        const wasKilled = outcome === 'killed';
        isUnfinished = queue !== 'memory' && !isAccepted && outcome !== 'failed';
        // After a kill between the publishing of two outputs, they agree again once their pages have been read.
        if (isAccepted && trouble === 'none') isHalfPublished = false;
        isHalfPublished ||= existsSync(`${folder}/killed-while-publishing`);
        rmSync(`${folder}/killed-while-publishing`, { force: true });
        // An incomplete reading is believed only for an item that has had no better one.
        const isInvented = (line: string) =>
          !everTrue.has(line) && !(line.endsWith(' null') && !hasHadPrice.has(idOf(line)));
        for (const [name, lines] of Object.entries(isAccepted ? outputsIn(folder, changes) : {}))
          expect(lines.filter(isInvented), `${name} ${story}`).toEqual([]);
        if (wasKilled || isHalfPublished || (!published && !isAccepted)) {
          [published, wasGood] = [undefined, false];
          continue;
        }
        const outputs = outputsIn(folder, changes);
        const now = outputs.history;
        for (const [name, lines] of Object.entries(outputs)) expect(lines, `${name} ${story}`).toEqual(now);
        hasHadPrice = new Set(now.filter((line) => everTrue.has(line)).map(idOf));
        if (!isAccepted) expect(now, story).toEqual(published);
        if (isGood && isAccepted) expect(now, story).toEqual(expect.arrayContaining(truth()));
        if (isGood && isAccepted && wasGood)
          expect(now.length - truth().length, story).toBeLessThanOrEqual(edits.length);
        if (isGood && outcome === 'complete') expect(now, story).toEqual(truth());

        const hasOwnPageGone = (article: Article) =>
          notFound.has(pathOf(article)) ||
          (article.kind === 'offer' && [...notFound].some((path) => path.startsWith('/list')));
        const owed = articles.filter((one) => published?.some((line) => idOf(line) === one.id) && !hasOwnPageGone(one));
        if (wasGood)
          expect(
            owed.filter(({ id }) => !now.map(idOf).includes(id)),
            story,
          ).toEqual([]);
        published = now;
        wasGood = isAccepted ? isGood : wasGood && !isUnfinished;
      }

      shop.routes = routesOf(articles, origin);
      for (let good = 0; good < 2; good++) await crawl();
      expect((await crawl()).outcome).toBe('complete');
      for (const [name, lines] of Object.entries(outputsIn(folder, changes))) expect(lines, name).toEqual(truth());
    });
  }
}
