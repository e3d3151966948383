import type * as Diff from 'diff';
import { lazyPackage } from '../util/lazy.js';
import { commonEnds } from '../util/text.js';

const diff = lazyPackage<typeof Diff>('diff');

/** A word, some space or one sign. Chinese and Japanese have no spaces, so each of their characters is a word. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}]){1,40}|\s+|./gsu;
/** The shortest diff takes time by the square of its edits, so past this many the texts are first cut in two. */
const MOST_EDITS = 200;
/** A run of tokens that each text has just once is taken to be the same passage. */
const ANCHOR_LENGTH = 6;

export interface DiffPart {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/** Both texts in full, as what they share and what differs. */
export function diffWords(old: string, now: string): DiffPart[] {
  return phrasesOf(diffTokens(old.match(TOKEN) ?? [], now.match(TOKEN) ?? []));
}

function diffTokens(old: string[], now: string[]): DiffPart[] {
  const { start, end } = commonEnds(old, now);
  return [
    { kind: 'same', text: old.slice(0, start).join('') },
    ...diffMiddle(old.slice(start, old.length - end), now.slice(start, now.length - end)),
    { kind: 'same', text: old.slice(old.length - end).join('') },
  ];
}

function diffMiddle(old: string[], now: string[]): DiffPart[] {
  const shortest = diff().diffArrays(old, now, { maxEditLength: MOST_EDITS });
  if (shortest) {
    return shortest.map(({ added, removed, value }) => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      text: value.join(''),
    }));
  }
  const inNow = uniqueRuns(now);
  const anchors = [...uniqueRuns(old)].filter(([run]) => inNow.has(run));
  const [run, at] = anchors[anchors.length >> 1] ?? [];
  if (run === undefined) {
    return [
      { kind: 'removed', text: old.join('') },
      { kind: 'added', text: now.join('') },
    ];
  }
  const other = inNow.get(run);
  return [...diffTokens(old.slice(0, at), now.slice(0, other)), ...diffTokens(old.slice(at), now.slice(other))];
}

function uniqueRuns(tokens: readonly string[]): Map<string, number> {
  const starts = new Map<string, number>();
  for (let at = 0; at + ANCHOR_LENGTH <= tokens.length; at++) {
    const run = tokens.slice(at, at + ANCHOR_LENGTH).join('\0');
    starts.set(run, starts.has(run) ? -1 : at);
  }
  return new Map([...starts].filter(([, at]) => at >= 0));
}

/** Edits with only space between them read better as one old phrase and one new. */
function phrasesOf(all: readonly DiffPart[]): DiffPart[] {
  const parts = all.filter(({ text }) => text !== '');
  const phrases: DiffPart[] = [];
  let [old, now] = ['', ''];
  const endEdit = (): void => {
    if (old) phrases.push({ kind: 'removed', text: old });
    if (now) phrases.push({ kind: 'added', text: now });
    [old, now] = ['', ''];
  };
  for (const [index, { kind, text }] of parts.entries()) {
    const isBetweenEdits = old + now !== '' && (parts[index + 1]?.kind ?? 'same') !== 'same';
    if (kind !== 'same' || (isBetweenEdits && text.trim() === '')) {
      if (kind !== 'added') old += text;
      if (kind !== 'removed') now += text;
      continue;
    }
    endEdit();
    const last = phrases.at(-1);
    if (last?.kind === 'same') last.text += text;
    else phrases.push({ kind, text });
  }
  endEdit();
  return phrases;
}
