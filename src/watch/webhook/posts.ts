import { randomUUID } from 'node:crypto';
import type { Logger } from '../../core/contracts/logger.js';
import type { StateChange } from '../../core/contracts/store.js';
import { Abandoned, messageOf } from '../../core/errors.js';
import { counted, number, printable } from '../../core/wording.js';
import { type ChangeCounts, countOf, type ItemChange, type RunRecord } from '../../items/history/records.js';
import { toJson } from '../../items/values.js';
import { POSTS } from '../../storage/spaces.js';
import { shorten } from '../../util/text.js';
import { describeCounts, describeField, nameOf } from '../describe.js';
import { withoutLongValues } from './long-values.js';

const MOST_CHANGES = 500;
/** Express takes 100 kB by default. */
const MOST_BYTES = 90_000;
/** A larger change has its long values cut. */
const MOST_BYTES_OF_A_CHANGE = 30_000;
/** Discord's limit. */
const LONGEST_TEXT = 2000;
const MOST_LINES = 10;
const LONGEST_LINE = 300;

export interface Post {
  id: string;
  body: string;
  /** In how many runs the receiver has rejected it. */
  rejections?: number;
}

interface Batch {
  changes: string[];
  lines: string[];
  bytes: number;
}

interface PostNeeds {
  when: ((change: ItemChange) => boolean | Promise<boolean>) | undefined;
  spider: string;
  run: RunRecord;
  logger: Logger;
}

/** Makes one run's posts. Each method gives the writes that store those which are ready. */
export class PostWriter {
  readonly #needs: PostNeeds;
  readonly #counts: ChangeCounts = { added: 0, changed: 0, removed: 0 };
  /** The first waits for the totals. */
  #first: Batch | undefined;
  #batch: Batch = { changes: [], lines: [], bytes: 0 };
  #parts = 0;
  #hasWhenThrown = false;

  constructor(needs: PostNeeds) {
    this.#needs = needs;
  }

  async add(change: ItemChange): Promise<StateChange[]> {
    if (!(await this.#isWanted(change))) return [];
    const whole = toJson(change);
    const json = Buffer.byteLength(whole) > MOST_BYTES_OF_A_CHANGE ? toJson(withoutLongValues(change)) : whole;
    const bytes = Buffer.byteLength(json);
    const isFull = this.#batch.changes.length >= MOST_CHANGES || this.#batch.bytes + bytes > MOST_BYTES;
    const writes = isFull ? this.#closeBatch() : [];
    this.#counts[change.type]++;
    this.#batch.bytes += bytes;
    if (this.#batch.changes.push(json) <= MOST_LINES) this.#batch.lines.push(lineOf(change));
    return writes;
  }

  finish(): StateChange[] {
    const { spider, run } = this.#needs;
    if (run.outcome === 'failed') return [this.#stored(1, failurePost(spider, run.problems))];
    const writes = this.#closeBatch();
    if (!this.#first) return writes;
    const spread = this.#parts > 1 ? `, in ${counted(this.#parts, 'post')}` : '';
    const heading = `${spider}: ${counted(countOf(this.#counts), 'change')} (${describeCounts(this.#counts)})${spread}.`;
    return [this.#post(1, [heading, ...run.problems], this.#first), ...writes];
  }

  /** An alert too many does less harm than one that is missed. */
  async #isWanted(change: ItemChange): Promise<boolean> {
    const { when, logger } = this.#needs;
    try {
      return !when || (await when(structuredClone(change)));
    } catch (error) {
      if (error instanceof Abandoned) throw error;
      const message = `changeWebhook's "when" threw, so the change is posted: ${messageOf(error)}`;
      if (!this.#hasWhenThrown) logger.error({ err: error }, message);
      this.#hasWhenThrown = true;
      return true;
    }
  }

  #closeBatch(): StateChange[] {
    const batch = this.#batch;
    if (batch.changes.length === 0) return [];
    this.#batch = { changes: [], lines: [], bytes: 0 };
    if (++this.#parts > 1) return [this.#post(this.#parts, [`${this.#needs.spider}: part ${this.#parts}.`], batch)];
    this.#first = batch;
    return [];
  }

  #post(part: number, headings: string[], batch: Batch): StateChange {
    return this.#stored(part, postOf(this.#needs.spider, this.#needs.run, headings, batch));
  }

  /** The keys sort in the order of sending. */
  #stored(part: number, value: Post): StateChange {
    const { run } = this.#needs;
    const order = [run.run, run.at, part].map((place) => String(place).padStart(14, '0'));
    return { space: POSTS, key: [...order, value.id].join(' '), value };
  }
}

export function failurePost(spider: string, problems: string[]): Post {
  const headings = [`${spider}: the run failed.`, ...problems];
  return postOf(spider, { outcome: 'failed', problems }, headings, { changes: [], lines: [], bytes: 0 });
}

function postOf(
  spider: string,
  { outcome, problems }: Pick<RunRecord, 'outcome' | 'problems'>,
  headings: string[],
  { changes, lines }: Batch,
): Post {
  const text = textOf([...headings, ...lines], headings.length + changes.length);
  const id = `msg_${randomUUID()}`;
  const envelope = JSON.stringify({ id, spider, outcome, problems, text });
  return { id, body: `${envelope.slice(0, -1)},"changes":[${changes}]}` };
}

/** As many of the lines as fit, and how many of `total` are left out. */
function textOf(lines: string[], total: number): string {
  const rest = total > lines.length ? [`… and ${number(total - lines.length)} more`] : [];
  const text = [...lines, ...rest].map(inertLine).join('\n');
  return text.length <= LONGEST_TEXT ? text : textOf(lines.slice(0, -1), total);
}

function lineOf(change: ItemChange): string {
  const name = nameOf(change);
  const subject = name ? `${shorten(name)} (${shorten(change.key, 120)})` : shorten(change.key, 120);
  if (change.type !== 'changed') return `• ${change.type === 'added' ? 'Added' : 'Removed'}: ${subject}`;
  return `• ${subject}: ${change.fields.map((field) => describeField(change, field)).join('; ')}`;
}

/** Slack reads mentions and links from angle brackets; chats that take its format also read them from Markdown. */
function inertLine(line: string): string {
  return printable(shorten(line, LONGEST_LINE))
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@(?=channel|here|everyone|all)/gi, '@\u200b')
    .replaceAll('](', '] (');
}
