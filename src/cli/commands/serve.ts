import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { usageError } from '../../core/errors.js';
import { isLoopback } from '../../server/http/access.js';
import { startServer } from '../../server/http/server.js';
import type { ServiceOptions } from '../../server/operations/service.js';
import { watchStopSignals } from '../../terminal/stop-signals.js';
import { wholeNumber } from '../flags/values.js';
import { OWN_MANIFEST, readManifest } from '../installations.js';

/** The flags of `serve` and `mcp`. */
export interface ServiceFlags {
  state?: string;
  allowPrivate?: boolean;
  concurrency?: string;
}

export interface ServeFlags extends ServiceFlags {
  port?: string;
  host?: string;
  token?: string;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const { host = '127.0.0.1' } = flags;
  const token = (flags.token ?? (process.env.REPRISE_TOKEN || undefined))?.trim();
  const port = wholeNumber('--port', flags.port ?? '3002', 0);
  if (port > 65_535) throw usageError(`--port can be 65535 at most, but got ${port}.`);
  if (token === '') throw usageError('--token is empty.');
  if (token === undefined && !isLoopback(host))
    throw usageError(`Other machines could call a server on "${host}". Give it a --token, or set REPRISE_TOKEN.`);
  const server = await startServer({ ...serviceOptionsOf(flags), port, host, token });
  const stopped = untilStopped(server);
  process.stdout.write(`Listening on ${server.url}\n`);
  await stopped;
}

export async function mcp(flags: ServiceFlags): Promise<void> {
  const { startMcpServer } = await import('../../server/mcp/server.js');
  const server = startMcpServer(serviceOptionsOf(flags), readManifest(OWN_MANIFEST).version);
  // A client ends its server by closing standard input.
  await untilStopped(server, finished(process.stdin));
}

function serviceOptionsOf({ state, allowPrivate = false, concurrency = '32' }: ServiceFlags): ServiceOptions {
  if (state?.trim() === '') throw usageError('--state needs a folder.');
  return { state, allowPrivate, concurrency: wholeNumber('--concurrency', concurrency, 1) };
}

/** Closes the server at the first Ctrl-C or SIGTERM, or once `ended` settles. A second signal ends the process. */
async function untilStopped(server: { close(): Promise<void> }, ...ended: Promise<unknown>[]): Promise<void> {
  const signals = watchStopSignals();
  await Promise.race([once(signals.drain, 'abort'), ...ended]).catch(() => {});
  await server.close();
  await signals.release();
}
