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
