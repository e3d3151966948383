const SECOND = 1000;
const UNITS: [RegExp, number][] = [
  [/^ms$/, 1],
  [/^s(ec(ond)?s?)?$/, SECOND],
  [/^m(in(ute)?s?)?$/, 60 * SECOND],
  [/^h(rs?|ours?)?$/, 3600 * SECOND],
  [/^d(ays?)?$/, 24 * 3600 * SECOND],
  [/^w(eeks?)?$/, 7 * 24 * 3600 * SECOND],
];
const PART = /(\d+(?:\.\d+)?)\s*([a-z]+)\s*/gy;

/** The milliseconds in a time such as "90s", "1h30m" or "2 days". Undefined for other text, a bare number included. */
export function parseDuration(text: string): number | undefined {
  const written = text.trim().toLowerCase();
  if (written === '' || written.replace(PART, '') !== '') return undefined;
  let total = 0;
  for (const [, amount, unit = ''] of written.matchAll(PART)) {
    total += Number(amount) * (UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? Number.NaN);
  }
  return total <= Date.now() ? total : undefined;
}
