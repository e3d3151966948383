import { parseExactJson } from '../../util/json.js';
import { withoutMarkers } from '../dom/text.js';
import { messageOf, show } from './query.js';

/** `what` names the text in the error. */
export function parseJson(text: string, what: string): unknown {
  try {
    return parseExactJson(withoutMarkers(text));
  } catch (cause) {
    throw new SyntaxError(`${what} is not JSON (${messageOf(cause)}). It reads ${show(text)}.`, { cause });
  }
}
