import { readFileSync } from 'node:fs';
import { BrowserClient, Request, Spider, type SpiderResponse } from 'reprise-crawler';
import { processTree, treeMemory } from '../harness/memory.js';
import { deliver, readJob } from './shared/job.js';

/** Memory rises and falls as tabs are replaced, so it is averaged over the pages before each mark. */
const WINDOW_SHARE = 0.08;
const SAMPLES_IN_A_WINDOW = 16;
/** The last is early enough for a leak in the browser to show at the end. */
const KILLS_AT = [0.2, 0.35, 0.5];

export interface SoakResult {
  headings: string[];
  failed: string[];
  kills: number;
  earlyBytes: number;
  lateBytes: number;
}

const { url, concurrency, paths, size } = readJob<{ paths: string[]; size: number }>();
const headings: string[] = [];
const failed: string[] = [];
const early: number[] = [];
const late: number[] = [];
let kills = 0;

/** The crawler's own browser: the descendant that has the debugging pipe and is no helper process. */
function killBrowser(): void {
  for (const pid of processTree(process.pid)) {
    const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    if (!command.includes('--remote-debugging-pipe') || command.includes('--type=') || command.startsWith('/bin/sh'))
      continue;
    process.kill(pid, 'SIGKILL');
    kills++;
    return;
  }
}

class Soak extends Spider {
  override *startRequests(): Generator<Request> {
    for (const path of paths) yield new Request(new URL(path, url));
  }

  override async parse(response: SpiderResponse): Promise<void> {
    const page = headings.push(response.css('h1::text').get() ?? '');
    const window = size * WINDOW_SHARE;
    const samples = [
      [size / 10, early],
      [size, late],
    ] as const;
    for (const [mark, bytes] of samples) {
      const isSampled = page <= mark && page > mark - window && page % Math.ceil(window / SAMPLES_IN_A_WINDOW) === 0;
      if (isSampled) bytes.push(await treeMemory(process.pid));
    }
    if (KILLS_AT.some((share) => page === Math.round(size * share))) killBrowser();
  }

  override onError(response: SpiderResponse): void {
    failed.push(response.request.url);
  }
}

await new Soak({ concurrency, maxRetries: 1, client: new BrowserClient({ timeout: 5000 }) }).crawl();
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
deliver<SoakResult>({ headings, failed, kills, earlyBytes: mean(early), lateBytes: mean(late) });
