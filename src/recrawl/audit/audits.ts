import { randomInt } from 'node:crypto';
import { Trust } from '../../browser/adaptive/trust.js';
import type { Download, Visit } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { HttpResponse } from '../../core/response.js';
import { isWhole } from '../../core/response-status.js';
import { stableDigest } from '../../core/stable-digest.js';
import type { OutputLog } from '../../run/output-log.js';
import type { TryCallback } from '../../run/participant.js';
import { extended } from '../../util/extended.js';
import { getOrAdd } from '../../util/maps.js';
import { type PageMemories, type PageMemory, unchangedDownload } from '../records/page-memory.js';
import type { PageRecord } from '../records/records.js';
import type { Assumption } from './assumption.js';
import type { DailyAudits } from './daily-audits.js';
import type { HeldPages } from './held-pages.js';
import { withoutReadingTime } from './reading-time.js';

const NO_TRAITS: ReadonlySet<string> = new Set();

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
  trust: Trust;
  /** Set while other pages wait for this one. */
  endCheck: (() => void) | undefined;
  isJudged?: boolean;
}

/**
 * No skip is proof that a page would give the same again. So some pages that could be skipped are read, and their
 * outputs compared. A match counts as skipped. A mismatch has every page read that rested on the same assumption.
 */
export class Audits {
  readonly #options: AuditOptions;
  readonly #audits = new WeakMap<Visit, Audit>();
  /** By scope, for the assumptions that bring none. */
  readonly #trusts = new Map<string, Trust>();

  constructor(options: AuditOptions) {
    this.#options = options;
  }

  /** Whether a page that was found unchanged is skipped. `inference` is given unless its very bytes showed that. */
  async admit(visit: Visit, memory: PageMemory, inference?: Assumption): Promise<boolean> {
    const { held, daily, auditRate } = this.#options;
    const scopes: string[] = [];
    memory.isInferred = inference !== undefined;
    const assumptions = [inference, auditRate > 0 && byChance(visit, auditRate), daily.assumptionFor(visit)];
    for (const assumption of assumptions) {
      if (!assumption) continue;
      const { scope, trust = this.#trustOf(scope), traits = NO_TRAITS, overrule } = assumption;
      const endCheck = await trust.takeTurn(() => !overrule?.() && !trust.covers(traits));
      const choice = endCheck ? 'audit' : (overrule?.() ?? (trust.allows(traits) ? 'hold' : 'audit'));
      if (choice === 'audit') this.#audits.set(visit, { picker: assumption, inference, trust, endCheck });
      // Only now, as an audit may have failed while this page waited.
      if (await held.isRevoked(scope)) {
        this.#audits.delete(visit);
        endCheck?.();
        memory.reason = assumption.reasons.failed;
        return false;
      }
      if (choice === 'hold') scopes.push(scope);
      if (choice !== 'audit') continue;
      memory.reason = assumption.reasons.audit;
      const isRendered = memory.record?.proof.kind === 'rendered';
      if (assumption.needsFullLoad && isRendered) visit.options = extended(visit.options, { render: true });
      return false;
    }
    if (scopes.length === 0) return true;
    memory.isHeld = true;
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
      const audit = this.#audits.get(visit);
      if (audit && !audit.isJudged) {
        audit.trust.noteInconclusive();
        await audit.picker.conclude?.({ kind: 'inconclusive' });
      }
      audit?.endCheck?.();
      this.#options.daily.leave(visit);
    }
  }

  async #judge(visit: Visit, audit: Audit, response: HttpResponse, tryCallback: TryCallback): Promise<Download> {
    const { memories, held, logger } = this.#options;
    const { picker, inference = picker, trust } = audit;
    const memory = memories.get(visit) as PageMemory;
    const { log, outputs } = await tryCallback(response);
    audit.isJudged = true;
    if (log && givesTheSame(log, memory.record as PageRecord)) {
      await picker.conclude?.({ kind: 'match', response });
      trust.noteRight(picker.traits ?? NO_TRAITS);
      if (picker.emitsItems) return { kind: 'response', response, outputs };
      response.renderReport.observer?.onDone();
      memory.audited = response;
      visit.count('notModifiedCount');
      return unchangedDownload(visit, memory, response);
    }
    const { url } = visit.request;
    if (picker.warning) logger.warn({ url }, `${url}: audit mismatch. ${picker.warning}`);
    for (const assumption of new Set([picker, inference])) {
      await held.revoke(visit, assumption.scope);
      await assumption.conclude?.({ kind: 'mismatch', response });
    }
    return { kind: 'response', response, outputs };
  }

  #trustOf(scope: string): Trust {
    // By chance, so that over the runs it is not always the same pages.
    const sampling = { pagesToEarn: 1, firstGap: randomInt(25, 50), widestGap: 49, checksToWiden: 8 };
    return getOrAdd(this.#trusts, scope, () => new Trust(sampling));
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
  const choice = Math.random() < rate ? 'audit' : 'skip';
  return {
    scope: `chance ${host}`,
    reasons: { audit: 'it was picked for an audit', failed: 'an audit of its host found a missed change' },
    warning:
      'Nothing that the page loads has changed, yet its callback yields something else. ' +
      `It may depend on the clock or on chance. No page of ${host} is skipped for the rest of this run.`,
    needsFullLoad: true,
    emitsItems: true,
    overrule: () => choice,
  };
}
