import type { Step } from '../../core/contracts/download.js';
import type { ReadObserver } from '../../core/contracts/render-report.js';
import type { HttpResponse } from '../../core/response.js';
import type { QueryTrace } from '../../extract/index.js';
import type { PageMemories } from '../records/page-memory.js';

const MOST_TRACES = 10_000;

/** Starts the read log of each page that was rendered, or read by a shortcut in place of a render. */
export function readLogStep(memories: PageMemories): Step {
  return async (visit, next) => {
    const download = await next();
    const memory = memories.get(visit);
    if (!memory || download.kind !== 'response' || !isRenderLike(download.response)) return download;
    memory.reads = new ReadLog();
    return { ...download, response: memory.reads.observe(download.response) };
  };
}

function isRenderLike({ rendered, renderReport }: HttpResponse): boolean {
  return rendered || renderReport.evidence !== undefined;
}

/** Notes what a callback reads of a page. */
export class ReadLog {
  readonly traces: QueryTrace[] = [];
  /** False when the callback may have got at the document in ways that cannot be repeated. */
  isComplete = true;
  #readsOtherBodies = false;

  /** The response to hand to the callback. An observer that it already has is still told. */
  observe(response: HttpResponse): HttpResponse {
    const { observer: inner, collectedHtml, results = [], frames, captured } = response.toInit();
    this.isComplete = !collectedHtml?.length && results.every((result) => result === undefined);
    this.#readsOtherBodies = Boolean(frames?.length || captured?.length);
    const observer: ReadObserver = {
      onQuery: (trace) => {
        inner?.onQuery(trace);
        if (this.traces.length < MOST_TRACES) this.traces.push(trace);
        else this.isComplete = false;
      },
      onRawRead: () => {
        inner?.onRawRead();
        this.isComplete = false;
      },
      onDone: () => inner?.onDone(),
    };
    return response.with({ observer });
  }

  get hasReadNothing(): boolean {
    return this.isComplete && this.traces.length === 0;
  }

  /** The callback may have read values that are in no trace. */
  get hasUntracedReads(): boolean {
    return !this.isComplete || this.#readsOtherBodies;
  }
}
