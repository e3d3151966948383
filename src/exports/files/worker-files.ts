import { rmSync } from 'node:fs';
import { type ExportPlan, labelled } from '../destination.js';
import { draftsOf, hasRows, promote, recover } from './drafts.js';
import { tryLock } from './lock.js';
import { readNote, removeNote, writeNote } from './note.js';
import type { FileFormat } from './row-file.js';

/** The first worker to ask for a path gets it, and the others get files beside it. */
export function workerPath(path: string, place: number): string {
  return place === 1 ? path : labelled(path, `worker-${place}`);
}

/** The files that together are a shared crawl's export. */
function workerPaths(path: string): string[] {
  const paths = [path];
  while (readNote(workerPath(path, paths.length + 1))) paths.push(workerPath(path, paths.length + 1));
  return paths;
}

/** Whether any of those files has rows from before this crawl. If so, a new file beside them would pass for a part. */
export function hasOldExport({ path, crawl }: ExportPlan): boolean {
  return workerPaths(path).some((part) => {
    // In this order, since a worker writes its note before its rows.
    if (!hasRows(part)) return false;
    const note = readNote(part);
    return note?.crawl !== crawl.id || note.draft !== '';
  });
}

/** Completes the files of workers that died or left, and removes those of an earlier crawl that this one replaces. */
export function settleAbsentWorkers<Row>(plan: ExportPlan, format: FileFormat<Row>): void {
  for (const path of workerPaths(plan.path)) {
    const unlock = tryLock(path, true);
    if (!unlock) continue;
    try {
      const note = readNote(path);
      if (note && (note.crawl === plan.crawl.id || (note.draft && plan.getsOnlyNew && !plan.adds))) {
        const recovered = { ...recover(path, note, format, undefined), crawl: plan.crawl.id };
        if (recovered.draft) writeNote(path, promote(path, recovered));
      } else if (note?.shared && !plan.adds) {
        for (const suffix of ['', ...draftsOf(path).taken]) rmSync(path + suffix, { force: true });
        removeNote(path);
      }
    } finally {
      unlock();
    }
  }
}
