import { stringifyJson } from '../../util/json.js';
import type { Content } from '../content.js';
import type { Query } from './query.js';

/** A step from one selection to the next. */
export type SelectionStep = { query: Query; isConfined: boolean } | { from: number; to: number };

/** One read of a document as plain data, which can be stored and made again on another with `Content.answer`. */
export interface Read {
  /** Lead to the selection that was read. Without them, the document was read as a whole. */
  steps?: readonly SelectionStep[];
  /** A member of that selection, or a method of `Content`. */
  call: string;
  args?: readonly unknown[];
}

/** A read and what it gave. */
export interface QueryTrace {
  readonly read: Read;
  /** As JSON, since the caller may go on to change the arrays and objects that it was given. */
  readonly answer: string;
  /** The calls that led to the read, such as `css(".book")[2].css("h3::text").get()`. */
  readonly query: string;
  /** Whether the read gave something that is not empty. */
  readonly found: boolean;
  /** Whether the same read gives something in `other`. */
  readonly isFoundIn: (other: Content) => boolean;
}

export type OnQuery = (trace: QueryTrace) => void;

function isFound(answer: unknown): boolean {
  if (typeof answer === 'string') return answer.trim() !== '';
  if (Array.isArray(answer)) return answer.some(isFound);
  if (typeof answer === 'object' && answer !== null) return Object.keys(answer).length > 0;
  return answer !== undefined && answer !== null;
}

export function describeSteps(steps: readonly SelectionStep[]): string {
  const describe = (step: SelectionStep): string =>
    'query' in step
      ? `.${step.query.language}("${step.query.source}"${step.isConfined ? ', confined' : ''})`
      : `[${step.from}${step.to === step.from + 1 ? '' : `:${step.to}`}]`;
  return steps.map(describe).join('').slice(1);
}

/** What a read gives in a document, in the form of a trace's `answer`. */
export function answerIn(content: Content, read: Read): string {
  return spell(content.answer(read));
}

function spell(answer: unknown): string {
  return stringifyJson(answer) ?? '';
}

export function traceOf(read: Read, given: unknown, found = isFound(given)): QueryTrace {
  const answer = spell(given);
  const call = `${read.call}(${read.args?.map(spell) ?? ''})`;
  return {
    read,
    answer,
    query: read.steps ? `${describeSteps(read.steps)}.${call}` : call,
    found,
    isFoundIn: (other) => isFound(other.answer(read) || undefined),
  };
}

/**
 * Whether `other` answers every traced read as the traced document did. One that cannot be read does not.
 * It runs queries only, never a model's extractors or schemas.
 */
export function sameAnswers(traces: readonly QueryTrace[], other: Content): boolean {
  try {
    return traces.every(({ read, answer }) => answerIn(other, read) === answer);
  } catch {
    return false;
  }
}
