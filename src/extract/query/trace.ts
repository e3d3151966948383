import { stringifyJson } from '../../util/json.js';
import type { Content } from '../content.js';

/** One read of a document, which can be made again on another. */
export interface QueryTrace {
  /** The calls that led to the read, such as `css(".book")[2].css("h3::text").get()`. */
  readonly query: string;
  /** Whether the read gave something that is not empty. */
  readonly found: boolean;
  /** Whether `other` gives the same answer. It runs queries only, never a model's extractors or schemas. */
  readonly holdsFor: (other: Content) => boolean;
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

export function traceOf(
  query: string,
  answer: unknown,
  readAgain: (other: Content) => unknown,
  found = isFound(answer),
): QueryTrace {
  // Kept as text, since the caller may go on to change the arrays and objects it was given.
  const recorded = stringifyJson(answer);
  return {
    query,
    found,
    holdsFor: (other) => stringifyJson(readAgain(other)) === recorded,
    isFoundIn: (other) => isFound(readAgain(other) || undefined),
  };
}

/** Whether `other` answers every traced read as the traced document did. One that cannot be read does not. */
export function sameAnswers(traces: readonly QueryTrace[], other: Content): boolean {
  try {
    return traces.every((trace) => trace.holdsFor(other));
  } catch {
    return false;
  }
}
