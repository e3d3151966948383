import { setTimeout as sleep } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import type { Browser, CDPSession } from 'playwright';
import { Machine, secondsQueued } from '../../util/machine.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { type Load, nextTabLimit, usualTabs } from './tab-limit.js';

const SAMPLE_MS = 250;

/** In seconds. */
interface Times {
  running: number;
  queued: number;
}

/** Samples the machine while pages are being rendered, and sets the pool's limit by `nextTabLimit`. */
export class TabScaler {
  readonly #machine = new Machine();
  readonly #queue: LimitFunction;
  readonly #browsersOfTabs: () => (Browser | null)[];
  readonly #sessions = new WeakMap<Browser, Promise<CDPSession>>();
  #limit = 0;
  #isWatching = false;
  /** The shortest that the queue has been in this sample. Cores that idle while it is empty lack pages, not tabs. */
  #fewestWaiting = 0;

  /** `browsersOfTabs` gives the browser of each open tab, the newest last. */
  constructor(queue: LimitFunction, browsersOfTabs: () => (Browser | null)[]) {
    this.#queue = queue;
    this.#browsersOfTabs = browsersOfTabs;
    this.#adjust();
  }

  /** Call it just before a page joins the queue. It ends when the queue is empty. */
  async watch(): Promise<void> {
    this.#fewestWaiting = Math.min(this.#fewestWaiting, this.#queue.pendingCount);
    if (this.#isWatching) return;
    this.#isWatching = true;
    do {
      const cpuUse = await this.#measureCpu().catch(ignoreFailure);
      this.#fewestWaiting = this.#queue.pendingCount;
      await sleep(SAMPLE_MS, undefined, { ref: false });
      this.#adjust(await cpuUse?.().catch(ignoreFailure));
    } while (this.#queue.activeCount > 0);
    this.#isWatching = false;
  }

  #adjust(cpu?: Load['cpu']): void {
    this.#limit = nextTabLimit(this.#limit, {
      cores: this.#machine.cores,
      freeBytes: this.#machine.freeBytes(),
      tabs: this.#browsersOfTabs().length,
      waiting: Math.min(this.#fewestWaiting, this.#queue.pendingCount),
      cpu,
    });
    this.#queue.concurrency = Math.ceil(this.#limit);
  }

  /** Gives the call that ends the measurement, unless the CPU has no bearing on the limit now. */
  async #measureCpu(): Promise<(() => Promise<Load['cpu']>) | undefined> {
    const { activeCount, pendingCount } = this.#queue;
    if (activeCount + pendingCount <= usualTabs(this.#machine.cores)) return undefined;
    // A browser that is still starting leaves cores idle that its pages will need.
    const browser = this.#browsersOfTabs().at(-1);
    if (!browser) return undefined;
    const before = await this.#processTimes(browser);
    const startedAt = performance.now();
    const freeCores = this.#machine.measureFreeCores();
    return async () => {
      const after = [...(await this.#processTimes(browser))];
      const seconds = (performance.now() - startedAt) / 1000;
      const cores = (kind: keyof Times): number =>
        after.reduce((sum, [id, times]) => sum + Math.max(times[kind] - (before.get(id)?.[kind] ?? 0), 0), 0) / seconds;
      return { free: freeCores(), own: cores('running'), queued: cores('queued') };
    };
  }

  /** By process, since a total would fall whenever one of them ends. */
  async #processTimes(browser: Browser): Promise<Map<number, Times>> {
    const session = this.#sessions.get(browser) ?? browser.newBrowserCDPSession();
    this.#sessions.set(browser, session);
    const { processInfo } = await within(session.then((opened) => opened.send('SystemInfo.getProcessInfo')));
    const { user, system } = process.cpuUsage();
    const processes = [...processInfo, { id: process.pid, cpuTime: (user + system) / 1e6 }];
    return new Map(processes.map(({ id, cpuTime }) => [id, { running: cpuTime, queued: secondsQueued(id) }]));
  }
}
