import { messageOf } from '../../util/text.js';
import { isQuery, type Query, show, toQuery } from './query.js';

// Standard Schema does not say what a schema accepts, so an array is told by zod's definitions: `def` in zod 4 and
// `_def` in zod 3. The type and the function follow the same wrappers.

/** Whether a schema is an array's, perhaps within `.optional()`, `.catch()`, `.transform()` and the like. */
export type IsListSchema<S> = S extends { type: 'array' } | { element: unknown }
  ? true
  : S extends { def: infer Definition } | { _def: infer Definition }
    ? Definition extends { innerType: infer Inner } | { in: infer Inner } | { schema: infer Inner }
      ? IsListSchema<Inner>
      : false
    : false;

export function isListSchema(schema: unknown): boolean {
  if (!schema) return false;
  const { type, def, _def } = schema as { type?: unknown; def?: object; _def?: object };
  const definition: Record<string, unknown> = { ...(def ?? _def) };
  if (type === 'array' || definition.typeName === 'ZodArray') return true;
  // `z.preprocess()` makes its array out of each value.
  if (Object(definition.effect).type === 'preprocess') return false;
  return isListSchema(definition.innerType ?? definition.in ?? definition.schema);
}

/** A zod schema, or any other that follows Standard Schema. */
export interface Schema<Output = unknown> {
  /** The Standard Schema interface, which zod and others implement. */
  readonly '~standard': {
    readonly validate: (value: unknown) => unknown;
    readonly types?: { readonly output: Output } | undefined;
  };
}

/** Options of a model's field, whatever its query's language. */
interface CommonFieldOptions {
  /** Gives an array of every match, in place of the first. @default false */
  multiple?: boolean;
  /** With `multiple`, the most matches to take. */
  limit?: number;
  /** The field's value when nothing matches. It passes through neither `extractor` nor `schema`. */
  default?: unknown;
  /** Checks each value, after `extractor`. With `multiple`, a `z.array()` checks the list as a whole. */
  schema?: Schema;
  /** Reads each match as a nested item. */
  model?: Model<unknown>;
}

/** A field that is read from HTML or XML. */
interface TextFieldOptions extends CommonFieldOptions {
  /** Where the value is. A string is a CSS query. */
  query: string | Query;
  /** Turns each matched text into a value. Giving `undefined` counts as no match. */
  extractor?: (value: string) => unknown;
}

/** A field that is read from JSON. */
interface JsonFieldOptions extends CommonFieldOptions {
  /** Where the value is. */
  query: Query<'jmespath'>;
  /** Turns each JSON value into the field's. Annotate its parameter with the type that the JSON holds. */
  extractor?: CallableFunction;
}

/** A model's field, written out with its options. */
export type FieldOptions = TextFieldOptions | JsonFieldOptions;
/** A model's field: a CSS string, a query, or a query with options. */
export type FieldDefinition = string | Query | FieldOptions;

/** A field as a model keeps it. */
export interface Field extends Readonly<CommonFieldOptions> {
  /** Where the value is. */
  readonly query: Query;
  /** Turns each match into a value. */
  readonly extractor?: (value: unknown) => unknown;
}

/** The key under which a model carries its item's type. It exists only in types. */
declare const itemType: unique symbol;

/** Says how to read an item of type `Item`. Made by `model()`. */
export interface Model<Item = unknown> {
  /** Tells a model from a plain object. */
  readonly kind: 'model';
  /** How each field is read, by name. */
  readonly fields: Readonly<Record<string, Field>>;
  /** Carries the item's type; never set. */
  readonly [itemType]?: Item;
}

/** The type of the items that a model gives: `Infer<typeof Book>`. */
export type Infer<M> = M extends Model<infer Item> ? Item : never;

