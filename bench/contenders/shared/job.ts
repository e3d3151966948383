import { readFileSync, writeFileSync } from 'node:fs';
import type { Stats } from 'reprise-crawler';

export interface Job {
  /** The Chromium that every contender drives. */
  browser: string;
  url: string;
  concurrency: number;
}

export interface Delivery {
  items: unknown[];
  /** How many pages the contender visited. */
  pages: number;
  stats?: Stats;
}

export function readJob<Extra = object>(): Job & Extra {
  return JSON.parse(readFileSync('job.json', 'utf8'));
}

export function deliver<Result = Delivery>(result: NoInfer<Result>): void {
  writeFileSync('result.json', JSON.stringify(result));
}
