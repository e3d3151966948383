import type { Visit } from '../../core/contracts/download.js';
import type { Dependency } from '../../core/evidence.js';
import { HopWatch } from '../../core/hop-watch.js';
import type { HttpResponse } from '../../core/response.js';
import { stableDigest } from '../../core/stable-digest.js';
import { withoutFragment } from '../../core/url.js';
import { extended } from '../../util/extended.js';
import type { RenderedProof } from '../records/records.js';
import type { DependencyChecker } from './dependency-checker.js';
import { compare, type Difference } from './difference.js';

type Answer = [asked: Dependency, difference: Promise<Difference | undefined>];

/** The requests that tell whether one rendered page has changed. None is sent twice, since a token may be good once. */
export class PageCheck {
  readonly #checker: DependencyChecker;
  readonly #visit: Visit;
  readonly #checks: ReturnType<DependencyChecker['checksFor']>;
  #document: Answer | undefined;
  #answers: Answer[] = [];

  constructor(checker: DependencyChecker, visit: Visit) {
    this.#checker = checker;
    this.#visit = visit;
    this.#checks = checker.checksFor({ url: visit.request.url, options: visit.options });
  }

  /** Gives the document's answer, and the first dependency that is not as it was. */
  async run({ dependencies, waves, isOrderFree }: RenderedProof): Promise<[HttpResponse, Difference | undefined]> {
    const [first = [], ...later] = waves ?? [[...dependencies.keys()].slice(1)];
    const start = (wave: number[]): Promise<(Difference | undefined)[]> =>
      Promise.all(wave.map((index) => this.#ask(dependencies[index] as Dependency)));
    let early = isOrderFree ? start(first) : undefined;
    const [[answer, maySetCookie]] = await Promise.all([this.#askDocument(dependencies[0] as Dependency), early]);
    if (early && maySetCookie) {
      this.#checks.forget();
      this.#answers = [];
      early = undefined;
    }
    let difference = ofDocument(await this.#document?.[1]) ?? (await (early ?? start(first))).find(Boolean);
    for (const wave of later) difference ??= (await start(wave)).find(Boolean);
    return [answer, difference];
  }

  /** Compares with what another render had, or would have now. The document is at index 0. */
  async differenceOf(dependency: Dependency, index: number): Promise<Difference | undefined> {
    if (index === 0) return ofDocument(await this.#compareWith(this.#document as Answer, dependency));
    const known = this.#answers.find(([asked]) => isSameRequest(asked, dependency));
    return known ? this.#compareWith(known, dependency) : this.#ask(dependency);
  }

  /** Asks again for a dependency that was found unchanged, since a 304 has no body. */
  async bodyOf(dependency: Dependency): Promise<HttpResponse | undefined> {
    const { request, options } = this.#visit;
    const unconditional = { ...dependency, etag: undefined, lastModified: undefined };
    const answer = await this.#checker.ask(unconditional, { url: request.url, options });
    return compare(unconditional, answer, this.#checker.plainUrl) ? undefined : answer;
  }

  async #compareWith([asked, found]: Answer, dependency: Dependency): Promise<Difference | undefined> {
    const difference = await found;
    if (difference?.response) return compare(dependency, difference.response, this.#checker.plainUrl);
    const isAlike = asked.hash ? asked.hash === dependency.hash : asked.etag === dependency.etag;
    const isSame = isAlike && asked.status === dependency.status && asked.finalUrl === dependency.finalUrl;
    return difference ?? (isSame ? undefined : { dependency, what: 'changed' });
  }

  #ask(dependency: Dependency): Promise<Difference | undefined> {
    const difference = this.#checks.check(dependency);
    this.#answers.push([dependency, difference]);
    return difference;
  }

  async #askDocument(stored: Dependency): Promise<[HttpResponse, maySetCookie: boolean]> {
    const { request, options, hopGuards } = this.#visit;
    const { plainUrl } = this.#checker;
    const hops = new HopWatch(hopGuards);
    let hasHopped = false;
    const allowsHop = (hop: string, status?: number): Promise<boolean> => {
      hasHopped = true;
      return hops.allows(hop, status);
    };
    // The stored URL may hold the id of a session that has ended.
    const url = withoutFragment(request.url);
    const document = url !== stored.url && plainUrl(url) === plainUrl(stored.url) ? { ...stored, url } : stored;
    const context = extended(options.context, { allowsHop });
    const answer = await this.#checker.ask(document, { url: request.url, options: extended(options, { context }) });
    this.#document = [stored, Promise.resolve(compare(stored, answer, plainUrl))];
    return [answer, hasHopped || 'set-cookie' in answer.headers];
  }
}

function ofDocument(difference: Difference | undefined): Difference | undefined {
  return difference && { ...difference, isDocument: true };
}

function isSameRequest(one: Dependency, other: Dependency): boolean {
  const spell = ({ method, headers, body }: Dependency): string => stableDigest([method, headers, body]);
  return one.url === other.url && spell(one) === spell(other);
}
