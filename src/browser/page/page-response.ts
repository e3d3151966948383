import type { Frame, Response } from 'playwright';
import { FetchError } from '../../core/errors.js';
import { HttpResponse, type HttpResponseInit } from '../../core/response.js';
import { routeOf, withoutFragment } from '../../core/url.js';
import { decodeText } from '../../extract/dom/decode.js';
import { MAX_NESTING_DEPTH } from '../../extract/index.js';
import { registrableDomain } from '../../http/sessions/cookie.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import type { Agent } from '../in-page/agent.js';
import { AGENT_KEY } from '../in-page/script.js';
import type { ReadLimits, Snapshot } from '../in-page/types.js';
import type { Exchange } from '../network/traffic.js';
import { type Reading, reportsOf } from '../settle/settler.js';

/** In characters. The whole page crosses to Node in one message. */
const MAX_RENDERED_LENGTH = 50_000_000;
/** They come with the response, but Playwright waits for ever if they do not. */
export const RAW_HEADERS_MS = 1000;

const FRAME_ELEMENT_MS = 5000;

export type Head = Pick<HttpResponseInit, 'status' | 'statusText' | 'headers'>;

export function readLimits(maxBodySize: number): ReadLimits {
  return { maxBodySize, maxLength: Math.min(maxBodySize, MAX_RENDERED_LENGTH), maxDepth: MAX_NESTING_DEPTH };
}

export function excessError(excess: NonNullable<Snapshot['excess']>, limits: ReadLimits): FetchError {
  const problems = {
    body: `The body is larger than the limit of ${limits.maxBodySize} bytes ("maxBodySize").`,
    length: `The rendered HTML is longer than the limit of ${limits.maxLength} characters${limits.maxLength < MAX_RENDERED_LENGTH ? ' ("maxBodySize")' : ''}.`,
    depth: `The page's elements are nested deeper than the limit of ${limits.maxDepth}.`,
  };
  return new FetchError('too-large', problems[excess]);
}

/** An anchor that a page adds as it scrolls is no part of its URL, and would differ from run to run. */
export function withoutOwnAnchor(shown: string, requested: string): string {
  return !shown.includes('#') || requested.includes('#') || routeOf(new URL(shown)) ? shown : withoutFragment(shown);
}

export function headOf(response: Response): Head {
  // The browser's own cache turned a 304 into the page it had.
  const isRevalidated = response.status() === 304;
  const status = isRevalidated ? 200 : response.status();
  return { status, statusText: isRevalidated ? 'OK' : response.statusText(), headers: response.headers() };
}

/** With Set-Cookie, which Playwright gives only on request. */
export async function wholeHeadOf(response: Response): Promise<Head> {
  const head = headOf(response);
  const setCookie = await within(response.headerValue('set-cookie'), RAW_HEADERS_MS).catch(ignoreFailure);
  return setCookie ? { ...head, headers: { ...head.headers, 'set-cookie': setCookie } } : head;
}

/** A frame that was written in place has no URL or status of its own, and takes its parent's base. */
export async function frameResponses(
  { page, frames }: Reading,
  exchanges: readonly Exchange[],
): Promise<HttpResponse[]> {
  const isContent = await Promise.all(frames.map(({ frame }) => isPartOfPage(frame, page.url)));
  return frames.map(({ frame, report }, index) => {
    const loaded = exchanges.findLast(({ first, type }) => type === 'document' && first.frame() === frame)?.response;
    const url = /^https?:/.test(report.url) ? report.url : report.baseUrl;
    const { html: body, encoding, hiddenElements } = report;
    return new HttpResponse({
      status: 200,
      ...(loaded && headOf(loaded)),
      url,
      body,
      encoding,
      hiddenElements,
      rendered: true,
      isAside: !isContent[index],
    });
  });
}

/** Whether a frame is of the page's own site and shown in its flow, as is each frame around it. */
async function isPartOfPage(frame: Frame, pageUrl: string): Promise<boolean> {
  const parent = frame.parentFrame();
  if (!parent) return true;
  if (/^https?:/.test(frame.url()) && !isSameSite(new URL(frame.url()), new URL(pageUrl))) return false;
  const isShown = async (): Promise<boolean> =>
    (await frame.frameElement()).evaluate(
      (element, key) => (Reflect.get(window, key) as Agent).showsFrame(element as Element),
      AGENT_KEY,
    );
  // A frame that has gone since it was read is given the benefit of the doubt.
  return (await within(isShown(), FRAME_ELEMENT_MS).catch(() => true)) && isPartOfPage(parent, pageUrl);
}

function isSameSite(one: URL, other: URL): boolean {
  const siteOf = ({ hostname }: URL): string => registrableDomain(hostname) ?? hostname;
  return one.port === other.port && (one.hostname === other.hostname || siteOf(one) === siteOf(other));
}

/** Only for a page with formulas or diagrams, whose source the scripts that draw them throw away. */
export async function servedHtmlOf(rendered: string, document: Exchange | undefined): Promise<string | undefined> {
  const response = document?.response;
  if (!response || document.endedAt === undefined || !/<mjx-container|katex-html|mermaid/.test(rendered))
    return undefined;
  const bytes = (await document.body)?.bytes ?? (await response.body().catch(ignoreFailure));
  return bytes && decodeText(bytes, response.headers()['content-type']);
}

export function capturedResponses(reading: Reading, exchanges: readonly Exchange[]): Promise<HttpResponse[]> {
  const captured = exchanges.filter(
    ({ isCaptured, role, endedAt }) => isCaptured && role !== 'blocked' && endedAt !== undefined,
  );
  const readToEnd = reportsOf(reading).flatMap((report) => report.readToEnd);
  return Promise.all(captured.map((exchange) => capturedResponse(exchange, readToEnd.includes(exchange.url))));
}

async function capturedResponse(
  { url, response, failure, body: reading }: Exchange,
  isReadToEnd: boolean,
): Promise<HttpResponse> {
  const bytes = (await reading)?.bytes;
  // Of an aborted response the browser has only what had come.
  const length = response?.status() === 204 ? 0 : Number(response?.headers()['content-length']);
  const body = !failure || isReadToEnd || bytes?.length === length ? bytes : undefined;
  const error = body
    ? undefined
    : new FetchError('network', `Its body could not be read (${failure ?? 'the browser dropped it'}).`);
  return new HttpResponse({
    status: 0,
    ...(response && (await wholeHeadOf(response))),
    url: response?.url() ?? url,
    body,
    error,
  });
}
