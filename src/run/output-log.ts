import { digest, fingerprint } from '../core/fingerprint.js';
import type { IgnoredParams } from '../core/ignored-params.js';
import { faithfulCopy, type NameOfCallback, type RequestData, requestData, requestFromData } from '../core/portable.js';
import { isRequest, type Request } from '../core/request.js';
import { stableDigest } from '../core/stable-digest.js';
import { routeOf, urlProblem, withoutFragment } from '../core/url.js';

export type StoredOutput = { item: unknown } | { request: RequestData };

/** What a page's callback yielded, as its record keeps it. */
export interface StoredOutputs {
  request: RequestData;
  /** In the order yielded, before de-duplication and limits. */
  outputs: StoredOutput[];
  outputDigest: string;
}

export interface OutputLogOptions {
  nameOf: NameOfCallback;
  params: IgnoredParams;
  /** The URL of the page that yields. */
  url: string;
  /** `skipSeen` keeps only a page's links. */
  withItems: boolean;
}

/** Copies what a callback yields, at once, since pipelines may change an item in place. */
export class OutputLog {
  readonly outputs: StoredOutput[] = [];
  /** The fingerprints of the requests that could not be stored. */
  readonly unstorable: string[] = [];
  /** Why the outputs would not come back as they went in. */
  problem: string | undefined;
  readonly #options: OutputLogOptions;
  readonly #digests: string[] = [];

  constructor(options: OutputLogOptions) {
    this.#options = options;
  }

  /** It does not depend on ignored parameters, or on the anchors of links. */
  get digest(): string {
    return digest(this.#digests.join());
  }

  add(output: unknown): void {
    if (isRequest(output)) {
      this.#addRequest(output);
      return;
    }
    if (!this.#options.withItems) return;
    this.#digests.push(this.#digestOf({ item: output }, this.#options.url));
    const stored = faithfulCopy(output);
    if (stored) this.outputs.push({ item: stored.copy });
    else this.problem ??= 'an item holds a function or a class instance. Yield plain data';
  }

  #addRequest(request: Request): void {
    if (urlProblem(request.url)) return;
    const { nameOf, params, url } = this.#options;
    const data = requestData(request, nameOf);
    if ('problem' in data) {
      this.#digests.push(stableDigest({ ...request, url: params.plainUrl(request.url), lineage: undefined }));
      this.unstorable.push(fingerprint(request));
      this.problem ??= `it yields a request that cannot be stored, as ${data.problem}`;
      return;
    }
    this.#digests.push(this.#digestOf({ request: data }, url));
    const { referrerPolicy } = request.lineage;
    if (referrerPolicy) data.lineage = { ...data.lineage, depth: 0, referrerPolicy };
    this.outputs.push({ request: data });
  }

  /** A record's own digest may be from when other parameters were ignored, or none. */
  isSameAs({ outputDigest, outputs, request }: StoredOutputs): boolean {
    if (outputDigest === this.digest) return true;
    return !this.problem && digest(outputs.map((output) => this.#digestOf(output, request.url)).join()) === this.digest;
  }

  hasSameItemsAs({ outputs, request }: StoredOutputs): boolean {
    const spell = (all: StoredOutput[], url: string): string =>
      all.flatMap((output) => ('item' in output ? this.#digestOf(output, url) : [])).join();
    return !this.problem && spell(outputs, request.url) === spell(this.outputs, this.#options.url);
  }

  #digestOf(output: StoredOutput, pageUrl: string): string {
    const { plainUrl } = this.#options.params;
    if ('item' in output) return stableDigest(withUrl(output.item, pageUrl, plainUrl(pageUrl)));
    return stableDigest({ ...output.request, url: plainUrl(followedUrl(output.request)), lineage: undefined });
  }
}

function followedUrl({ url, key, dontFilter }: RequestData): string {
  return !url.includes('#') || key !== undefined || dontFilter || routeOf(new URL(url)) ? url : withoutFragment(url);
}

/** An item with another spelling of its page's URL. */
function withUrl(value: unknown, from: string, to: string, depth = 0): unknown {
  if (from === to || depth > 8) return value;
  if (value === from) return to;
  if (Array.isArray(value)) return value.map((inner) => withUrl(inner, from, to, depth + 1));
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withUrl(inner, from, to, depth + 1)]));
}

export function requestsOf(outputs: readonly StoredOutput[]): Request[] {
  return outputs.filter((output) => 'request' in output).map((output) => requestFromData(output.request));
}

/** `url` is the page's URL as this run spells it. */
export function itemsOf({ outputs, request }: StoredOutputs, url = request.url): unknown[] {
  return outputs.filter((output) => 'item' in output).map((output) => withUrl(output.item, request.url, url));
}

/** Names a page record, so that a data set can tell whether its rows are from that very reading. */
export function sourceOf({ crawl, outputDigest }: { crawl: string; outputDigest: string }): string {
  return crawl.slice(0, 8) + outputDigest.slice(0, 8);
}
