import type { Dependency, Evidence } from '../../core/evidence.js';
import type { HttpResponse } from '../../core/response.js';
import { kindOfUrl } from '../../core/url.js';
import { type QueryTrace, type Read, traceOf } from '../../extract/query/trace.js';
import { withoutCacheBusters } from '../dependencies/dated-url.js';
import { evidenceOfShortcut, type Load } from '../dependencies/visit-evidence.js';
import type { Job } from '../job.js';
import { type Loads, PageData, traitsOfData } from './page-data.js';
import { SCRIPT_TRAIT, traitsOf } from './page-traits.js';
import { type SavedShortcut, Shortcut } from './shortcut.js';

const MOST_PROBES = 100;
const MOST_SCRIPTS = 200;

export interface SavedPlainShortcut extends SavedShortcut {
  probes: Read[];
  shared: string[] | undefined;
  code: string[];
  data?: string[];
}

/** Reading a kind of page as the server sends it, with no browser. */
export class PlainShortcut extends Shortcut {
  readonly data: PageData;
  /** The callback's queries, to try on plain pages before it sees them. */
  readonly #probes = new Map<string, QueryTrace>();
  /** What every full load has loaded besides its document, by `versionOf`. */
  #shared: string[] | undefined;
  /** What this run's full loads have loaded, of code and of what they share, by `versionOf`. */
  readonly #loaded = new Map<string, Dependency>();
  /** All the code that earlier runs saw, while their trust stands. */
  #formerCode: Set<string> | undefined;
  #hasSeenLoad = false;

  constructor(kind: string, saved?: SavedPlainShortcut) {
    super(`Plain HTTP is off for ${kind}, which is rendered`, saved);
    this.#shared = saved?.shared;
    this.data = new PageData(saved?.data);
    this.#formerCode = saved && new Set(saved.code);
    this.noteReads(saved?.probes.map((read) => traceOf(read, undefined)) ?? []);
  }

  traitsOf(plain: HttpResponse, data: Loads = new Map()): Set<string> | undefined {
    try {
      // A redirect or a refresh may have led to a kind of page that no render has been compared with.
      const traits = traitsOf(plain.text, plain.content, this.#probes.values())?.add(`at ${kindOfUrl(plain.url)}`);
      for (const trait of traitsOfData(plain.url, data)) traits?.add(trait);
      return traits;
    } catch {
      // A plain page that cannot be parsed may still render.
      return undefined;
    }
  }

  noteReads(traces: readonly QueryTrace[]): void {
    // The first element of a list stands for the rest.
    for (const trace of traces.filter(({ query }) => !/\)\[[1-9]\d*\]/.test(query))) {
      if (this.#probes.size < MOST_PROBES) this.#probes.set(trace.query, trace);
    }
  }

  override learn(job: Job, traits: ReadonlySet<string> | undefined, agrees: boolean): void {
    // An agreement counts only once a load has shown the site's code, as the saved trust may be from older code.
    if (agrees && traits && !this.#hasSeenLoad) this.shortfallsInARow = 0;
    else super.learn(job, traits, agrees);
  }

  /** Takes what a full load loaded. True when that shows the site's code to have changed since the last run. */
  noteLoad({ dependencies: [document, ...rest] }: Evidence): boolean {
    const loaded = new Map(rest.map((dependency) => [versionOf(dependency), dependency]));
    const former = this.#formerCode;
    const hasNewCode = former && [...loaded].some(([version, { isCode }]) => isCode && !former.has(version));
    const isRedeployed =
      hasNewCode || (!this.#hasSeenLoad && this.#shared?.some((version) => !loaded.has(version)) === true);
    if (isRedeployed) [this.#formerCode, this.#shared, this.data.templates] = [undefined, undefined, undefined];
    this.#hasSeenLoad = true;
    // A page that led elsewhere, or ran no script, does not show what the others of its kind share.
    const isTypical = document?.url === document?.finalUrl && rest.some(({ isCode }) => isCode);
    if (isTypical) this.#shared = (this.#shared ?? [...loaded.keys()]).filter((version) => loaded.has(version));
    for (const [version, dependency] of loaded) {
      const isKept = this.#shared?.includes(version) || (dependency.isCode && this.#loaded.size < MOST_SCRIPTS);
      if (isKept) this.#loaded.set(version, dependency);
    }
    return isRedeployed;
  }

  /** A plain page is right only while the code that it would have run, and the data that it would have loaded, stay as they are. */
  evidenceFor(job: Job, plain: HttpResponse, data: Loads): Evidence {
    const isNamed = ({ isCode, url }: Dependency): boolean =>
      isCode === true && plain.text.includes(new URL(url).pathname.replace(/.*\//, ''));
    const loaded = [...this.#loaded].filter(
      ([version, dependency]) => this.#shared?.includes(version) || isNamed(dependency),
    );
    const loads = new Map(loaded.map(([version, dependency]): [string, Load] => [version, [dependency, undefined]]));
    for (const load of data.values()) if (!loads.has(versionOf(load[0]))) loads.set(versionOf(load[0]), load);
    return evidenceOfShortcut(job, plain, [...loads.values()]);
  }

  override save(): SavedPlainShortcut {
    const saved = super.save();
    // A script may change under its name, so each run sees each of them run once.
    const isLasting = (trait: string): boolean => !trait.startsWith(`${SCRIPT_TRAIT} `);
    saved.trust.proven = saved.trust.proven.filter(isLasting);
    const loadedCode = [...this.#loaded].flatMap(([version, { isCode }]) => (isCode ? [version] : []));
    const code = [...new Set([...loadedCode, ...(this.#formerCode ?? [])])].slice(0, MOST_SCRIPTS);
    const probes = [...this.#probes.values()].map(({ read }) => read);
    return { ...saved, code, probes, shared: this.#shared, data: this.data.templates };
  }
}

function versionOf(dependency: Dependency): string {
  return `${withoutCacheBusters(dependency.url)} ${dependency.hash ?? dependency.etag ?? dependency.lastModified}`;
}
