import { loadSpider } from '../load-spider.js';
import { crawlToOutputs, type OutputFlags } from '../outputs.js';
import { claimStandardOutput } from '../standard-output.js';

export async function run(file: string, flags: OutputFlags & { set?: string[] }): Promise<number> {
  const print = claimStandardOutput();
  const { spider, overrides } = await loadSpider(file, flags.set);
  return crawlToOutputs(spider, { overrides }, flags, print);
}
