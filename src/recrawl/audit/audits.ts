import type { Download, Visit } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { HttpResponse } from '../../core/response.js';
import { stableDigest } from '../../core/stable-digest.js';
import type { OutputLog } from '../../run/output-log.js';
import { isWhole } from '../../run/page-result.js';
import type { TryCallback } from '../../run/participant.js';
import { extended } from '../../util/extended.js';
import { type PageMemories, type PageMemory, unchangedDownload } from '../records/page-memory.js';
import type { PageRecord } from '../records/records.js';
import type { Assumption } from './assumption.js';
import type { DailyAudits } from './daily-audits.js';
import type { HeldPages } from './held-pages.js';
import { withoutReadingTime } from './reading-time.js';

export interface AuditOptions {
  memories: PageMemories;
  held: HeldPages;
  daily: DailyAudits;
  auditRate: number;
  logger: Logger;
}

interface Audit {
  /** The assumption that picked the page. */
  picker: Assumption;
  /** What explains why its bytes differ, which a mismatch disproves too. */
  inference: Assumption | undefined;
}

/**
 * No skip is proof that a page would give the same again. So some pages that could be skipped are read, and their
 * outputs compared. A match counts as skipped. A mismatch has every page read that rested on the same assumption.
 */
export class Audits {
  readonly #options: AuditOptions;
  readonly #audits = new WeakMap<Visit, Audit>();

  constructor(options: AuditOptions) {
    this.#options = options;
  }

  /** Whether a page that was found unchanged is skipped. `inference` is given unless its very bytes showed that. */
  async admit(visit: Visit, memory: PageMemory, inference?: Assumption): Promise<boolean> {
    const { held, daily, auditRate } = this.#options;
    const holding: Assumption[] = [];
    memory.isInferred = inference !== undefined;
    const assumptions = [inference, auditRate > 0 && byChance(visit, auditRate), daily.assumptionFor(visit)];
    for (const assumption of assumptions) {
      if (!assumption) continue;
      const choice = (await held.isRevoked(assumption.scope)) ? undefined : await assumption.choose();
      // An audit may have failed while this page waited.
      if (!choice || (choice !== 'audit' && (await held.isRevoked(assumption.scope)))) {
        memory.reason = assumption.reasons.failed;
        return false;
      }
      if (choice === 'hold') holding.push(assumption);
      if (choice !== 'audit') continue;
      this.#audits.set(visit, { picker: assumption, inference });
      memory.reason = assumption.reasons.audit;
      const isRendered = memory.record?.proof.kind === 'rendered';
      if (assumption.needsFullLoad && isRendered) visit.options = extended(visit.options, { render: true });
      return false;
    }
    if (holding.length === 0) return true;
    memory.isHeld = true;
    const scopes = holding.map(({ scope }) => scope);
    await held.add(visit, { scopes, isInferred: memory.isInferred, proof: inference?.renewedProof?.() });
    return true;
  }

  /** Sees how every download ends. An audited page whose callback yields the same as before counts as unchanged. */
  async review(visit: Visit, downloading: Promise<Download>, tryCallback: TryCallback): Promise<Download> {
    try {
      const download = await downloading;
      const audit = this.#audits.get(visit);
      if (!audit || download.kind !== 'response' || !isWhole(download.response)) return download;
      return await this.#judge(visit, audit, download.response, tryCallback);
    } finally {
      await this.#audits.get(visit)?.picker.conclude?.({ kind: 'inconclusive' });
      this.#options.daily.leave(visit);
    }
  }

  async #judge(visit: Visit, audit: Audit, response: HttpResponse, tryCallback: TryCallback): Promise<Download> {
    const { memories, held, logger } = this.#options;
    const { picker, inference } = audit;
    const memory = memories.get(visit) as PageMemory;
    const { log, outputs } = await tryCallback(response);
    if (log && givesTheSame(log, memory.record as PageRecord)) {
      this.#audits.delete(visit);
      await picker.conclude?.({ kind: 'match', response });
      if (picker.emitsItems) return { kind: 'response', response, outputs };
      response.renderReport.observer?.onDone();
      memory.audited = response;
      visit.count('notModifiedCount');
      return unchangedDownload(visit, memory, response);
    }
    const { url } = visit.request;
    if (picker.warning) logger.warn({ url }, `${url}: audit mismatch. ${picker.warning}`);
    for (const assumption of new Set([picker, inference ?? picker])) {
      await held.revoke(visit, assumption.scope);
      await assumption.conclude?.({ kind: 'mismatch', response });
    }
    this.#audits.delete(visit);
    return { kind: 'response', response, outputs };
  }
}

function givesTheSame(log: OutputLog, record: PageRecord): boolean {
  if (log.isSameAs(record)) return true;
  const [fresh, old] = [
    withoutReadingTime(log.outputs, Date.now()),
    withoutReadingTime(record.outputs, record.readAt ?? record.fetchedAt),
  ];
  return !log.problem && stableDigest(fresh) === stableDigest(old);
}

/** The audits that `auditRate` asks for. */
function byChance({ lease: { host } }: Visit, rate: number): Assumption {
  return {
    scope: `chance ${host}`,
    reasons: { audit: 'it was picked for an audit', failed: 'an audit of its host found a missed change' },
    warning:
      'Nothing that the page loads has changed, yet its callback yields something else. ' +
      `It may depend on the clock or on chance. No page of ${host} is skipped for the rest of this run.`,
    needsFullLoad: true,
    emitsItems: true,
    choose: () => (Math.random() < rate ? 'audit' : 'skip'),
  };
}
