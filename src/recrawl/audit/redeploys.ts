import { LRUCache } from 'lru-cache';
import { type Sampling, Trust } from '../../browser/adaptive/trust.js';
import { kindOfRequest, requestKeyOf } from '../../browser/dependencies/request-key.js';
import type { Visit } from '../../core/contracts/download.js';
import { answeredWith, type Dependency } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import type { NameOfCallback } from '../../core/portable.js';
import type { HttpResponse } from '../../core/response.js';
import { kindOfUrl } from '../../core/url.js';
import type { PageRecord, RenderedProof } from '../records/records.js';
import type { PageCheck } from '../validate/page-check.js';
import type { Assumption } from './assumption.js';
import { codeChangeOf, partsOf } from './document-parts.js';
import { type Source, shapeOf } from './page-shape.js';
import { withoutReadingTime } from './reading-time.js';

const SAMPLING: Sampling = { pagesToEarn: 3, firstGap: 100, widestGap: 100, checksToWiden: 8 };
const MOST_SCRIPTS = 200;
const MOST_SAMPLES = 100;
const MOST_BODIES = 10_000;
const MOST_BODY_CHARACTERS = 16_000_000;

/** For the runs after a redeploy, whose audits work through the pages that were not in its sample. */
export const assumedEarlier = ({ lease }: Visit): Assumption => ({
  scope: `assumed ${lease.host}`,
  reasons: {
    audit: "it had not been read with the site's new code, and was picked for an audit",
    failed: "an audit found that the site's new code changes pages that were skipped",
  },
  warning:
    'It was skipped after a redeploy, yet the new code changes what its callback yields. Every page so skipped is read now.',
  needsFullLoad: true,
});

/** The pages whose code has changed in one and the same way, and what reading some of them has shown. */
interface Sample {
  trust: Trust;
  /** The new code, as the audited pages loaded it. */
  code: Map<string, Dependency>;
  /** Whether a page can be given a record of the new code without being read. */
  isRecordable: boolean;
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
    const parts = difference ? partsOf(answer.text) : proof.parts;
    const change = codeChangeOf(proof.parts, parts);
    const data = loaded.filter(({ isCode }) => !isCode);
    if (change === undefined) return undefined;
    if ((await Promise.all(data.map((one) => check.differenceOf(one, 1)))).some(Boolean)) return undefined;

    const document = difference ? { ...answeredWith(old, answer), finalUrl: old.finalUrl } : old;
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
    const sample = this.#samples.get(scope) ?? { trust: new Trust(SAMPLING), code: new Map(), isRecordable: true };
    this.#samples.set(scope, sample);
    return {
      scope,
      reasons: {
        audit: "the site's code changed, and it was in the sample",
        failed: "the site's new code changes pages like it",
      },
      trust: sample.trust,
      traits: shape,
      overrule: () => (sample.isRecordable ? undefined : 'audit'),
      conclude(result) {
        if (result.kind === 'match' && sample.isRecordable) noteLoad(sample, result.response, data);
      },
      renewedProof: () => ({
        ...proof,
        dependencies: [document, ...sample.code.values(), ...data],
        waves: undefined,
        parts,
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

function noteLoad(sample: Sample, { renderReport }: HttpResponse, oldData: readonly Dependency[]): void {
  const { dependencies = [], doubts } = renderReport.evidence ?? {};
  const known = new Set(oldData.map((one) => requestKeyOf(one)));
  for (const one of dependencies.filter(({ isCode }) => isCode)) sample.code.set(one.url, one);
  // Only reading a page tells which other data the new code asks for, and a record that missed it would miss its edits.
  const asksTheSame = dependencies.slice(1).every((one) => one.isCode || known.has(requestKeyOf(one)));
  sample.isRecordable = doubts?.length === 0 && asksTheSame && sample.code.size <= MOST_SCRIPTS;
}
