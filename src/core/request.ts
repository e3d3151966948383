import { stringifyJson } from '../util/json.js';
import { type Action, isAction } from './actions.js';
import { usageError } from './errors.js';
import { type HeaderMap, omitHeaders } from './headers.js';
import { anyFunction, checkOptions, count, headerMap, milliseconds, z } from './options.js';
import type { ReferrerPolicy } from './referrer.js';
import type { SpiderResponse } from './spider-response.js';
import { splitLogin, urlProblem } from './url.js';

/** A spider's method, such as `this.parseProduct`, which the compiler checks; or its name. */
export type Callback = string | { method(response: SpiderResponse): unknown }['method'];
/** Your own data, carried from a request to its response. */
export type Meta = Record<string, unknown>;
/** A form field's value. `null` and `undefined` leave the field out. */
type FormValue = string | number | boolean | null | undefined;

/** How a request is sent, and which method gets its response. */
export interface RequestOptions {
  /** GET, or POST when there is a body. */
  method?: string;
  /** Sent to the URL's origin, over the spider's and the client's. */
  headers?: HeaderMap;
  /** A request with a body is never rendered. */
  body?: string | Uint8Array;
  /** Sent as the body, as JSON. */
  json?: unknown;
  /** Sent as the body, URL-encoded. An array repeats its key, and `null` or `undefined` leaves it out. */
  form?: Record<string, FormValue | FormValue[]> | URLSearchParams;
  /** Gets the response; `parse` by default. */
  callback?: Callback;
  /** Gets a failed response; `onError` by default. */
  errback?: Callback;
  /** Your own data, handed to the callback as `response.meta`. */
  meta?: Meta;
  /** Higher goes first; equals go in order of arrival. */
  priority?: number;
  /** Schedule it even if the same request was scheduled before. */
  dontFilter?: boolean;
  /** In place of the spider's `maxRetries`. */
  maxRetries?: number;
  /** In place of the spider's `retryDelay`, in milliseconds. */
  retryDelay?: number;
  /** In place of the client's `timeout`, in milliseconds. */
  timeout?: number;
  /** `false` fetches over plain HTTP; `true` renders even where `render: 'auto'` would not. */
  render?: boolean;
  /** Run on the page after the client's own. A string is the name of a spider's method. */
  actions?: readonly (Action | string)[];
  /** One of the client's `sessions`. */
  session?: string;
  /** Requests with the same key are the same page, whatever their URLs. */
  key?: string;
  /** @internal Another address of the page that yields it. Like a redirect, it adds no depth and counts toward no limit. */
  isSamePage?: boolean;
}

/** Where a request stands in its crawl. */
export interface Lineage {
  depth: number;
  /** The origin of the start request that led here. */
  root?: string;
  /** An origin with the user and password that this request's URL, or that of one before it, was given with. */
  login?: string;
  role?: 'start' | 'sitemap';
  /** The URL of the page on which it was found. */
  referrer?: string;
  /** What that page lets its links tell of it. */
  referrerPolicy?: ReferrerPolicy;
}

const BRAND = Symbol.for('reprise.request');
const JSON_TYPE = 'application/json';
const FORM_TYPE = 'application/x-www-form-urlencoded';
const NOTHING = Object.freeze({});
const NO_ACTIONS = Object.freeze([]);
const UNPLACED: Lineage = { depth: 0 };

export const actionList = z.array(z.custom(isAction, 'expected a function or a built-in action such as waitFor()'));
const callback = z.union([z.string().min(1), anyFunction], "expected a spider's method or its name");
const optionShape = {
  method: z.string().regex(/^[a-z-]+$/i, 'expected an HTTP method'),
  headers: headerMap,
  body: z.union([z.string(), z.instanceof(Uint8Array)], 'expected a string or bytes; use "json" or "form" for objects'),
  json: z.unknown(),
  form: z.custom((form) => typeof form === 'object' && form !== null, 'expected an object'),
  callback,
  errback: callback,
  meta: z.custom((meta) => typeof meta === 'object' && meta !== null, 'expected an object'),
  priority: z.number(),
  dontFilter: z.boolean(),
  maxRetries: count,
  retryDelay: milliseconds,
  timeout: milliseconds.positive(),
  render: z.boolean(),
  actions: z.array(
    z.union(
      [z.string().min(1), z.custom(isAction)],
      "expected a function, a method's name or a built-in action such as waitFor()",
    ),
  ),
  session: z.string().min(1),
  key: z.string(),
  isSamePage: z.boolean(),
};

