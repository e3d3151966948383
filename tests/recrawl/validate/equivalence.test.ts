import fc from 'fast-check';
import { BrowserClient, HttpClient } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { Headings, page, redirect, withoutValidators } from '../support.js';

const KINDS = ['data', 'script', 'shell', 'links', 'redirect', 'delete', 'fail', 'fail data', 'validators'] as const;

function editsOf(pages: number, rounds: number) {
  const place = fc.nat(pages - 1);
  const edit = fc.record({ kind: fc.constantFrom(...KINDS), at: place, to: place });
  return fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: rounds, maxLength: rounds });
}

/** Page `n` shows its shell, the shared script and its data, which holds its links. Failures last one round. */
class Model {
  script = 0;
  pages;

  constructor(size: number) {
    this.pages = Array.from({ length: size }, (_, at) => ({
      data: 0,
      shell: 0,
      links: [2 * at + 1, 2 * at + 2].filter((to) => to < size),
    }));
  }

  apply(edits) {
    for (const each of this.pages) each.failing = undefined;
    for (const { kind, at, to } of edits) {
      const target = this.pages[at];
      if (kind === 'script') this.script++;
      else if (kind === 'data' || kind === 'shell') target[kind]++;
      else if (kind === 'links')
        target.links = target.links.includes(to) ? target.links.filter((link) => link !== to) : [...target.links, to];
      else if (kind === 'redirect') target.movedTo = to > at ? to : undefined;
      else if (kind === 'fail' || kind === 'fail data') target.failing = kind;
      else target[kind] = !target[kind];
    }
  }

  routes(rendered: boolean) {
    const routes = {
      '/app.js': `fetch('/data' + location.pathname).then((a) => a.text()).then((html) => { document.body.innerHTML = html.replace('>', '>' + document.title + ' ${this.script} '); })`,
    };
    for (const [at, { data, shell, links, movedTo, failing, validators, delete: isDeleted }] of this.pages.entries()) {
      const content = page(`${at}.${data}`, ...links.map((to) => `/${to}`));
      const serve = (body) => (validators ? withoutValidators(body) : body);
      routes[`/data/${at}`] = failing === 'fail data' ? { status: 500 } : serve(content);
      const own = serve(rendered ? `<title>${shell}</title><body><script src="/app.js"></script>` : content + shell);
      routes[`/${at}`] =
        failing === 'fail' ? { status: 500 } : isDeleted ? { status: 404 } : movedTo ? redirect(`/${movedTo}`) : own;
    }
    return routes;
  }
}

class Silent extends Headings {
  override onGone() {
    return undefined;
  }
}

for (const { rendered, pages, rounds, numRuns } of [
  { rendered: false, pages: 8, rounds: 6, numRuns: 12 },
  { rendered: true, pages: 4, rounds: 4, numRuns: 2 },
]) {
  test(`a re-crawl equals a fresh crawl of a randomly edited ${rendered ? 'app' : 'plain site'}`, async ({
    site,
    crawl,
  }, info) => {
    const shop = await site({});
    let [states, skipped] = [0, 0];
    const property = fc.asyncProperty(editsOf(pages, rounds), async (history) => {
      const model = new Model(pages);
      const stateDir = info.outputPath(`state-${states++}`);
      const run = async (conditionalRequests) => {
        const client = rendered ? new BrowserClient({ contexts: 1 }) : new HttpClient();
        const options = {
          startUrls: [`${shop.url}/0`],
          client,
          stateDir,
          conditionalRequests,
          replayItems: conditionalRequests,
        };
        const { items, stats } = await crawl(Silent, options);
        skipped += stats.notModifiedCount;
        return items.map((item) => JSON.stringify(item)).sort();
      };
      shop.routes = model.routes(rendered);
      expect(await run(true)).toHaveLength(pages);
      for (const edits of history) {
        model.apply(edits);
        shop.routes = model.routes(rendered);
        expect(await run(true)).toEqual(await run(false));
      }
    });
    await fc.assert(property, { seed: 3, numRuns, endOnFailure: true });
    expect(skipped).toBeGreaterThan(0);
  });
}
