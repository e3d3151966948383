import type { Download, Visit } from '../../../src/core/contracts/download.js';
import { Request } from '../../../src/core/request.js';
import { HttpResponse } from '../../../src/core/response.js';
import { hostOf } from '../../../src/core/url.js';

export const silent = { debug() {}, info() {}, warn() {}, error() {} };

export function visitOf(url: string, { failed = 0, blocked = 0, turnTakenAt = undefined as number | undefined } = {}) {
  const request = new Request(url);
  const visit: Visit = {
    lease: { request, key: url, host: hostOf(url), tries: { failed, blocked } },
    key: url,
    request,
    signal: new AbortController().signal,
    options: {},
    hopGuards: [],
    mayBeSkipped: async () => true,
    turnTakenAt,
    count() {},
    takeTurn: async () => true,
  };
  return visit;
}

export const answering =
  (url: string, status = 200, headers = {}) =>
  async (): Promise<Download> => ({ kind: 'response', response: new HttpResponse({ url, status, headers }) });

export const errorOf = (download: Download) => (download.kind === 'response' ? download.response.error : undefined);
