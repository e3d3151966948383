import type { PageHook, Step } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import { troublesOf } from '../../core/page-troubles.js';
import { isRequest } from '../../core/request.js';
import type { HttpResponse } from '../../core/response.js';
import { fieldsOf, isFilled } from '../../pipelines/field-counter.js';
import { printable } from '../../terminal/wording.js';

/** A site that breaks does so on every page, and the summary has the counts. */
const MOST_WARNINGS_OF_A_KIND = 10;
const MOST_NAMED = 3;
const LONGEST_TROUBLE = 300;

/**
 * Warns of a page that gave an empty item, and names its errors. Empty fields and pages that give nothing are
 * ordinary, so those are told of only when the page had errors.
 */
export function emptyItemStep(logger: Logger): Step {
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
  return async (visit, next) => {
    const download = await next();
    if (download.kind === 'response') visit.hooks.push(watchOutput(download.response, visit.request.url, warn));
    return download;
  };
}

interface Lack {
  kind: 'item' | 'fields' | 'output';
  words: string;
}

function watchOutput(
  response: HttpResponse,
  requestedUrl: string,
  warn: (response: HttpResponse, lack: Lack) => void,
): PageHook {
  /** By name, whether any item of the page has it filled. */
  const filled = new Map<string, boolean>();
  let hasOutput = false;
  let hasEmptyItem = false;
  return {
    yielded(value): void {
      hasOutput = true;
      const fields = isRequest(value) ? undefined : fieldsOf(value);
      if (!fields) return;
      for (const [name, content] of fields) filled.set(name, filled.get(name) || isFilled(content));
      // An item has its page's URL even when nothing was found there.
      const found = fields.filter(([, content]) => content !== response.url && content !== requestedUrl);
      const isUrlAlone = fields.length > 0 && found.length === 0;
      // An instance may keep its content in private members.
      const isOpaque = fields.length === 0 && Object.getPrototypeOf(value) !== Object.prototype;
      hasEmptyItem ||= !isUrlAlone && !isOpaque && !found.some(([, content]) => isFilled(content));
    },
    finishing(outcome): void {
      if (outcome !== 'parsed') return;
      const empty = [...filled].filter(([, isFilledOnce]) => !isFilledOnce).map(([name]) => `"${name}"`);
      if (hasEmptyItem) warn(response, { kind: 'item', words: 'an empty item' });
      else if (!hasOutput) warn(response, { kind: 'output', words: 'no item and no request' });
      else if (empty.length > 0) warn(response, { kind: 'fields', words: `no value for ${firstFew(empty, ', ')}` });
    },
  };
}

function firstFew(texts: readonly string[], separator: string): string {
  const rest = texts.length > MOST_NAMED ? [`and ${texts.length - MOST_NAMED} more`] : [];
  return [...texts.slice(0, MOST_NAMED), ...rest].join(separator);
}