/** What one match of a field gives, before its `schema`. */
type Matched<F> = F extends { model: Model<infer Item> }
  ? Item
  : F extends { extractor: (value: never) => infer Result }
    ? Exclude<Result, undefined>
    : F extends Query<'jmespath'> | { query: Query<'jmespath'> }
      ? unknown
      : string;
/** A field's value after its `schema`. */
type Checked<F> = F extends { schema: Schema<infer Output> } ? Output : Matched<F>;
/** A field's `default`, or `Otherwise` when it has none. */
type Fallback<F, Otherwise> = F extends { default: infer Default } ? Default : Otherwise;
/** The value of a field with `multiple`. */
type List<F> =
  | (IsListSchema<F extends { schema: infer S } ? S : unknown> extends true ? Checked<F> : Checked<F>[])
  | Exclude<Fallback<F, never>, never[]>;
/** The value of a field without `multiple`. */
type Single<F> = Checked<F> | Fallback<F, F extends { schema: Schema } ? never : undefined>;
/** The type of the value that a field's definition gives. */
type ValueOf<F> = F extends { multiple: infer Multiple } ? (Multiple extends true ? List<F> : Single<F>) : Single<F>;

const OPTIONS: Record<string, [expected: string, accepts: (value: unknown) => boolean]> = {
  query: ['a CSS string, css(), xpath() or jmespath()', (value) => typeof value === 'string' || isQuery(value)],
  multiple: ['true or false', (value) => typeof value === 'boolean'],
  limit: ['a whole number, 0 or more', (value) => Number.isInteger(value) && (value as number) >= 0],
  default: ['any value', () => true],
  extractor: ['a function', (value) => typeof value === 'function'],
  schema: ['a zod schema', (value) => typeof (value as Schema | null)?.['~standard']?.validate === 'function'],
  model: ['the result of model()', isModel],
};

export function isModel(value: unknown): value is Model {
  return isRecord(value) && value.kind === 'model' && isRecord(value.fields);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function toField(definition: unknown): Field {
  const options = typeof definition === 'string' || isQuery(definition) ? { query: definition } : definition;
  if (isModel(options)) throw new Error('a nested model needs a query, as in { query: ".author", model: Author }.');
  if (!isRecord(options)) throw new Error(`expected a query or an object of options, but got ${show(definition)}.`);
  for (const name of new Set([...Object.keys(options), 'query'])) {
    const rule = Object.hasOwn(OPTIONS, name) ? OPTIONS[name] : undefined;
    if (!rule) throw new Error(`unknown option "${name}". The options are ${Object.keys(OPTIONS).join(', ')}.`);
    const [expected, accepts] = rule;
    const value = options[name];
    if ((value !== undefined || name === 'query') && !accepts(value)) {
      throw new Error(`"${name}" must be ${expected}, but got ${show(value)}.`);
    }
  }
  if (options.limit !== undefined && !options.multiple) throw new Error('"limit" needs "multiple: true".');
  if (options.model && options.extractor) {
    throw new Error('"extractor" cannot go with "model". Put it on a field of the nested model.');
  }
  return Object.freeze({ ...options, query: toQuery(options.query as string | Query) });
}

/** Describes an item, field by field. A mistake in a definition throws a `TypeError` here, before any crawl. */
export function model<Fields extends Record<string, FieldDefinition>>(
  definitions: Fields,
): Model<{ -readonly [Name in keyof Fields]: ValueOf<Fields[Name]> }> {
  if (!isRecord(definitions)) throw new TypeError(`model() takes an object of fields, but got ${show(definitions)}.`);
  const fields = Object.entries(definitions).map(([name, definition]) => {
    try {
      return [name, toField(definition)];
    } catch (error) {
      // By this code the command knows a user's mistake, and tells it in one line.
      throw Object.assign(new TypeError(`Model field "${name}": ${messageOf(error)}`), { code: 'REPRISE_USAGE' });
    }
  });
  return Object.freeze({ kind: 'model', fields: Object.freeze(Object.fromEntries(fields)) });
}
