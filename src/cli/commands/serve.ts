import { usageError } from '../../core/errors.js';
import { isLoopback } from '../../server/http/access.js';
import { startServer } from '../../server/http/server.js';
import { type ServiceFlags, serviceOptionsOf, untilStopped } from '../flags/service-flags.js';
import { wholeNumber } from '../flags/values.js';
import { DONE } from '../output/exit-status.js';

export interface ServeFlags extends ServiceFlags {
  port?: string;
  host?: string;
  token?: string;
}

export async function serve(flags: ServeFlags): Promise<number> {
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
  return DONE;
}
