import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame } from 'playwright';
import { originOf } from '../../core/url.js';
import { withTimeout } from '../../util/waiting.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import type { LateReport, LateTimer, PageReport, ReadLimits } from '../in-page/types.js';
import type { Traffic } from '../network/traffic.js';
import { type Reading, reportsOf, type Settler } from './settler.js';

/** Settling itself waits for timers of up to this long, until they turn out to recur. */
const LONGEST_AWAITED_MS = 1000;
/** How far ahead a timer that recurs is followed, and how far a chain of different ones. */
const HORIZON_OF_REPEATS_MS = 15_000;
const HORIZON_MS = 30_000;
const MOST_RUNS = 80;
/** A page with fewer letters than this may well be polling for the rest. */
const LITTLE_CONTENT = 200;
const TIME_TO_RESPOND_MS = 1500;
/** A timer that asks nothing of the network and runs no more often than this is cheap enough to run on every page. */
const MOST_CHEAP_RUNS = 3;

/** Whether a settled page may get content from a timer that has been run `runs` times, with `elapsed` ms jumped over. */
function mayBringContent(timer: LateTimer, page: LateReport, runs: number, elapsed: number): boolean {
  const isClockOrPoll = timer.isEndless || timer.delay <= LONGEST_AWAITED_MS;
  if (runs === 0 && !isClockOrPoll) return elapsed + timer.dueIn <= HORIZON_MS;
  const isUnfinished = page.isWaiting || (!isClockOrPoll && page.amount < LITTLE_CONTENT);
  return isUnfinished && elapsed + timer.dueIn <= HORIZON_OF_REPEATS_MS;
}

interface Candidate {
  frame: Frame;
  timer: LateTimer;
  /** What `idleTimers` knows it by. */
  key: string;
}

/** Finds out what the timers of a settled page bring, by jumping to each in turn. */
export class LateContent {
  readonly #traffic: Traffic;
  readonly #settler: Settler;
  readonly #timeLeft: () => number;
  /** How the page stood when it last settled between actions. */
  #beforeStep: Reading | undefined;

  constructor(traffic: Traffic, settler: Settler, timeLeft: () => number) {
    this.#traffic = traffic;
    this.#settler = settler;
    this.#timeLeft = timeLeft;
  }

  /** A timer may also clear the page or lead away, so a later reading is taken only where it has more content. */
  addTo(first: Reading, limits: ReadLimits): Promise<Reading> {
    return this.#runTimers(first, limits, () => true);
  }

  /**
   * Settles between actions, where what a timer does cannot be undone. So timers are run only while the page shows
   * that it is waiting, while `isMissing` says that it lacks something, or, if the last step set them, while that step
   * has had no effect.
   */
  async settleStep(isMissing?: () => Promise<boolean>): Promise<Reading> {
    const before = this.#beforeStep?.page;
    const isWanted = async ({ page }: Reading, timer: LateTimer): Promise<boolean> => {
      const isNew = before !== undefined && !before.late?.timers.some(({ id }) => id === timer.id);
      return page.late?.isWaiting || (isNew && page.textDigest === before.textDigest) || Boolean(await isMissing?.());
    };
    this.#beforeStep = await this.#runTimers(await this.#settler.settle(), undefined, isWanted);
    return this.#beforeStep;
  }

