import type { SeedBatching } from '../../engine/parts.js';
import { LOOK_AHEAD } from '../../frontier/admission.js';
import type { SpiderSettings } from '../settings.js';

/** A source that proves long is queued in batches, since a frontier on disk pays for each transaction. Redis pays more. */
const LAZILY: SeedBatching = { readSingly: 500, size: 50, wait: 0 };
const LONGEST_WAIT_FOR_SOURCE_MS = 1000;

/** Under `maxDepth` the start requests go in together, or a link could reach one of them first, by a longer way. */
export function seedBatching(
  { maxDepth, maxRequests = Infinity, redisUrl }: SpiderSettings,
  mayBeEndless: boolean,
): SeedBatching {
  if (!maxDepth || maxDepth === Infinity) return redisUrl ? { ...LAZILY, readSingly: 1 } : LAZILY;
  if (!mayBeEndless) return { readSingly: 0, size: Infinity };
  return { readSingly: 0, size: Math.min(LOOK_AHEAD, maxRequests + 1), wait: LONGEST_WAIT_FOR_SOURCE_MS };
}
