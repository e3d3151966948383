import { randomInt } from 'node:crypto';
import type { Visit } from '../../core/contracts/download.js';
import { type Assumption, PendingAudits } from './assumption.js';

/** One in so many of a host's inferred pages is read. */
const AUDIT_INTERVAL = 50;

interface HostSample {
  hasPassed: boolean;
  /** How many pages may be skipped before the next audit. */
  untilNext: number;
  first: PendingAudits;
}

export interface Claim extends Pick<Assumption, 'reasons' | 'warning' | 'needsFullLoad'> {
  /** Tells this claim's pages from those of others on the same host. */
  name: string;
  onMismatch?(): Promise<void>;
}

/** Audits a host's first page that rests on some claim, for which the others wait, and then about one in 50. */
export class HostSamples {
  readonly #samples = new Map<string, HostSample>();

  assumptionFor(visit: Visit, { name, onMismatch, ...words }: Claim): Assumption {
    const scope = `${name} ${visit.lease.host}`;
    const sample = this.#samples.get(scope) ?? { hasPassed: false, untilNext: 0, first: new PendingAudits() };
    this.#samples.set(scope, sample);
    let end: (() => void) | undefined;
    return {
      ...words,
      scope,
      async choose() {
        while (sample.first.count > 0) await sample.first.untilOneEnds();
        if (sample.hasPassed && sample.untilNext-- > 0) return 'hold';
        // By chance, so that over the runs it is not always the same pages.
        sample.untilNext = sample.hasPassed ? AUDIT_INTERVAL - 1 : randomInt(AUDIT_INTERVAL / 2, AUDIT_INTERVAL);
        if (!sample.hasPassed) end = sample.first.begin();
        return 'audit';
      },
      async conclude({ kind }) {
        if (kind === 'match') sample.hasPassed = true;
        else if (kind === 'inconclusive') sample.untilNext = 0;
        else {
          // The pages that wait are held, and so learn that the claim has been revoked.
          Object.assign(sample, { hasPassed: true, untilNext: Number.POSITIVE_INFINITY });
          await onMismatch?.();
        }
        end?.();
      },
    };
  }
}
