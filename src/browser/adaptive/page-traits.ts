import { digest } from '../../core/fingerprint.js';
import type { Content, QueryTrace } from '../../extract/index.js';
import { addShapeOf, addValue } from './data-shape.js';
import { named } from './trust.js';

const TAG = /<([a-z][^\s/<>]*)([^<>]*)>/gi;
const ATTRIBUTE = /([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']*)))?/g;
const META_NAME = /\b(?:name|property|itemprop)=["']?([\w:.-]+)/i;
const SCRIPT_END = /<\/script/gi;
/** Strings are matched to be passed over. One that is left open ends with its line, so nothing is scanned twice. */
const STRING_OR_WORD = /"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|([a-z_$]+)/gi;
/** Starts the trait of a script that the markup names. */
export const SCRIPT_TRAIT = 'script src';

/** The traits of a page's markup, and the texts at each place. A place is a tag and the last class or id before it. */
export interface Outline {
  traits: Set<string>;
  /** The traits of the data in its scripts and attributes. */
  data: Set<string>;
  texts: Map<string, string[]>;
}

export function outlineOf(html: string): Outline {
  const traits = new Set<string>();
  const data = new Set<string>();
  const texts = new Map<string, string[]>();
  let landmark = named('', '');
  let place = landmark;
  let textStart = 0;
  const noteText = (end: number): void => {
    const list = texts.get(place) ?? [];
    list.push(
      html
        .slice(textStart, end)
        .replace(/<[^<>]*>/g, '')
        .trim(),
    );
    texts.set(place, list);
  };
  for (const { 0: tag, 1: written = '', 2: attributes = '', index } of html.matchAll(TAG)) {
    if (index < textStart) continue;
    noteText(index);
    textStart = index + tag.length;
    const name = written.toLowerCase();
    traits.add(name);
    let isData = false;
    const meta = name === 'meta' && META_NAME.exec(attributes)?.[1];
    for (const [, key = '', ...values] of attributes.matchAll(ATTRIBUTE)) {
      const attribute = key.toLowerCase();
      const value = values.join('');
      const owner = `${name} ${attribute}`;
      isData ||= owner === 'script type' && /json/i.test(value);
      if (attribute === 'class' || attribute === 'id') {
        const names = value.replace(/\d+/g, '').trim().split(/\s+/);
        for (const word of names) traits.add(named(owner, word));
        landmark = named(owner, names[0] ?? '');
      } else if (owner === SCRIPT_TRAIT || owner === 'meta http-equiv') {
        traits.add(`${owner} ${value.replace(/\?.*/s, (query) => query.replace(/\d+/g, '')).replace(/\t/g, '')}`);
      } else traits.add(owner);
      if (/^[[{]/.test(value)) addShapeOf(value.replace(/&(quot|#34);/g, '"'), owner, data);
      else if (attribute.startsWith('data-') || owner === 'input value') addValue(value, owner, data);
      else if (meta && attribute === 'content') addValue(value, `meta ${meta}`, data);
    }
    place = landmark + name;
    if (name !== 'script') continue;
    SCRIPT_END.lastIndex = textStart;
    const end = SCRIPT_END.exec(html)?.index ?? html.length;
    const script = html.slice(textStart, end);
    if (!isData) traits.add(wordsOfCode(script));
    if (script) addShapeOf(script, name, data);
    textStart = end;
  }
  noteText(html.length);
  return { traits, data, texts };
}

/** The same for scripts that differ only in their data, however long its lists are. */
function wordsOfCode(code: string): string {
  const words = new Set<string | undefined>();
  for (const [, word] of code.matchAll(STRING_OR_WORD)) words.add(word);
  return digest([...words].sort().join(' ').trim());
}

/** Enough to tell a placeholder from most values. */
function formOf(text: string): string {
  if (text === '') return 'empty';
  if (text.length < 40 && /^loading\b|\{\{|(…|\.\.\.)$/i.test(text)) return 'pending';
  if (text.length < 40 && /\d/.test(text)) return 'number';
  return /[\p{L}\d]/u.test(text) ? 'words' : 'signs';
}

/**
 * What a plain page is built of: its scripts, the names in its markup, the form of its texts and data, and which of
 * the callback's queries find nothing in it. A page that needs a browser nearly always has a trait that whole pages lack.
 * Undefined when no query finds anything.
 */
export function traitsOf(html: string, content: Content, probes: Iterable<QueryTrace>): Set<string> | undefined {
  const asked = [...probes];
  const unanswered = asked.filter((probe) => !probe.isFoundIn(content)).map(({ query }) => query);
  if (unanswered.length === asked.length) return undefined;
  const { traits, data, texts } = outlineOf(html);
  for (const trait of data) traits.add(trait);
  for (const [place, list] of texts) for (const text of list) traits.add(`${place} ${formOf(text)}`);
  return traits.add(`nothing for ${digest(unanswered.sort().join())}`);
}

/** What the page after a move is built of, and which of its places still say what they said before. */
export function traitsOfMove(from: Outline, to: Outline): Set<string> {
  const traits = new Set(to.traits);
  for (const [place, list] of to.texts) {
    if (from.texts.get(place)?.join() === list.join()) traits.add(`${place} kept`);
    for (const text of list) if (formOf(text) === 'pending') traits.add(`${place} pending`);
  }
  return traits;
}
