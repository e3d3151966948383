import { isDeepStrictEqual } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import type { RequestCodec } from './contracts/frontier.js';
import { SetupError } from './errors.js';
import { type Callback, type Lineage, Request, type RequestOptions } from './request.js';
import { redact } from './url.js';

/** A request as plain data, with defaults left out. */
export type RequestData = RequestOptions & { url: string; lineage?: Lineage };

/** The name under which a spider has a callback, or undefined for a function that is not one of its methods. */
export type NameOfCallback = (callback: Callback) => string | undefined;

/** A copy that storage would give back unharmed, or undefined: functions and class instances do not survive it. */
export function faithfulCopy<T>(value: T): { copy: T } | undefined {
  try {
    const copy = deserialize(serialize(value));
    return isDeepStrictEqual(copy, value) ? { copy } : undefined;
  } catch {
    return undefined;
  }
}

/** The request as data, or what to write instead so that it could be stored. */
export function requestData(request: Request, nameOf: NameOfCallback): RequestData | { problem: string } {
  const { url, method, headers, meta, actions, priority, dontFilter, callback, errback, lineage, ...rest } = request;
  const data: RequestData = { url };
  for (const [name, value] of Object.entries(rest)) if (value !== undefined) Object.assign(data, { [name]: value });
  if (method !== 'GET' || request.body !== undefined) data.method = method;
  if (Object.keys(headers).length > 0) data.headers = headers;
  if (priority !== 0) data.priority = priority;
  if (dontFilter) data.dontFilter = true;
  if (lineage.role === 'sitemap') data.lineage = { depth: 0, role: 'sitemap' };
  for (const role of ['callback', 'errback'] as const) {
    const handler = request[role];
    if (handler === undefined) continue;
    data[role] = nameOf(handler);
    if (data[role]) continue;
    return { problem: `its ${role} is an anonymous function. Make it a method and write ${role}: 'methodName'` };
  }
  if (actions.some((action) => typeof action === 'function')) {
    return { problem: "one of its actions is a function. Make it a method and write actions: ['methodName']" };
  }
  if (actions.length > 0) data.actions = actions;
  if (Reflect.ownKeys(meta).length > 0) {
    data.meta = faithfulCopy(meta)?.copy;
    if (!data.meta) return { problem: 'its meta holds a function or a class instance. Put plain data in meta' };
  }
  return data;
}

export function requestFromData(data: RequestData): Request {
  return new Request(data.url, data, data.lineage ?? { depth: 0 });
}

/** `setting` names the feature that needs requests stored. */
export function requestCodec(nameOf: NameOfCallback, setting: string): RequestCodec {
  return {
    encode(request: Request): Uint8Array {
      const data = requestData(request, nameOf);
      if (!('problem' in data)) return serialize({ ...data, lineage: request.lineage });
      throw new SetupError(`${redact(request.url)}: "${setting}" cannot store this request, as ${data.problem}.`);
    },
    decode: (bytes: Uint8Array): Request => requestFromData(deserialize(bytes)),
  };
}
