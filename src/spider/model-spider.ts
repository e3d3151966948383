import { BUILT_IN } from '../core/built-in.js';
import { usageError } from '../core/errors.js';
import { z } from '../core/options.js';
import type { SpiderResponse } from '../core/spider-response.js';
import { isModel, isQuery, type Model, type Query } from '../extract/index.js';
import type { CrawlHooks } from './runtime/crawl-hooks.js';
import { type SpiderOptions, type SpiderSettings, settingShape } from './settings.js';
import { Spider } from './spider.js';

/** What a `ModelSpider` takes besides a spider's settings. */
export interface ModelSpiderSettings<Item> {
  /** Says how to read an item. */
  model: Model<Item>;
  /** Matches one element for each item. Leave it out for one item a page. */
  itemsQuery?: string | Query;
  /** Matches the links to follow. */
  followQuery?: string | Query;
}

const query = z.custom((value) => (typeof value === 'string' && value !== '') || isQuery(value), 'expected a query');

/**
 * A spider that needs no `parse`: a model says what an item is, and a query where to go next.
 *
 * @example
 * ```ts
 * const spider = new ModelSpider({
 *   startUrls: ['https://books.example/'],
 *   model: model({ title: 'h2::text' }),
 *   itemsQuery: '.book',
 *   followQuery: 'a.next',
 * });
 * ```
 */
export class ModelSpider<Item = unknown> extends Spider<Item> {
  /** Says how to read an item. */
  declare model: Model<Item>;
  /** Matches one element for each item. Leave it out for one item a page. */
  declare itemsQuery?: string | Query;
  /** Matches the links to follow. */
  declare followQuery?: string | Query;

  /** @internal */
  static override readonly [BUILT_IN]: boolean = true;
  /** @internal */
  static override readonly settingShape: z.ZodRawShape = {
    ...settingShape,
    model: z.custom(isModel, 'expected what model() gives'),
    itemsQuery: query,
    followQuery: query,
  };

  constructor(options: SpiderOptions & Partial<ModelSpiderSettings<Item>> = {}) {
    super(options);
  }

  /** Yields the links of `followQuery`, then the items. */
  override *parse(response: SpiderResponse): Iterable<unknown> | AsyncIterable<unknown> {
    // Links first, so that one bad item does not cut off the rest of the site.
    if (this.followQuery) yield* response.followAll(this.followQuery);
    if (this.itemsQuery) yield* response.extractAll(this.model, this.itemsQuery);
    else yield response.extract(this.model);
  }

  /** @internal */
  override resolveSettings(hooks?: CrawlHooks): SpiderSettings {
    const settings = super.resolveSettings(hooks);
    if (!this.model) throw usageError(`${this.constructor.name} needs a "model", as a class field or an option.`);
    return settings;
  }

  /** @internal */
  override codeShape(): unknown[] {
    return [...super.codeShape(), this.model, this.itemsQuery, this.followQuery];
  }
}
