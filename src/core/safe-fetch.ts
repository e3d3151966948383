import { unlessAborted } from '../util/waiting.js';
import { BUILT_IN } from './built-in.js';
import type { Client, FetchOptions } from './contracts/client.js';
import { isError, messageOf, SetupError } from './errors.js';
import { toOwnResponse } from './own-response.js';
import { type HttpResponse, noAnswer } from './response.js';

/** A user's client may throw, ignore its signal, or answer with a look-alike. This always gives a response. */
export async function fetchSafely(client: Client, url: string, options: FetchOptions): Promise<HttpResponse> {
  try {
    const fetching = client.fetch(url, options);
    const answer = await (Object.hasOwn(client.constructor ?? Object, BUILT_IN)
      ? fetching
      : unlessAborted(fetching, options.signal));
    return toOwnResponse(answer, url);
  } catch (error) {
    if (isError(error, SetupError)) throw error;
    return noAnswer(
      url,
      options.signal?.aborted ? 'aborted' : 'client',
      `The client threw: ${messageOf(error)}`,
      error,
    );
  }
}
