import type { Entry, FrontierOptions, RequestCodec, Work } from '../../core/contracts/frontier.js';
import { addTally, type Counter, type Tally } from '../../core/stats.js';
import type { RedisStore } from '../../storage/redis/redis-store.js';
import type { Server } from '../../storage/redis/server.js';
import { admissionTally } from '../admission.js';
import type { HeldJob, JobData, Jobs, Posting } from './jobs.js';
import { commit, posted } from './lua/work.js';
import type { Member } from './member.js';
import { rankOf } from './rank.js';

/** Redis serves nobody else while a script runs. */
const ENTRIES_A_CALL = 500;
const MOST_KEYS_REMEMBERED = 100_000;

interface Parts {
  member: Member;
  jobs: Jobs;
  server: Server;
  store: RedisStore;
  codec: RequestCodec;
  options: FrontierOptions;
}

interface Committed {
  isRepeat: boolean;
  fates: string[];
}

/**
 * Commits work. Marking an entry seen and giving it to BullMQ cannot be one command, so the script that marks it also
 * puts it in this worker's outbox, which another worker empties if this one dies.
 */
export class Committer {
  readonly #parts: Parts;
  /** Most links of a page were on earlier pages too, and need not be sent. */
  readonly #knownSeen = new Set<string>();
  /** Counted in Redis, but not yet returned to the caller, who adds them to its own counts. */
  readonly #unreturned: Tally = {};

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** With `isRereading`, duplicates are not added to the totals. */
  async commit({ children, changes, tally }: Work, job?: HeldJob, isRereading = false): Promise<Tally> {
    const { member, jobs, store, options } = this.#parts;
    const unknown = children.filter(({ seenAs }) => seenAs === undefined || !this.#knownSeen.has(seenAs));
    const pending = unknown.map((entry) => ({ entry, data: this.#dataOf(entry) }));
    const encodedChanges = store.encode(changes);
    const admitted: Tally = {};
    const postings: Posting[] = [];

    const send = async (batch: typeof pending, isLast: boolean): Promise<void> => {
      const known = isLast ? children.length - unknown.length : 0;
      const entries = batch.map(({ entry: { request, key, seenAs, page, isRepeat }, data }) => {
        return { key, seenAs, page, isRepeat, level: options.levelOf?.(request) ?? 0, job: JSON.stringify(data) };
      });
      const marks = entries.flatMap(({ seenAs, page }) => [seenAs, page]).filter((name) => name !== undefined);
      const call = {
        reads: [...marks.map((name) => `seen:${name}`), ...(job ? [`job:${job.id}`, `host:${job.data.host}`] : [])],
        entries,
        known,
        isRereading,
        job: job?.id,
        tally: {},
        ...(isLast && { tally, token: job?.token }),
      };
      const answer = await member.runOnce<Committed>(commit, call, isLast ? encodedChanges : []);
      if (answer.over || answer.isRepeat) return;
      let [filtered, dropped] = [0, 0];
      for (const [index, { entry, data }] of batch.entries()) {
        const fate = answer.fates?.[index] as string;
        if (fate === 'full') dropped++;
        else if (fate === 'seen') filtered++;
        else if (fate !== 'held') postings.push([fate, data]);
        if (fate !== 'full') this.#remember(entry.seenAs ?? entry.key);
      }
      const made = admissionTally(batch.length - filtered - dropped, filtered + known, dropped);
      addTally(admitted, made);
      addTally(this.#unreturned, made);
      if (answer.totals && !isRereading) options.onTotals(subtract(answer.totals, this.#unreturned));
    };

    const calls: Promise<void>[] = [];
    while (pending.length > ENTRIES_A_CALL) calls.push(send(pending.splice(0, ENTRIES_A_CALL), false));
    await Promise.all([...calls, send(pending, true)]);
    await Promise.all([this.#post(postings, 'outbox'), job && jobs.complete(job)]);
    subtract(this.#unreturned, admitted);
    return admitted;
  }

  /** Jobs of a dead worker, or of a level whose turn has come, as Redis gives them. */
  postAdopted(postings: string[]): Promise<void> {
    return this.#post(
      postings.map((posting) => JSON.parse(posting)),
      'adopted',
    );
  }

  async #post(postings: Posting[], box: 'outbox' | 'adopted'): Promise<void> {
    const { member, jobs, server } = this.#parts;
    for (let start = 0; start < postings.length; start += ENTRIES_A_CALL) {
      const batch = postings.slice(start, start + ENTRIES_A_CALL);
      const { outages } = server;
      await jobs.post(batch);
      await member.run(posted, { box, ids: batch.map(([id]) => id) });
      // A restart between the two may have undone the first, and nothing else would show it.
      if (server.outages !== outages) await this.#post(batch, box);
    }
  }

  #dataOf({ request, key, host }: Entry): JobData {
    const encoded = Buffer.from(this.#parts.codec.encode(request)).toString('base64');
    return { key, host, rank: rankOf(request.priority), request: encoded };
  }

  #remember(key: string): void {
    if (this.#knownSeen.size >= MOST_KEYS_REMEMBERED) this.#knownSeen.clear();
    this.#knownSeen.add(key);
  }
}

function subtract(sum: Tally, tally: Tally): Tally {
  for (const counter of Object.keys(tally) as Counter[]) {
    if (tally[counter]) sum[counter] = (sum[counter] ?? 0) - tally[counter];
  }
  return sum;
}
