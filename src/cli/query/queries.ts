import { parse } from 'css-what';
import { type Action, waitFor } from '../../core/actions.js';
import { messageOf, usageError } from '../../core/errors.js';
import { HttpResponse } from '../../core/response.js';
import { redact } from '../../core/url.js';
import {
  css,
  type FieldDefinition,
  type Model,
  model,
  type Query,
  type Selection,
  xpath,
} from '../../extract/index.js';
import { extractEach } from '../../extract/query/extract.js';
import { splitAssignment } from '../flags/setting-flags.js';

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

/** What the `--field` flags ask for. */
export interface Fields {
  model: Model<Record<string, unknown>>;
  /** In order. Those that the model lacks hold the page's URL. */
  names: readonly string[];
}

export function fieldsOf(flags: readonly string[]): Fields {
  const names: string[] = [];
  const definitions: [string, FieldDefinition][] = [];
  for (const flag of flags) {
    const [written, query] = splitAssignment(flag);
    const name = written.replace(/\[\]$/, '');
    // A bracket means that the "=" belongs to a query such as a[rel=next].
    if (!name || !query || name.includes('[')) {
      throw usageError(`--field "${flag}" needs a name and a query, as in --field 'title=h1::text'.`);
    }
    if (names.includes(name)) throw usageError(`--field "${name}" is given twice.`);
    names.push(name);
    if (query.trim() === '@url') continue;
    definitions.push([name, { query: typedQuery(`--field ${name}`, query), multiple: name !== written }]);
  }
  return { names, model: model(Object.fromEntries(definitions)) };
}

/** A record for each of `rows`, or one for the whole page. */
export function recordsOf(
  response: HttpResponse,
  { model, names }: Fields,
  rows: Selection | undefined,
): Record<string, unknown>[] {
  const url = redact(response.url);
  return (rows ? extractEach(model, rows) : [response.extract(model)]).map((record) =>
    Object.fromEntries(names.map((name) => [name, Object.hasOwn(model.fields, name) ? record[name] : url])),
  );
}

export function matchesOf(scope: HttpResponse | Selection, { language, source }: Query): Selection {
  return language === 'xpath' ? scope.xpath(source) : scope.css(source);
}
