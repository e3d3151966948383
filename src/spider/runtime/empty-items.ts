import type { Logger } from '../../core/contracts/logger.js';
import type { HttpResponse } from '../../core/response.js';
import { troublesOf } from '../../core/response-status.js';
import { printable } from '../../core/wording.js';
import type { PageRun } from '../../engine/page-run.js';

/** A site that breaks does so on every page, and the summary has the counts. */
const MOST_WARNINGS_OF_A_KIND = 10;
const MOST_NAMED = 3;
const LONGEST_TROUBLE = 300;

/**
 * Warns of a page that gave an empty item, and names its errors. Empty fields and pages that give nothing are
 * ordinary, so those are told of only when the page had errors.
 */
export function lackWarnings(logger: Logger): (response: HttpResponse, page: PageRun) => void {
  const warnings = new Map<Lack['kind'], number>();
  const warn = (response: HttpResponse, { kind, words }: Lack): void => {
    const troubles = troublesOf(response);
    const earlier = warnings.get(kind) ?? 0;
    if ((kind !== 'item' && troubles.length === 0) || earlier >= MOST_WARNINGS_OF_A_KIND) return;
    warnings.set(kind, earlier + 1);
    const named = troubles.map((trouble) => trouble.slice(0, LONGEST_TROUBLE).replace(/\.$/, ''));
    const cause = named.length > 0 ? ` The page had errors: ${firstFew(named, '; ')}.` : '';
    const last = earlier + 1 === MOST_WARNINGS_OF_A_KIND ? ' Further such pages are not listed.' : '';
    logger.warn({ url: response.url }, printable(`${response.url} gave ${words}.${cause}${last}`));
  };
  return (response, { items, tally, hasRequests }) => {
    const empty = Object.entries(items.facts.fields).flatMap(([name, filled]) => (filled > 0 ? [] : `"${name}"`));
    const hasOutput = hasRequests || tally.itemsScraped || tally.itemsDropped;
    if (items.hasEmptyItem) warn(response, { kind: 'item', words: 'an empty item' });
    else if (!hasOutput) warn(response, { kind: 'output', words: 'no item and no request' });
    else if (empty.length > 0) warn(response, { kind: 'fields', words: `no value for ${firstFew(empty, ', ')}` });
  };
}

interface Lack {
  kind: 'item' | 'fields' | 'output';
  words: string;
}

function firstFew(texts: readonly string[], separator: string): string {
  const rest = texts.length > MOST_NAMED ? [`and ${texts.length - MOST_NAMED} more`] : [];
  return [...texts.slice(0, MOST_NAMED), ...rest].join(separator);
}
