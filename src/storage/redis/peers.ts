import type * as Bullmq from 'bullmq';
import type * as Ioredis from 'ioredis';
import { SetupError } from '../../core/errors.js';

export interface Peers {
  bullmq: typeof Bullmq;
  Redis: typeof Ioredis.Redis;
}

export async function loadPeers(): Promise<Peers> {
  try {
    const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);
    return { bullmq, Redis };
  } catch (cause) {
    if (!String((cause as NodeJS.ErrnoException).code).endsWith('MODULE_NOT_FOUND')) throw cause;
    throw new SetupError('"redisUrl" needs two more packages. Run: npm install bullmq@6 ioredis@6', { cause });
  }
}