  async #runTimers(
    first: Reading,
    read: ReadLimits | undefined,
    isWanted: (latest: Reading, timer: LateTimer) => boolean | Promise<boolean>,
  ): Promise<Reading> {
    const traffic = this.#traffic;
    const { tab, idleTimers } = traffic.visit;
    const origin = originOf(first.page.url);
    const tried = new Map<string, { runs: number; hasAsked: boolean; hasGained: boolean }>();
    const askedFrames = new Set<Frame>();
    let best = first;
    let latest = first;
    let elapsed = 0;
    /** A page that a timer has cleared is no notice, and is not given up for where the next one leads. */
    let hasHadContent = false;
    let keptExchanges = traffic.exchanges.length;
    const findNext = async (): Promise<Candidate | undefined> => {
      for (const { frame, report } of [{ frame: tab.page.mainFrame(), report: latest.page }, ...latest.frames]) {
        for (const timer of report.late?.timers ?? []) {
          const key = `${report.late?.isWaiting} ${timer.signature}`;
          const isPromising = mayBringContent(timer, report.late as LateReport, tried.get(key)?.runs ?? 0, elapsed);
          if (isPromising && !idleTimers.has(origin, key) && (await isWanted(latest, timer)))
            return { frame, timer, key };
        }
      }
      return undefined;
    };

    for (let runs = 0; runs < MOST_RUNS && !latest.busy && !best.page.excess; runs++) {
      const next = await findNext();
      if (!next) break;
      askedFrames.add(tab.page.mainFrame()).add(next.frame);
      elapsed += next.timer.dueIn;
      const requests = traffic.exchanges.length;
      const before = latest;
      const later = await this.#run(next, before, read);
      latest = later ?? { ...before, busy: `the request that follows a timer of ${next.timer.delay} ms` };
      const hasLeft = later !== undefined && pathOf(later.page.url) !== pathOf(before.page.url);
      const leadsTo = later?.page.late?.leadsTo;
      hasHadContent ||= !before.page.late?.isEmpty;
      const isOnlyANotice = !hasHadContent && best.frames.length === 0;
      const isDiscarded = !later || (!isOnlyANotice && (hasLeft || leadsTo !== undefined));
      const asked = traffic.exchanges.slice(requests);
      const hasGained =
        !isDiscarded &&
        (leadsTo !== undefined || asked.some(({ isCaptured }) => isCaptured) || reportsOf(later).some(hasMoreContent));
      const record = tried.get(next.key);
      tried.set(next.key, {
        runs: (record?.runs ?? 0) + 1,
        hasAsked: record?.hasAsked || !later || asked.some(({ role }) => role === 'needed'),
        hasGained: record?.hasGained || hasGained,
      });
      best = isDiscarded ? { ...best, busy: latest.busy } : withGains(best, later);
      if (hasGained) keptExchanges = traffic.exchanges.length;
      if (isDiscarded) break;
      if (leadsTo === undefined) continue;
      // The server is to see the pause that the page meant to make.
      await sleep(Math.max(Math.min(later.page.lead, this.#timeLeft() / 2), 0));
      best = { ...best, leadsTo };
      break;
    }

    // One timer may prepare what another shows, so none is idle on a page where any brought content.
    const hasAnyGained = [...tried.values()].some(({ hasGained }) => hasGained);
    for (const [key, { runs, hasAsked, hasGained }] of tried) {
      if (hasGained || (!hasAnyGained && (hasAsked || runs > MOST_CHEAP_RUNS)))
        idleTimers.note(origin, key, !hasGained);
    }
    // A heartbeat that brought nothing must not keep a re-crawl from skipping the page.
    for (const exchange of read ? traffic.exchanges.slice(keptExchanges) : []) {
      if (exchange.role === 'needed' && exchange.first.method() !== 'GET' && exchange.response?.ok())
        exchange.role = 'ignored';
    }
    const ending = [...askedFrames].map((frame) => within(tab.ask(frame, 'endLateTimers'), TIME_TO_RESPOND_MS / 2));
    await Promise.allSettled(ending);
    return read ? best : latest;
  }

  /** Undefined when the visit's time does not allow for it. */
  async #run({ frame, timer }: Candidate, before: Reading, read: ReadLimits | undefined): Promise<Reading | undefined> {
    const { tab, settleTimeout } = this.#traffic.visit;
    const pause = before.page.lead + timer.dueIn;
    const giveUp = new AbortController();
    const work = async (): Promise<Reading> => {
      tab.interceptor.holdDocumentsFor(pause);
      // A frame's timer may bring content to the page around it.
      if (frame !== tab.page.mainFrame()) await tab.ask(tab.page.mainFrame(), 'runLateTimer', undefined);
      await tab.ask(frame, 'runLateTimer', timer.id).catch(ignoreFailure);
      return this.#settler.settle({ read, timeout: settleTimeout + pause, signal: giveUp.signal });
    };
    return withTimeout(work(), Math.max(this.#timeLeft() - TIME_TO_RESPOND_MS, this.#timeLeft() / 2), () => {
      giveUp.abort();
      return undefined;
    });
  }
}

const hasMoreContent = (report: PageReport | undefined): boolean => report?.late?.hasGained === true;

/** A query or an anchor may change while the page stays the same. */
function pathOf(url: string): string {
  const { pathname, hash } = new URL(url);
  return /^#[/!]/.test(hash) ? pathname + hash : pathname;
}

/** Each document as it was when it had the most content, with the latest facts about its requests. */
function withGains(best: Reading, later: Reading): Reading {
  const choose = (old: PageReport | undefined, now: PageReport): PageReport => {
    if (!old || hasMoreContent(now) || (hasMoreContent(later.page) && now.html !== undefined)) return now;
    const { url, baseUrl, html, encoding, hiddenElements, excess } = old;
    return { ...now, url, baseUrl, html, encoding, hiddenElements, excess };
  };
  const reportIn = ({ frames }: Reading, frame: Frame): PageReport | undefined =>
    frames.find((other) => other.frame === frame)?.report;
  const frames = (hasMoreContent(later.page) ? later : best).frames.map((shown) => ({
    ...shown,
    report: choose(reportIn(best, shown.frame), reportIn(later, shown.frame) ?? shown.report),
  }));
  return { page: choose(best.page, later.page), frames, busy: later.busy };
}
