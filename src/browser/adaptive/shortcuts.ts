import type { Notebook } from '../../core/contracts/client.js';
import type { ReadObserver } from '../../core/contracts/render-report.js';
import type { Dependency } from '../../core/evidence.js';
import { type HttpResponse, isHtml } from '../../core/response.js';
import { kindOfUrl, routeOf, withoutFragment } from '../../core/url.js';
import { type QueryTrace, sameAnswers } from '../../extract/index.js';
import type { Job } from '../job.js';
import type { Loads } from './page-data.js';
import { PageKind } from './page-kind.js';
import { Move, type Moved } from './router-shortcut.js';
import { contentOf } from './running-app.js';

const MOST_KINDS = 10_000;

/** The ways in which a client can get one page. */
export interface Ways {
  /** A plain response that the caller already has. */
  first?: HttpResponse;
  plain(): Promise<HttpResponse>;
  /** Makes a request of the page's, over plain HTTP. */
  ask(request: Dependency): Promise<HttpResponse>;
  /** Whether a tab serves more than one page, without which no app is left running. */
  keepsTabs: boolean;
  /** Loads the page in full, unless `move` lets the app's router stand in. */
  render(job: Job, move?: Move): Promise<HttpResponse>;
}

interface Fetched {
  response: HttpResponse;
  /** Resolves once the callback has read the response, and its kind has learnt from that. */
  verdict?: Promise<void>;
}

/** What a callback read of a page. */
interface Reads {
  traces: QueryTrace[];
  /** It also took the text or a frame, so what it made of the page is unknown. */
  hasReadMore: boolean;
}

/**
 * Reads each kind of page in the cheapest way that has been seen to give what a full load gives: plain HTTP, then the
 * app's router. A page that is compared goes to its callback as loaded in full, so the callback runs once.
 */
export class Shortcuts {
  /** By the notebook of the crawl that met them, since one client may serve several spiders. */
  readonly #kinds = new WeakMap<Notebook | Shortcuts, Map<string, Promise<PageKind>>>();

  /** For `render: 'auto'`. Shortcuts are judged by the answers that the callback called `reader` gets. */
  async cheapest(job: Job, ways: Ways, reader: string): Promise<HttpResponse> {
    const kind = await this.#kindOf(job, reader, job.options.context?.notebook);
    if (!kind) return ways.render(job);
    const isHashRoute = routeOf(new URL(job.url)) !== '';
    const fetched = await (isHashRoute ? byHashRoute(job, ways, kind) : kind.inTurn(() => byPath(job, ways, kind)));
    return fetched.response;
  }

  /** For `navigation: 'soft'`: the router alone, judged by the whole page. The server is asked for no document. */
  async routed(job: Job, ways: Ways): Promise<HttpResponse> {
    const kind = await this.#kindOf(job, '');
    if (!kind?.router.isWorthTrying()) return ways.render(job);
    const move = new Move(job, kind.router);
    const full = await ways.render(job, move);
    if (move.onTrial && isConclusive(full)) judgeMove(job, kind, move.onTrial, full, showsTheSame(move.onTrial, full));
    return full;
  }

  #kindOf({ url, session }: Job, reader: string, notebook?: Notebook): Promise<PageKind> | undefined {
    const kinds = this.#kinds.get(notebook ?? this) ?? new Map<string, Promise<PageKind>>();
    this.#kinds.set(notebook ?? this, kinds);
    const name = kindOfUrl(url);
    const key = `${name} ${session.name} ${reader}`;
    const open = async (): Promise<PageKind> => new PageKind(name, key, notebook, await notebook?.read(key));
    if (!kinds.has(key) && kinds.size < MOST_KINDS) kinds.set(key, open());
    return kinds.get(key);
  }
}

/** The server knows nothing of a hash route, so it is not asked. */
async function byHashRoute(job: Job, ways: Ways, kind: PageKind): Promise<Fetched> {
  const move = ways.keepsTabs && kind.router.isWorthTrying() ? new Move(job, kind.router) : undefined;
  return compared(job, kind, await ways.render(job, move), { move });
}

async function byPath(job: Job, ways: Ways, kind: PageKind): Promise<Fetched> {
  const triesPlain = kind.plain.isWorthTrying();
  const triesRouter = ways.keepsTabs && kind.plain.fallsShort && kind.router.isWorthTrying();
  if (!triesPlain && !triesRouter) return { response: await ways.render(job) };
  // A move needs the document too, or a 404 or a redirect would be missed.
  const document = ways.first ?? (await ways.plain());
  // A host that is refusing, failing or out of reach is not sent a browser as well.
  if (document.error || document.status === 429 || document.status >= 500) return { response: document };
  if (!document.isSuccess) return { response: await ways.render(job) };
  if (!isHtml(document.headers['content-type'] ?? 'text/html')) return { response: document };
  const isTrusted = triesPlain && kind.plain.trust.agreementsNeeded === 0;
  const data = isTrusted ? await kind.plain.data.fetch(document, ways.ask) : undefined;
  if (data && kind.plain.allows(kind.plain.traitsOf(document, data))) {
    if (!job.options.context?.record) return { response: document };
    const evidence = { ...kind.plain.evidenceFor(job, document, data), shortcut: kind.key };
    return { response: document.with({ evidence }) };
  }
  const isRoutable = triesRouter && withoutFragment(document.url) === withoutFragment(job.url);
  const move = isRoutable ? new Move(job, kind.router, document) : undefined;
  // Trust in plain HTTP holds for one version of the site's code and some shapes of data, which a recorded load tells.
  const needsRecord = isTrusted || (triesPlain && !kind.plain.fallsShort);
  const rendered = await ways.render(needsRecord && !move ? recorded(job) : job, move);
  return compared(job, kind, rendered, { move, data, plain: triesPlain ? document : undefined });
}

