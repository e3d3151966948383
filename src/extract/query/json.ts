import { lazyPackage, remembering } from '../../util/lazy.js';
import { invalidQuery, messageOf, type Query, show } from './query.js';

type Library = typeof import('@jmespath-community/jmespath');

const library = lazyPackage<Library>('@jmespath-community/jmespath');
const compile = remembering((source) => library().compile(source));

/** `what` names the text in the error. */
export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (cause) {
    throw new SyntaxError(`${what} is not JSON (${messageOf(cause)}). It reads ${show(text)}.`, { cause });
  }
}

export function searchJson(query: Query, data: unknown): unknown {
  try {
    return library().TreeInterpreter.search(compile(query.source), data as Parameters<Library['search']>[0]);
  } catch (cause) {
    throw invalidQuery(query, cause);
  }
}
