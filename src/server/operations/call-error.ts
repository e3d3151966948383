import type { CrawlFailure } from '../../index.js';

const STATUS_BY_CODE = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  ADDRESS_REFUSED: 403,
  NOT_FOUND: 404,
  METHOD_NOT_ALLOWED: 405,
  SCRAPE_TIMEOUT: 408,
  JOB_FINISHED: 409,
  BODY_TOO_LARGE: 413,
  TOO_MANY_REQUESTS: 429,
  // Not 502, on which Firecrawl's SDKs send the call again by themselves.
  SCRAPE_FAILED: 500,
  INTERNAL_ERROR: 500,
  SHUTTING_DOWN: 503,
};

const CODE_BY_KIND: Record<string, CallError['code']> = {
  disallowed: 'FORBIDDEN',
  invalid: 'BAD_REQUEST',
  timeout: 'SCRAPE_TIMEOUT',
};
const REFUSED_ADDRESS = "It leads to a private address, which needs --allow-private, or to this server's own port.";

/** Why a call cannot be answered, in words for its caller. */
export class CallError extends Error {
  readonly code: keyof typeof STATUS_BY_CODE;
  readonly status: number;

  constructor(code: CallError['code'], message: string) {
    super(message);
    this.code = code;
    this.status = STATUS_BY_CODE[code];
  }
}

/** The library names its own options, which mean nothing to a caller. A spider tells a refused address only by them. */
export function reasonFor({ kind, reason }: CrawlFailure): string {
  if (kind === 'disallowed') return "The site's robots.txt forbids it.";
  const isRefused = kind === 'refused' || (kind === 'dropped' && /allowsAddress|allowPrivateNetwork/.test(reason));
  return isRefused ? REFUSED_ADDRESS : reason.replace(/^The callback failed: /, '');
}

export function fetchFailure(failure: CrawlFailure): CallError {
  const reason = reasonFor(failure);
  const code = reason === REFUSED_ADDRESS ? 'ADDRESS_REFUSED' : (CODE_BY_KIND[failure.kind] ?? 'SCRAPE_FAILED');
  return new CallError(code, `${withoutPassword(failure.url)}: ${reason}`);
}

export function withoutPassword(href: string): string {
  const url = URL.parse(href);
  return url?.username || url?.password ? Object.assign(url, { username: '', password: '' }).href : href;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
