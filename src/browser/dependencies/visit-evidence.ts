import { answeredWith, type Dependency, type Evidence } from '../../core/evidence.js';
import { HttpResponse } from '../../core/response.js';
import { originOf, withoutFragment } from '../../core/url.js';
import { type Job, visitHeadersOf } from '../job.js';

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
