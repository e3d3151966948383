import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Action } from '../../core/actions.js';
import type { Client } from '../../core/contracts/client.js';
import { describeDoubt } from '../../core/evidence.js';
import { Request } from '../../core/request.js';
import type { HttpResponse } from '../../core/response.js';
import { counted } from '../../core/wording.js';
import { withoutTokens } from '../../recrawl/noise/tokens.js';
import { readChangeReport, type VisitNote } from '../../recrawl/records/records.js';
import { proofOf } from '../../recrawl/validate/proof.js';
import { StateFile } from '../../storage/sqlite/state-file.js';
import { QuerySpider } from '../query/query-spider.js';

/** What `reprise fetch --requests` prints: a page's requests, and whether a re-crawl skips it. */
export async function requestReport(response: HttpResponse, recrawl: () => Promise<Trial>): Promise<string[]> {
  const { url, status } = response;
  const plain = { method: 'GET', url, status, type: 'document', role: 'not rendered' };
  const rows = (response.renderReport.evidence?.requests ?? [plain]).map(({ method, status, type, role, url }) => [
    method,
    String(status ?? '-'),
    type,
    role,
    url.replace(/\?.*/s, withoutTokens),
  ]);
  const table = aligned([['METHOD', 'STATUS', 'TYPE', 'ON A RE-CRAWL', 'URL'], ...rows]);
  return [...table, '', ...(await verdict(response, recrawl))];
}

async function verdict(response: HttpResponse, recrawl: () => Promise<Trial>): Promise<string[]> {
  if (!response.isSuccess) return ['A re-crawl cannot skip this page, because it failed.'];
  const proof = proofOf(new Request(response.url), response);
  if (proof.kind === 'none') {
    const reasons = proof.doubts.map((doubt) => `  ${describeDoubt(doubt)}. ${doubt.remedy ?? ''}`.trimEnd());
    return ['A re-crawl cannot skip this page:', ...new Set(reasons)];
  }
  const trial = await recrawl();
  if (!trial.isSkipped) {
    return [
      'A re-crawl cannot skip this page:',
      `  Each time that it was fetched again, ${trial.reason}`,
      '  This was tried with a callback that reads all its text. One that reads less may get further.',
    ];
  }
  const checks = counted(proof.kind === 'rendered' ? proof.dependencies.length : 1, 'request');
  const noise = trial.hasNoise
    ? ['Its bytes differ each time, but only in noise, which may take one run to learn.']
    : [];
  return [`A re-crawl can skip this page, after checking ${checks} without a browser.`, ...noise];
}

function aligned(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [i, cell] of row.slice(0, -1).entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  return rows.map((row) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join('  '));
}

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
