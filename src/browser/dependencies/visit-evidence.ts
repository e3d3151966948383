import { answeredWith, type Dependency, type Evidence } from '../../core/evidence.js';
import { type HeaderMap, mergeHeaders, omitHeaders } from '../../core/headers.js';
import { HttpResponse } from '../../core/response.js';
import { originOf, withoutFragment } from '../../core/url.js';
import { downloadsFiles, type Job, onlyWait } from '../job.js';
import type { RequestRules } from '../network/rules.js';
import type { Exchange } from '../network/traffic.js';
import type { Reading } from '../settle/settler.js';
import { recordEvidence } from './dependency-recorder.js';

/** What a later crawl needs to tell whether the page that was read has changed. */
export async function evidenceOf(
  job: Job,
  { page, frames, busy }: Reading,
  exchanges: readonly Exchange[],
  rules: RequestRules,
  workerSockets: readonly string[],
): ReturnType<typeof recordEvidence> {
  const { url: pageUrl, options, actions } = job;
  for (const { url, body, headers } of options.context?.knownReads ?? []) {
    if (body) rules.graphql.trust({ url, body: Buffer.from(body).toString(), contentType: headers['content-type'] });
  }
  const reports = [{ ...page, busy }, ...frames.map(({ report }) => report)];
  const hasActed = !onlyWait(actions);
  const evidence = await recordEvidence({
    pageUrl,
    exchanges: [...exchanges],
    reports,
    workerSockets,
    rules,
    hasActed,
    visitHeaders: (origin) => visitHeadersOf(job, origin),
  });
  if (downloadsFiles(actions))
    evidence.doubts.push({ cause: '', problem: 'the file that it hands over cannot be checked' });
  return evidence;
}

/** A dependency, with the server's bytes where they are known. */
export type Load = [Dependency, Uint8Array | undefined];

/** The evidence for a page that was not loaded in full: its document, and what a full load would have loaded with it. */
export function evidenceOfShortcut(job: Job, document: HttpResponse | Load, loaded: readonly Load[]): Evidence {
  const loads = [document instanceof HttpResponse ? loadOf(job, document) : document, ...loaded];
  return {
    dependencies: loads.map(([dependency]) => dependency),
    bodies: new Map(loads.flatMap(([dependency, bytes]) => (bytes ? [[dependency, bytes]] : []))),
    doubts: [],
    requests: loads.map(([{ method, url, status }]) => ({ method, url, status, type: 'other', role: 'checked' })),
  };
}

function loadOf(job: Job, document: HttpResponse): Load {
  const request = { url: withoutFragment(job.url), method: 'GET', headers: visitHeadersOf(job, originOf(job.url)) };
  return [{ ...answeredWith(request, document), finalUrl: withoutFragment(document.url) }, document.body];
}

/** Without the session's own headers, which are added afresh at each check. */
function visitHeadersOf({ url, session, options }: Job, origin: string): HeaderMap {
  const own = mergeHeaders(options.headers);
  return omitHeaders(session.extraHeaders(origin, originOf(url), options), (name) => !(name in own));
}
