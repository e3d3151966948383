/** A page is stored within this time of its callback. */
const SAME_READING_MS = 60_000;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const DEEPEST_VALUE = 8;

/** Outputs without the stamps that say when they were read, such as `scrapedAt`. These differ every time, and rightly. */
export function withoutReadingTime(value: unknown, readAt: number, depth = 0): unknown {
  const time = typeof value === 'string' && TIMESTAMP.test(value) ? Date.parse(value) : value;
  if ((typeof time === 'number' || time instanceof Date) && Math.abs(Number(time) - readAt) < SAME_READING_MS)
    return null;
  if (typeof value !== 'object' || value === null || depth >= DEEPEST_VALUE) return value;
  const inner = (part: unknown): unknown => withoutReadingTime(part, readAt, depth + 1);
  if (Array.isArray(value)) return value.map(inner);
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, inner(part)]));
}
