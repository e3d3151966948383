const LOGOUT_WORD = /^(log|sign)[-_]?(out|off)(\.\w+)?$/i;

/** The URLs with this origin and the start of this path that have all of these query parameters. */
interface Pattern {
  path: string;
  /** Whether longer paths match too, as in `/logout/<token>`. */
  isPrefix: boolean;
  params: [name: string, value: string | undefined][];
}

/** Learns which links end a session. Each differs from page to page, as in `/signout?from=…`, so it learns their form. */
export class LogoutLinks {
  readonly #known: Pattern[] = [];
  /** Links that call themselves a logout, sent since the session was last lost. */
  readonly #suspects = new Map<string, Pattern>();

  includes(href: string): boolean {
    return this.#known.length > 0 && this.#known.some((pattern) => matches(pattern, new URL(href)));
  }

  noteSent(href: string): void {
    const pattern = namedPattern(new URL(href));
    if (pattern) this.#suspects.set(JSON.stringify(pattern), pattern);
  }

  noteSessionLost(): void {
    this.#known.push(...this.#suspects.values());
    this.#suspects.clear();
  }

  /** For a link that was seen to end the session. A second with the same path shows which parameters matter. */
  add(href: string, harmless: string): void {
    const url = new URL(href);
    const own: Pattern = { path: url.origin + url.pathname, isPrefix: false, params: [...url.searchParams] };
    const shared = this.#known
      .filter(({ path }) => path === own.path)
      .map(({ params }) => ({ ...own, params: params.filter((param) => hasParam(url, param)) }));
    this.#known.push(...[own, ...shared].filter((pattern) => !matches(pattern, new URL(harmless))));
  }
}

function namedPattern({ origin, pathname, searchParams }: URL): Pattern | undefined {
  const segments = pathname.split('/');
  const named = segments.findIndex((segment) => LOGOUT_WORD.test(segment));
  if (named >= 0) return { path: origin + segments.slice(0, named + 1).join('/'), isPrefix: true, params: [] };
  const [name, value] = [...searchParams].find((param) => param.some((text) => LOGOUT_WORD.test(text))) ?? [];
  if (name === undefined) return undefined;
  return { path: origin + pathname, isPrefix: false, params: [[name, LOGOUT_WORD.test(name) ? undefined : value]] };
}

function matches({ path, isPrefix, params }: Pattern, url: URL): boolean {
  const own = url.origin + url.pathname;
  return (own === path || (isPrefix && own.startsWith(`${path}/`))) && params.every((param) => hasParam(url, param));
}

function hasParam({ searchParams }: URL, [name, value]: Pattern['params'][number]): boolean {
  return value === undefined ? searchParams.has(name) : searchParams.getAll(name).includes(value);
}
