import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

const LEAST_INTERVAL_MS = 50;
const GREATEST_INTERVAL_MS = 2000;
/** Reading PSS walks page tables, on the cores being measured, so a sample is followed by this many times its cost. */
const REST_FACTOR = 40;
/** So that a run of a second or two is still sampled near its end. */
const GREATEST_REST_SHARE = 0.2;

/** The proportional set size of a process and all its descendants, which counts shared pages once. Linux only. */
export async function treeMemory(root: number): Promise<number> {
  let bytes = 0;
  for (const pid of processTree(root)) {
    const rollup = await readFile(`/proc/${pid}/smaps_rollup`, 'utf8').catch(() => '');
    bytes += Number(/^Pss:\s+(\d+)/m.exec(rollup)?.[1] ?? 0) * 1024;
  }
  return bytes;
}

export function processTree(root: number): number[] {
  const processes = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => ({ pid: Number(name), parent: parentOf(name) }));
  const tree = [root];
  for (const member of tree) tree.push(...processes.filter(({ parent }) => parent === member).map(({ pid }) => pid));
  return tree;
}

/** Samples until the function it gives is called, which gives the greatest sample. */
export function watchPeakMemory(root: number): () => number | undefined {
  if (!existsSync('/proc/self/smaps_rollup')) return () => undefined;
  let peak = 0;
  let isWatching = true;
  const start = performance.now();
  const sample = async (): Promise<void> => {
    if (!isWatching) return;
    const before = process.cpuUsage();
    peak = Math.max(peak, await treeMemory(root));
    const { user, system } = process.cpuUsage(before);
    const rest = Math.min(((user + system) / 1000) * REST_FACTOR, (performance.now() - start) * GREATEST_REST_SHARE);
    setTimeout(sample, Math.min(Math.max(rest, LEAST_INTERVAL_MS), GREATEST_INTERVAL_MS)).unref();
  };
  setTimeout(sample, LEAST_INTERVAL_MS).unref();
  return () => {
    isWatching = false;
    return peak || undefined;
  };
}

function parentOf(pid: string): number | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2]);
  } catch {
    // It ended since the folder was listed.
    return undefined;
  }
}
