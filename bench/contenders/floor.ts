// The least that loading the pages can cost: bare CDP, warm tabs, URLs known beforehand, and nothing read.
// A tab moves on at the load event, without waiting for the page's data or for it to be rendered.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { deliver, readJob } from './shared/job.js';

const { browser, concurrency, urls } = readJob<{ urls: string[] }>();

const chromium = spawn(
  browser,
  [
    '--headless',
    '--no-sandbox',
    '--no-first-run',
    '--no-startup-window',
    '--disable-gpu',
    '--disable-quic',
    '--disable-sync',
    '--disable-dev-shm-usage',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-back-forward-cache',
    '--disable-features=RenderDocument,ProactivelySwapBrowsingInstance,PaintHolding',
    '--blink-settings=imagesEnabled=false',
    '--remote-debugging-pipe',
    `--user-data-dir=${resolve('profile')}`,
  ],
  { stdio: ['ignore', 'ignore', 'inherit', 'pipe', 'pipe'] },
);

/** Emits each answer under its id, and each event under `session method`. */
const messages = new EventEmitter();
let unfinished = '';
(chromium.stdio[4] as Readable).setEncoding('utf8').on('data', (chunk: string) => {
  const texts = (unfinished + chunk).split('\0');
  unfinished = texts.pop() ?? '';
  for (const message of texts.map((text) => JSON.parse(text))) {
    messages.emit(String(message.id ?? `${message.sessionId} ${message.method}`), message);
  }
});
messages.setMaxListeners(0);

let lastId = 0;
async function send(method: string, params: object = {}, sessionId?: string): Promise<Record<string, string>> {
  const id = ++lastId;
  (chromium.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  const [{ result, error }] = await once(messages, String(id));
  if (error || result.errorText) throw new Error(`${method}: ${error?.message ?? result.errorText}`);
  return result;
}

const waiting = urls.values();
let pages = 0;

async function work(): Promise<void> {
  const { browserContextId } = await send('Target.createBrowserContext');
  const { targetId } = await send('Target.createTarget', { url: 'about:blank', browserContextId });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  await send('Page.enable', {}, sessionId);
  for (const url of waiting) {
    await Promise.all([once(messages, `${sessionId} Page.loadEventFired`), send('Page.navigate', { url }, sessionId)]);
    pages++;
  }
}

await Promise.all(Array.from({ length: concurrency }, work));
deliver({ items: [], pages });
void send('Browser.close');
