import type { SavedKind } from '../browser/adaptive/page-kind.js';
import type { Notebook } from '../core/contracts/client.js';
import type { Step } from '../core/contracts/download.js';
import type { Logger } from '../core/contracts/logger.js';
import type { OpenStore } from '../core/contracts/store.js';
import { messageOf } from '../core/errors.js';
import { NOTEBOOK } from '../storage/spaces.js';
import { extended } from '../util/extended.js';
import type { PageRecord } from './records/records.js';

/** Pages that were under way when a shortcut was found wrong are stored within this time. */
const UNDER_WAY_MS = 60_000;

/** An entry of the client's notebook. What one version of a spider has shown says nothing about the next. */
export interface NotebookEntry {
  spiderShape: string;
  value: unknown;
}

/** A crawl that needs its state for nothing else goes on without it, as when another crawl of the same name holds it. */
export function openNotebook(openStore: OpenStore, spiderShape: string, logger: Logger): Notebook {
  const goWithout = (error: unknown): undefined =>
    void logger.debug(`What render: 'auto' learns is not kept between runs. ${messageOf(error)}`);
  return {
    async read<T>(key: string) {
      const entry = await openStore()
        .then((store) => store.get(NOTEBOOK, key))
        .catch(goWithout);
      return entry?.spiderShape === spiderShape ? (entry.value as T) : undefined;
    },
    write(key, value) {
      openStore()
        .then((store) => store.write([{ space: NOTEBOOK, key, value: { spiderShape, value } }]))
        .catch(goWithout);
    },
  };
}

export function notebookStep(notebook: Notebook): Step {
  return (visit, next) => {
    visit.options = extended(visit.options, { context: extended(visit.options.context, { notebook }) });
    return next();
  };
}

/** Gives the test for a record that was made by a shortcut, in a kind of page where one has been found wrong since. */
export function misledShortcuts(notebook: Notebook | undefined): (record: PageRecord) => boolean | Promise<boolean> {
  const kinds = new Map<string, Promise<SavedKind | undefined>>();
  return ({ proof, fetchedAt }) => {
    if (!notebook || proof.kind !== 'rendered' || proof.shortcut === undefined) return false;
    const reading = kinds.get(proof.shortcut) ?? notebook.read<SavedKind>(proof.shortcut);
    kinds.set(proof.shortcut, reading);
    return reading.then(
      (kind) => fetchedAt < Math.max(kind?.plain.misledAt ?? 0, kind?.router.misledAt ?? 0) + UNDER_WAY_MS,
    );
  };
}
