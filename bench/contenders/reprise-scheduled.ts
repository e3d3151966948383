// A spider's file, for `reprise run --every`. It is constructed anew for each run, and so sees the process between two.
import { Spider, type SpiderOptions, type SpiderResponse } from 'reprise-crawler';
import { processTree } from '../harness/memory.js';

export interface Sample {
  bytes: number;
  children: number;
}

export default class Scheduled extends Spider {
  constructor(options: SpiderOptions) {
    super(options);
    const sample: Sample = { bytes: process.memoryUsage.rss(), children: processTree(process.pid).length - 1 };
    console.log(`sample ${JSON.stringify(sample)}`);
  }

  override parse(response: SpiderResponse): object {
    return { url: response.url, price: response.css('.price::text').get() };
  }
}
