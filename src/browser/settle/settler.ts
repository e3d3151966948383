import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Worker } from 'playwright';
import { FetchError } from '../../core/errors.js';
import { originOf } from '../../core/url.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import type { PageReport, SettleOrder } from '../in-page/types.js';
import type { Exchange, Traffic } from '../network/traffic.js';

/** A page that has once failed to settle will do so again, so later waits of the same visit are short. */
const TIMEOUT_AFTER_GIVING_UP_MS = 1000;
const FRAME_ANSWER_MS = 2000;
const LATE_EVENT_MS = 500;
const PARSING_PAUSE_MS = 10;
const NAVIGATED_AWAY = /navigat|context was destroyed|Cannot find (default execution )?context|Promise was collected/i;

export interface Reading {
  page: PageReport;
  frames: { frame: Frame; report: PageReport }[];
  /** What was still pending when time ran out. */
  busy?: string;
  /** The page is only a notice, and one of its timers leads on to this URL. */
  leadsTo?: string;
}

export function reportsOf({ page, frames }: Reading): PageReport[] {
  return [page, ...frames.map(({ report }) => report)];
}

type Wish = Partial<Pick<SettleOrder, 'until' | 'softTarget' | 'read' | 'timeout'>> & { signal?: AbortSignal };

/** Waits until a page and its frames are quiet, and no load that they cannot see for themselves is pending. */
export class Settler {
  /** Set it when an action has touched the page. */
  afterAction = false;
  readonly #traffic: Traffic;
  /** The same for the whole visit. */
  readonly #standing: Pick<SettleOrder, 'endless' | 'revealsLazyContent' | 'sendsPrefetches' | 'digestsText'>;
  #hasGivenUp = false;

