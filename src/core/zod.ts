// What we use of zod. The build bundles just this, as loading all of its modules takes longer than loading ours.
export type { core, infer, ZodRawShape, ZodType } from 'zod';
export {
  array,
  boolean,
  custom,
  enum,
  instanceof,
  int,
  literal,
  looseObject,
  number,
  object,
  record,
  safeParse,
  string,
  union,
  unknown,
} from 'zod';
