import { digest } from '../../core/fingerprint.js';
import { faithfulCopy } from '../../core/portable.js';
import { checkItem, type ItemSchema } from '../../items/item-schema.js';
import { fieldsOf, isFlat, toCell, toJson } from '../../items/values.js';
import type { Reading } from '../../recrawl/ledger/item-ledger.js';
import { digestsByKey, type Listing, listItems } from '../../recrawl/ledger/records.js';
import { valueIn } from './differences.js';
import type { KeyProblems } from './key-problems.js';
import type { ItemFields } from './records.js';

/** 66 bits, of which two versions of one item must differ in one. */
const DIGEST_LENGTH = 11;

export interface ReadingRules {
  itemKey: readonly string[];
  ignoreFields: ReadonlySet<string>;
  itemSchema?: ItemSchema;
  problems: KeyProblems;
}

/** Takes one page's items as they are after `itemSchema`, and copies those that differ before a pipeline can. */
export class PageReading {
  readonly #rules: ReadingRules;
  readonly #url: string;
  readonly #accepted: Listing | undefined;
  readonly #digests = new Map<string, string>();
  readonly #contents = new Map<string, ItemFields>();
  readonly #validations: Promise<void>[] = [];
  #acceptedDigests: Map<string, string> | undefined;
  #unusable = 0;

  constructor(rules: ReadingRules, url: string, accepted: Listing | undefined) {
    this.#rules = rules;
    this.#url = url;
    this.#accepted = accepted;
  }

  add(item: unknown): void {
    const { itemSchema } = this.#rules;
    if (!itemSchema) this.#take(item, true);
    else {
      const validation = checkItem(itemSchema, item).then(
        (checked) => ('item' in checked ? this.#take(checked.item, true) : this.#take(item, false)),
        () => this.#take(item, false),
      );
      this.#validations.push(validation);
    }
  }

  async finish(source: string | undefined): Promise<Reading<ItemFields>> {
    await Promise.all(this.#validations);
    const items = listItems(this.#digests.keys(), this.#digests.values());
    const listing = { ...items, url: this.#url, source, unusable: this.#unusable || undefined };
    return { listing, contents: this.#contents };
  }

  #take(item: unknown, isValid: boolean): void {
    try {
      const fields = isPlain(item) ? item : Object.fromEntries(fieldsOf(item));
      const key = keyOf(fields, this.#rules.itemKey);
      if (isValid) this.#addValid(key, fields);
      else this.#keepAsItWas(key);
    } catch (error) {
      this.#unusable++;
      this.#rules.problems.noteUnusable(this.#url, error);
    }
  }

  #keepAsItWas(key: string | undefined): void {
    const accepted = key === undefined ? undefined : this.#acceptedDigest(key);
    if (key === undefined || accepted === undefined) this.#unusable++;
    else if (!this.#digests.has(key)) this.#digests.set(key, accepted);
  }

  #addValid(key: string | undefined, fields: ItemFields): void {
    const { ignoreFields, problems } = this.#rules;
    if (key === undefined) problems.noteMissing(this.#url, Object.keys(fields));
    else if (this.#digests.has(key)) problems.noteDoubled(key, [this.#url]);
    else {
      const compared =
        ignoreFields.size > 0 ? Object.entries(fields).filter(([name]) => !ignoreFields.has(name)) : fields;
      const content = digest(toJson(compared)).slice(0, DIGEST_LENGTH);
      if (this.#acceptedDigest(key) !== content) this.#contents.set(key, copyOf(fields));
      this.#digests.set(key, content);
    }
  }

  #acceptedDigest(key: string): string | undefined {
    this.#acceptedDigests ??= digestsByKey(this.#accepted);
    return this.#acceptedDigests.get(key);
  }
}

function isPlain(item: unknown): item is ItemFields {
  return typeof item === 'object' && item?.constructor === Object && !('toJSON' in item);
}

function copyOf(fields: ItemFields): ItemFields {
  return isFlat(fields) ? { ...fields } : (faithfulCopy(fields)?.copy ?? JSON.parse(toJson(fields)));
}

function keyOf(fields: ItemFields, itemKey: readonly string[]): string | undefined {
  const values = itemKey.map((name) => toCell(valueIn(fields, name)));
  if (values.includes(null) || values.every((value) => value === '')) return undefined;
  return values.length === 1 ? String(values[0]) : toJson(values);
}
