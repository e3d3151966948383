import type { DataAnswer } from '../core/contracts/render-report.js';
import { digest } from '../core/fingerprint.js';
import type { HttpResponse } from '../core/response.js';

/** The first characters of a page's key. A chance match only makes a run keep a page for longer. */
const LINK_LENGTH = 7;
/** A shorter text may halve with any edit. */
const SHORTEST_TEXT_COMPARED = 100;
/** From best to worst. Stored facts hold the places. */
const ANSWERS: readonly DataAnswer[] = ['data', 'html', 'missing'];
const MOST_ANSWERS = 50;
const [SPACE, OPEN_TAG, CLOSE_TAG] = Buffer.from(' <>');
const NOT_SHOWN = /^<(script|style|template|svg)[\s>]/i;

/** The amount of text on a page, and a number that equal texts share. */
export interface TextMeasure {
  length: number;
  hash: number;
}

/** What a reading of a page gave, in as much detail as it takes to tell that a later one gives less. */
export interface PageFacts {
  /** The ids of its items. */
  items: string[];
  /** The ids of its items that failed `itemSchema` or a pipeline. */
  failedItems: string[];
  /** For each field, how many of its items had it filled with something other than the page's URL. */
  fields: Record<string, number>;
  /** The pages that it leads to, packed as `packLinks` does. */
  links: string;
  text?: TextMeasure;
  /** For each query of links and each action that was tried on the page, whether it matched. */
  matches?: Record<string, boolean>;
  /** The requests of its own that failed, without their queries and numbers. */
  failedRequests?: string[];
  /** For each of its data requests, by a digest, the place in `ANSWERS` of the worst answer that it got. */
  answers?: Record<string, number>;
}

export const NO_FACTS: PageFacts = { items: [], failedItems: [], fields: {}, links: '' };

/** Spelt out, as every skipped page pays for it and `JSON.stringify` takes several times as long. */
export function digestOf(facts: PageFacts): string {
  const { items, failedItems, fields, links, text, matches, failedRequests, answers } = facts;
  let spelling = `${items} ${failedItems} ${links} ${text?.length} ${text?.hash} ${failedRequests}`;
  for (const field in fields) spelling += `\n${fields[field]} ${field}`;
  for (const query in matches) spelling += `\n${matches[query]} ${query}`;
  for (const request in answers) spelling += `\n${answers[request]} ${request}`;
  return digest(spelling);
}

export function linkTo(page: string): string {
  return page.slice(0, LINK_LENGTH);
}

/** As one text, since a site whose menu lists every page has as many links as the square of its pages. */
export function packLinks(links: Iterable<string>): string {
  return [...links].sort().join('');
}

export function linksOf({ links }: PageFacts): string[] {
  return links.match(new RegExp(`.{${LINK_LENGTH}}`, 'g')) ?? [];
}

export function givesSomething({ fields, links }: PageFacts): boolean {
  return links !== '' || Object.values(fields).some((count) => count > 0);
}

export function hasLostMostText({ text: before }: PageFacts, { text: now }: PageFacts): boolean {
  if (!before || !now || now.length * 2 >= before.length) return false;
  return before.length >= SHORTEST_TEXT_COMPARED || now.length === 0;
}

/** It gives nothing, or only the empty item that a spider makes of any page. */
export function isEmptied(before: PageFacts, now: PageFacts): boolean {
  return !givesSomething(now) || (before.links !== '' && now.links === '' && hasLostField(before, now));
}

function hasLostField(before: PageFacts, now: PageFacts): boolean {
  return Object.entries(before.fields).some(([field, count]) => (now.fields[field] ?? 0) < count);
}

/** Whether a reading lacks an item, a link, a filled field or most of the text of an earlier one. */
export function hasLost(before: PageFacts, now: PageFacts): boolean {
  const has = new Set([...now.items, ...now.failedItems, ...linksOf(now)]);
  return (
    [...before.items, ...linksOf(before)].some((part) => !has.has(part)) ||
    hasLostField(before, now) ||
    hasLostMostText(before, now)
  );
}

/** Whether a field that every item of one page had filled is empty in an item of another. */
export function lacksUsualField(usual: PageFacts, now: PageFacts): boolean {
  return Object.entries(usual.fields).some(
    ([field, count]) => count >= usual.items.length && (now.fields[field] ?? 0) < now.items.length,
  );
}

/** Whether a reading lacked a request that an earlier one did not. */
export function hasNewFailure(before: PageFacts, { failedRequests = [] }: PageFacts): boolean {
  return failedRequests.some((one) => !before.failedRequests?.includes(one));
}

/** Whether a request that used to bring data got a 404, or an HTML page in its place. */
export function hasWorseAnswer(before: PageFacts, { answers = {} }: PageFacts): boolean {
  return Object.entries(answers).some(([request, answer]) => answer > (before.answers?.[request] ?? answer));
}

export function answersOf({ renderReport }: HttpResponse): PageFacts['answers'] {
  const answers = new Map<string, number>();
  for (const { url, kind } of renderReport.dataAnswers ?? []) {
    const request = digest(withoutParticulars(url)).slice(0, LINK_LENGTH);
    answers.set(request, Math.max(answers.get(request) ?? 0, ANSWERS.indexOf(kind)));
  }
  return answers.size > 0 ? Object.fromEntries([...answers].sort().slice(0, MOST_ANSWERS)) : undefined;
}

/** The requests that a page had to do without. A 404 or 410 is an answer. */
export function failedRequestsOf({ renderReport: { failedLoad, failedRequests = [] } }: HttpResponse): string[] {
  const failures = failedRequests.filter((line) => !/status (404|410)/.test(line));
  return failedLoad ? [failedLoad, ...failures] : failures;
}

/** So that the same request, made for another product or at another time, counts as the same. */
export function withoutParticulars(failure: string): string {
  return failure.replace(/\?\S*|\d+/g, '');
}

/** Goes by the bytes, as parsing the page for this would cost many times as much. */
export function measureText(response: HttpResponse): TextMeasure {
  // Not through `body`, which would count as the callback reading it.
  const given = response.toInit().body ?? '';
  const bytes =
    typeof given === 'string' ? Buffer.from(given) : Buffer.from(given.buffer, given.byteOffset, given.length);
  let [length, hash] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte === OPEN_TAG) {
      const name =
        /[st]/i.test(String.fromCharCode(bytes[at + 1] ?? 0)) &&
        NOT_SHOWN.exec(bytes.toString('latin1', at, at + 10))?.[1];
      if (name) at = bytes.indexOf(`</${name}`, at);
      while (at >= 0 && at < bytes.length && bytes[at] !== CLOSE_TAG) at++;
      if (at < 0) break;
    } else if (byte > (SPACE as number)) {
      length++;
      hash = (Math.imul(hash, 31) + byte) | 0;
    }
  }
  return { length, hash };
}

/** Starts the id of an item that has a key, or a field such as `sku`. Other ids are made from a name or a text. */
export const KEYED_ID = '#';

export function isKeyedId(item: string): boolean {
  return item.startsWith(KEYED_ID);
}
