import { inspect } from 'node:util';
import { holdsTheDate } from '../../browser/dependencies/dated-url.js';
import type { Dependency } from '../../core/evidence.js';
import type { HttpResponse } from '../../core/response.js';
import { withoutFragment } from '../../core/url.js';
import { lazy } from '../../util/lazy.js';
import { answersDigest, Body, type Reader } from './body.js';
import { type Outline, outlineOf } from './outline.js';
import { findPassedValues, type PassedValue, wavesOf } from './passed-values.js';
import type { ReadLog } from './read-log.js';
import { nextMoment } from './times.js';
import { usesOf } from './uses.js';

/** One render of a page: all that it rested on. Its parts are never mixed with another render's. */
export interface KnownRender {
  fetchedAt: number;
  /** The server's time. */
  date: number;
  dependencies: Dependency[];
  /** In the order of the dependencies. Scripts, styles and binary data have none. */
  outlines: (Outline | undefined)[];
  passed: PassedValue[];
  waves: number[][];
  reader: Reader;
  /** What the reader's reads gave. */
  answers?: string;
  /** The outputs hold the day's date, which they may have taken from a time in the page. */
  isDated: boolean;
}

/** A render, while its bodies are still at hand. */
export interface FreshRender {
  known: KnownRender;
  bodies: (Body | undefined)[];
  /** The next time to come that its bodies name. */
  nextMoment?: number;
}

export function dateOf({ date }: Readonly<Record<string, string>>): number {
  return Date.parse(date ?? '') || Date.now();
}

export function describeRender(
  response: HttpResponse,
  dependencies: Dependency[],
  log: ReadLog,
  outputs: readonly unknown[],
): FreshRender {
  const date = dateOf(response.headers);
  const bytes = response.renderReport.evidence?.bodies;
  const bodyOf = (dependency: Dependency, reader?: Reader): Body | undefined => {
    const sent = bytes?.get(dependency);
    const contentType = reader && response.headers['content-type'];
    return sent && Body.of(sent, { url: dependency.finalUrl, date, contentType }, reader);
  };

  const [document, ...loaded] = dependencies as [Dependency, ...Dependency[]];
  const isSamePage = withoutFragment(response.url) === withoutFragment(document.finalUrl);
  const reader: Reader = { hasActions: response.results.length > 0 };
  const bodies = [bodyOf(document, reader), ...loaded.map((dependency) => bodyOf(dependency))];
  const reads = log.traces.map(({ read }) => read);
  const answers = answersDigest(log.traces.map(({ answer }) => answer));
  if (isSamePage && log.isComplete && bodies[0]?.answersTo(reads) === answers) reader.reads = reads;

  const spelling = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };
  const yielded = lazy(() => inspect(outputs, spelling));
  const uses = usesOf(() => `${document.url} ${response.url} ${yielded()}`, log);
  const times = bodies
    .flatMap((body) => body?.whole().values ?? [])
    .flatMap(({ kind, text }) => (kind === 'time' ? text : []));
  const passed = findPassedValues(dependencies, bodies, uses);
  const known: KnownRender = {
    fetchedAt: Date.now(),
    date,
    dependencies,
    waves: wavesOf(dependencies, passed),
    outlines: bodies.map((body) => body && outlineOf(body, uses)),
    passed,
    reader,
    answers: reader.reads && answers,
    isDated: times.length > 0 && holdsTheDate(yielded(), '', date),
  };
  return { known, bodies, nextMoment: nextMoment(times, Date.now()) };
}
