import type { Dependency } from '../../core/evidence.js';
import type { Body } from './body.js';
import { MOST_VALUES } from './outline.js';
import type { Uses } from './uses.js';

/** A value that a page took from one response, and passed on in later requests. They hold it anyway. */
export interface PassedValue {
  text: string;
  /** The indexes of the dependencies that it came from, and went into. */
  from: number;
  into: number[];
}

export function findPassedValues(
  dependencies: readonly Dependency[],
  bodies: readonly (Body | undefined)[],
  uses: Uses,
): PassedValue[] {
  const requests = dependencies.map(({ url, headers, body }) =>
    [url, ...Object.values(headers), body ? Buffer.from(body).toString('latin1') : ''].join('\n'),
  );
  const passed = new Map<string, PassedValue>();
  for (const [from, body] of bodies.entries()) {
    const later = requests.slice(from + 1).join('\n');
    const values = later && body ? body.whole().values : [];
    for (const value of values.length > MOST_VALUES ? [] : values) {
      const { kind, text } = value;
      const isIn = (request: string): boolean => request.includes(text) || request.includes(encodeURIComponent(text));
      if (kind === 'duration' || passed.has(text) || !isIn(later) || uses.isContent(value)) continue;
      // One that was sent before it came is the page's own, and the server only echoed it.
      const into = requests.flatMap((request, index) => (isIn(request) ? [index] : []));
      if (into.every((index) => index > from)) passed.set(text, { text, from, into });
    }
  }
  return [...passed.values()];
}

/** The indexes of the dependencies after the document, so grouped that each comes after those that it takes values from. */
export function wavesOf(dependencies: readonly Dependency[], passed: readonly PassedValue[]): number[][] {
  const levels = [0];
  const waves: number[][] = [[]];
  for (let index = 1; index < dependencies.length; index++) {
    const sources = passed.filter(({ into }) => into.includes(index)).map(({ from }) => levels[from] as number);
    const level = Math.max(-1, ...sources) + 1;
    levels.push(level);
    waves[level] = [...(waves[level] ?? []), index];
  }
  return waves;
}

/** The request as the page would make it now. */
export function withFreshValues(dependency: Dependency, swaps: readonly [old: string, fresh: string][]): Dependency {
  if (swaps.length === 0) return dependency;
  const swap = (text: string, isEscaped: boolean): string =>
    swaps.reduce((swapped, [old, fresh]) => {
      const escaped = encodeURIComponent(old);
      // A token that needed no escaping does not show whether the page escapes it.
      const isWrittenEscaped = escaped === old ? isEscaped : swapped.includes(escaped);
      return isWrittenEscaped ? swapped.replaceAll(escaped, encodeURIComponent(fresh)) : swapped.replaceAll(old, fresh);
    }, text);
  const swapInUrl = (url: string): string =>
    url.replace(/^([^?]*)(.*)$/s, (_, path: string, query: string) => swap(path, false) + swap(query, true));

  const { headers, body } = dependency;
  const isForm = /urlencoded/i.test(headers['content-type'] ?? '');
  const url = swapInUrl(dependency.url);
  return {
    ...dependency,
    // Validators belong to a URL.
    ...(url !== dependency.url && { etag: undefined, lastModified: undefined }),
    url,
    finalUrl: swapInUrl(dependency.finalUrl),
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, swap(value, false)])),
    body: body && Buffer.from(swap(Buffer.from(body).toString('latin1'), isForm), 'latin1'),
  };
}
