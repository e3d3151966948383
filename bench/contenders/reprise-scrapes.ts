import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { treeMemory } from '../harness/memory.js';
import { deliver, readJob } from './shared/job.js';

const SAMPLES = 40;

export interface ScrapesJob {
  way: 'server' | 'library';
  /** The folder of the installed package. */
  installed: string;
  urls: string[];
}

export interface ScrapesResult {
  /** In the order of `urls`. */
  markdowns: string[];
  seconds: number;
  /** Of the process that renders and its browser, at even steps through the run. */
  memory: number[];
}

interface Scraper {
  pid: number;
  scrape(url: string): Promise<string>;
  close(): Promise<unknown>;
}

const { way, installed, urls, concurrency } = readJob<ScrapesJob>();

async function server(): Promise<Scraper> {
  const { Firecrawl } = await import('@mendable/firecrawl-js');
  const args = [join(installed, 'dist/cli/main.js'), 'serve', '--port', '0', '--allow-private'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => child.kill());
  const [line] = await once(child.stdout, 'data');
  const apiUrl = /http:\/\/127\.0\.0\.1:\d+/.exec(String(line))?.[0];
  if (!apiUrl) throw new Error(`The server gave no address: ${line}`);
  const sdk = new Firecrawl({ apiUrl, apiKey: 'unused' });
  return {
    pid: child.pid as number,
    scrape: async (url) => (await sdk.scrape(url)).markdown ?? '',
    close: () => Promise.all([once(child, 'close'), child.kill()]),
  };
}

async function library(): Promise<Scraper> {
  const reprise: typeof import('reprise-crawler') = await import(pathToFileURL(join(installed, 'dist/index.js')).href);
  const client = new reprise.BrowserClient();
  return {
    pid: process.pid,
    scrape: async (url) => (await client.fetch(url, { isolated: true })).mainContent().markdown,
    close: () => client.close(),
  };
}

const scraper = await { server, library }[way]();
// Starts the browser, which is not timed.
await scraper.scrape(urls[0] as string);

const markdowns: string[] = [];
const memory: number[] = [];
const queue = urls.entries();
const start = performance.now();
let done = 0;
await Promise.all(
  Array.from({ length: concurrency }, async () => {
    for (const [index, url] of queue) {
      markdowns[index] = await scraper.scrape(url);
      if (++done % Math.ceil(urls.length / SAMPLES) === 0) memory.push(await treeMemory(scraper.pid));
    }
  }),
);
const seconds = (performance.now() - start) / 1000;
await scraper.close();
deliver<ScrapesResult>({ markdowns, seconds, memory });
