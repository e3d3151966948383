import { usageError } from '../../core/errors.js';
import { checkOptions, z } from '../../core/options.js';

const MOST_PAGES = 1_000_000;

/** Which pages a `StaticPaginator` lists. */
export interface StaticPaginatorOptions {
  /** A URL with `{page}` where the number goes. */
  template: string;
  /** The first page's number. @default 1 */
  first?: number;
  /** Included when a step lands on it. */
  last: number;
  /** Added from page to page. Negative counts down. @default 1 */
  step?: number;
}

const optionShape = {
  template: z.string().includes('{page}', { error: 'expected a URL with {page} in it' }),
  first: z.int(),
  last: z.int(),
  step: z.int().refine((step) => step !== 0, 'expected a whole number other than 0'),
};

/** Lists numbered pages. */
export class StaticPaginator {
  readonly #urls: string[];

  constructor(options: StaticPaginatorOptions) {
    checkOptions('paginator option', optionShape, options);
    const { template, first = 1, last, step = 1 } = options;
    if (template === undefined || last === undefined) throw usageError('StaticPaginator needs "template" and "last".');
    const length = Math.max(0, Math.floor((last - first) / step) + 1);
    if (length > MOST_PAGES) {
      throw usageError(`StaticPaginator lists at most ${MOST_PAGES} pages. Yield more from startRequests().`);
    }
    this.#urls = Array.from({ length }, (_, index) => template.replaceAll('{page}', `${first + index * step}`));
  }

  /** The URLs of all the pages, in order. */
  dump(): string[] {
    return [...this.#urls];
  }
}
