import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@playwright/test';
import { cgroupLimits } from '../../src/util/machine.js';

function limitsOf(memberships: string, files: Record<string, string>) {
  const inCgroups = Object.entries(files).map(([path, text]) => [`sys/fs/cgroup/${path}`, text]);
  for (const [path, text] of [['proc/self/cgroup', memberships], ...inCgroups]) {
    const file = test.info().outputPath(path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${text}\n`);
  }
  const { cpu, memory } = cgroupLimits(test.info().outputPath());
  return { cpu: cpu.map(({ cores, usedSeconds }) => [cores, usedSeconds()]), free: memory.map((left) => left()) };
}

test('reads a container of cgroups 2, and counts its page cache as free', () => {
  const files = {
    'cpu.max': '150000 100000',
    'cpu.stat': 'usage_usec 2500000\nuser_usec 1',
    'memory.max': '1000',
    'memory.current': '990',
    'memory.stat': 'anon 400\nfile 590\nshmem 90\ninactive_file 300\nactive_file 200',
  };
  expect(limitsOf('0::/', files)).toEqual({ cpu: [[1.5, 2.5]], free: [510] });
});

test('finds the limit of a slice above a service that has none', () => {
  const files = {
    'jobs.slice/memory.max': '800',
    'jobs.slice/memory.current': '300',
    'jobs.slice/crawl.service/memory.max': 'max',
    'jobs.slice/crawl.service/cpu.max': 'max 100000',
  };
  expect(limitsOf('0::/jobs.slice/crawl.service', files)).toEqual({ cpu: [], free: [500] });
});

test("reads a container of cgroups 1, which is told the host's path but sees its own at the top", () => {
  const files = {
    'cpu/cpu.cfs_quota_us': '50000',
    'cpu/cpu.cfs_period_us': '100000',
    'cpu/cpuacct.usage': '3000000000',
    'memory/memory.limit_in_bytes': '1000',
    'memory/memory.usage_in_bytes': '900',
    'memory/memory.stat': 'inactive_file 7\ntotal_inactive_file 100\ntotal_active_file 50',
  };
  const memberships = '5:cpuset:/\n4:memory:/docker/1f\n3:cpu,cpuacct:/docker/1f';
  expect(limitsOf(memberships, files)).toEqual({ cpu: [[0.5, 3]], free: [250] });
});

test('takes the values that mean "unlimited" for no limit', () => {
  const files = {
    'cpu/cpu.cfs_quota_us': '-1',
    'cpu/cpu.cfs_period_us': '100000',
    'memory/memory.limit_in_bytes': '9223372036854771712',
  };
  expect(limitsOf('2:memory:/\n1:cpu:/\n0::/', files)).toEqual({ cpu: [], free: [] });
});
