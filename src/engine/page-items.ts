import type { Logger } from '../core/contracts/logger.js';
import { DropItem, isError } from '../core/errors.js';
import type { Counter } from '../core/stats.js';
import { redact } from '../core/url.js';
import type { ItemSchema } from '../items/item-schema.js';
import { checkItem } from '../items/item-schema.js';
import type { ItemIds } from '../items/key.js';
import { innerFieldsOf, isFilled, ownFieldsOf } from '../items/values.js';
import type { PipelineChain } from '../pipelines/chain.js';
import type { PageFacts } from '../run/page-facts.js';
import type { ItemContext, OpenPage } from '../run/page-result.js';
import { messageOf } from '../util/text.js';

/** An item whose keys are data would otherwise make the counts grow without end. */
const MOST_FIELDS = 500;

/** What the items of all pages pass through. */
export interface ItemParts {
  chain: Pick<PipelineChain, 'process' | 'flush' | 'flushFailures'>;
  itemSchema: ItemSchema | undefined;
  /** Undefined when nothing follows items from run to run. */
  newIds: (() => ItemIds) | undefined;
  /** Sees each of a page's own items after `itemSchema`, before a pipeline can change it. */
  onItem?(item: unknown, context: ItemContext): void;
  /** By name, the fields that the stats count. Those within other fields must not use up the room of the items' own. */
  fieldCounters: Record<'own' | 'inner', Map<string, Counter>>;
  logger: Logger;
}

/** Takes one page's items through the schema and the pipelines, and notes what the page has given. */
export class PageItems {
  readonly page: OpenPage;
  readonly facts: Pick<PageFacts, 'items' | 'failedItems' | 'fields'> = {
    items: [],
    failedItems: [],
    fields: {},
  };
  /** One of its items has nothing but, perhaps, the page's URL. */
  hasEmptyItem = false;
  readonly #parts: ItemParts;
  readonly #isPageUrl: (value: unknown) => boolean;
  readonly #ids: ItemIds | undefined;
  /** Set while some of its items have not been flushed. */
  #flushFailuresBefore: number | undefined;

  constructor(parts: ItemParts, page: OpenPage, isPageUrl: (value: unknown) => boolean) {
    this.#parts = parts;
    this.page = page;
    this.#isPageUrl = isPageUrl;
    this.#ids = parts.newIds?.();
  }

  get hasUnflushedItems(): boolean {
    return this.#flushFailuresBefore !== undefined;
  }

  /** `isOwn` is false for what an errback or a hook yields. */
  async add(yielded: unknown, isOwn: boolean): Promise<void> {
    const { chain, itemSchema, onItem } = this.#parts;
    const { page } = this;
    this.#flushFailuresBefore ??= chain.flushFailures;
    const checked = itemSchema ? await this.#check(itemSchema, yielded) : { item: yielded };
    if (!checked) {
      if (isOwn) this.facts.failedItems.push(this.#idOf(ownFieldsOf(yielded), yielded));
      return page.count('itemsDropped');
    }
    const context: ItemContext = { page, id: this.#note(checked.item, isOwn), hasFailed: false };
    if (isOwn) onItem?.(checked.item, context);
    page.count((await chain.process(checked.item, context)) ? 'itemsScraped' : 'itemsDropped');
    if (context.hasFailed && context.id !== undefined) this.facts.failedItems.push(context.id);
  }

  /** For the items of an unchanged page, which count as found but go to no pipeline. */
  async restore(stored: readonly unknown[]): Promise<[id: string, item: unknown][]> {
    const { itemSchema } = this.#parts;
    const restored: [string, unknown][] = [];
    for (const yielded of stored) {
      // They are stored as they were yielded, and the schema may add or rename fields.
      const checked = itemSchema && (await checkItem(itemSchema, yielded).catch(() => undefined));
      const item = checked && 'item' in checked ? checked.item : yielded;
      restored.push([this.#note(item, true) as string, item]);
    }
    return restored;
  }

  async flush(): Promise<void> {
    const { chain } = this.#parts;
    if (this.#flushFailuresBefore === undefined) return;
    await chain.flush();
    if (chain.flushFailures === this.#flushFailuresBefore) return;
    this.page.mayHaveLostItems = true;
    this.page.count('pipelineErrors');
    this.page.fail('pipeline', 'A pipeline failed to flush its items.');
  }

  async #check(schema: ItemSchema, item: unknown): Promise<{ item: unknown } | undefined> {
    const { page } = this;
    const url = redact(page.request.url);
    try {
      const checked = await checkItem(schema, item);
      if ('item' in checked) return checked;
      this.#parts.logger.warn(`${url}: an item does not match itemSchema and is dropped. ${checked.problems}.`);
      page.count('itemsInvalid');
      page.fail('schema', `An item does not match itemSchema. ${checked.problems}.`);
    } catch (error) {
      if (isError(error, DropItem)) return undefined;
      const reason = `itemSchema failed on an item: ${messageOf(error)}`;
      this.#parts.logger.error({ err: error }, `${url}: ${reason}`);
      page.count('pipelineErrors');
      page.fail('pipeline', reason);
    }
    return undefined;
  }

  /** Counts an item and its filled fields, and gives its id if it is the page's own. */
  #note(item: unknown, isOwn: boolean): string | undefined {
    const { page, facts } = this;
    const fields = ownFieldsOf(item);
    page.count('itemsFound');
    let hasOtherFields = false;
    let hasContent = false;
    for (const [name, value] of fields ?? []) {
      const counter = this.#counterOf(name, 'own');
      const filled = Number(isFilled(value));
      if (counter) page.count(counter, filled);
      if (counter) this.#countWithin(name, value);
      if (!isOwn || this.#isPageUrl(value)) continue;
      hasOtherFields = true;
      hasContent ||= filled > 0;
      // A field may be named "constructor".
      if (counter)
        facts.fields[name] = (Object.hasOwn(facts.fields, name) ? (facts.fields[name] as number) : 0) + filled;
    }
    if (!isOwn) return undefined;
    // An item that is no record, or only the page's URL, counts as one field. An instance may have private members.
    const isEmptyObject = fields?.length === 0 && Object.getPrototypeOf(item) === Object.prototype;
    if (hasOtherFields || isEmptyObject) this.hasEmptyItem ||= !hasContent;
    else facts.fields[''] = (facts.fields[''] ?? 0) + 1;
    const id = this.#idOf(fields, item);
    facts.items.push(id);
    return id;
  }

  #idOf(fields: [string, unknown][] | undefined, item: unknown): string {
    try {
      return this.#ids?.next(new Map(fields ?? [['value', item]]), this.#isPageUrl) ?? '';
    } catch {
      // Its key cannot be written, which whatever uses the key reports.
      return '';
    }
  }

  #countWithin(field: string, value: unknown): void {
    for (const [name, part] of innerFieldsOf(field, value)) {
      const counter = this.#counterOf(name, 'inner');
      if (counter) this.page.count(counter, Number(isFilled(part)));
      this.#countWithin(name, part);
    }
  }

  #counterOf(field: string, kind: keyof ItemParts['fieldCounters']): Counter | undefined {
    const counters = this.#parts.fieldCounters[kind];
    // Through bytes, since Redis refuses JSON with half a surrogate pair.
    if (!counters.has(field) && counters.size < MOST_FIELDS) counters.set(field, `fields.${Buffer.from(field)}`);
    return counters.get(field);
  }
}