function recorded(job: Job): Job {
  return { ...job, options: { ...job.options, context: { ...job.options.context, record: true } } };
}

/** Repeats the callback's reads of a rendered page on what each shortcut gave. */
function compared(
  job: Job,
  kind: PageKind,
  rendered: HttpResponse,
  tried: { move?: Move; plain?: HttpResponse; data?: Loads },
): Fetched {
  const { move, plain } = tried;
  const { evidence } = rendered.renderReport;
  if (move?.isTaken) {
    const response = evidence ? rendered.with({ evidence: { ...evidence, shortcut: kind.key } }) : rendered;
    return { response };
  }
  const moved = move?.onTrial;
  if (!(moved || plain) || !rendered.rendered || !isConclusive(rendered)) return { response: rendered };
  const isAccounted = moved && move.accountsFor(moved, rendered);
  const isShown = moved && showsTheSame(moved, rendered);
  let learnt: () => void;
  const verdict = new Promise<void>((resolve) => {
    learnt = resolve;
  });
  const response = observed(rendered, (reads) => {
    if (plain && evidence && kind.plain.noteLoad(evidence))
      for (const way of [kind.plain, kind.router]) way.trust.startOver();
    if (plain) {
      kind.plain.noteReads(reads.traces);
      const agrees = answersAlike(reads, rendered, plain);
      // A callback that asked nothing of a page has shown nothing about it.
      if (!agrees || reads.traces.length > 0) {
        if (agrees && evidence) kind.plain.data.noteLoad(plain, evidence, kind.plain.trust.agreementsNeeded === 0);
        const data = evidence && kind.plain.data.foundIn(plain, evidence, tried.data);
        kind.plain.learn(job, kind.plain.traitsOf(plain, data), agrees);
      }
    }
    if (moved && (isShown || reads.hasReadMore || reads.traces.length > 0)) {
      const agrees = isShown || answersAlike(reads, rendered, moved.response);
      if (isAccounted) judgeMove(job, kind, moved, rendered, agrees);
      else kind.router.giveUp(job, 'a full load asks for other data, which a re-crawl has to check');
    }
    kind.save();
    learnt();
  });
  return { response, verdict };
}

/** A load that failed for the moment says nothing of a shortcut. */
function isConclusive({ error, settled, status, renderReport }: HttpResponse): boolean {
  return !error && settled && status < 500 && status !== 429 && !renderReport.failedLoad;
}

function isSamePlace(one: HttpResponse, other: HttpResponse): boolean {
  return one.status === other.status && one.url === other.url;
}

function showsTheSame({ response, app }: Moved, full: HttpResponse): boolean {
  return isSamePlace(response, full) && contentOf(full) === app.content;
}

function answersAlike({ traces, hasReadMore }: Reads, full: HttpResponse, other: HttpResponse): boolean {
  if (hasReadMore || !isSamePlace(full, other)) return false;
  try {
    return full.content.baseUrl === other.content.baseUrl && sameAnswers(traces, other.content);
  } catch {
    // It cannot be parsed.
    return false;
  }
}

function judgeMove(job: Job, { router }: PageKind, moved: Moved, full: HttpResponse, agrees: boolean): void {
  router.learn(job, moved.traits, agrees);
  // A page that is gone or has moved need not cost its kind the shortcut, while such pages can be told by their look.
  // An app that shows the right page wrongly cannot be relied on to look odd when it does.
  if (!agrees && isSamePlace(moved.response, full))
    router.giveUp(job, 'it gave a different page from a full load', router.trust.uncheckedPages);
}

function observed(rendered: HttpResponse, onDone: (reads: Reads) => void): HttpResponse {
  const reads: Reads = { traces: [], hasReadMore: false };
  const onRawRead = (): void => {
    reads.hasReadMore = true;
  };
  const frames = rendered.frames.map((frame) =>
    frame.with({ observer: { onQuery: onRawRead, onRawRead, onDone(): void {} } }),
  );
  const observer: ReadObserver = {
    onQuery: (trace) => reads.traces.push(trace),
    onRawRead,
    onDone: () => onDone(reads),
  };
  return rendered.with({ frames, observer });
}
