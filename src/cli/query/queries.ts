import { parse } from 'css-what';
import { type Action, waitFor } from '../../core/actions.js';
import { messageOf, usageError } from '../../core/errors.js';
import { HttpResponse } from '../../core/response.js';
import { css, type Query, xpath } from '../../extract/index.js';

const XPATH = /^(\(|\.{0,2}\/|@|[a-z-]+\()/;
/** `text=Buy`, chains, quoted text and XPath, which Playwright alone can judge. */
const PLAYWRIGHT_SYNTAX = /^[\w:-]+=|>>|^["'(/]|^\.\./;

/** A query as it was typed, in CSS or XPath. It is tried on an empty page, so that a mistake shows before the crawl. */
export function typedQuery(flag: string, text: string): Query {
  return checked(flag, () => {
    const source = text.trim();
    const language = XPATH.test(source) ? 'xpath' : 'css';
    new HttpResponse({ url: 'http://localhost/', status: 200, body: '<p></p>' })[language](source);
    return language === 'xpath' ? xpath(source) : css(source);
  });
}

export function waitActions(selector: string | undefined): Action[] {
  return selector === undefined ? [] : [waitFor(typedSelector('--wait', selector))];
}

/** A selector for Playwright, as it was typed. */
export function typedSelector(flag: string, selector: string): string {
  return checked(`${flag} "${selector}"`, () => {
    if (selector.trim() === '') throw new Error('It is empty.');
    const parts = PLAYWRIGHT_SYNTAX.test(selector.trim()) ? [] : parse(selector).flat();
    if (parts.some(({ type }) => type === 'pseudo-element')) {
      throw new Error('It must select an element. Leave out the part from "::" on.');
    }
    return selector;
  });
}

function checked<T>(flag: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw usageError(`${flag}: ${messageOf(error)}`);
  }
}
