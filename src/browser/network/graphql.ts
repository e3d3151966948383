import type { Request } from 'playwright';
import { originOf } from '../../core/url.js';

const MOST_PERSISTED_QUERIES = 10_000;
/** A body with other fields is some other protocol's, such as a search that is being saved. */
const PROTOCOL_FIELDS = /^(query|variables|operationName|extensions|id|documentId|queryId|doc_id)$/;
const COMMENT_OR_STRING = /"""(?:\\"""|[\s\S])*?"""|"(?:\\.|[^"\\])*"|#.*/g;

/** A request, as far as GraphQL cares. */
export interface Sent {
  url: string;
  body: string | null;
  contentType: string | undefined;
}

export function sentBy(request: Request): Sent {
  return { url: request.url(), body: request.postData(), contentType: request.headers()['content-type'] };
}

/** One operation: its text, the name under which the server keeps that text, or both. */
interface Operation {
  text?: string;
  name?: string;
}

/** Tells which requests are GraphQL queries, which that protocol makes safe to send again. */
export class GraphqlQueries {
  readonly #persisted = new Set<string>();

  /** A persisted operation is known to be a query once its text has been seen. */
  note(sent: Sent): void {
    for (const { text, name } of operationsOf(sent)) {
      if (name === undefined || text === undefined) continue;
      if (!onlyReads(text)) this.#persisted.delete(name);
      else if (this.#persisted.size < MOST_PERSISTED_QUERIES) this.#persisted.add(name);
    }
  }

  /** For a request that an earlier crawl knew to be a query. The server may never ask for its text again. */
  trust(sent: Sent): void {
    for (const { name } of operationsOf(sent)) {
      if (name !== undefined && this.#persisted.size < MOST_PERSISTED_QUERIES) this.#persisted.add(name);
    }
  }

  isQuery(sent: Sent): boolean {
    const operations = operationsOf(sent);
    const isQuery = ({ text, name = '' }: Operation): boolean =>
      text === undefined ? this.#persisted.has(name) : onlyReads(text);
    return operations.length > 0 && operations.every(isQuery);
  }
}

/** Whether a request named an operation that the server did not know, and another then brought its text. */
export function isResentWithText(sent: Sent, answer: Buffer | undefined, others: () => Sent[]): boolean {
  if (!answer?.includes('PersistedQueryNotFound') && !answer?.includes('PERSISTED_QUERY_NOT_FOUND')) return false;
  const resent = others()
    .flatMap(operationsOf)
    .flatMap(({ text, name }) => (text && name) || []);
  const operations = operationsOf(sent);
  return operations.length > 0 && operations.every(({ text, name = '' }) => !text && resent.includes(name));
}

/** Errs towards yes: the keyword where an operation can begin, in JSON, a form or bare GraphQL. */
export function isMutation(body: string | null): boolean {
  const text = (body ?? '').replace(/\\[nrt]|%[0-9a-f]{2}|\+/gi, (code) => (/%(7b|28|40)/i.test(code) ? '{' : ' '));
  return /(?<![\w$])mutation(?!\w)[\s,]*\w*[\s,]*[({@#]/.test(text);
}

function operationsOf({ url, body, contentType = '' }: Sent): Operation[] {
  if (body && /^application\/graphql\s*(;|$)/i.test(contentType)) return [{ text: body }];
  const { pathname, searchParams } = new URL(url);
  const form = body === null ? searchParams : /urlencoded/i.test(contentType) && new URLSearchParams(body);
  const given = form ? { ...Object.fromEntries(form), extensions: parsed(form.get('extensions')) } : parsed(body);
  return [given].flat().map((entry): Operation => {
    const fields = Object(entry);
    if (!Object.keys(fields).every((field) => PROTOCOL_FIELDS.test(field))) return {};
    const id =
      fields.extensions?.persistedQuery?.sha256Hash ??
      fields.documentId ??
      fields.queryId ??
      fields.doc_id ??
      fields.id;
    return {
      text: typeof fields.query === 'string' && fields.query ? fields.query : undefined,
      name: id === undefined ? undefined : `${originOf(url)}${pathname} ${JSON.stringify(id)}`,
    };
  });
}

function parsed(json: string | null): unknown {
  try {
    return JSON.parse(json ?? '');
  } catch {
    return undefined;
  }
}

/** Whether a text is a GraphQL document of nothing but queries and fragments. */
function onlyReads(text: string): boolean {
  const code = text.replace(COMMENT_OR_STRING, (match) => (match.startsWith('#') ? ' ' : '"'));
  let depth = 0;
  // What lies outside all brackets, with each definition's selection as `{}`.
  let outline = '';
  for (const [token, selection] of code.matchAll(/(\{[\s,]*(?=[A-Za-z_.]))|[{}()]|[^{}()]+/g)) {
    if (selection) outline += depth++ === 0 ? '{}' : '';
    else if (token === '}' || token === ')') depth--;
    else if (token === '(' || token === '{') depth++;
    else if (depth === 0) outline += token;
    if (depth < 0) return false;
  }
  const heads = outline.split('{}');
  const isRead = (head: string): boolean => /^[\s,]*((query|fragment)\b[\w\s,@]*)?$/.test(head);
  return depth === 0 && heads.length > 1 && heads.pop()?.trim() === '' && heads.every(isRead);
}
