import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Browser, TestInfo } from '@playwright/test';
import { SetupError, usageError } from '../core/errors.js';
import { checkOptions, z } from '../core/options.js';
import type { Stats } from '../core/stats.js';
import { redact } from '../core/url.js';
import type { Failure } from '../engine/parts.js';
import { CRAWL } from '../spider/runtime/crawl-hooks.js';
import type { SpiderOptions } from '../spider/settings.js';
import type { Spider } from '../spider/spider.js';
import type { CrawlResult, TestCrawlOptions } from './fixtures.js';
import { Gate } from './gate.js';
import { type GatedClient, gateClient } from './gated-client.js';
import { Player, Recorder } from './recording.js';
import { SeenPages } from './seen-pages.js';

const MOST_PICTURES = 20;
const MOST_CALLBACK_ERRORS = 5;

/** The crawls of one test, with the state, log and pictures that they share. */
export class TestCrawls {
  readonly #info: TestInfo;
  readonly #openBrowser: () => Promise<Browser>;
  readonly #allowNetwork: boolean;
  readonly #startedAt = Date.now();
  readonly #log: string[] = [];
  readonly #pictureFolders = new Set<string>();
  readonly #pages = new SeenPages();
  /** By message, the first of each. */
  readonly #callbackErrors = new Map<string, Error>();
  readonly #recorded = new Set<string>();
  readonly #testEnd = new AbortController();
  /** By whether each has a recording. */
  readonly #running = new Map<Promise<unknown>, boolean>();

  constructor(info: TestInfo, openBrowser: () => Promise<Browser>, allowNetwork: boolean) {
    this.#info = info;
    this.#openBrowser = openBrowser;
    this.#allowNetwork = allowNetwork;
  }

  readonly run = async <Item>(
    SpiderClass: new (options?: SpiderOptions) => Spider<Item>,
    options: SpiderOptions = {},
    testOptions: TestCrawlOptions = {},
  ): Promise<CrawlResult<Item>> => {
    if (typeof SpiderClass !== 'function') throw usageError("crawl() takes a spider's class, and then its options.");
    checkOptions('crawl() option', { recording: z.string().min(1) }, testOptions);
    const { recording } = testOptions;
    if ([...this.#running.values()].some((hasRecording) => hasRecording || recording)) {
      throw usageError('A crawl with a recording needs the browser to itself. Await the other crawl first.');
    }
    const imposed = {
      stateDir: options.stateDir ?? this.#info.outputPath('state'),
      // Requests that look alike, such as two sessions' for one URL, are told apart by their order.
      ...(recording !== undefined && { concurrency: 1 }),
    };
    const spider = new SpiderClass({ ...options, ...imposed });
    // For a constructor that does not pass its options on.
    Object.defineProperties(spider, Object.getOwnPropertyDescriptors(imposed));
    const crawling = this.#crawl(spider, recording);
    this.#running.set(crawling, recording !== undefined);
    return crawling.finally(() => this.#running.delete(crawling));
  };

  /** Stops what a failed or timed-out test left running, and attaches what explains the failure. */
  async finish(): Promise<void> {
    this.#testEnd.abort();
    await Promise.allSettled(this.#running.keys());
    const info = this.#info;
    if (info.status === 'passed' || info.status === 'skipped') return;
    await info.attach('crawl log', { body: this.#log.join('') || 'Nothing was logged.', contentType: 'text/plain' });
    const pictures = [...this.#pictureFolders]
      .filter((folder) => existsSync(folder))
      .flatMap((folder) => readdirSync(folder).map((name) => ({ name, path: join(folder, name) })))
      .filter(({ name, path }) => name.endsWith('.png') && statSync(path).mtimeMs >= this.#startedAt);
    for (const { name, path } of pictures.slice(0, MOST_PICTURES)) await info.attach(name, { path });
    await this.#pages.attachTo(info, this.#openBrowser);
    const errors = [...this.#callbackErrors.values()];
    // The runner shows what a fixture throws beside the failed assertion, each with its line of source.
    if (errors.length > 0) throw errors.length > 1 ? new AggregateError(errors, 'Callbacks threw.') : errors[0];
  }

  async #crawl<Item>(spider: Spider<Item>, recording: string | undefined): Promise<CrawlResult<Item>> {
    const warn = (message: string): void => void this.#log.push(`${message}\n`);
    const gate = new Gate({ allowNetwork: this.#allowNetwork, warn, ...(await this.#openRecording(recording)) });
    const items: Item[] = [];
    let gated: GatedClient | undefined;
    let stats: Stats;
    try {
      stats = await spider[CRAWL]({
        cancel: AbortSignal.any([gate.signal, this.#testEnd.signal]),
        deliver: (item) => void items.push(item as Item),
        firstSteps: [this.#pages.step(gate)],
        onFailure: this.#noteFailure,
        writeLog: (line) => this.#log.push(line),
        chooseClient: async (client) => {
          gated = await gateClient(client, {
            gate,
            openBrowser: this.#openBrowser,
            pictureFolder: this.#pictureFolder,
          });
          return gated.client;
        },
      });
    } finally {
      await gated?.release();
    }
    gate.signal.throwIfAborted();
    if (gate.recorder && !this.#testEnd.signal.aborted) await this.#save(gate.recorder, stats);
    return { items, stats };
  }

  /** A site that is down must not replace a good recording, or become one. */
  async #save(recorder: Recorder, { statusCounts }: Stats): Promise<void> {
    if (!Object.keys(statusCounts).some((status) => Number(status) < 400)) {
      throw new SetupError(`${recorder.path} was not recorded, since no request succeeded. See the crawl's log.`);
    }
    await recorder.save();
    this.#recorded.add(recorder.path);
  }

  /** A recording follows the runner's rules for snapshots. */
  async #openRecording(name: string | undefined): Promise<{ recorder?: Recorder; player?: Player }> {
    if (name === undefined) return {};
    const path = resolve(dirname(this.#info.file), name);
    const update = this.#info.config.updateSnapshots;
    const records = update === 'all' || update === 'changed' || (update !== 'none' && !existsSync(path));
    return records && !this.#recorded.has(path)
      ? { recorder: new Recorder(path) }
      : { player: await Player.open(path) };
  }

  readonly #noteFailure = ({ url, kind, reason, cause }: Failure): void => {
    const errors = this.#callbackErrors;
    if (kind !== 'callback' || errors.has(reason) || errors.size >= MOST_CALLBACK_ERRORS) return;
    const message = redact(`${url}: ${reason}`);
    const frames = cause instanceof Error ? cause.stack?.match(/^ +at .*$/gm) : undefined;
    errors.set(
      reason,
      Object.assign(new Error(message), { stack: [`Error: ${message}`, ...(frames ?? [])].join('\n') }),
    );
  };

  readonly #pictureFolder = (own: string | undefined): string => {
    const folder = own ?? this.#info.outputPath('failures');
    this.#pictureFolders.add(folder);
    return folder;
  };
}
