// A spider's file, for `reprise run --every`. It is constructed anew for each run, and so sees the process between two.
import { readlinkSync } from 'node:fs';
import { Spider, type SpiderOptions, type SpiderResponse } from 'reprise-crawler';
import { processTree } from '../harness/memory.js';

export interface Sample {
  bytes: number;
  /** What its child processes run. */
  programs: string[];
}

function programOf(pid: number): string[] {
  try {
    return [readlinkSync(`/proc/${pid}/exe`)];
  } catch {
    // It has just ended.
    return [];
  }
}

export default class Scheduled extends Spider {
  constructor(options: SpiderOptions) {
    super(options);
    const sample: Sample = {
      bytes: process.memoryUsage.rss(),
      programs: processTree(process.pid).slice(1).flatMap(programOf),
    };
    console.log(`sample ${JSON.stringify(sample)}`);
  }

  override parse(response: SpiderResponse): object {
    return { url: response.url, price: response.css('.price::text').get() };
  }
}
