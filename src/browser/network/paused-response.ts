import { isUtf8 } from 'node:buffer';
import type { CDPSession } from 'playwright';
import { FetchError } from '../../core/errors.js';
import type { HeaderMap } from '../../core/headers.js';
import { HttpResponse, isHtml } from '../../core/response.js';
import { tooLarge } from '../../http/transport/body-reader.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { Line } from './frame-sessions.js';
import type { HeaderEntry } from './request-headers.js';

const PIECE_BYTES = 1024 * 1024;

/** A response that the Fetch domain holds back before the page sees it. */
export interface PausedResponse {
  requestId: string;
  request: { url: string };
  responseStatusCode?: number;
  responseStatusText?: string;
  responseHeaders?: HeaderEntry[];
}

/** Joined as plain HTTP joins them. */
export function headersOf({ responseHeaders = [] }: Pick<PausedResponse, 'responseHeaders'>): HeaderMap {
  const headers = new Map<string, string>();
  for (const { name, value } of responseHeaders) {
    const key = name.toLowerCase();
    headers.set(key, headers.has(key) ? `${headers.get(key)}${key === 'set-cookie' ? '\n' : ', '}${value}` : value);
  }
  return Object.fromEntries(headers);
}

/** Whether the browser would download the answer, or show it as something other than a page. */
export function isFileAnswer(status: number, headers: HeaderMap): boolean {
  if (status < 200 || (status >= 300 && status < 400)) return false;
  // Only a success can be downloaded.
  if (status !== 200 && !hasKnownSize(headers)) return false;
  const type = headers['content-type'];
  return (Boolean(type) && !isHtml(type)) || /^\s*attachment/i.test(headers['content-disposition'] ?? '');
}

/** Without a size, the Fetch domain does not tell a body that broke off from one that ended. A download does. */
export function hasKnownSize(headers: HeaderMap): boolean {
  return Boolean(headers['content-length']) && !headers['content-encoding'];
}

/** Lets the answer through as an attachment. It has no validators, so the browser never asks for the rest by itself. */
export async function startDownload(session: CDPSession, paused: PausedResponse): Promise<void> {
  const { 'content-type': type = 'application/octet-stream', 'content-disposition': disposition = '' } =
    headersOf(paused);
  const responseHeaders = [
    { name: 'content-type', value: type },
    { name: 'content-disposition', value: disposition.replace(/^[^;=]*(;|$)|^/, 'attachment;') },
  ];
  await session.send('Fetch.continueResponse', { requestId: paused.requestId, responseCode: 200, responseHeaders });
}

/** Lets a document through, saying that it is UTF-8 if it is and does not say so itself. Chromium would not guess it. */
export async function continueWithCharset(line: Line, paused: PausedResponse): Promise<unknown> {
  const { requestId, responseStatusCode: responseCode = 0, responseHeaders = [] } = paused;
  const type = headersOf(paused)['content-type'] ?? '';
  const isUndeclared =
    /^\s*text\/html/i.test(type) && !/charset/i.test(type) && (responseCode < 300 || responseCode >= 400);
  const content = isUndeclared && (await line.send('Fetch.getResponseBody', { requestId }).catch(ignoreFailure));
  const body = content && Buffer.from(content.body, content.base64Encoded ? 'base64' : 'utf8');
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

/** Takes the body from the browser, after which the request can only be answered in its place. */
export async function readFile(session: CDPSession, paused: PausedResponse, limit: number): Promise<HttpResponse> {
  const { requestId, request, responseStatusCode: status = 0, responseStatusText: statusText } = paused;
  const head = { url: request.url, status, statusText, headers: headersOf(paused) };
  if (Number(head.headers['content-length']) > limit) return new HttpResponse({ ...head, error: tooLarge(limit) });
  const { stream: handle } = await session.send('Fetch.takeResponseBodyAsStream', { requestId });
  const pieces: Buffer[] = [];
  try {
    for (let size = 0; size <= limit; ) {
      const { data, base64Encoded, eof } = await session.send('IO.read', { handle, size: PIECE_BYTES });
      const piece = Buffer.from(data, base64Encoded ? 'base64' : 'utf8');
      pieces.push(piece);
      size += piece.length;
      if (eof && size < Number(head.headers['content-length'])) throw new Error('Short');
      if (eof && size <= limit) return new HttpResponse({ ...head, body: Buffer.concat(pieces) });
    }
    return new HttpResponse({ ...head, error: tooLarge(limit) });
  } catch (cause) {
    return new HttpResponse({ ...head, error: new FetchError('network', 'The body was cut short.', { cause }) });
  } finally {
    session.send('IO.close', { handle }).catch(ignoreFailure);
  }
}
