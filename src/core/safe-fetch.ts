import { BUILT_IN } from './built-in.js';
import type { Client, FetchOptions } from './contracts/client.js';
import { isError, messageOf, SetupError } from './errors.js';
import { HttpResponse, noAnswer } from './response.js';

/** A user's client may throw, ignore its signal, or answer with a look-alike. This always gives a response. */
export async function fetchSafely(client: Client, url: string, options: FetchOptions): Promise<HttpResponse> {
  try {
    const fetching = client.fetch(url, options);
    const answer = await (Object.hasOwn(client.constructor ?? Object, BUILT_IN)
      ? fetching
      : unlessAborted(fetching, options.signal));
    if (answer instanceof HttpResponse) return answer;
    const lookAlike = answer as Partial<HttpResponse> | undefined;
    if (typeof lookAlike?.status !== 'number' || typeof lookAlike.text === 'function')
      throw new TypeError('fetch() must give an HttpResponse.');
    return new HttpResponse(lookAlike.init ?? { url, body: lookAlike.text, ...lookAlike, status: lookAlike.status });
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

/** Stops waiting when the signal aborts. The work itself goes on, and its failure is swallowed. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}
