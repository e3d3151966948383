import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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
export async function requestReport(asked: string, response: HttpResponse, newClient: () => Client): Promise<string[]> {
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
  return [...table, '', ...(await verdict(asked, response, newClient))];
}

async function verdict(url: string, response: HttpResponse, newClient: () => Client): Promise<string[]> {
  if (!response.isSuccess) return ['A re-crawl cannot skip this page, because it failed.'];
  const proof = proofOf(new Request(response.url), response);
  if (proof.kind === 'none') {
    const reasons = proof.doubts.map((doubt) => `  ${describeDoubt(doubt)}. ${doubt.remedy ?? ''}`.trimEnd());
    return ['A re-crawl cannot skip this page:', ...new Set(reasons)];
  }
  const note = await tryRecrawl(url, newClient);
  if (!isSkipped(note)) {
    return [
      'A re-crawl cannot skip this page:',
      `  Each time that it was fetched again, ${note?.reason ?? 'it failed'}`,
      '  This was tried with a callback that reads all its text. One that reads less may get further.',
    ];
  }
  const checks = counted(proof.kind === 'rendered' ? proof.dependencies.length : 1, 'request');
  const noise = note?.inferred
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

/** Crawls a page again and again, as `reprise crawl` would but with a state of its own, until a run skips it. */
async function tryRecrawl(url: string, newClient: () => Client): Promise<VisitNote | undefined> {
  const stateDir = mkdtempSync(join(tmpdir(), 'reprise-trial-'));
  process.once('exit', () => rmSync(stateDir, { recursive: true, force: true }));
  const settings = { stateDir, conditionalRequests: true, obeyRobots: false, logLevel: 'silent' };
  let note: VisitNote | undefined;
  for (let run = 1; run <= MOST_RUNS && !isSkipped(note); run++) {
    await new QuerySpider({ ...settings, client: newClient() }, { follow: [] }, [new Request(url)]).crawl();
    note = await noteIn(stateDir);
  }
  return note;
}

function isSkipped(note: VisitNote | undefined): boolean {
  return note?.finding === 'unchanged' && Boolean(note.inferred || !note.reason);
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
