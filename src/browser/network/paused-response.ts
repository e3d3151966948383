import type { CDPSession } from 'playwright';
import { FetchError } from '../../core/errors.js';
import type { HeaderMap } from '../../core/headers.js';
import { HttpResponse, isHtml } from '../../core/response.js';
import { tooLarge } from '../../http/transport/body-reader.js';
import { ignoreFailure } from '../chromium/timeout.js';

const PIECE_BYTES = 1024 * 1024;

export interface HeaderEntry {
  name: string;
  value: string;
}

/** A request that the Fetch domain holds back, or its response before the page sees it. */
export interface Paused {
  requestId: string;
  /** What the Network domain calls the request. */
  networkId?: string;
  redirectedRequestId?: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: HeaderMap; postData?: string };
  responseErrorReason?: string;
  responseStatusCode?: number;
  responseStatusText?: string;
  responseHeaders?: HeaderEntry[];
}

export function isAnswered({ responseStatusCode, responseErrorReason }: Paused): boolean {
  return (responseStatusCode ?? responseErrorReason) !== undefined;
}

/** Joined as plain HTTP joins them. */
export function headersOf({ responseHeaders = [] }: Paused): HeaderMap {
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
export async function startDownload(session: CDPSession, paused: Paused): Promise<void> {
  const { 'content-type': type = 'application/octet-stream', 'content-disposition': disposition = '' } =
    headersOf(paused);
  const responseHeaders = [
    { name: 'content-type', value: type },
    { name: 'content-disposition', value: disposition.replace(/^[^;=]*(;|$)|^/, 'attachment;') },
  ];
  await session.send('Fetch.continueResponse', { requestId: paused.requestId, responseCode: 200, responseHeaders });
}

/** Leaves the response paused. Undefined when the body cannot be had. */
export async function bodyOf(session: Pick<CDPSession, 'send'>, { requestId }: Paused): Promise<Buffer | undefined> {
  const content = await session.send('Fetch.getResponseBody', { requestId }).catch(ignoreFailure);
  return content && Buffer.from(content.body, content.base64Encoded ? 'base64' : 'utf8');
}

/** Takes the body from the browser, after which the request can only be answered in its place. */
export async function readFile(session: CDPSession, paused: Paused, limit: number): Promise<HttpResponse> {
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
