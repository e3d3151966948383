import type { HeaderMap } from '../headers.js';
import type { ReferrerPolicy } from '../referrer.js';
import type { Request } from '../request.js';
import type { HttpResponse } from '../response.js';
import type { BodySink } from './client.js';
import type { Refusal } from './download.js';

export interface FileRequest {
  url: string;
  /** The page that named the file, whose session it shares. */
  page: { request: Request; signal: AbortSignal; referrerPolicy?(): ReferrerPolicy | undefined } | undefined;
  headers: HeaderMap;
  sink: BodySink;
}

export type FileAnswer = { kind: 'response'; response: HttpResponse } | Refusal;

/** Fetches a file for a pipeline, as politely as the crawl fetches a page. */
export type FetchFile = (file: FileRequest) => Promise<FileAnswer>;
