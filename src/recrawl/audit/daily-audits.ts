import { type Sampling, Trust } from '../../browser/adaptive/trust.js';
import type { Visit } from '../../core/contracts/download.js';
import type { Store } from '../../core/contracts/store.js';
import type { NameOfCallback } from '../../core/portable.js';
import { kindOfUrl } from '../../core/url.js';
import { KINDS } from '../../storage/spaces.js';
import type { Assumption } from './assumption.js';

/** Half a day, so that a crawl which runs daily at about the same hour is audited every time. */
const AUDIT_AFTER_MS = 12 * 60 * 60 * 1000;
/** A kind whose pages cannot be read just now is left for the next run, not rendered page by page. */
const MOST_INCONCLUSIVE_AUDITS = 3;
/** Pages do not come in just the same order on every run. */
const MOST_PAGES_LATE = 50;
const ONE_PAGE: Sampling = { pagesToEarn: 1, firstGap: Infinity, widestGap: Infinity, checksToWiden: Infinity };

/** The two records that were read longest ago, among those that a run came to. */
interface Oldest {
  fetchedAt: number;
  /** How many pages of the kind came before it. */
  position: number;
  nextFetchedAt: number;
}

/** What is stored of a kind of page. */
export interface KindNote {
  oldest?: Oldest;
  auditedAt?: number;
  /** An audit failed then, so no earlier record holds. */
  staleBefore?: number;
}

interface Kind {
  key: string;
  note: KindNote;
  isDue: boolean;
  pagesMet: number;
  /** The oldest has been met, so if that one is not audited, any other will do. */
  hasMetOldest: boolean;
  inconclusiveAudits: number;
  trust: Trust;
  /** For the next run. */
  oldest?: Oldest;
}

/** A page among those of its kind. */
interface Member {
  kind: Kind;
  position: number;
  /** Set for the oldest page, which the others of its kind wait for. */
  endCheck?: () => void;
}

/**
 * What a page shows may change with the clock alone, and what a callback makes of it with its surroundings. So when a
 * kind of page has gone unread for half a day, its oldest is audited. The pages that come before it are held.
 */
export class DailyAudits {
  readonly #store: Store;
  readonly #nameOf: NameOfCallback;
  readonly #kinds = new Map<string, Promise<Kind>>();
  readonly #members = new WeakMap<Visit, Member>();

  constructor({ store, nameOf }: { store: Store; nameOf: NameOfCallback }) {
    this.#store = store;
    this.#nameOf = nameOf;
  }

  /** Call it as each visit begins, with the time of the page's record. Gives whether an audit has disproved that record. */
  async meet(visit: Visit, fetchedAt: number | undefined): Promise<boolean> {
    const { url, callback = 'parse' } = visit.request;
    const key = `${kindOfUrl(url)} ${this.#nameOf(callback) ?? ''}`;
    if (!this.#kinds.has(key)) this.#kinds.set(key, this.#load(key, fetchedAt));
    const kind = await (this.#kinds.get(key) as Promise<Kind>);
    const member: Member = { kind, position: kind.pagesMet++ };
    this.#members.set(visit, member);
    if (fetchedAt === undefined) return false;
    if (kind.isDue && !kind.hasMetOldest && isOldest(fetchedAt, member)) {
      kind.hasMetOldest = true;
      member.endCheck = kind.trust.beginCheck();
    }
    return fetchedAt < (kind.note.staleBefore ?? 0);
  }

  /** Call it as each download ends. */
  leave(visit: Visit): void {
    this.#members.get(visit)?.endCheck?.();
  }

  assumptionFor(visit: Visit): Assumption | undefined {
    const member = this.#members.get(visit);
    if (!member?.kind.isDue) return undefined;
    const { kind } = member;
    return {
      scope: `kind ${kind.key}`,
      reasons: {
        audit: 'it was picked for the daily audit',
        failed: 'the daily audit found a change in a page like it',
      },
      warning:
        'Nothing that the page loads has changed, yet its callback yields something else. It may depend on the clock, ' +
        `on chance or on the environment. Every page like ${kindOfUrl(visit.request.url)} is read in this run.`,
      needsFullLoad: true,
      trust: kind.trust,
      overrule() {
        if (member.endCheck) return 'audit';
        if (!kind.isDue) return 'skip';
        return kind.hasMetOldest ? undefined : 'hold';
      },
      conclude: async (result) => {
        const now = Date.now();
        if (result.kind === 'mismatch') return this.#save(kind, { auditedAt: now, staleBefore: now });
        if (result.kind === 'match') await this.#save(kind, { auditedAt: now });
        if (result.kind === 'match' || ++kind.inconclusiveAudits >= MOST_INCONCLUSIVE_AUDITS) kind.isDue = false;
      },
    };
  }

  /** Takes the time of the record that a page is left with. */
  noteRecord(visit: Visit, fetchedAt: number): void {
    const member = this.#members.get(visit);
    if (!member) return;
    const { kind, position } = member;
    const { oldest } = kind;
    if (!oldest || fetchedAt < oldest.fetchedAt)
      kind.oldest = { fetchedAt, position, nextFetchedAt: oldest?.fetchedAt ?? Number.POSITIVE_INFINITY };
    else oldest.nextFetchedAt = Math.min(oldest.nextFetchedAt, fetchedAt);
  }

  async endRun(): Promise<void> {
    for (const loading of this.#kinds.values()) {
      const kind = await loading;
      const { oldest, note } = kind;
      if (oldest && JSON.stringify(oldest) !== JSON.stringify(note.oldest)) await this.#save(kind, { oldest });
    }
  }

  async #load(key: string, fetchedAt = Date.now()): Promise<Kind> {
    const note = (await this.#store.get(KINDS, key)) ?? {};
    const isDue = Date.now() - Math.max(note.auditedAt ?? 0, note.oldest?.fetchedAt ?? fetchedAt) > AUDIT_AFTER_MS;
    return { key, note, isDue, pagesMet: 0, hasMetOldest: false, inconclusiveAudits: 0, trust: new Trust(ONE_PAGE) };
  }

  /** Another worker may have stored a verdict since the note was loaded. */
  async #save(kind: Kind, news: KindNote): Promise<void> {
    kind.note = { ...(await this.#store.get(KINDS, kind.key)), ...news };
    await this.#store.write([{ space: KINDS, key: kind.key, value: kind.note }]);
  }
}

/** The oldest page may have left the site. Once the run is past its position, the next oldest will do, and later any. */
function isOldest(fetchedAt: number, { kind, position }: Member): boolean {
  const { oldest } = kind.note;
  if (!oldest || position >= oldest.position + MOST_PAGES_LATE) return true;
  return fetchedAt <= (position >= oldest.position ? oldest.nextFetchedAt : oldest.fetchedAt);
}
