import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, SetupError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { type HeaderMap, hasConditionalHeaders } from '../core/headers.js';
import { z } from '../core/options.js';
import { isSecretHeader, Secrets, withoutAccessKey } from './secrets.js';

const VERSION = 1;
/** They describe one transfer, and a stored body is whole and decompressed. */
const TRANSFER_HEADERS = new Set([
  'connection',
  'content-encoding',
  'content-length',
  'keep-alive',
  'transfer-encoding',
]);

/** One hop, from the browser or over plain HTTP. Header names are in lower case. */
export interface Question {
  method: string;
  url: string;
  headers: HeaderMap;
  body: string;
}

/** The status is 0 when no answer came. */
export interface Reply {
  status: number;
  headers: HeaderMap;
  body: Buffer;
}

export const NO_REPLY: Reply = { status: 0, headers: {}, body: Buffer.alloc(0) };

const storedReply = z.object({
  status: z.number(),
  headers: z.record(z.string(), z.string()),
  text: z.string().optional(),
  base64: z.string().optional(),
});
const storedFile = z.object({ version: z.literal(VERSION), requests: z.record(z.string(), z.array(storedReply)) });
type StoredReply = z.infer<typeof storedReply>;

/** Gathers what a crawl asked and got. */
export class Recorder {
  readonly path: string;
  readonly #secrets = new Secrets();
  readonly #hops: { question: Question; reply?: Reply }[] = [];

  constructor(path: string) {
    this.path = path;
  }

  /** Gives the call that takes the reply. A request that never gets one is still known to the replay. */
  note(question: Question): (reply: Reply) => void {
    const hop: { question: Question; reply?: Reply } = { question };
    this.#hops.push(hop);
    learnFrom(question, this.#secrets);
    return (reply) => {
      hop.reply = reply;
      this.#secrets.learnFromHeaders(reply.headers);
      if (reply.headers['content-type']?.includes('json')) this.#secrets.learnFromFields(reply.body.toString());
    };
  }

  async save(): Promise<void> {
    this.#secrets.learnAccessKeys(this.#hops.map(({ question }) => question.url));
    const requests: Record<string, StoredReply[]> = {};
    for (const { question, reply } of this.#hops) {
      const key = keyOf(question, this.#secrets);
      requests[key] ??= [];
      if (reply) requests[key].push(this.#stored(reply));
    }
    // Sorted, so that recording again gives a diff that can be read.
    const sorted = Object.keys(requests)
      .sort()
      .map((key) => [key, withoutFinalRepeats(requests[key] ?? [])]);
    const draft = `${this.path}.${randomUUID()}.tmp`;
    await mkdir(dirname(this.path), { recursive: true });
    await writeFile(draft, `${JSON.stringify({ version: VERSION, requests: Object.fromEntries(sorted) }, null, 2)}\n`);
    await rename(draft, this.path);
  }

  #stored({ status, headers, body }: Reply): StoredReply {
    const kept = Object.entries(headers)
      .filter(([name]) => !TRANSFER_HEADERS.has(name) && !isSecretHeader(name))
      .map(([name, value]) => [name, this.#secrets.hideWithFields(withoutUserInfo(value))]);
    const content = isUtf8(body) ? { text: this.#secrets.hide(body.toString()) } : { base64: body.toString('base64') };
    return { status, headers: Object.fromEntries(kept), ...content };
  }
}

/** Answers from a file. A request that was answered in several ways gets them in turn, and then the last one. */
export class Player {
  readonly path: string;
  readonly #secrets = new Secrets();
  readonly #replies: Map<string, StoredReply[]>;

  static async open(path: string): Promise<Player> {
    try {
      const content = JSON.parse((await readFile(path, 'utf8')).replace(/^\uFEFF/, ''));
      if (content?.version !== VERSION) throw new Error(`its format is ${content?.version}, not ${VERSION}`);
      const parsed = storedFile.safeParse(content);
      if (!parsed.success) throw new Error('it is damaged');
      return new Player(path, parsed.data.requests);
    } catch (cause) {
      const message = `The recording ${path} cannot be read: ${messageOf(cause)}. Record it with --update-snapshots.`;
      throw new SetupError(message, { cause });
    }
  }

  private constructor(path: string, requests: Record<string, StoredReply[]>) {
    this.path = path;
    this.#replies = new Map(Object.entries(requests));
  }

  replyTo(question: Question): Reply | undefined {
    learnFrom(question, this.#secrets);
    const repliesFor = (url: string): StoredReply[] | undefined =>
      this.#replies.get(keyOf({ ...question, url }, this.#secrets));
    const replies = repliesFor(question.url) ?? repliesFor(withoutAccessKey(question.url));
    if (!replies) return undefined;
    const next = replies.length > 1 ? replies.shift() : replies[0];
    if (!next) return NO_REPLY;
    const { status, headers, text = '', base64 } = next;
    return { status, headers, body: base64 === undefined ? Buffer.from(text) : Buffer.from(base64, 'base64') };
  }
}

/** The method and URL, fit to be stored or shown. */
export function requestLine({ method, url }: Question, secrets = new Secrets()): string {
  return `${method} ${secrets.hideWithFields(withoutUserInfo(url).replace(/#.*/s, ''))}`;
}

function keyOf(question: Question, secrets: Secrets): string {
  const { headers, body } = question;
  const boundary = /boundary="?([^";]+)/.exec(headers['content-type'] ?? '')?.[1];
  const stableBody = secrets.hideWithFields(boundary ? body.replaceAll(boundary, '') : body);
  const bodyPart = body && ` body:${digest(stableBody).slice(0, 16)}`;
  return requestLine(question, secrets) + bodyPart + (hasConditionalHeaders(headers) ? ' conditional' : '');
}

function learnFrom({ url, headers, body }: Question, secrets: Secrets): void {
  secrets.learnFromHeaders(headers);
  secrets.learnFromFields(url);
  secrets.learnFromFields(body);
}

function withoutUserInfo(href: string): string {
  return href.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
}

function withoutFinalRepeats(replies: StoredReply[]): StoredReply[] {
  const texts = replies.map((reply) => JSON.stringify({ ...reply, headers: { ...reply.headers, date: '' } }));
  return replies.slice(0, texts.findLastIndex((text) => text !== texts.at(-1)) + 2);
}