  constructor(traffic: Traffic, { revealsLazyContent }: Pick<SettleOrder, 'revealsLazyContent'>) {
    const { job, endlessWork } = traffic.visit;
    this.#traffic = traffic;
    this.#standing = {
      endless: endlessWork.knownOn(originOf(job.url)),
      revealsLazyContent,
      sendsPrefetches: traffic.declinedPrefetches === 'none',
      digestsText: job.actions.length > 0,
    };
  }

  async settle(wish: Wish = {}): Promise<Reading> {
    const traffic = this.#traffic;
    const { tab, settleTimeout } = traffic.visit;
    const { softTarget, until = 'quiet', read, timeout = settleTimeout, signal } = wish;
    // Time that the page jumps over counts, so that one that never ends is given up on at the same point.
    let deadline = performance.now() + (this.#hasGivenUp ? Math.min(timeout, TIMEOUT_AFTER_GIVING_UP_MS) : timeout);
    let mayJump = false;
    for (let target = softTarget; ; target = undefined) {
      signal?.throwIfAborted();
      const mark = traffic.clock;
      const frames = this.#frames();
      const workers = tab.page.workers();
      const helpers = until === 'quiet' ? { frames, workers } : { frames: [], workers: [] };
      // Frames and workers have clocks of their own, and a page that reloads itself may be waiting for the server.
      const keepsOwnTime = until === 'quiet' && frames.length + workers.length === 0 && traffic.isOnFirstDocument;
      const fastForward = keepsOwnTime ? (mayJump ? 'jump' : 'offer') : undefined;
      const reading = await this.#round(helpers, { until, read, softTarget: target, fastForward }, deadline);
      mayJump = false;
      if (!reading) continue;
      this.afterAction = false;
      deadline -= reading.page.jumped;
      const reports = reportsOf(reading);
      for (const { stoppedAt } of reports) if (stoppedAt) traffic.noteStopped(stoppedAt);
      const open = traffic.unaccounted(mark, new Set(reports.flatMap((report) => report.accounted)));
      const awaited = until === 'load' ? open.filter(({ role }) => role === 'page') : open;
      const pending = awaited.filter(({ endedAt }) => endedAt === undefined);
      const hasNewFrames = until === 'quiet' && this.#frames().some((frame) => !frames.includes(frame));
      const hasNewWorkers = until === 'quiet' && tab.page.workers().some((worker) => !workers.includes(worker));
      const isParsing = reports.some((report) => report.isParsing);
      const { idleFor, channels, lead } = reading.page;
      tab.interceptor.holdDocumentsFor(lead);
      if (idleFor !== undefined) {
        // Only the client knows of every request: a time-out must not fire while, say, a module is on its way.
        const { inFlight } = traffic;
        const isAlone = !hasNewFrames && !hasNewWorkers && channels.length === 0;
        mayJump = isAlone && awaited.length + inFlight.length === 0;
        if (mayJump) tab.interceptor.holdDocumentsFor(lead + idleFor);
        const dueAt = Math.min(deadline, performance.now() + idleFor);
        if (inFlight.length > 0) await this.#untilEnded(inFlight, dueAt);
        else if (!isAlone) await sleep(Math.max(dueAt - performance.now(), 0));
        continue;
      }
      const busy = reading.busy ?? reports.find((report) => report.busy)?.busy;
      if (!busy && awaited.length === 0 && !hasNewFrames && !hasNewWorkers && !isParsing)
        return read ? this.#withBodies(reading, reports, deadline) : reading;
      if (busy || performance.now() >= deadline) {
        this.#hasGivenUp = true;
        const request = pending[0] && `${pending[0].first.method()} ${pending[0].url}`;
        return {
          ...reading,
          busy: (busy?.startsWith('the ') ? request : busy) ?? busy ?? request ?? 'loads that never pause',
        };
      }
      await this.#untilEnded(pending, deadline);
      if (isParsing) await sleep(PARSING_PAUSE_MS);
    }
  }

  /** The page may be done with a response before the client hears of its end, or may never read it. */
  async #withBodies(reading: Reading, reports: PageReport[], deadline: number): Promise<Reading> {
    const traffic = this.#traffic;
    const ending = traffic.endingSoon(reports);
    if (ending.length > 0) await this.#untilEnded(ending, Math.min(deadline, performance.now() + LATE_EVENT_MS));
    const pending = traffic.pendingCaptures;
    if (pending.length > 0) await this.#untilEnded(pending, deadline);
    const late = pending.find(({ endedAt }) => endedAt === undefined);
    return late ? { ...reading, busy: `${late.first.method()} ${late.url}` } : reading;
  }

  /**
   * The page hands work to its frames and workers, and what they do may yet change it, so it is asked before and after
   * them. Undefined when the page navigated meanwhile.
   */
  async #round(
    { frames, workers }: { frames: Frame[]; workers: Worker[] },
    wish: Pick<SettleOrder, 'until' | 'read' | 'softTarget' | 'fastForward'>,
    deadline: number,
  ): Promise<Reading | undefined> {
    const traffic = this.#traffic;
    const { tab } = traffic.visit;
    const order = (): SettleOrder => {
      const timeout = Math.max(deadline - performance.now(), 0);
      return { ...this.#standing, ...wish, timeout, ignored: traffic.ignored, afterAction: this.afterAction };
    };
    const askFrame = async (frame: Frame): Promise<Reading['frames']> => {
      const given = { ...order(), softTarget: undefined };
      // A frame that goes away meanwhile is no longer part of the page.
      const report = await within(tab.ask(frame, 'settle', given), given.timeout + FRAME_ANSWER_MS).catch(
        ignoreFailure,
      );
      return report ? [{ frame, report }] : [];
    };
    // A worker answers only between its tasks, and one that has ended is done.
    const isAtWork = (worker: Worker): Promise<boolean> =>
      within(worker.evaluate('0').catch(ignoreFailure), order().timeout + FRAME_ANSWER_MS).then(
        () => false,
        () => true,
      );
    const askPage = (changes: Partial<SettleOrder>): Promise<PageReport | undefined> =>
      tab.ask(tab.page.mainFrame(), 'settle', { ...order(), ...changes }).catch((error: Error) => {
        if (!NAVIGATED_AWAY.test(error.message) || tab.page.isClosed()) throw error;
        return undefined;
      });
    const hasHelpers = frames.length + workers.length > 0;
    if (hasHelpers) {
      if (!(await askPage({ read: undefined }))) return undefined;
      this.afterAction = false;
    }
    const busy = (await Promise.all(workers.map(isAtWork))).includes(true) ? 'a worker' : undefined;
    const frameReports = (await Promise.all(frames.map(askFrame))).flat();
    const page = await askPage(hasHelpers ? { softTarget: undefined } : {});
    if (page && !/^https?:/.test(page.url)) {
      const failure = traffic.document?.failure;
      throw new FetchError(
        'network',
        `The page went on to ${failure ? `${traffic.document?.url}, which failed (${failure})` : page.url}.`,
      );
    }
    return page ? { page, frames: frameReports, busy } : undefined;
  }

  /** A frame with no URL has not begun to load, and asking it would hang. */
  #frames(): Frame[] {
    const hasContent = (frame: Frame): boolean =>
      /^(https?:|about:|blob:|data:)/.test(frame.url()) && !this.#traffic.leavesOut(frame);
    return this.#traffic.visit.tab.page.frames().slice(1).filter(hasContent);
  }

  #untilEnded(pending: Exchange[], deadline: number): Promise<void> {
    const traffic = this.#traffic;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, deadline - performance.now()).unref();
      traffic.onChange = (): void => {
        if (pending.some(({ endedAt }) => endedAt === undefined)) return;
        clearTimeout(timer);
        resolve();
      };
      traffic.onChange();
    });
  }
}
