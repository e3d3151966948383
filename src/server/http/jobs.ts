import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import pLimit from 'p-limit';
import type { CrawlFailure, Spider, SpiderOptions } from '../../index.js';
import { CallError, messageOf, reasonFor, withoutPassword } from '../operations/call-error.js';
import type { PageVersions } from '../operations/change-tracker.js';
import type { Document } from '../operations/document.js';
import type { Service } from '../operations/service.js';
import { BatchSpider, CrawlSpider } from '../operations/spiders.js';
import { digestOf } from '../operations/state.js';
import { type JobRequest, type JobRow, JobStore } from './job-store.js';

const MOST_RUNNING = 8;
const MOST_UNFINISHED = 100;
const EXPIRY_INTERVAL_MS = 60 * 60_000;

interface OpenJob {
  id: string;
  request: JobRequest;
  /** Its spider has a stored queue, from before a restart. */
  hasBegun: boolean;
  stop: AbortController;
  spider?: Spider;
}

/** Runs crawls and batches in the background, each as a spider with `resume`. */
export class Jobs {
  readonly store: JobStore;
  readonly #service: Service;
  readonly #limit = pLimit(MOST_RUNNING);
  readonly #open = new Map<string, OpenJob>();
  readonly #runs = new Set<Promise<void>>();
  readonly #expiry: NodeJS.Timeout;

  /** Goes on with the jobs that the last process left unfinished. */
  constructor(service: Service) {
    this.#service = service;
    this.store = new JobStore(service.state);
    this.store.expire();
    this.#expiry = setInterval(() => this.store.expire(), EXPIRY_INTERVAL_MS).unref();
    for (const job of this.store.unfinished()) this.#enqueue(job);
  }

  start(request: JobRequest): string {
    if (this.#open.size >= MOST_UNFINISHED)
      throw new CallError('TOO_MANY_REQUESTS', `${MOST_UNFINISHED} jobs are running or waiting already.`);
    const id = randomUUID();
    this.store.add(id, request);
    this.#enqueue({ id, request, hasBegun: false });
    return id;
  }

  get(kind: JobRequest['kind'], id: string): JobRow & { total: number } {
    const job = this.store.get(id);
    if (job?.kind !== kind) throw new CallError('NOT_FOUND', `There is no such ${kind} job. Jobs expire after a day.`);
    const known = this.#open.get(id)?.spider?.stats.requestsScheduled ?? 0;
    return { ...job, total: job.size ?? Math.max(job.completed, known) };
  }

  cancel(kind: JobRequest['kind'], id: string): void {
    const { status } = this.get(kind, id);
    if (status !== 'scraping') throw new CallError('JOB_FINISHED', `The job has ended already, as ${status}.`);
    this.store.end(id, 'cancelled');
    this.#open.get(id)?.stop.abort();
    this.#open.delete(id);
  }

  /** Stops the spiders. Their jobs stay unfinished, for the next process. */
  async close(): Promise<void> {
    clearInterval(this.#expiry);
    for (const { stop } of this.#open.values()) stop.abort();
    await Promise.all(this.#runs);
  }

  #enqueue(stored: Omit<OpenJob, 'stop'>): void {
    const job = { ...stored, stop: new AbortController() };
    const { id, request } = job;
    this.#open.set(id, job);
    // The same crawl gets the same folder again, which is what makes it a re-crawl.
    const name = request.kind === 'crawl' ? digestOf(request) : id;
    const run = this.#service
      .withCrawlFolder(name, (folder) => this.#limit(() => this.#run(job, folder)))
      .catch((error) => {
        this.#service.logger.error({ err: error }, `The job ${id} failed: ${messageOf(error)}`);
        this.store.end(id, 'failed', messageOf(error));
      })
      .catch((error) => this.#service.logger.error({ err: error }, `The end of job ${id} could not be stored.`))
      .finally(() => {
        this.#open.delete(id);
        this.#runs.delete(run);
      });
    this.#runs.add(run);
  }

  async #run(job: OpenJob, stateDir: string): Promise<void> {
    const { id, request, stop } = job;
    if (stop.signal.aborted) return;
    // A cancelled job leaves its queue behind, and this one must not take that for its own. A run without `resume` drops it.
    if (!job.hasBegun && existsSync(stateDir))
      await this.#spiderOf(job, { stateDir, conditionalRequests: true }).crawl({ signal: AbortSignal.abort() });
    this.store.begin(id);

    const [urls, options] = request.kind === 'crawl' ? [[request.url], request.scrapeOptions] : [request.urls, request];
    const versions = this.#service.changes.versionsFor(urls, options);
    const pipelines = [{ processItem: (document: Document) => this.#keep(job, versions, document) }];
    const onFailure = (failure: CrawlFailure): void =>
      this.store.addFailure(id, { url: withoutPassword(failure.url), kind: failure.kind, reason: reasonFor(failure) });
    job.spider = this.#spiderOf(job, { stateDir, resume: true, pipelines });
    await job.spider.crawl({ signal: stop.signal, onFailure });

    if (!stop.signal.aborted) {
      const hasNothing = request.kind === 'crawl' && this.store.get(id)?.completed === 0;
      const [failure] = hasNothing ? this.store.failures(id) : [];
      this.store.end(id, failure ? 'failed' : 'completed', failure?.reason);
    }
    if (request.kind === 'batch' && this.store.get(id)?.status !== 'scraping')
      rmSync(stateDir, { recursive: true, force: true });
  }

  #spiderOf({ request, stop }: OpenJob, settings: SpiderOptions): Spider<Document> {
    const { browser } = this.#service;
    if (request.kind === 'batch') return new BatchSpider(browser, request, settings);
    return new CrawlSpider(browser, request, settings, stop.signal);
  }

  #keep({ id, request, stop }: OpenJob, versions: PageVersions, document: Document): Document {
    // What a cancelled job holds stays as its caller last saw it.
    if (stop.signal.aborted && !this.#open.has(id)) return document;
    const compared = versions.compare(document);
    if (this.store.addResult(id, request.kind, compared)) versions.remember(compared);
    return compared;
  }
}
