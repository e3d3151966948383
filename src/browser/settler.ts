import type { Frame } from 'playwright';
import { FetchError } from '../core/errors.js';
import type { PageReport, ReadLimits, SettleOrder } from './in-page/types.js';
import { ignoreFailure, within } from './patience.js';
import type { Tab } from './tab.js';
import type { Exchange, Traffic } from './traffic.js';

/** A page that has once failed to settle will do so again, so later waits of the same visit are short. */
const PATIENCE_AFTER_GIVING_UP_MS = 1000;
const FRAME_ANSWER_MS = 2000;
const NAVIGATED_AWAY = /navigat|context was destroyed|Cannot find (default execution )?context|Promise was collected/i;

export interface Reading {
  page: PageReport;
  frames: { frame: Frame; report: PageReport }[];
  /** What was still pending when time ran out. */
  busy?: string;
}

export interface SettlerOptions {
  tab: Tab;
  traffic: Traffic;
  timeout: number;
  endless: string[];
}

type Wish = Partial<Pick<SettleOrder, 'until' | 'softTarget' | 'read' | 'timeout'>>;

/** Waits until a page and its frames are quiet, and no load that they cannot see for themselves is pending. */
export class Settler {
  /** Set it when an action has touched the page. */
  afterAction = false;
  readonly #options: SettlerOptions;
  #hasGivenUp = false;

  constructor(options: SettlerOptions) {
    this.#options = options;
  }

  async settle({ softTarget, until = 'quiet', read, timeout = this.#options.timeout }: Wish = {}): Promise<Reading> {
    const { traffic } = this.#options;
    const deadline = performance.now() + (this.#hasGivenUp ? Math.min(timeout, PATIENCE_AFTER_GIVING_UP_MS) : timeout);
    for (let target = softTarget; ; target = undefined) {
      const mark = traffic.clock;
      const frames = this.#frames();
      const reading = await this.#round(until === 'quiet' ? frames : [], { until, read, softTarget: target }, deadline);
      if (!reading) continue;
      this.afterAction = false;
      const reports = [reading.page, ...reading.frames.map(({ report }) => report)];
      const open = traffic.unaccounted(mark, new Set(reports.flatMap((report) => report.accounted)));
      const awaited = until === 'load' ? open.filter(({ role }) => role === 'page') : open;
      const pending = awaited.filter(({ endedAt }) => endedAt === undefined);
      const hasNewFrames = until === 'quiet' && this.#frames().some((frame) => !frames.includes(frame));
      const busy = reports.find((report) => report.busy)?.busy;
      if (!busy && awaited.length === 0 && !hasNewFrames) return reading;
      if (busy || performance.now() >= deadline) {
        this.#hasGivenUp = true;
        const request = pending[0] && `${pending[0].first.method()} ${pending[0].url}`;
        return {
          ...reading,
          busy: (busy?.startsWith('the ') ? request : busy) ?? busy ?? request ?? 'loads that never pause',
        };
      }
      await this.#untilEnded(pending, deadline);
    }
  }

  /** Frames first, since what they load may yet change the page. Undefined when the page navigated meanwhile. */
  async #round(
    frames: Frame[],
    wish: { until: SettleOrder['until']; read?: ReadLimits; softTarget?: string },
    deadline: number,
  ): Promise<Reading | undefined> {
    const { tab, traffic, endless } = this.#options;
    const order = (): SettleOrder => {
      const timeout = Math.max(deadline - performance.now(), 0);
      return { ...wish, timeout, ignored: traffic.ignored, endless, afterAction: this.afterAction };
    };
    const askFrame = async (frame: Frame): Promise<Reading['frames']> => {
      const given = { ...order(), softTarget: undefined };
      // A frame that goes away meanwhile is no longer part of the page.
      const report = await within(tab.ask(frame, 'settle', given), given.timeout + FRAME_ANSWER_MS).catch(
        ignoreFailure,
      );
      return report ? [{ frame, report }] : [];
    };
    const frameReports = frames.length > 0 ? (await Promise.all(frames.map(askFrame))).flat() : [];
    const page = await tab.ask(tab.page.mainFrame(), 'settle', order()).catch((error: Error) => {
      if (!NAVIGATED_AWAY.test(error.message) || tab.page.isClosed()) throw error;
    });
    if (page && !/^https?:/.test(page.url)) {
      const failure = traffic.document?.failure;
      throw new FetchError(
        'network',
        `The page went on to ${failure ? `${traffic.document?.url}, which failed (${failure})` : page.url}.`,
      );
    }
    return page ? { page, frames: frameReports } : undefined;
  }

  /** A frame with no address has not begun to load, and asking it would hang. */
  #frames(): Frame[] {
    const { tab, traffic } = this.#options;
    const hasContent = (frame: Frame): boolean =>
      /^(https?:|about:|blob:|data:)/.test(frame.url()) && !traffic.leavesOut(frame);
    return tab.page.frames().slice(1).filter(hasContent);
  }

  #untilEnded(pending: Exchange[], deadline: number): Promise<void> {
    const { traffic } = this.#options;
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
