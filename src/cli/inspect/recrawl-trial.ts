import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Action } from '../../core/actions.js';
import type { Client } from '../../core/contracts/client.js';
import { Request } from '../../core/request.js';
import { readChangeReport, type VisitNote } from '../../recrawl/records/records.js';
import { StateFile } from '../../storage/sqlite/state-file.js';
import { QuerySpider } from '../query/query-spider.js';

/** The second run learns what is noise, so the third is the first that can rely on it. */
const MOST_RUNS = 3;

export type Trial = { isSkipped: true; hasNoise: boolean } | { isSkipped: false; reason: string };

/** Crawls a page again and again, as `reprise crawl` would but with a state of its own, until a run skips it. */
export async function tryRecrawl(url: string, actions: readonly Action[], newClient: () => Client): Promise<Trial> {
  const stateDir = mkdtempSync(join(tmpdir(), 'reprise-trial-'));
  process.once('exit', () => rmSync(stateDir, { recursive: true, force: true }));
  const settings = { stateDir, conditionalRequests: true, obeyRobots: false, logLevel: 'silent' };
  let note: VisitNote | undefined;
  for (let run = 1; run <= MOST_RUNS; run++) {
    const start = [new Request(url, { actions })];
    await new QuerySpider({ ...settings, client: newClient() }, { follow: [] }, start).crawl();
    note = await noteIn(stateDir);
    if (note?.finding === 'unchanged' && (note.inferred || !note.reason)) {
      return { isSkipped: true, hasNoise: Boolean(note.inferred) };
    }
  }
  return { isSkipped: false, reason: note?.reason ?? 'it failed' };
}

async function noteIn(stateDir: string): Promise<VisitNote | undefined> {
  const state = StateFile.openReadOnly(stateDir);
  try {
    for await (const note of (await readChangeReport(state))?.pages ?? []) return note;
    return undefined;
  } finally {
    state.close();
  }
}
