import { digest } from '../../core/fingerprint.js';
import type { Content, QueryTrace } from '../../extract/index.js';

const TAG = /<([a-z][^\s/<>]*)([^<>]*)>/gi;
const ATTRIBUTE = /([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']*)))?/g;
const SCRIPT_END = /<\/script/gi;
/** Strings are matched to be passed over. One that is left open ends with its line, so nothing is scanned twice. */
const STRING_OR_WORD = /"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|([a-z_$]+)/gi;
const MOST_TRAITS = 20_000;
const MOST_COUNTEREXAMPLES = 20;
/** Where so many sound pages in a row each brought a new class or id, names are made per page and mean nothing. */
const NEW_NAMES_IN_A_ROW = 6;

/** The traits of a page's markup, and the texts at each place. A place is a tag and the last class or id before it. */
export interface Outline {
  traits: Set<string>;
  texts: Map<string, string[]>;
}

/** A trait that hangs on a class or an id is that name's owner, the name, and what is said of it. */
function named(owner: string, name: string, detail = ''): string {
  return `${owner}\t${name}\t${detail}`;
}

export function outlineOf(html: string): Outline {
  const traits = new Set<string>();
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
    for (const [, key = '', ...values] of attributes.matchAll(ATTRIBUTE)) {
      const attribute = key.toLowerCase();
      const value = values.join('');
      const owner = `${name} ${attribute}`;
      isData ||= owner === 'script type' && /json/i.test(value);
      if (attribute === 'class' || attribute === 'id') {
        const names = value.replace(/\d+/g, '').trim().split(/\s+/);
        for (const word of names) traits.add(named(owner, word));
        landmark = named(owner, names[0] ?? '');
      } else if (owner === 'script src' || owner === 'meta http-equiv') {
        traits.add(`${owner} ${value.replace(/\?.*/s, (query) => query.replace(/\d+/g, '')).replace(/\t/g, '')}`);
      } else traits.add(owner);
    }
    place = landmark + name;
    if (name !== 'script') continue;
    SCRIPT_END.lastIndex = textStart;
    const end = SCRIPT_END.exec(html)?.index ?? html.length;
    if (!isData) traits.add(wordsOfCode(html.slice(textStart, end)));
    textStart = end;
  }
  noteText(html.length);
  return { traits, texts };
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
 * What a plain page is built of: its scripts, the names in its markup, the form of its texts, and which of the
 * callback's queries find nothing in it. A page that needs a browser nearly always has a trait that whole pages lack.
 * Undefined when no query finds anything.
 */
export function traitsOf(html: string, content: Content, probes: Iterable<QueryTrace>): Set<string> | undefined {
  const asked = [...probes];
  const unanswered = asked.filter((probe) => !probe.isFoundIn(content)).map(({ query }) => query);
  if (unanswered.length === asked.length) return undefined;
  const { traits, texts } = outlineOf(html);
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

/** The traits of pages on which a short cut was right, and what set apart those on which it was not. */
export class TraitRecord {
  readonly #proven = new Set<string>();
  readonly #counterexamples = new Map<string, string[]>();
  readonly #namedPerPage = new Set<string>();
  #runsOfNewNames = new Map<string, number>();

  /** Whether a page on which the short cut was wrong would now pass for a sound one. */
  get isMisleading(): boolean {
    return [...this.#counterexamples.values()].some((traits) => this.#unproven(traits).length === 0);
  }

  hasVerified(traits: Iterable<string>): boolean {
    if (this.#unproven(traits).length > 0) return false;
    this.#runsOfNewNames.clear();
    return true;
  }

  noteRight(traits: Set<string>): void {
    const runs = new Map<string, number>();
    for (const trait of this.#unproven(traits)) {
      const [owner = '', , detail] = trait.split('\t');
      if (detail === '') runs.set(owner, (this.#runsOfNewNames.get(owner) ?? 0) + 1);
    }
    for (const [owner, run] of runs) if (run >= NEW_NAMES_IN_A_ROW) this.#namedPerPage.add(owner);
    this.#runsOfNewNames = runs;
    if (this.#proven.size < MOST_TRAITS) for (const trait of this.#unproven(traits)) this.#proven.add(trait);
  }

  noteWrong(traits: Set<string>): void {
    const unproven = this.#unproven(traits);
    if (this.#counterexamples.size < MOST_COUNTEREXAMPLES || unproven.length === 0)
      this.#counterexamples.set(unproven.join(), unproven);
  }

  #unproven(traits: Iterable<string>): string[] {
    const isNew = (trait: string): boolean => !this.#proven.has(trait);
    const withoutOwnName = (trait: string): string => {
      const [owner = '', name = '', detail] = trait.split('\t');
      const isOwnName = detail !== undefined && this.#namedPerPage.has(owner) && isNew(named(owner, name));
      return isOwnName ? named(owner, '*', detail) : trait;
    };
    return [...traits].filter(isNew).map(withoutOwnName).filter(isNew);
  }
}
