import { messageOf } from '../../util/text.js';

/** The languages that a query can be written in. */
export type QueryLanguage = 'css' | 'xpath' | 'jmespath';

/** A query together with its language. Where one is expected, a plain string stands for CSS. */
export interface Query<Language extends QueryLanguage = QueryLanguage> {
  /** What it is written in. */
  readonly language: Language;
  /** Its text. */
  readonly source: string;
}

const LANGUAGE_NAMES = { css: 'CSS', xpath: 'XPath', jmespath: 'JMESPath' };

function query<Language extends QueryLanguage>(language: Language, source: string): Query<Language> {
  if (typeof source !== 'string' || source.trim() === '') {
    throw new TypeError(
      `A query in ${LANGUAGE_NAMES[language]} must be a string that is not empty, but got ${show(source)}.`,
    );
  }
  return Object.freeze({ language, source });
}

/** A CSS query, which may end in `::text` or `::attr(name)`. */
export function css(source: string): Query<'css'> {
  return query('css', source);
}

/** An XPath 1.0 query. */
export function xpath(source: string): Query<'xpath'> {
  return query('xpath', source);
}

/** A JMESPath query, for JSON. */
export function jmespath(source: string): Query<'jmespath'> {
  return query('jmespath', source);
}

export function isQuery(value: unknown): value is Query {
  const { language, source } = (value ?? {}) as Partial<Query>;
  return typeof source === 'string' && Object.hasOwn(LANGUAGE_NAMES, String(language));
}

export function toQuery(value: string | Query): Query {
  return isQuery(value) ? value : css(value);
}

export function invalidQuery({ language, source }: Query, cause: unknown): SyntaxError {
  const hint = language === 'css' && /^\(?\.{0,2}\//.test(source) ? ' It looks like XPath: use xpath().' : '';
  const reason = messageOf(cause).replace(/\.$/, '');
  return new SyntaxError(`Invalid ${LANGUAGE_NAMES[language]} query "${source}": ${reason}.${hint}`, { cause });
}

/** A short picture of a value, for messages. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}...` : value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
