import { checkCount, checkItems } from '../harness/checks.js';
import type { Lab, Measurement } from '../harness/lab.js';
import type { Outcome, Scenario } from '../harness/scenario.js';
import { APPS, type Item, RealSite } from '../sites/index.js';

const UNCHANGED_RUNS = 3;
const LARGE_NEXT = { contender: 'next-300', pages: 300 };

export const realSites: Scenario = {
  title: 'Third unchanged re-crawl of sites on real frameworks, concurrency 4',
  size: [40, 'pages'],
  contenders: [...APPS.keys(), LARGE_NEXT.contender],
  runs: 1,
  open: async (pages, lab) => ({
    async run(contender) {
      const isLarge = contender === LARGE_NEXT.contender;
      const site = await (isLarge ? RealSite.start('next', LARGE_NEXT.pages) : RealSite.start(contender, pages));
      try {
        const schedule = new ScheduledCrawl(site, lab);
        const outcome = await schedule.measureUnchanged();
        if (isLarge) return outcome;
        await schedule.checkEdits();
        await site.endSessions();
        await schedule.checkEdits();
        return { ...outcome, note: `${outcome.note}; edits found exactly, in a new session too` };
      } finally {
        await site.close();
      }
    },
    close: async () => {},
  }),
};

/** Crawls one site again and again, and keeps its latest items as a user's database would. */
class ScheduledCrawl {
  readonly #site: RealSite;
  readonly #lab: Lab;
  readonly #stateDir: string;
  readonly #items = new Map<string, Item>();

  constructor(site: RealSite, lab: Lab) {
    this.#site = site;
    this.#lab = lab;
    this.#stateDir = lab.newFolder();
  }

  /** A first crawl and the unchanged ones. A page counts as skipped only if it was not rendered, even for an audit. */
  async measureUnchanged(): Promise<Outcome> {
    const pages = this.#site.pageCount;
    const first = await this.#update();
    const runs: Measurement[] = [];
    while (runs.length < UNCHANGED_RUNS) runs.push(await this.#update());

    const { seconds, peakBytes } = runs.at(-1) as Measurement;
    const skipped = runs.map(
      ({ result }) => `${Math.floor(100 * (1 - (result.stats?.pagesRendered ?? pages) / pages))}%`,
    );
    const falselyChanged = runs.reduce((sum, run) => sum + changedPages(run), 0);
    const speedUp = (first.seconds / seconds).toFixed(1);
    const note = `skipped ${skipped.join(', then ')}; ${falselyChanged} falsely changed; ${speedUp} times the first crawl`;
    return { pages, seconds, peakBytes, note };
  }

  async checkEdits(): Promise<void> {
    const edited = this.#site.edit();
    checkCount('changed pages', changedPages(await this.#update()), edited.length);
    const fresh = await this.#crawl({});
    checkItems(fresh.result.items, [...this.#items.values()]);
  }

  async #update(): Promise<Measurement> {
    const run = await this.#crawl({ conditionalRequests: true, stateDir: this.#stateDir });
    for (const item of run.result.items as Item[]) this.#items.set(item.url, item);
    checkItems([...this.#items.values()], this.#site.expectedItems());
    return run;
  }

  #crawl(settings: object): Promise<Measurement> {
    const { url, selectors } = this.#site;
    return this.#lab.measure('reprise-site', { url, site: selectors, concurrency: 4, settings });
  }
}

function changedPages({ result: { stats } }: Measurement): number {
  if (!stats) throw new Error('The crawl gave no stats.');
  return stats.changes.new + stats.changes.changed + stats.changes.gone;
}
