import type { ReadObserver } from '../../core/contracts/render-report.js';
import { type HttpResponse, isHtml } from '../../core/response.js';
import { kindOfUrl, routeOf } from '../../core/url.js';
import { type QueryTrace, sameAnswers } from '../../extract/index.js';
import { type Job, warn } from '../job.js';
import { TraitRecord, traitsOf } from './page-traits.js';
import { Sampler } from './sampler.js';

const MOST_PROBES = 100;
const MOST_KINDS = 10_000;
/** After so many plain pages in a row that fell short, only one page in `SECOND_CHANCE_EVERY` is tried plain. */
const SHORTFALLS_TO_GIVE_UP = 8;
const SECOND_CHANCE_EVERY = 50;

/** What is known of whether one callback can read one kind of URL without a browser. */
class Kind {
  readonly #name: string;
  readonly #sampler = new Sampler();
  /** The callback's queries, to try on plain pages before it sees them. */
  readonly #probes = new Map<string, QueryTrace>();
  readonly #record = new TraitRecord();
  #shortfallsInARow = 0;
  #isGivenUp = false;

  constructor(name: string) {
    this.#name = name;
  }

  isWorthTrying(): boolean {
    if (this.#isGivenUp) return false;
    return this.#shortfallsInARow < SHORTFALLS_TO_GIVE_UP || ++this.#shortfallsInARow % SECOND_CHANCE_EVERY === 0;
  }

  trusts(plain: HttpResponse): boolean {
    const traits = this.#isGivenUp ? undefined : this.#traitsOf(plain);
    return traits !== undefined && this.#record.hasVerified(traits) && this.#sampler.trustsNext();
  }

  learn(job: Job, plain: HttpResponse, traces: QueryTrace[], agrees: boolean): void {
    // The first element of a list stands for the rest.
    for (const trace of traces.filter(({ query }) => !/\)\[[1-9]\d*\]/.test(query))) {
      if (this.#probes.size < MOST_PROBES) this.#probes.set(trace.query, trace);
    }
    const traits = this.#traitsOf(plain);
    this.#shortfallsInARow = agrees && traits ? 0 : this.#shortfallsInARow + 1;
    // A callback that asked nothing of a page has shown nothing about it.
    if (!traits || (agrees && traces.length === 0)) return;
    if (agrees) {
      this.#sampler.noteAgreement();
      this.#record.noteRight(traits);
    } else this.#record.noteWrong(traits);
    if (this.#record.isMisleading) this.#giveUp(job);
  }

  #traitsOf(plain: HttpResponse): Set<string> | undefined {
    try {
      // A redirect or a refresh may have led to a kind of page that no render has been compared with.
      return traitsOf(plain.text, plain.content, this.#probes.values())?.add(`at ${kindOfUrl(plain.url)}`);
    } catch {
      // A plain page that cannot be parsed may still render.
      return undefined;
    }
  }

  #giveUp(job: Job): void {
    if (this.#isGivenUp) return;
    this.#isGivenUp = true;
    const message = `Pages like ${this.#name} are rendered from now on: one that looked whole over plain HTTP was not.`;
    const unchecked = this.#sampler.trustedPages;
    if (unchecked === 0) job.options.context?.logger?.info({ url: job.url }, message);
    else
      warn(
        job,
        `${message} ${unchecked} earlier pages were read unchecked, and may be incomplete. Use render: 'always' for this site.`,
      );
  }
}

/** Uses plain HTTP where it is shown to answer the callback's queries as a render does. The callback runs once. */
export class AutoRender {
  readonly #kinds = new Map<string, Kind>();

  /** `first` is a plain response that the caller already has. */
  async fetch(
    job: Job,
    ways: { first?: HttpResponse; plain(): Promise<HttpResponse>; render(): Promise<HttpResponse> },
  ): Promise<HttpResponse> {
    const kind = this.#kindOf(job);
    if (!kind?.isWorthTrying()) return ways.render();
    const plain = ways.first ?? (await ways.plain());
    // A host that is refusing, failing or out of reach is not sent a browser as well.
    if (plain.error || plain.status === 429 || plain.status >= 500) return plain;
    if (!plain.isSuccess) return ways.render();
    if (!isHtml(plain.headers['content-type'] ?? 'text/html')) return plain;
    if (kind.trusts(plain)) return plain;
    const rendered = await ways.render();
    return rendered.rendered && rendered.isSuccess && rendered.settled
      ? observed(rendered, plain, job, kind)
      : rendered;
  }

  #kindOf({ url, options, session }: Job): Kind | undefined {
    const reader = options.context?.reader;
    if (reader === undefined || routeOf(new URL(url))) return undefined;
    const name = kindOfUrl(url);
    const key = `${name} ${session.name} ${reader}`;
    if (!this.#kinds.has(key) && this.#kinds.size < MOST_KINDS) this.#kinds.set(key, new Kind(name));
    return this.#kinds.get(key);
  }
}

/** Notes the queries that the callback makes of the render, to repeat them on the plain page. */
function observed(rendered: HttpResponse, plain: HttpResponse, job: Job, kind: Kind): HttpResponse {
  const traces: QueryTrace[] = [];
  let hasReadMore = false;
  const onRawRead = (): void => {
    hasReadMore = true;
  };
  const frames = rendered.frames.map((frame) =>
    frame.with({ observer: { onQuery: onRawRead, onRawRead, onDone(): void {} } }),
  );
  const observer: ReadObserver = {
    onQuery: (trace) => traces.push(trace),
    onRawRead,
    onDone(): void {
      const isSamePlace = plain.url === rendered.url && plain.content.baseUrl === rendered.content.baseUrl;
      kind.learn(job, plain, traces, !hasReadMore && isSamePlace && sameAnswers(traces, plain.content));
    },
  };
  return rendered.with({ frames, observer });
}
