import { isRequest } from '../core/request.js';

const MAX_OUTPUT_DEPTH = 64;

/** Strings, Maps and byte arrays can be iterated, but whoever returns one means it as a single item. */
function isCollection(value: unknown): value is Iterable<unknown> | AsyncIterable<unknown> {
  if (typeof value !== 'object' || value === null || isRequest(value)) return false;
  if (value instanceof Map || ArrayBuffer.isView(value)) return false;
  return Symbol.iterator in value || Symbol.asyncIterator in value;
}

/** Hands each item and request in what a callback gave to `take`, in order. False when `take` asked to stop. */
export async function sortOutputs(
  given: unknown,
  take: (output: unknown) => Promise<boolean> | boolean,
  depth = 0,
): Promise<boolean> {
  const value = await given;
  if (value === null || value === undefined) return true;
  if (!isCollection(value)) return take(value);
  if (depth >= MAX_OUTPUT_DEPTH) {
    throw new RangeError(`The callback gave lists nested more than ${MAX_OUTPUT_DEPTH} deep. Does one contain itself?`);
  }
  if (Symbol.asyncIterator in value) {
    for await (const element of value) if (!(await sortOutputs(element, take, depth + 1))) return false;
  } else {
    for (const element of value) {
      // A page may have thousands of links, and each promise costs as much as taking one.
      const goesOn = isRequest(element) ? take(element) : sortOutputs(element, take, depth + 1);
      if (!(await goesOn)) return false;
    }
  }
  return true;
}
