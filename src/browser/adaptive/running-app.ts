import type { Dependency, Evidence } from '../../core/evidence.js';
import { mergeHeaders } from '../../core/headers.js';
import type { HttpResponse } from '../../core/response.js';
import type { Load } from '../dependencies/visit-evidence.js';
import type { Job } from '../job.js';
import type { Head } from '../page/page-response.js';
import { type Outline, outlineOf } from './page-traits.js';

/** A single-page app that is left running in its tab, and the page that it shows. */
export interface RunningApp {
  url: string;
  /** Of the document that started it. */
  head: Head;
  content: string;
  outline: Outline;
  /** The request's own headers, which may have shaped the app. */
  sentHeaders: string;
  /** All that it has loaded, the document first, with the bodies that are known. Only when its pages are recorded. */
  loaded?: ReadonlyMap<Dependency, Uint8Array | undefined>;
}

/** The app after a full load, or after a move `from` another page. */
export function appShowing(job: Job, response: HttpResponse, from?: RunningApp): RunningApp {
  const { url, status, statusText, headers } = response;
  const content = contentOf(response);
  const { evidence } = response.renderReport;
  return {
    url,
    head: { status, statusText, headers },
    content,
    outline: outlineOf(content),
    sentHeaders: sentHeadersOf(job),
    // What cannot be checked may shape every later page of the app.
    loaded: evidence?.doubts.length === 0 ? new Map([...(from?.loaded ?? []), ...loadsOf(evidence)]) : undefined,
  };
}

export function loadsOf({ dependencies, bodies }: Evidence): Load[] {
  return dependencies.map((dependency) => [dependency, bodies?.get(dependency)]);
}

export function sentHeadersOf({ options }: Job): string {
  const headers = Object.entries(mergeHeaders(options.headers)).filter(([name]) => name !== 'referer');
  return JSON.stringify(headers.sort());
}

/** A page without what an app leaves behind as it moves: the code and styles it has loaded, and generated ids. */
export function contentOf(response: HttpResponse): string {
  const html = [response, ...response.frames].map(({ text }) => text).join();
  const tags =
    /<script [^<>]*src=[^<>]*><\/script>|<style[^<>]*>[^<]*<\/style>|<link (?![^<>]*"canonical")[^<>]*>|<!--[^<>]*-->/g;
  return html
    .replace(tags, '')
    .replace(/ (id|for|nonce|aria-(controls|labelledby|describedby))="[^"]*"| (class|style)=""/g, '');
}
