import { choice, constant } from './trust.js';

/** A field and its value in code, or in JSON that a string holds once its backslashes are gone. */
const FIELD =
  /(?<![\w$])([a-z_$][\w$]{0,40})["']?\s?[:=]\s?(true|false|null|![01]|\[\]|\{\}|-?\d[\d.]*|"[^"]{0,24}"|'[^']{0,24}')/gi;
const WORD = /^[a-z][a-z_-]{0,23}$/i;
/** A phrase or a code, such as "In stock" or 2. Most are content, so one counts only where pages have had no other. */
const LABEL = /^(\d{1,2}|[\p{L} -]{1,24})$/u;
const DEEPEST_PATH = 12;

/** The last segment of a page's URL, by which its data most often names it. */
export function pageIdOf(url: string): string | undefined {
  return /([^/=#?]+?)(?:\.\w+)?\/?$/.exec(url)?.[1];
}

/**
 * Adds the traits of some data: which fields it has, and for each whether it is empty, true, false, zero or which word
 * it is. Code that treats some pages differently nearly always tells them by one of these. `pageId` names the page,
 * in data that others share.
 */
export function addShapeOf(text: string, source: string, traits: Set<string>, pageId?: string): void {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    for (const [, field = '', value = ''] of text.replaceAll('\\', '').matchAll(FIELD))
      addValue(/^["']/.test(value) ? value.slice(1, -1) : value, `${source}.${fieldName(field)}`, traits);
    return;
  }
  addFields(data, source, 0, { traits, pageId });
}

function addFields(data: unknown, path: string, depth: number, walk: { traits: Set<string>; pageId?: string }): void {
  if (typeof data !== 'object' || data === null) {
    addValue(String(data), path, walk.traits);
    return;
  }
  const entries = Object.entries(data);
  if (entries.length === 0) walk.traits.add(`${path} is empty`);
  if (depth >= DEEPEST_PATH) return;
  // In data about many pages, the entry for this one must not be lost among the others.
  const isOwn = entries.some(([, value]) => typeof value !== 'object' && String(value) === walk.pageId);
  for (const [key, value] of entries) {
    const mark = isOwn || (key === walk.pageId && !Array.isArray(data)) ? 'own ' : '';
    addFields(value, `${path}.${mark}${fieldName(key)}`, depth + 1, walk);
  }
}

/** Indexes and ids stand for one another. */
function fieldName(key: string): string {
  return /^[a-z_$@][a-z_$]*\d?$/i.test(key) ? key : '*';
}

export function addValue(value: string, field: string, traits: Set<string>): void {
  if (/^(true|false|null|![01]|\[\]|\{\}|0|)$/.test(value)) traits.add(`${field} is ${value}`);
  else if (WORD.test(value)) traits.add(choice(field, value));
  else traits.add(`${field} is ${/^\d[\d.]*$/.test(value) ? 'a number' : /^-\d/.test(value) ? 'negative' : 'text'}`);
  // A list has many values, and no one of them is the page's.
  if (LABEL.test(value) && !/\.\*[^ ]*$/.test(field)) traits.add(constant(field, value));
}
