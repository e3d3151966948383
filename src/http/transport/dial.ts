import type { LookupAddress } from 'node:dns';
import { connect, type Socket } from 'node:net';
import { type AddressGuard, addressesOf } from '../address-guard.js';

/** RFC 8305's wait before the next address is tried as well. */
const ATTEMPT_DELAY_MS = 250;

export interface Endpoint {
  host: string;
  port: number;
}

/**
 * Connects to the first of a host's addresses that answers. The guard judges the very addresses that are dialled, so a
 * name cannot resolve to one for the check and to another for the connection.
 */
export async function dial(
  { host, port }: Endpoint,
  guard: AddressGuard | undefined,
  signal: AbortSignal,
): Promise<Socket> {
  const found = await addressesOf(host);
  const refusals = found.map(({ address }) => guard?.refusalOf(host, port, address));
  const allowed = found.filter((_, index) => !refusals[index]);
  if (allowed.length === 0) throw refusals[0];
  signal.throwIfAborted();
  return race(alternatingFamilies(allowed), port, signal);
}

function alternatingFamilies(addresses: LookupAddress[]): string[] {
  const counts = new Map<number, number>();
  const ranked = addresses.map(({ address, family }) => {
    counts.set(family, (counts.get(family) ?? 0) + 1);
    return { address, rank: counts.get(family) as number };
  });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ address }) => address);
}

/** Unlike Node's `autoSelectFamily`, a slow attempt goes on while the next is made, as it may be the only one to work. */
function race(waiting: string[], port: number, signal: AbortSignal): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const attempts = new Set<Socket>();
    let timer: NodeJS.Timeout | undefined;
    let firstError: Error | undefined;
    const end = (winner?: Socket): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
      for (const attempt of attempts) if (attempt !== winner) attempt.destroy();
      attempts.clear();
      if (winner) resolve(winner);
      else reject(signal.reason ?? firstError);
    };
    const giveUp = (): void => end();
    const tryNext = (): void => {
      clearTimeout(timer);
      const host = waiting.shift();
      if (host === undefined && attempts.size === 0) end();
      if (host === undefined) return;
      const socket = connect({ host, port, noDelay: true }, () => end(socket));
      attempts.add(socket);
      socket.on('error', (error) => {
        firstError ??= error;
        if (attempts.delete(socket)) tryNext();
      });
      if (waiting.length > 0) timer = setTimeout(tryNext, ATTEMPT_DELAY_MS);
    };
    signal.addEventListener('abort', giveUp);
    tryNext();
  });
}
