import { isUtf8 } from 'node:buffer';
import type { CDPSession } from 'playwright';
import type { HeaderMap } from '../../core/headers.js';
import { isSecure } from '../../http/sessions/cookie.js';
import type { Line } from './frame-sessions.js';
import { bodyOf, hasKnownSize, headersOf, type Paused } from './paused-response.js';

/**
 * Tells a browser that we did not launch which documents are UTF-8, as it would not guess. That takes answering in the
 * server's place, after which Chromium counts the document as public and refuses its requests to private addresses.
 * A permission lifts that only for a secure origin, so an insecure one on a private address is left as it is.
 */
export class Charsets {
  readonly #session: CDPSession;
  /** The visit's requests that no private address answered. Known only once an insecure page has been visited. */
  #publicAnswers: Set<string | undefined> | undefined;

  constructor(session: CDPSession) {
    this.#session = session;
  }

  async begin(pageUrl: string): Promise<void> {
    this.#publicAnswers?.clear();
    if (this.#publicAnswers || isSecure(new URL(pageUrl))) return;
    const answers = new Set<string | undefined>();
    this.#publicAnswers = answers;
    this.#session.on('Network.responseReceivedExtraInfo', ({ requestId, resourceIPAddressSpace: space }) => {
      if (space === 'Public' || space === 'Unknown') answers.add(requestId);
      else answers.delete(requestId);
    });
    await this.#session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 });
  }

  /** Lets a document through, saying that it is UTF-8 if it is and does not say so itself. */
  async continue(line: Line, paused: Paused): Promise<unknown> {
    const { requestId, networkId, request, responseStatusCode: responseCode = 0, responseHeaders = [] } = paused;
    const type = headersOf(paused)['content-type'] ?? '';
    const isUndeclared =
      /^\s*text\/html/i.test(type) && !/charset/i.test(type) && (responseCode < 300 || responseCode >= 400);
    const mayAnswer = isSecure(new URL(request.url)) || this.#publicAnswers?.has(networkId);
    const body = isUndeclared && mayAnswer && (await bodyOf(line, paused));
    if (!body || !needsCharset(body) || !looksWhole(body, headersOf(paused)))
      return line.send('Fetch.continueRequest', { requestId });
    // `Fetch.continueResponse` would keep the charset that Chromium has already parsed.
    return line.send('Fetch.fulfillRequest', {
      requestId,
      body: body.toString('base64'),
      responseCode,
      responsePhrase: paused.responseStatusText || 'OK',
      responseHeaders: [
        ...responseHeaders.filter(({ name }) => name.toLowerCase() !== 'content-type'),
        { name: 'content-type', value: 'text/html; charset=utf-8' },
      ],
    });
  }
}

/** Scripts take their page's encoding, so it matters to a page of plain ASCII too. */
function needsCharset(body: Buffer): boolean {
  const markup = body.toString('latin1');
  return isUtf8(body) && /[\x80-\xff]|<script[^>]{1,200}src/i.test(markup) && !/<meta[^>]{1,200}charset/i.test(markup);
}

/** Answering in the server's place would hide that a body broke off, which `Fetch.getResponseBody` does not tell. */
function looksWhole(body: Buffer, headers: HeaderMap): boolean {
  if (hasKnownSize(headers)) return body.length === Number(headers['content-length']);
  const markup = body.toString('latin1').trimEnd();
  return /<(html|body)\b/i.test(markup) ? /<\/(html|body)>/i.test(markup) : markup.endsWith('>');
}
