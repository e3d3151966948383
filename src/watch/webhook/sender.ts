import { createHmac } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import { mergeHeaders } from '../../core/headers.js';
import { counted } from '../../terminal/wording.js';
import type { WebhookOptions } from '../options.js';
import { POSTS, type Post } from './posts.js';

const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [250, 1000, 2000];
/** No further try starts once a post has taken this long. */
const PATIENCE_MS = 15_000;

interface Refusal {
  /** Without the URL, which is often the secret. */
  reason: string;
  /** Whether trying again at once may help. */
  mayPass: boolean;
  retryAfterMs?: number;
}

export interface SenderNeeds {
  store: Store;
  webhook: WebhookOptions;
  logger: Logger;
  signal: AbortSignal;
}

/** Sends the stored posts in order. The first that is not taken waits for the next run, with those behind it. */
export async function sendPosts(needs: SenderNeeds): Promise<void> {
  const { store, logger } = needs;
  const keys: string[] = [];
  for await (const [key] of store.entries(POSTS)) keys.push(key);
  for (const [index, key] of keys.sort().entries()) {
    const post = await store.get<Post>(POSTS, key);
    const refusal = post && (await sendWithRetries(post, needs));
    if (refusal) {
      const waiting = counted(keys.length - index, 'post');
      logger.warn(`The webhook did not take a post (${refusal.reason}). The next run will try again with ${waiting}.`);
      return;
    }
    await store.write([{ space: POSTS, key, value: undefined }]);
  }
}

async function sendWithRetries(post: Post, needs: SenderNeeds): Promise<Refusal | undefined> {
  const { signal } = needs;
  const giveUpAt = performance.now() + PATIENCE_MS;
  let refusal = await send(post, needs);
  for (const usualDelay of RETRY_DELAYS_MS) {
    const delay = Math.max(usualDelay, refusal?.retryAfterMs ?? 0);
    if (!refusal?.mayPass || performance.now() + delay > giveUpAt) break;
    await sleep(delay, undefined, { signal }).catch(() => {});
    refusal = await send(post, needs);
  }
  return refusal;
}

async function send(post: Post, { webhook, signal }: SenderNeeds): Promise<Refusal | undefined> {
  const url = new URL(webhook.url);
  const headers = mergeHeaders(takeCredentials(url), webhook.headers, standardHeaders(post, webhook.secret));
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    // A redirect would turn the post into a GET, or take its headers to another origin.
    const request = { method: 'POST', headers, body: post.body, redirect: 'manual' } as const;
    const response = await fetch(url, { ...request, signal: AbortSignal.any([signal, timeout]) });
    await response.body?.cancel().catch(() => {});
    const { ok, status } = response;
    if (ok) return undefined;
    const retryAfterMs = Number(response.headers.get('retry-after')) * 1000 || 0;
    return { reason: `status ${status}`, mayPass: status >= 500 || status === 408 || status === 429, retryAfterMs };
  } catch (error) {
    if (signal.aborted) return { reason: 'the run was stopped', mayPass: false };
    if (timeout.aborted) return { reason: `no answer within ${TIMEOUT_MS / 1000} s`, mayPass: true };
    return { reason: Object((error as Error).cause).code ?? 'no connection', mayPass: true };
  }
}

/** `fetch` refuses a URL that holds them. */
function takeCredentials(url: URL): Record<string, string> {
  if (!url.username && !url.password) return {};
  const credentials = Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString('base64');
  Object.assign(url, { username: '', password: '' });
  return { authorization: `Basic ${credentials}` };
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
