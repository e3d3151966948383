import { type HeaderMap, mergeHeaders, omitHeaders } from '../../core/headers.js';
import { originOf } from '../../core/url.js';
import { downloadsFiles, type Job, onlyWait } from '../job.js';
import type { RequestRules } from '../network/rules.js';
import type { Exchange } from '../network/traffic.js';
import type { Reading } from '../settle/settler.js';
import { recordEvidence } from './dependency-recorder.js';

/** What a later crawl needs to tell whether the page that was read has changed. */
export async function evidenceOf(
  { url: pageUrl, session, options, actions }: Job,
  { page, frames, busy }: Reading,
  exchanges: readonly Exchange[],
  rules: RequestRules,
  workerSockets: readonly string[],
): ReturnType<typeof recordEvidence> {
  // The session's own headers are added afresh at each check.
  const own = mergeHeaders(options.headers);
  const visitHeaders = (origin: string): HeaderMap =>
    omitHeaders(session.extraHeaders(origin, originOf(pageUrl), options), (name) => !(name in own));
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
    visitHeaders,
  });
  if (downloadsFiles(actions))
    evidence.doubts.push({ cause: '', problem: 'the file that it hands over cannot be checked' });
  return evidence;
}
