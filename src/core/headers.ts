/** HTTP headers by name, in any letter case. */
export type HeaderMap = Record<string, string>;

/** Later sources win, whatever their letter case. Names come out in lower case. */
export function mergeHeaders(...sources: (Readonly<HeaderMap> | undefined)[]): HeaderMap {
  const merged: HeaderMap = {};
  for (const source of sources) {
    for (const name in source) merged[name.toLowerCase()] = source[name] as string;
  }
  return merged;
}

export function omitHeaders(headers: Readonly<HeaderMap>, omits: (lowerCaseName: string) => boolean): HeaderMap {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !omits(name.toLowerCase())));
}

/** Whether a header's name says that its value is a secret. */
export function isCredential(name: string): boolean {
  return /cookie|auth|key|token|secret|passw|credential|signature|bearer|session|jwt|[cx]srf/i.test(name);
}

export function isConditional(name: string): boolean {
  return /^if-(none-match|modified-since|match|unmodified-since|range)$/i.test(name);
}

export function hasConditionalHeaders(headers: Readonly<HeaderMap> | undefined): boolean {
  return headers !== undefined && Object.keys(headers).some(isConditional);
}

/** Where both have a cookie of one name, the user's own wins. */
export function mergeCookies(explicit: string, stored: string): string {
  const pairsOf = (header: string): string[] => header.split(/ *; */).filter(Boolean);
  const nameOf = (pair: string): string | undefined => pair.split('=', 1)[0];
  const pairs = pairsOf(explicit);
  const taken = new Set(pairs.map(nameOf));
  return [...pairs, ...pairsOf(stored).filter((pair) => !taken.has(nameOf(pair)))].join('; ');
}
