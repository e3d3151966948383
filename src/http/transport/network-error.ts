import { FetchError } from '../../core/errors.js';

const PROBLEMS: Record<string, string> = {
  ECONNREFUSED: 'The host is unreachable: the connection was refused',
  ECONNRESET: 'The connection was reset',
  EPIPE: 'The connection was closed while the request was being sent',
  ENOTFOUND: 'The host name was not found',
  EAI_AGAIN: 'The host name could not be looked up',
  EHOSTUNREACH: 'The host cannot be reached',
  ENETUNREACH: 'The network cannot be reached',
  UND_ERR_SOCKET: 'The connection was closed before an answer came',
  UND_ERR_HEADERS_OVERFLOW: "The answer's headers are too large",
};
const NO_CONNECTION =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT)$|CERT|UNABLE_TO_VERIFY|^ERR_SSL/;

/** Whether no connection could be made, which is the same for every URL of the host. */
export function isUnreachable(error: FetchError | undefined): boolean {
  return NO_CONNECTION.test(Object(error?.cause).code ?? '');
}

export function proxyRefusal(proxyServer: string): FetchError {
  return new FetchError('network', `The proxy ${proxyServer} answered 407. Check the user and password in "proxy".`);
}

/** Puts an error of undici's or the system's into words. `hasBegun` says whether the answer's headers had come. */
export function networkError(
  cause: Error & { code?: string },
  { hasBegun, proxyServer }: { hasBegun: boolean; proxyServer: string | undefined },
): FetchError {
  if (cause instanceof FetchError) return cause;
  const { code = '' } = cause;
  const detail = cause.message.trim() || code;
  const route = proxyServer ? `, through the proxy ${proxyServer}` : '';
  if (code === 'UND_ERR_DESTROYED') return new FetchError('aborted', 'The client was closed.');
  if (/^(UND_ERR_INVALID_ARG|UND_ERR_NOT_SUPPORTED|ERR_INVALID_(CHAR|HTTP_TOKEN))$/.test(code)) {
    return new FetchError('invalid', `The request cannot be sent: ${detail}.`, { cause });
  }
  if (code === 'ETIMEDOUT') {
    return new FetchError('timeout', `The connection timed out${route}.`, { cause });
  }
  if (hasBegun) return new FetchError('network', `The body was cut short (${detail})${route}.`, { cause });
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    const message = `The certificate cannot be trusted (${detail})${route}. "ignoreHTTPSErrors" accepts it anyway.`;
    return new FetchError('network', message, { cause });
  }
  const problem = PROBLEMS[code] ? `${PROBLEMS[code]} (${code})` : `The request failed (${detail})`;
  return new FetchError('network', `${problem}${route}.`, { cause });
}
