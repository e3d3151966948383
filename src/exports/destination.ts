import { accessSync, constants, mkdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { CrawlEnd } from '../core/contracts/items.js';
import type { Logger } from '../core/contracts/logger.js';
import { isError, isUsageError, messageOf, SetupError } from '../core/errors.js';
import { type Baseline, FEWEST_ITEMS_COMPARED, isAccepted } from '../core/outcome.js';
import type { OpenPage } from '../pipelines/host.js';

/** How one run is to treat an export. */
export interface ExportPlan {
  path: string;
  /** Keep what is there. Otherwise it is replaced, once the run is accepted. */
  adds: boolean;
  /** Items that an earlier run gave do not come again, even if that run was not accepted. */
  getsOnlyNew: boolean;
  /** A page that has been read is never read again. */
  skipsSeen: boolean;
  /** There is no crawl, and so no outcome to wait for. */
  isByHand: boolean;
  /** A development run of a spider that normally adds: its items must not mix with the real ones. */
  isDevelopment: boolean;
  crawl: CrawlIdentity;
  resumable: boolean;
  /** Where the export stood when this crawl last stored a page as done. */
  storedPosition: number | undefined;
  logger: Pick<Logger, 'info' | 'warn'>;
}

export interface PageRows<Row> {
  rows: Row[];
  /** Rows that are still on the page but were not sent again. */
  unchanged: Row[];
  /** Further such rows could not be encoded. */
  hasUnknownRows?: boolean;
  page?: Pick<OpenPage, 'key' | 'gone' | 'whole'>;
}

/** An export that is open for one run. */
export interface Destination<Row> {
  /** Grows with each new row. */
  readonly position: number;
  /** Whether it keeps track of the page that each row came from. */
  readonly tracksPages?: boolean;
  /** Of the last accepted run that wrote it. */
  readonly baseline?: Baseline;
  /** Whether it must hear of this page even if that gave no rows. */
  awaits?(page: OpenPage): boolean;
  /** Takes a snapshot of an item, or throws if it cannot be written. */
  encode(item: unknown): Row;
  /** When it returns, the rows outlive the process. */
  write(batch: PageRows<Row>): void;
  close(end: CrawlEnd): void;
}

/** Makes the folder, checks that the file can be written, and gives its path with links resolved. */
export function preparePath(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) {
    const kind = stats.isDirectory() ? 'a folder' : 'not a regular file';
    throw new SetupError(`Cannot export to ${path}: it is ${kind}. Give the path of a file.`);
  }
  if (stats) accessSync(path, constants.W_OK);
  const real = stats ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  accessSync(dirname(real), constants.W_OK);
  return real;
}

/** `items.csv` with the label `dev` is `items.dev.csv`. */
export function labelled(path: string, label: string): string {
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}.${label}${extension}`;
}

/** The plan for a development run that has found real items in its export. */
export function planAside(plan: ExportPlan): ExportPlan {
  const path = labelled(plan.path, 'dev');
  plan.logger.warn(`Development mode leaves ${plan.path} as it is. This run's items go to ${path}.`);
  return { ...plan, path, adds: false, getsOnlyNew: false, isDevelopment: false };
}

/** `name`, `name-2`, `name-3` and so on: those that are taken, and the first that is free. */
export function numberedNames(name: string, isTaken: (name: string) => boolean): { taken: string[]; free: string } {
  const taken: string[] = [];
  let free = name;
  while (isTaken(free)) free = `${name}-${taken.push(free) + 1}`;
  return { taken, free };
}

/** The baseline to keep with an export. One that is too small to compare with is not worth a hidden file. */
export function baselineAfter({ outcome, baseline }: CrawlEnd, earlier: Baseline | undefined): Baseline | undefined {
  if (!isAccepted(outcome) || !baseline) return earlier;
  return baseline.items >= FEWEST_ITEMS_COMPARED ? baseline : undefined;
}

export function whyKept({ outcome }: CrawlEnd): string {
  return outcome === 'stopped' ? 'the crawl did not finish' : 'the run failed';
}

export function wrongKind(path: string, kind: string): SetupError {
  return new SetupError(`Cannot export to ${path}: the file there is not ${kind}. Move it, or choose another path.`);
}

/** Runs work on an export, whose failure ends the crawl. */
export function writingTo<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (isError(error, SetupError) || isUsageError(error)) throw error;
    const advice = 'Check that it can be written, that no other program holds it, and that the disk has room.';
    throw new SetupError(`Cannot export to ${path}: ${messageOf(error)}. ${advice}`, { cause: error });
  }
}
