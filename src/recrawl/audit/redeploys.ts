import { LRUCache } from 'lru-cache';
import { Trust } from '../../browser/adaptive/trust.js';
import { kindOfRequest, requestKeyOf } from '../../browser/dependencies/request-key.js';
import type { Visit } from '../../core/contracts/download.js';
import { type Dependency, validatorsOf } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import type { NameOfCallback } from '../../core/portable.js';
import type { HttpResponse } from '../../core/response.js';
import { kindOfUrl } from '../../core/url.js';
import type { PageRecord, RenderedProof } from '../records/records.js';
import type { PageCheck } from '../validate/page-check.js';
import { type Assumption, type AuditResult, type Choice, PendingAudits } from './assumption.js';
import { codeChangeOf, partsOf } from './document-parts.js';
import type { Claim } from './host-samples.js';
import { type Source, shapeOf } from './page-shape.js';
import { withoutReadingTime } from './reading-time.js';

const AUDIT_INTERVAL = 100;
/** Pages that keep bringing something new are audited more at a time: one more for each so many in a row. */
const AUDITS_TO_WIDEN = 8;
const MOST_SCRIPTS = 200;
const MOST_SAMPLES = 100;
const MOST_BODIES = 10_000;
const MOST_BODY_CHARACTERS = 16_000_000;

/** For the runs after a redeploy, whose audits work through the pages that were not in its sample. */
export const ASSUMED_EARLIER: Claim = {
  name: 'assumed',
  reasons: {
    audit: "it had not been read with the site's new code, and was picked for an audit",
    failed: "an audit found that the site's new code changes pages that were skipped",
  },
  warning:
    'It was skipped after a redeploy, yet the new code changes what its callback yields. Every page so skipped is read now.',
  needsFullLoad: true,
};

/** The pages whose code has changed in one and the same way, and what reading some of them has shown. */
class Sample {
  readonly #trust = new Trust();
  readonly #pending = new PendingAudits();
  /** The new code, as the audited pages loaded it. */
  readonly code = new Map<string, Dependency>();
  #state: 'open' | 'failed' | 'unrecordable' = 'open';
  #untilNextAudit = AUDIT_INTERVAL;
  #auditsInARow = 0;

