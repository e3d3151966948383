import { loadSpider } from '../load-spider.js';
import { crawlToOutputs, type OutputFlags } from '../outputs.js';
import { runAsScheduled } from '../schedule.js';
import { claimStandardOutput } from '../standard-output.js';

export async function run(file: string, flags: OutputFlags & { set?: string[] }): Promise<number> {
  const print = claimStandardOutput();
  const { makeSpider, overrides } = await loadSpider(file, flags.set);
  return runAsScheduled(flags, () => crawlToOutputs(makeSpider(), { overrides }, flags, print));
}
