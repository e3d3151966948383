import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { SetupError } from '../../core/errors.js';
import { besideExport } from './note.js';

export type Unlock = () => void;

const MACHINE = encodeURIComponent(hostname());
/** With the time of its start, since a restarted container gives its process the same number again. */
const THIS_PROCESS = `${process.pid}@${MACHINE}@${Math.round(performance.timeOrigin)}`;

/**
 * Takes the sole right to write an export, or gives undefined if a living process has it. The lock is a folder with one
 * entry that names its owner. Renaming onto such a folder fails, so of many who find the owner dead, just one wins.
 */
export function tryLock(path: string, othersShareTheDisk: boolean): Unlock | undefined {
  const lock = besideExport(path, 'lock');
  for (const owner of ownersOf(lock)) {
    if (isAlive(owner, othersShareTheDisk)) return undefined;
    release(lock, owner);
  }
  const offer = `${lock}-${THIS_PROCESS}`;
  mkdirSync(offer, { recursive: true });
  try {
    writeFileSync(join(offer, THIS_PROCESS), '');
    renameSync(offer, lock);
  } catch (error) {
    rmSync(offer, { recursive: true });
    if (hasCode(error, 'ENOTEMPTY') || existsSync(lock)) return undefined;
    throw error;
  }
  return () => release(lock, THIS_PROCESS);
}

/** For an export whose lock, taken on `subject`, is another's. */
export function inUse(path: string, subject = path): SetupError {
  return new SetupError(
    `Cannot export to ${path}: another crawl is writing it. Wait for that one, or choose another path. ` +
      `If none is running, delete ${besideExport(subject, 'lock')}.`,
  );
}

function ownersOf(lock: string): string[] {
  try {
    const owners = readdirSync(lock);
    if (owners.length === 0) removeIfEmpty(lock);
    return owners;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  }
}

function isAlive(owner: string, othersShareTheDisk: boolean): boolean {
  const [pid, machine] = owner.split('@');
  if (machine !== MACHINE) return othersShareTheDisk;
  if (Number(pid) === process.pid) return owner === THIS_PROCESS;
  try {
    return process.kill(Number(pid), 0) && !isZombie(Number(pid));
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** A killed process still answers signals until it is reaped, which in a container with no init may be never. */
function isZombie(pid: number): boolean {
  return process.platform === 'linux' && /^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
}

function release(lock: string, owner: string): void {
  rmSync(join(lock, owner), { force: true });
  removeIfEmpty(lock);
}

function removeIfEmpty(lock: string): void {
  try {
    rmdirSync(lock);
  } catch {
    // Another process has taken it, or removed it.
  }
}

function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}