  /** `onAudit` gets the call that tells the waiting pages when this one's audit has ended. */
  async choose(shape: ReadonlySet<string>, onAudit: (end: () => void) => void): Promise<Choice> {
    while (this.#state === 'open') {
      if (this.#trust.covers(shape) && this.#untilNextAudit-- > 0) {
        this.#auditsInARow = 0;
        return 'hold';
      }
      const atOnce = Math.max(this.#trust.agreementsNeeded, 1) + Math.floor(this.#auditsInARow / AUDITS_TO_WIDEN);
      if (this.#untilNextAudit < 0 || this.#pending.count < atOnce) break;
      await this.#pending.untilOneEnds();
    }
    // A page that waited for a failed audit is held, and so learns that the assumption has been revoked.
    if (this.#state === 'failed') return 'hold';
    if (this.#untilNextAudit < 0) this.#untilNextAudit = AUDIT_INTERVAL;
    this.#auditsInARow++;
    onAudit(this.#pending.begin());
    return 'audit';
  }

  conclude(result: AuditResult, shape: ReadonlySet<string>, oldData: readonly Dependency[]): void {
    if (result.kind === 'mismatch') this.#state = 'failed';
    if (result.kind !== 'match' || this.#state !== 'open') return;
    const { dependencies = [], doubts } = result.response.renderReport.evidence ?? {};
    const known = new Set(oldData.map((one) => requestKeyOf(one)));
    for (const one of dependencies.filter(({ isCode }) => isCode)) this.code.set(one.url, one);
    // Only reading a page tells which other data the new code asks for, and a record that missed it would miss its edits.
    const asksTheSame = dependencies.slice(1).every((one) => one.isCode || known.has(requestKeyOf(one)));
    if (doubts?.length === 0 && asksTheSame && this.code.size <= MOST_SCRIPTS) this.#trust.noteRight(shape);
    else this.#state = 'unrecordable';
  }
}

/**
 * A redeploy changes the code that pages share, and its names in their documents. Under `render: 'auto'`, a page that
 * differs in nothing else is skipped once pages of its shape have given the same outputs with the new code.
 */
export class Redeploys {
  readonly #nameOf: NameOfCallback;
  readonly #samples = new LRUCache<string, Sample>({ max: MOST_SAMPLES });
  /** By hash, with the first page that had each. */
  readonly #bodies = new LRUCache<string, { text: string; page: string }>({
    max: MOST_BODIES,
    maxSize: MOST_BODY_CHARACTERS,
    sizeCalculation: ({ text }) => text.length + 1,
  });

  constructor({ nameOf }: { nameOf: NameOfCallback }) {
    this.#nameOf = nameOf;
  }

  /** Undefined unless the page differs in its code alone. `answer` is what the check of its document got. */
  async explain(
    visit: Visit,
    record: PageRecord,
    check: PageCheck,
    answer: HttpResponse,
  ): Promise<Assumption | undefined> {
    const proof = record.proof as RenderedProof;
    const [old, ...loaded] = proof.dependencies as [Dependency, ...Dependency[]];
    const difference = await check.differenceOf(old, 0);
    if (!proof.parts || (difference && !difference.response)) return undefined;
    const change = codeChangeOf(proof.parts, difference ? partsOf(answer.text) : proof.parts);
    const data = loaded.filter(({ isCode }) => !isCode);
    if (change === undefined) return undefined;
    if ((await Promise.all(data.map((one) => check.differenceOf(one, 1)))).some(Boolean)) return undefined;

    const document = difference ? withAnswer(old, answer) : old;
    const sources = await Promise.all([
      this.#sourceOf(visit, document, check, difference && answer),
      ...data.filter(({ hash }) => hash).map((one) => this.#sourceOf(visit, one, check)),
    ]);
    if (!sources.every((source) => source !== undefined)) return undefined;
    const { url, callback = 'parse' } = visit.request;
    const shape = shapeOf(url, sources, withoutReadingTime(record.outputs, record.readAt ?? record.fetchedAt));
    shape.add(`${kindOfUrl(url)} ${this.#nameOf(callback)}`);

    // A page with a script of its own, which may hold its content, is thereby alone in its sample.
    const oldCode = loaded.filter(({ isCode }) => isCode).map((one) => `${one.url} ${one.hash}`);
    const scope = `redeploy ${digest(JSON.stringify([visit.lease.host, visit.request.session, change, oldCode.sort()]))}`;
    const sample = this.#samples.get(scope) ?? new Sample();
    this.#samples.set(scope, sample);
    let end: (() => void) | undefined;
    return {
      scope,
      reasons: {
        audit: "the site's code changed, and it was in the sample",
        failed: "the site's new code changes pages like it",
      },
      choose: () => sample.choose(shape, (given) => (end = given)),
      conclude(result) {
        sample.conclude(result, shape, data);
        end?.();
      },
      renewedProof: () => ({
        ...proof,
        dependencies: [document, ...sample.code.values(), ...data],
        waves: undefined,
        parts: difference ? partsOf(answer.text) : proof.parts,
        isAssumed: true,
      }),
    };
  }

  async #sourceOf(
    visit: Visit,
    dependency: Dependency,
    check: PageCheck,
    known?: HttpResponse,
  ): Promise<Source | undefined> {
    const hash = dependency.hash ?? '';
    const text = this.#bodies.get(hash)?.text ?? (known ?? (await check.bodyOf(dependency)))?.text;
    if (text === undefined) return undefined;
    const { page } = this.#bodies.get(hash) ?? { page: visit.key };
    this.#bodies.set(hash, { text, page });
    return { name: kindOfRequest(dependency), text, isShared: page !== visit.key };
  }
}

function withAnswer(dependency: Dependency, { headers, body }: HttpResponse): Dependency {
  const { etag: _etag, lastModified: _lastModified, ...request } = dependency;
  return { ...request, ...validatorsOf(headers), hash: digest(body) };
}
