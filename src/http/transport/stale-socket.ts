import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';

const IDEMPOTENT_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE', 'PUT', 'DELETE']);
const CLOSED_CODES = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET']);

const errorsOfUsedSockets = new WeakSet<Error>();

// undici tells a request nothing of its socket, and a system error does not name one.
subscribe('undici:client:connected', (message) => {
  const { socket } = message as { socket: Socket };
  const handshakeBytes = socket.bytesRead;
  socket.prependListener('error', (error) => {
    if (socket.bytesRead > handshakeBytes) errorsOfUsedSockets.add(error);
  });
});

export function isIdempotent(method: string): boolean {
  return IDEMPOTENT_METHODS.has(method);
}

/** Whether a request that got not one byte in answer met a kept-alive socket's end. */
export function metStaleSocket(error: Error & { code?: string }): boolean {
  return errorsOfUsedSockets.has(error) && CLOSED_CODES.has(error.code ?? '');
}
