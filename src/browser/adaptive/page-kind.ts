import type { Notebook } from '../../core/contracts/client.js';
import { endsWithin } from '../../util/waiting.js';
import { PlainShortcut, type SavedPlainShortcut } from './plain-shortcut.js';
import { RouterShortcut, type SavedRouterShortcut } from './router-shortcut.js';

/** How long other pages wait for a compared page's callback, which gives no verdict if it throws or hangs. */
const CALLBACK_MS = 1000;
/** A kind whose every page has something new would otherwise be stored again for each. */
const SAVE_EVERY = 20;

/** What a run leaves for the next, under the kind's key. */
export interface SavedKind {
  plain: SavedPlainShortcut;
  router: SavedRouterShortcut;
}

/** What is known of one kind of URL as one callback reads it. */
export class PageKind {
  readonly key: string;
  readonly plain: PlainShortcut;
  readonly router: RouterShortcut;
  readonly #notebook: Notebook | undefined;
  #lessons = 0;
  #savedBans = '';

  constructor(name: string, key: string, notebook: Notebook | undefined, saved: SavedKind | undefined) {
    this.key = key;
    this.#notebook = notebook;
    this.plain = new PlainShortcut(name, saved?.plain);
    this.router = new RouterShortcut(name, saved?.router);
  }

  /**
   * Runs one page's fetch. While enough pages are being compared to earn plain HTTP its trust, the others wait for
   * that, as each would cost a render. `fetch` gives a promise for the verdict, if its page is compared.
   */
  async inTurn<T extends { verdict?: Promise<void> }>(fetch: () => Promise<T>): Promise<T> {
    const { plain } = this;
    const endCheck = await plain.trust.takeTurn(() => !plain.fallsShort && plain.trust.agreementsNeeded > 0);
    const fetching = fetch();
    if (endCheck) fetching.then(({ verdict }) => verdict && endsWithin(CALLBACK_MS, verdict)).then(endCheck, endCheck);
    return fetching;
  }

  /** To be called after each comparison. */
  save(): void {
    const bans = `${this.plain.misledAt} ${this.router.misledAt}`;
    const isDue = ++this.#lessons <= SAVE_EVERY || this.#lessons % SAVE_EVERY === 0 || bans !== this.#savedBans;
    this.#savedBans = bans;
    if (isDue) this.#notebook?.write(this.key, { plain: this.plain.save(), router: this.router.save() });
  }
}
