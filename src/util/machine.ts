import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, freemem } from 'node:os';
import { join } from 'node:path';

/** What each version of cgroups calls the same things. */
const VERSIONS = [
  {
    membership: (): RegExp => /^0::(.*)$/m,
    mount: (): string => '',
    memory: { limit: 'memory.max', used: 'memory.current', cache: /^(?:in)?active_file (\d+)/gm },
    quota: ['cpu.max'],
    cpuSeconds: (folder: string): number => Number(/usage_usec (\d+)/.exec(read(folder, 'cpu.stat'))?.[1]) / 1e6,
  },
  {
    membership: (controller: string): RegExp => new RegExp(`^\\d+:(?:\\w+,)*${controller}(?:,\\w+)*:(.*)$`, 'm'),
    mount: (controller: string): string => controller,
    memory: {
      limit: 'memory.limit_in_bytes',
      used: 'memory.usage_in_bytes',
      cache: /^total_(?:in)?active_file (\d+)/gm,
    },
    quota: ['cpu.cfs_quota_us', 'cpu.cfs_period_us'],
    cpuSeconds: (folder: string): number => Number.parseInt(read(folder, 'cpuacct.usage'), 10) / 1e9,
  },
];

/** A cgroup's CPU quota, and the CPU time that its processes have used. */
export interface CpuQuota {
  cores: number;
  usedSeconds(): number;
}

export interface CgroupLimits {
  cpu: CpuQuota[];
  /** Each gives the bytes that one cgroup has left. */
  memory: (() => number)[];
}

/** The limits of this process's cgroup and of those above it. There are none outside Linux. */
export function cgroupLimits(root = '/'): CgroupLimits {
  const limits: CgroupLimits = { cpu: [], memory: [] };
  const memberships = read(root, 'proc/self/cgroup');
  for (const { membership, mount, memory, quota, cpuSeconds } of VERSIONS) {
    const foldersOf = (controller: string): string[] => {
      const names = membership(controller).exec(memberships)?.[1]?.split('/') ?? [];
      const paths = new Set(names.map((_, depth) => join(...names.slice(0, depth + 1))));
      return [...paths].map((path) => join(root, 'sys/fs/cgroup', mount(controller), path));
    };
    for (const folder of foldersOf('cpu')) {
      const [time, period] = quota.flatMap((file) => read(folder, file).split(' '));
      const cores = Number(time) / Number(period);
      if (cores > 0) limits.cpu.push({ cores, usedSeconds: () => cpuSeconds(folder) || 0 });
    }
    for (const folder of foldersOf('memory')) {
      const limit = Number.parseInt(read(folder, memory.limit), 10);
      if (!Number.isSafeInteger(limit)) continue;
      limits.memory.push(() => {
        // The page cache counts as used, and soon fills any limit, but is given back on demand.
        const cache = [...read(folder, 'memory.stat').matchAll(memory.cache)].map(([, bytes]) => Number(bytes));
        return cache.reduce((sum, bytes) => sum + bytes, limit - Number(read(folder, memory.used)));
      });
    }
  }
  return limits;
}

/** The CPU and memory that this process may use. */
export class Machine {
  readonly #limits = cgroupLimits();
  readonly cores: number = Math.min(availableParallelism(), ...this.#limits.cpu.map(({ cores }) => cores));

  freeBytes(): number {
    // macOS keeps nearly all memory in use, and does not say how much it could give back.
    const onHost = process.platform === 'darwin' ? Number.POSITIVE_INFINITY : freemem();
    return Math.min(onHost, ...this.#limits.memory.map((left) => left()));
  }

  /** Gives the call that tells how many cores have been free since now, on average. */
  measureFreeCores(): () => number {
    const idleSeconds = (): number[] => [
      cpus().reduce((sum, { times }) => sum + times.idle, 0) / 1000,
      ...this.#limits.cpu.map(({ cores, usedSeconds }) => (cores * performance.now()) / 1000 - usedSeconds()),
    ];
    const before = idleSeconds();
    const startedAt = performance.now();
    return () => {
      const idle = Math.min(...idleSeconds().map((seconds, index) => seconds - (before[index] as number)));
      return idle / ((performance.now() - startedAt) / 1000);
    };
  }
}

/** Empty when there is no such file: most of these exist on few systems. */
function read(folder: string, file: string): string {
  try {
    return readFileSync(join(folder, file), 'utf8');
  } catch {
    return '';
  }
}

/** How long a process's main thread has been ready to run, but without a core. Only Linux tells. */
export function secondsQueued(processId: number): number {
  return Number(read(`/proc/${processId}`, 'schedstat').split(' ')[1] ?? 0) / 1e9;
}
