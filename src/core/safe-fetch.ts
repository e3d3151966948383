import { extended } from '../util/extended.js';
import { unlessAborted } from '../util/waiting.js';
import { BUILT_IN } from './built-in.js';
import type { Client, FetchOptions } from './contracts/client.js';
import { isError, messageOf, SetupError } from './errors.js';
import { conditionalHeaders, type Dependency } from './evidence.js';
import { toOwnResponse } from './own-response.js';
import { type HttpResponse, noAnswer } from './response.js';
import { originOf } from './url.js';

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

/** Makes a page's request again over plain HTTP. `page.options` hold the page's session, signal and time-out. */
export function fetchDependency(
  client: Client,
  dependency: Dependency,
  page: { url: string; options: FetchOptions },
): Promise<HttpResponse> {
  const { url, method, body, cookies } = dependency;
  const headers = extended(dependency.headers, method === 'POST' ? {} : conditionalHeaders(dependency));
  const { session, signal, timeout } = page.options;
  const context = extended(page.options.context, { pageOrigin: originOf(page.url), auxiliary: true, cookies });
  return fetchSafely(client, url, { method, headers, body, session, signal, timeout, render: false, context });
}
