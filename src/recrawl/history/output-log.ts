import { digest, fingerprint } from '../../core/fingerprint.js';
import { faithfulCopy, type NameOfCallback, requestData, requestFromData } from '../../core/portable.js';
import { isRequest, type Request } from '../../core/request.js';
import { stableDigest } from '../../core/stable-digest.js';
import { urlProblem } from '../../core/url.js';
import type { PageRecord, StoredOutput } from './records.js';

/** Copies what a callback yields, at once, since pipelines may change an item in place. */
export class OutputLog {
  readonly outputs: StoredOutput[] = [];
  /** Keys of the requests that could not be stored. */
  readonly otherLinks: string[] = [];
  /** Why the outputs would not come back as they went in. */
  problem: string | undefined;
  readonly #nameOf: NameOfCallback;
  readonly #onUnstorable: ((key: string) => void) | undefined;
  readonly #digests: string[] = [];

  constructor(nameOf: NameOfCallback, onUnstorable?: (key: string) => void) {
    this.#onUnstorable = onUnstorable;
    this.#nameOf = nameOf;
  }

  get digest(): string {
    return digest(this.#digests.join());
  }

  add(output: unknown): void {
    if (isRequest(output)) {
      this.addRequest(output);
      return;
    }
    this.#digests.push(stableDigest(output));
    const stored = faithfulCopy(output);
    if (stored) this.outputs.push({ item: stored.copy });
    else this.problem ??= 'an item holds a function or a class instance. Yield plain data';
  }

  addRequest(request: Request): void {
    if (urlProblem(request.url)) return;
    const data = requestData(request, this.#nameOf);
    if ('problem' in data) {
      this.#digests.push(stableDigest({ ...request, lineage: undefined }));
      const key = fingerprint(request);
      this.otherLinks.push(key);
      this.#onUnstorable?.(key);
      this.problem ??= `it yields a request that cannot be stored, as ${data.problem}`;
      return;
    }
    this.#digests.push(stableDigest(data));
    this.outputs.push({ request: data });
  }
}

export function replayOf(outputs: readonly StoredOutput[], withItems: boolean): unknown[] {
  return outputs.flatMap((output) => {
    if ('request' in output) return [requestFromData(output.request)];
    return withItems ? [output.item] : [];
  });
}

export function itemsOf(record: PageRecord): unknown[] {
  return record.outputs.flatMap((output) => ('item' in output ? [output.item] : []));
}

export function linksOf(record: Pick<PageRecord, 'outputs' | 'otherLinks'>): string[] {
  const requests = replayOf(record.outputs, false) as Request[];
  return requests.map(fingerprint).concat(record.otherLinks ?? []);
}
