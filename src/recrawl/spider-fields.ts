import type { Logger } from '../core/contracts/logger.js';
import type { Store } from '../core/contracts/store.js';
import { stableDigest } from '../core/stable-digest.js';
import { RUNS } from '../storage/spaces.js';

/** A digest of each plain field that a subclass has added to a spider, by name. */
export type FieldDigests = Record<string, string>;

const VALUE_TYPES = [Date, RegExp, URL, URLSearchParams, Uint8Array];
const DEEPEST_FIELD = 20;

/** The fields of one spider, which may crawl many times. */
export class SpiderFields {
  readonly #spider: object;
  readonly #isOwn: (name: string) => boolean;
  #current: FieldDigests | undefined;
  #lastCrawl: { atStart: FieldDigests; atEnd: FieldDigests } | undefined;

  /** `isOwn` tells a subclass's fields from settings. */
  constructor(spider: object, isOwn: (name: string) => boolean) {
    this.#spider = spider;
    this.#isOwn = isOwn;
  }

  /** What the last crawl itself did to a field, such as counting pages in it, is no change. */
  atStart(): FieldDigests {
    const { atStart, atEnd } = this.#lastCrawl ?? {};
    const asSet = ([name, digest]: [string, string]): [string, string][] => {
      const set = digest === atEnd?.[name] ? atStart?.[name] : digest;
      return set === undefined ? [] : [[name, set]];
    };
    this.#current ??= Object.fromEntries(Object.entries(this.#digests()).flatMap(asSet));
    return this.#current;
  }

  endCrawl(): void {
    if (this.#current) this.#lastCrawl = { atStart: this.#current, atEnd: this.#digests() };
    this.#current = undefined;
  }

  #digests(): FieldDigests {
    const fields = Object.entries(this.#spider).filter(([name, value]) => this.#isOwn(name) && value !== undefined);
    return Object.fromEntries(fields.map(([name, value]) => [name, stableDigest(plainPart(value, []))]));
  }
}

/** An instance of a class, such as a database's client, has inner state that says nothing of how pages are read. */
function plainPart(value: unknown, ancestors: readonly object[]): unknown {
  if (typeof value !== 'object' || value === null || VALUE_TYPES.some((type) => value instanceof type)) return value;
  if (ancestors.includes(value) || ancestors.length >= DEEPEST_FIELD) return 'nested';
  const path = [...ancestors, value];
  const inner = (part: unknown): unknown => plainPart(part, path);
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return Array.from(value, inner);
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return 'instance';
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, inner(part)]));
}

interface StoredFields {
  /** As the state first saw them. Records from before fields were watched count as made with these. */
  first: FieldDigests;
  last: FieldDigests;
}

/** What the fields add to the shape of page records. Those that differ from the last run's are named in the log. */
export async function shapeOfFields(fields: FieldDigests, store: Store, logger: Logger): Promise<unknown[]> {
  const stored = await store.get<StoredFields>(RUNS, 'fields');
  const { first = fields, last = fields } = stored ?? {};
  const differingFrom = (old: FieldDigests): string[] =>
    Object.keys({ ...old, ...fields }).filter((name) => old[name] !== fields[name]);
  const changed = differingFrom(last);
  if (changed.length > 0) {
    logger.warn(
      { fields: changed },
      `The spider's ${changed.map((name) => `"${name}"`).join(' and ')} changed since the last run, so every page is read again. ` +
        'If a field does not affect what callbacks yield, make it #private.',
    );
  }
  if (!stored || changed.length > 0)
    await store.write([{ space: RUNS, key: 'fields', value: { first, last: fields } }]);
  return differingFrom(first)
    .sort()
    .map((name) => [name, fields[name]]);
}
