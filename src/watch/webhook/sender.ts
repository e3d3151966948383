import { createHmac } from 'node:crypto';
import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import { isError, messageOf, SetupError } from '../../core/errors.js';
import { mergeHeaders } from '../../core/headers.js';
import { counted } from '../../core/wording.js';
import { retryAfterOf } from '../../download/politeness/wait-times.js';
import { HttpClient } from '../../http/http-client.js';
import { pause } from '../../http/transport/deadline.js';
import { toJson } from '../../items/values.js';
import { POSTS } from '../../storage/spaces.js';
import { parseExactJson } from '../../util/json.js';
import type { WebhookOptions } from '../options.js';
import { type PostedChange, withoutLongValues } from './long-values.js';
import { failurePost, type Post } from './posts.js';

const TIMEOUT_MS = 60_000;
const RETRY_DELAYS_MS = [250, 1000, 2000];
/** No further try starts once a post has taken this long, so one that timed out, and may have arrived, is not repeated. */
const PATIENCE_MS = 15_000;
/** While a receiver rejects every post, the fault may be a token or a URL that is about to be mended. */
const MOST_REJECTIONS = 3;

interface Refusal {
  /** Without the URL, which is often the secret. */
  reason: string;
  /** `passing`: another try may help at once. `waiting`: not in this run. `rejected`: the receiver turned the post down. */
  kind: 'passing' | 'waiting' | 'rejected';
  status?: number;
  retryAfterMs?: number;
}

interface ReceiverNeeds {
  webhook: WebhookOptions;
  logger: Logger;
  signal: AbortSignal;
}

type SenderNeeds = ReceiverNeeds & { store: Store };

/** Sends the stored posts in order. While the receiver is down they wait for the next run. One that it rejects holds up no other. */
export function sendPosts(needs: SenderNeeds): Promise<void> {
  return withClient((client) => sendAll(needs, client));
}

/** Posts a failed run with no store, so the post cannot wait for the next run. */
export async function sendFailure(spider: string, problems: string[], needs: ReceiverNeeds): Promise<void> {
  const refusal = await withClient((client) => offer(failurePost(spider, problems), needs, client));
  if (refusal) needs.logger.warn(`The webhook did not take the post of the failed run (${refusal.reason}).`);
}

function withClient<T>(work: (client: HttpClient) => Promise<T>): Promise<T> {
  // Only the answer's status matters, so its body is not waited for.
  const client = new HttpClient({ userAgent: 'Reprise', timeout: TIMEOUT_MS, maxBodySize: 1 });
  return work(client).finally(() => client.close());
}

async function sendAll(needs: SenderNeeds, client: HttpClient): Promise<void> {
  const { store, logger } = needs;
  // A full disk must not keep back the posts behind one, which may tell of it.
  const update = (key: string, value: Post | undefined): Promise<void> =>
    store.write([{ space: POSTS, key, value }]).catch((error) => {
      logger.warn(`The webhook's answer could not be stored, so the next run repeats the post. ${messageOf(error)}`);
    });
  const setAside = async (key: string, reason: string): Promise<void> => {
    await update(key, undefined);
    logger.warn(
      `The webhook rejected a post (${reason}), so it is set aside. "reprise changes --items --since" lists its changes.`,
    );
  };
  const keys: string[] = [];
  for await (const batch of store.keys(POSTS)) keys.push(...batch);
  keys.sort();
  /** With the reason, since the last post that was taken. */
  const rejected = new Map<string, string>();
  for (let key = keys.shift(); key !== undefined; key = keys.shift()) {
    const post = await store.get(POSTS, key);
    if (!post) continue;
    const refusal = await offer(post, needs, client);
    if (!refusal) {
      await update(key, undefined);
      // The receiver works, so these are at fault themselves. Sent later, they would also come out of order.
      for (const [earlier, reason] of rejected) await setAside(earlier, reason);
      rejected.clear();
    } else if (refusal.kind !== 'rejected') {
      const waiting = counted(rejected.size + keys.length + 1, 'post');
      logger.warn(`The webhook did not take a post (${refusal.reason}). The next run will try again with ${waiting}.`);
      return;
    } else {
      const smaller = refusal.status === 413 ? await replaceBySmaller(store, key, post) : [];
      keys.unshift(...smaller);
      if (smaller.length > 0) continue;
      const rejections = (post.rejections ?? 0) + 1;
      if (refusal.status === 413 || rejections >= MOST_REJECTIONS) await setAside(key, refusal.reason);
      else {
        await update(key, { ...post, rejections });
        rejected.set(key, refusal.reason);
      }
    }
  }
  const [reason] = rejected.values();
  if (reason)
    logger.warn(
      `The webhook rejected ${counted(rejected.size, 'post')} (${reason}). Check its URL, headers and secret. ` +
        `A post is set aside after ${MOST_REJECTIONS} runs, or once a later one is taken.`,
    );
}

