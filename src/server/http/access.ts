import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { CallError } from '../operations/call-error.js';

/** For a name or an address, as `--host` or a `Host` header gives it. */
export function isLoopback(host: string): boolean {
  const url = URL.parse(`http://${host}`) ?? URL.parse(`http://[${host}]`);
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '');
}

export function checkToken({ authorization = '' }: IncomingHttpHeaders, token: string): void {
  const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  const [, given = ''] = /^Bearer +(.*)$/i.exec(authorization) ?? [];
  if (!timingSafeEqual(hashOf(given), hashOf(token)))
    throw new CallError('UNAUTHORIZED', 'Send the server\'s token as "Authorization: Bearer TOKEN".');
}

/** With no token, any web page that the user opens could call the server: directly, or by a name that it points at loopback. */
export function checkLocalCaller({ host = '', origin }: IncomingHttpHeaders): void {
  if (!isLoopback(host) || (origin !== undefined && origin !== `http://${host}`))
    throw new CallError('FORBIDDEN', 'A call from another Origin, or to another Host, needs a server with --token.');
}