/** A page to fetch and what to do with it. Immutable: `replace()` gives a changed copy. */
export class Request {
  /** Absolute. */
  readonly url: string;
  /** In upper case. */
  readonly method: string;
  /** Sent to the URL's origin, over the spider's and the client's. */
  readonly headers: Readonly<HeaderMap>;
  /** What is sent, with `json` or `form` already encoded. */
  readonly body: string | Uint8Array | undefined;
  /** Gets the response, in place of `parse`. */
  readonly callback: Callback | undefined;
  /** Gets a failed response, in place of `onError`. */
  readonly errback: Callback | undefined;
  /** Your own data, handed to the callback as `response.meta`. */
  readonly meta: Readonly<Meta>;
  /** Higher goes first. */
  readonly priority: number;
  /** Whether it is scheduled even if the same request was before. */
  readonly dontFilter: boolean;
  /** In place of the spider's `maxRetries`. */
  readonly maxRetries: number | undefined;
  /** In place of the spider's `retryDelay`, in milliseconds. */
  readonly retryDelay: number | undefined;
  /** In place of the client's `timeout`, in milliseconds. */
  readonly timeout: number | undefined;
  /** `false` for plain HTTP, `true` for the browser, or else the client's choice. */
  readonly render: boolean | undefined;
  /** Run on the page after the client's own. */
  readonly actions: readonly Action[];
  /** One of the client's `sessions`. */
  readonly session: string | undefined;
  /** Requests with the same key are the same page. */
  readonly key: string | undefined;
  /** @internal */
  declare readonly isSamePage?: boolean;
  /** @internal */
  readonly lineage: Lineage;

  constructor(url: string | URL, options?: RequestOptions);
  /** @internal With a lineage, the URL and options are taken as checked. */
  constructor(url: string, options: RequestOptions, lineage: Lineage);
  constructor(url: string | URL, options: RequestOptions = NOTHING, lineage?: Lineage) {
    this.url = url instanceof URL ? url.href : url;
    if (!lineage) {
      const problem = urlProblem(this.url);
      if (problem) throw usageError(problem);
      checkRequestOptions(options);
    }
    const { body, headers } = encodeBody(options);
    this.method = options.method?.toUpperCase() ?? (body === undefined ? 'GET' : 'POST');
    this.headers = frozenCopy(headers);
    this.body = body;
    this.callback = options.callback;
    this.errback = options.errback;
    this.meta = frozenCopy(options.meta);
    this.priority = options.priority ?? 0;
    this.dontFilter = options.dontFilter ?? false;
    this.maxRetries = options.maxRetries;
    this.retryDelay = options.retryDelay;
    this.timeout = options.timeout;
    this.render = options.render;
    this.actions = options.actions?.length ? Object.freeze(options.actions.map(toAction)) : NO_ACTIONS;
    this.session = options.session;
    this.key = options.key;
    if (options.isSamePage) this.isSamePage = true;
    this.lineage = lineage ?? UNPLACED;
    Object.freeze(this);
  }

  /** 0 for a start request, and its parent's plus 1 after. */
  get depth(): number {
    return this.lineage.depth;
  }

  /** A copy with some options, or the URL, changed. */
  replace(changes: RequestOptions & { url?: string | URL }): Request {
    const { url = this.url, ...changed } = changes;
    const { url: _url, lineage, ...kept } = this;
    const options: RequestOptions = kept;
    const isEncoded = changed.json !== undefined || changed.form !== undefined;
    if (isEncoded) {
      const type = this.headers['content-type'];
      options.body = undefined;
      if (type === JSON_TYPE || type === FORM_TYPE)
        options.headers = omitHeaders(this.headers, (name) => name === 'content-type');
    }
    // As in the constructor, a body makes it a POST unless a method is named.
    if (this.method === 'GET' && this.body === undefined) options.method = undefined;
    const copy = new Request(url, { ...options, ...changed });
    return new Request(copy.url, copy, lineage);
  }

  /** @internal A password moves from the URL to the lineage, so that nothing which shows the URL shows it. */
  placed(lineage: Lineage, href = this.url): Request {
    const { url, login } = splitLogin(href);
    return new Request(url, this, login ? { ...lineage, login } : lineage);
  }

  /** @internal */
  get [BRAND](): true {
    return true;
  }
}

/** By brand, since a loader may bring a second copy of the class. */
export function isRequest(value: unknown): value is Request {
  return typeof value === 'object' && value !== null && BRAND in value;
}

export function checkRequestOptions(options: RequestOptions): void {
  checkOptions('request option', optionShape, options);
  const bodies = [options.body, options.json, options.form].filter((body) => body !== undefined);
  if (bodies.length > 1) throw usageError('A request takes only one of "body", "json" and "form".');
}

function toAction(action: Action | string): Action {
  return typeof action === 'string' ? { action: 'method', name: action } : action;
}

function frozenCopy<T extends object>(object: T | undefined): T {
  return (
    object && object !== NOTHING && Reflect.ownKeys(object).length > 0 ? Object.freeze({ ...object }) : NOTHING
  ) as T;
}

function encodeBody({ body, json, form, headers }: RequestOptions): Pick<RequestOptions, 'body' | 'headers'> {
  if (json === undefined && form === undefined) return { body, headers };
  const hasType = Object.keys(headers ?? {}).some((name) => name.toLowerCase() === 'content-type');
  const type = form ? FORM_TYPE : JSON_TYPE;
  return {
    body: form ? encodeForm(form) : stringifyJson(json),
    headers: hasType ? headers : { ...headers, 'content-type': type },
  };
}

function encodeForm(form: NonNullable<RequestOptions['form']>): string {
  if (form instanceof URLSearchParams) return form.toString();
  const pairs = Object.entries(form).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter((value) => value !== undefined && value !== null)
      .map((value) => [name, `${value}`]),
  );
  return new URLSearchParams(pairs).toString();
}
