import { isDeepStrictEqual } from 'node:util';

/** Throws unless the items are the expected ones, each once, in any order. */
export function checkItems(items: unknown[], expected: { url: string }[]): void {
  const awaited = new Map(expected.map((item) => [item.url, item]));
  const wrong = items.filter((item) => {
    const { url } = item as { url: string };
    return !(isDeepStrictEqual(item, awaited.get(url)) && awaited.delete(url));
  });
  if (wrong.length === 0 && awaited.size === 0) return;
  throw new Error(
    `${wrong.length} items are wrong or doubled, and ${awaited.size} of ${expected.length} did not arrive. ` +
      `First wrong: ${JSON.stringify(wrong[0]) ?? 'none'}. First missing: ${JSON.stringify([...awaited.values()][0]) ?? 'none'}.`,
  );
}

export function checkCount(what: string, count: number | undefined, expected: number): void {
  if (count !== expected) throw new Error(`Expected ${expected} ${what}, but there were ${count}.`);
}
