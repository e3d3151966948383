import { once } from 'node:events';
import { usageError } from '../../core/errors.js';
import type { ServiceOptions } from '../../server/operations/service.js';
import { watchStopSignals } from '../../terminal/stop-signals.js';
import { wholeNumber } from './values.js';

/** The flags of `serve` and `mcp`. */
export interface ServiceFlags {
  state?: string;
  allowPrivate?: boolean;
  concurrency?: string;
}

export function serviceOptionsOf({ state, allowPrivate = false, concurrency = '32' }: ServiceFlags): ServiceOptions {
  if (state?.trim() === '') throw usageError('--state needs a folder.');
  return { state, allowPrivate, concurrency: wholeNumber('--concurrency', concurrency, 1) };
}

/** Closes the server at the first Ctrl-C or SIGTERM, or once `ended` settles. A second signal ends the process. */
export async function untilStopped(server: { close(): Promise<void> }, ...ended: Promise<unknown>[]): Promise<void> {
  const nothing = (): void => {};
  const signals = watchStopSignals(nothing, nothing);
  await Promise.race([once(signals.drain, 'abort'), ...ended]).catch(nothing);
  await server.close();
  await signals.release();
}