/** Cuts the post's long values or, if it has none, splits it in two. Gives the keys of what is stored in its place. */
async function replaceBySmaller(store: Store, key: string, post: Post): Promise<string[]> {
  const { changes, ...envelope } = parseExactJson(post.body) as {
    spider: string;
    text: string;
    changes: PostedChange[];
  };
  const cut = changes.map(withoutLongValues);
  const isCut = cut.some((change, index) => change !== changes[index]);
  if (!isCut && changes.length < 2) return [];
  const middle = Math.ceil(changes.length / 2);
  const parts = (isCut ? [cut] : [changes.slice(0, middle), changes.slice(middle)]).map((part, index) => {
    // A receiver may have noted the first id, and drop what repeats it.
    const id = `${post.id}-${index + 1}`;
    const text = index === 0 ? envelope.text : `${envelope.spider}: continued.`;
    const value: Post = { id, body: toJson({ ...envelope, id, text, changes: part }) };
    return { space: POSTS, key: `${key}-${index + 1}`, value };
  });
  await store.write([{ space: POSTS, key, value: undefined }, ...parts]);
  return parts.map((part) => part.key);
}

/** Sends a post, and tries again while that may help. */
async function offer(post: Post, needs: ReceiverNeeds, client: HttpClient): Promise<Refusal | undefined> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  let refusal = await send(post, needs, client);
  for (const usualDelay of RETRY_DELAYS_MS) {
    const delay = Math.max(usualDelay, refusal?.retryAfterMs ?? 0);
    if (refusal?.kind !== 'passing' || performance.now() + delay > giveUpAt) break;
    await pause(delay, needs.signal);
    refusal = await send(post, needs, client);
  }
  return refusal;
}

async function send(post: Post, { webhook, signal }: ReceiverNeeds, client: HttpClient): Promise<Refusal | undefined> {
  const headers = mergeHeaders({ accept: '*/*' }, webhook.headers, standardHeaders(post, webhook.secret));
  // A redirect would turn the post into a GET.
  const context = { allowsHop: async (): Promise<boolean> => false, auxiliary: true };
  try {
    const response = await client.fetch(endpointOf(webhook.url), { headers, body: post.body, signal, context });
    const { status, error } = response;
    if (status >= 200 && status < 300) return undefined;
    if (signal.aborted) return { reason: 'the run was stopped', kind: 'waiting' };
    if (error?.kind === 'timeout') return { reason: `no answer within ${TIMEOUT_MS / 1000} s`, kind: 'waiting' };
    if (status === 0) return { reason: Object(error?.cause).code ?? 'no connection', kind: 'passing' };
    // A 407 is the proxy's answer, not the receiver's.
    const lasting = status < 400 || status === 407 ? 'waiting' : 'rejected';
    const kind = status >= 500 || status === 408 || status === 429 ? 'passing' : lasting;
    return { reason: `status ${status}`, kind, status, retryAfterMs: retryAfterOf(response.headers, Date.now()) };
  } catch (error) {
    if (isError(error, SetupError)) return { reason: error.message, kind: 'waiting' };
    throw error;
  }
}

/** Discord takes Slack's format one step below the URL that it gives its users. */
function endpointOf(url: string): string {
  return url.replace(/^(https:\/\/(?:\w+\.)?discord(?:app)?\.com\/api\/webhooks\/\d+\/[\w-]+)\/?(?=$|\?)/, '$1/slack');
}

function standardHeaders({ id, body }: Post, secret: string | undefined): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = { 'content-type': 'application/json', 'webhook-id': id, 'webhook-timestamp': timestamp };
  if (secret === undefined) return headers;
  const signature = createHmac('sha256', keyOf(secret)).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { ...headers, 'webhook-signature': `v1,${signature}` };
}

/** The specification's secrets are base64, after an optional prefix. Any other text is the key as it stands. */
function keyOf(secret: string): Buffer {
  const encoded = secret.replace(/^whsec_/, '');
  const isBase64 = encoded !== secret || (secret.length % 4 === 0 && /^[a-z\d+/]+={0,2}$/i.test(secret));
  return isBase64 ? Buffer.from(encoded, 'base64') : Buffer.from(secret);
}
