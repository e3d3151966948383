import { answeredWith, type Dependency, type Evidence } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import type { HttpResponse } from '../../core/response.js';
import { kindOfUrl, withoutFragment } from '../../core/url.js';
import { withoutCacheBusters } from '../dependencies/dated-url.js';
import type { Load } from '../dependencies/visit-evidence.js';
import { addShapeOf, pageIdOf } from './data-shape.js';
import { outlineOf } from './page-traits.js';

/** In a template, it stands for one of the page's ids. A URL can hold no space. */
const PLACEHOLDER = /\{page ([\w-]*)\}/g;
/** An attribute, a field in a script or a form's input whose name says that it is an id, with its value. */
const ID_IN_MARKUP =
  /(?<![\w-])([\w-]{0,40}(?:id|sku|slug|handle))(?:" value=|\\?["']?\s?[:=]\s?\\?)["']?([\w-]{1,64})/gi;
const MOST_IDS = 100;

/** By template, which is a URL with placeholders for the page's ids. */
export type Loads = ReadonlyMap<string, Load>;

/**
 * The data that every full load of a kind asks for. A plain page shows no sign of what a script would make of it, such
 * as a badge on a few products, so its shape counts among the page's traits.
 */
export class PageData {
  /** Undefined until a load has been seen. */
  templates: string[] | undefined;
  /** The last of each in this run. */
  #loads: Loads = new Map();

  constructor(templates?: string[]) {
    this.templates = templates;
  }

  /**
   * Takes a full load that agreed with its plain page. Once `isEstablished`, a page that does not ask for its own data,
   * such as a discontinued product, does not stop the others' from being looked at.
   */
  noteLoad(plain: HttpResponse, evidence: Evidence, isEstablished: boolean): void {
    const [document, first] = evidence.dependencies;
    // A page that loaded nothing, or led elsewhere, does not show what the others of its kind ask for.
    if (!document || !first || kindOfUrl(document.url) !== kindOfUrl(plain.url)) return;
    const loads = dataOf(plain, evidence);
    const isKept = (template: string): boolean => loads.has(template) || (isEstablished && isOwn(template));
    this.templates = (this.templates ?? [...loads.keys()]).filter(isKept);
    this.#loads = this.#ofTemplates([...this.#loads, ...loads]);
  }

  /** What a full load of this page has loaded of it, and for the rest what was `fetched`. */
  foundIn(plain: HttpResponse, evidence: Evidence, fetched: Loads = new Map()): Loads {
    return this.#ofTemplates([...fetched, ...dataOf(plain, evidence)]);
  }

  /** What a full load of this page would load. Only what the last one did not load is asked for. */
  async fetch(plain: HttpResponse, ask: (request: Dependency) => Promise<HttpResponse>): Promise<Loads> {
    const ids = this.templates?.some(isOwn) ? idsOf(plain) : undefined;
    const byUrl = new Map<string, Load | Promise<Load>>();
    for (const load of this.#loads.values()) byUrl.set(stableUrlOf(load[0]), load);
    const loadAgain = async ([last]: Load, url: string): Promise<Load> => {
      const referer = last.headers.referer ? { referer: withoutFragment(plain.url) } : undefined;
      const request = {
        ...last,
        url,
        headers: { ...last.headers, ...referer },
        etag: undefined,
        lastModified: undefined,
      };
      const answer = await ask(request);
      return [answeredWith(request, answer), answer.isSuccess ? answer.body : undefined];
    };
    const loading = [...this.#loads].map(async ([template, last]): Promise<[string, Load][]> => {
      const names = [...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
      if (!names.every((name) => ids?.has(name))) return [];
      const url = template.replace(PLACEHOLDER, (_, name) => ids?.get(name) as string);
      const load = byUrl.get(url) ?? loadAgain(last, url);
      byUrl.set(url, load);
      return [[template, await load]];
    });
    return new Map((await Promise.all(loading)).flat());
  }

  #ofTemplates(loads: [string, Load][]): Loads {
    return new Map(loads.filter(([template]) => this.templates?.includes(template)));
  }
}

export function traitsOfData(pageUrl: string, data: Loads): Set<string> {
  const traits = new Set<string>();
  for (const [template, [{ status }, bytes]] of data) {
    const [name, text] = [digest(template), new TextDecoder().decode(bytes)];
    traits.add(`${name} answers ${status}${text.trim() === '' ? ' with nothing' : ''}`);
    if (/^\s*</.test(text)) for (const trait of outlineOf(text).traits) traits.add(`${name} ${trait}`);
    else addShapeOf(text, name, traits, isOwn(template) ? undefined : pageIdOf(pageUrl));
  }
  return traits;
}

function isOwn(template: string): boolean {
  return template.search(PLACEHOLDER) >= 0;
}

/** The first value of each name. The id in the page's URL has the empty name. */
function idsOf({ url, text }: HttpResponse): Map<string, string> {
  const ids = new Map([['', pageIdOf(url) ?? '']]);
  for (const [, name = '', id = ''] of text.matchAll(ID_IN_MARKUP))
    if (!ids.has(name) && ids.size < MOST_IDS) ids.set(name, id);
  return ids;
}

function stableUrlOf({ url }: Dependency): string {
  const { origin, pathname, search } = new URL(url);
  // A cache buster may have come first, and taken the question mark with it.
  return origin + pathname + withoutCacheBusters(search).replace(/^&/, '?');
}

/** A URL is a template as it is, and gives one for each of the page's ids in it. Later pages show which holds. */
function dataOf(plain: HttpResponse, { dependencies, bodies }: Evidence): Loads {
  const ids = idsOf(plain);
  const loads = new Map<string, Load>();
  for (const dependency of dependencies.slice(1)) {
    const bytes = dependency.status < 400 ? bodies?.get(dependency) : undefined;
    if (dependency.isCode || dependency.method !== 'GET' || (!bytes && dependency.status < 400)) continue;
    const { origin } = new URL(dependency.url);
    const parts = stableUrlOf(dependency)
      .slice(origin.length)
      .split(/([/=&?.])/);
    const templates = [...ids]
      .filter(([, id]) => id !== '' && parts.includes(id))
      .map(([name, id]) => parts.map((part) => (part === id ? `{page ${name}}` : part)));
    for (const template of [parts, ...templates]) loads.set(origin + template.join(''), [dependency, bytes]);
  }
  return loads;
}
