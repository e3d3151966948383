import { messageOf } from '../../util/text.js';
import { parseJson, searchJson } from './jmespath.js';
import { type Field, isListSchema, isModel, type Model, type Schema } from './model.js';
import { type Query, show } from './query.js';
import type { Selection } from './selection.js';

/** What a model's queries run against: a document, one match or one JSON value. */
export interface Scope {
  select(query: Query): Selection;
  search(query: Query): unknown;
}

interface Validation {
  value?: unknown;
  issues?: { message: string; path?: (PropertyKey | { key: PropertyKey })[] }[];
}

class FieldError extends Error {
  constructor(path: string, reason: string, cause?: unknown) {
    super(`Field "${path}": ${reason}`, cause === undefined ? undefined : { cause });
  }
}

function selectionScope(selection: Selection): Scope {
  let data: unknown;
  return {
    // Were `//` to search the whole document, every item would get the first one's values.
    select: (query) => selection.select(query, true),
    // Pages embed JSON in scripts and attributes.
    search: (query) => {
      data ??= parseJson(selection.get() ?? '', `The match that "${query.source}" is to search`);
      return searchJson(query, data);
    },
  };
}

function jsonScope(data: unknown): Scope {
  return {
    select: (query) => {
      throw new TypeError(`"${query.source}" cannot search a JSON value. Write the query with jmespath().`);
    },
    search: (query) => searchJson(query, data),
  };
}

/** A field's matches: scopes when it has a nested model, else values. */
function matchesOf({ query, multiple, limit, model }: Field, scope: Scope): unknown[] {
  const most = multiple ? limit : 1;
  if (query.language === 'jmespath') {
    const result = scope.search(query);
    const all = multiple && Array.isArray(result) ? result : [result];
    const values = all.filter((value) => value !== null && value !== undefined).slice(0, most);
    return model ? values.map(jsonScope) : values;
  }
  const all = scope.select(query);
  const selection = most === undefined ? all : all.derive({ from: 0, to: most });
  return model ? Array.from(selection, selectionScope) : selection.getAll();
}

function validated(schema: Schema | undefined, value: unknown, path: string, query: Query): unknown {
  if (!schema) return value;
  const result = schema['~standard'].validate(value) as Validation | Promise<unknown>;
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new FieldError(path, 'its schema threw or is asynchronous. It must give its verdict at once.');
  }
  const [issue] = result.issues ?? [];
  if (!issue) return result.value;
  const keys = (issue.path ?? []).map((part) => (typeof part === 'object' ? part.key : part));
  const within = keys.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  const found = value === undefined ? `"${query.source}" gave nothing` : `the value is ${show(value)}`;
  throw new FieldError(path + within, `${issue.message} (${found}).`);
}

function converted({ model, extractor }: Field, match: unknown, path: string): unknown {
  if (model) return readItem(model, match as Scope, `${path}.`);
  try {
    return extractor ? extractor(match) : match;
  } catch (cause) {
    throw new FieldError(path, `its extractor failed on ${show(match)}: ${messageOf(cause)}`, cause);
  }
}

/** Items must not share one array or object, or a pipeline that changes one would change them all. */
function copied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copied);
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copied(inner)]));
}

function readField(field: Field, scope: Scope, path: string): unknown {
  const { query, multiple, schema } = field;
  const values = matchesOf(field, scope)
    .map((match, index) => converted(field, match, multiple ? `${path}[${index}]` : path))
    .filter((value) => value !== undefined);
  if (values.length === 0 && 'default' in field) return copied(field.default);
  if (!multiple) return validated(schema, values[0], path, query);
  if (isListSchema(schema)) return validated(schema, values, path, query);
  return values.map((value, index) => validated(schema, value, `${path}[${index}]`, query));
}

function readItem(model: Model, scope: Scope, prefix: string): unknown {
  const entries = Object.entries(model.fields).map(([name, field]) => {
    try {
      return [name, readField(field, scope, prefix + name)];
    } catch (error) {
      throw error instanceof FieldError ? error : new FieldError(prefix + name, messageOf(error), error);
    }
  });
  return Object.fromEntries(entries);
}

function checkModel(model: unknown): void {
  if (!isModel(model)) throw new TypeError(`Expected a model, but got ${show(model)}. Make one with model({ ... }).`);
}

export function extractOne<Item>(model: Model<Item>, scope: Scope): Item {
  checkModel(model);
  return readItem(model, scope, '') as Item;
}

export function extractEach<Item>(model: Model<Item>, rows: Selection): Item[] {
  return Array.from(rows, (row) => extractOne(model, selectionScope(row)));
}

export function extractAll<Item>(model: Model<Item>, query: Query, scope: Scope): Item[] {
  checkModel(model);
  const scopes = matchesOf({ query, multiple: true, model }, scope) as Scope[];
  return scopes.map((itemScope, index) => readItem(model, itemScope, `[${index}].`) as Item);
}
