import { randomInt } from 'node:crypto';
import type { Download, Visit } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { HttpResponse } from '../../core/response.js';
import { isWhole } from '../../run/page-result.js';
import type { TryCallback } from '../../run/participant.js';
import { type PageMemories, type PageMemory, unchangedDownload } from '../records/page-memory.js';
import type { PageRecord } from '../records/records.js';
import type { Match } from './inference.js';
import type { InferredPages } from './inferred-pages.js';
import type { NoiseMemory } from './noise-memory.js';

/** One in so many of a host's inferred pages is rendered. */
const AUDIT_INTERVAL = 50;

export interface InferenceAuditOptions {
  memories: PageMemories;
  noise: NoiseMemory;
  inferred: InferredPages;
  logger: Logger;
}

interface HostAudits {
  hasPassed: boolean;
  /** How many pages may be skipped before the next audit. */
  untilNext: number;
  /** The first audit, while it runs. */
  first?: Promise<void>;
}

interface Audit {
  match: Match;
  host: HostAudits;
  end?(): void;
}

/** Inference is no proof, so some of the pages that it would skip are rendered, and their outputs compared. */
export class InferenceAudits {
  readonly #options: InferenceAuditOptions;
  readonly #hosts = new Map<string, HostAudits>();
  readonly #audits = new WeakMap<Visit, Audit>();

  constructor(options: InferenceAuditOptions) {
    this.#options = options;
  }

  /** Whether a page that matches is skipped. None is until one of its host has passed an audit. */
  async admit(visit: Visit, memory: PageMemory, match: Match): Promise<boolean> {
    const { inferred } = this.#options;
    const host = this.#hosts.get(visit.lease.host) ?? { hasPassed: false, untilNext: 0 };
    this.#hosts.set(visit.lease.host, host);
    let isDistrusted: boolean;
    do {
      await host.first;
      isDistrusted = await inferred.isDistrusted(visit);
    } while (host.first);
    if (isDistrusted) {
      memory.reason = 'an audit of its host found a change in what looked like noise';
      return false;
    }
    if (host.hasPassed && host.untilNext-- > 0) {
      memory.isInferred = true;
      await inferred.add(visit);
      return true;
    }
    const audit: Audit = { match, host };
    // By chance, so that over the runs it is not always the same pages.
    host.untilNext = host.hasPassed ? AUDIT_INTERVAL - 1 : randomInt(AUDIT_INTERVAL / 2, AUDIT_INTERVAL);
    if (!host.hasPassed) host.first = new Promise((resolve) => Object.assign(audit, { end: resolve }));
    this.#audits.set(visit, audit);
    memory.reason = 'it differed only in noise, and was picked for an audit';
    return false;
  }

  /** Sees how every download ends. An audited page whose callback yields the same as before counts as unchanged. */
  async review(visit: Visit, downloading: Promise<Download>, tryCallback: TryCallback): Promise<Download> {
    let hasVerdict = false;
    try {
      const download = await downloading;
      const audit = this.#audits.get(visit);
      if (!audit || download.kind !== 'response' || !isWhole(download.response)) return download;
      hasVerdict = true;
      return await this.#judge(visit, audit, download.response, tryCallback);
    } finally {
      const audit = this.#audits.get(visit);
      if (audit && !hasVerdict) audit.host.untilNext = 0;
      if (audit?.end) audit.host.first = undefined;
      audit?.end?.();
    }
  }

  async #judge(
    visit: Visit,
    { match, host }: Audit,
    response: HttpResponse,
    tryCallback: TryCallback,
  ): Promise<Download> {
    const { memories, noise, inferred, logger } = this.#options;
    const memory = memories.get(visit) as PageMemory;
    const { log, outputs } = await tryCallback(response);
    if (log?.isSameAs(memory.record as PageRecord)) {
      host.hasPassed = true;
      return unchangedDownload(visit, memory, response);
    }
    const { url } = visit.request;
    logger.warn(
      { url },
      `${url}: audit mismatch. It seemed to differ only in noise (${[...match.places.values()].slice(0, 3).join('; ')}), ` +
        `yet its callback yields something else. That no longer counts as noise, and every page of ${visit.lease.host} ` +
        'that differs is rendered in this run.',
    );
    await (await noise.rulesFor(visit)).ban(match.places.keys());
    await inferred.revoke(visit);
    return { kind: 'response', response, outputs };
  }
}
