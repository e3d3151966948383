import { unescape as percentDecode } from 'node:querystring';
import type { Session } from '../../http/sessions/sessions.js';
import type { OriginStorage } from '../../http/sessions/storage-state.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { Exchange } from '../network/traffic.js';
import type { Tab } from '../pool/tab.js';

/** After a renewal, this many pages must go by without one before they are rendered together again. */
const CALM_PAGES = 5;
const BROWSERS_OWN_HEADER = /^(sec-|accept|user-agent$|referer$|origin$)/;
const TIME = /^(\d{4}-\d\d-\d\d|\d{10,13}$)/;

type Items = OriginStorage['localStorage'];

interface Watch {
  calmPagesDue: number;
  turn?: Promise<void> | undefined;
}

/**
 * An app may spend a token from the session's web storage and keep the next one in its place. That one has to reach
 * every later page, though all else that a page stores stays with it.
 */
export class TokenRenewals {
  readonly #watches = new WeakMap<Session, Watch>();

  /** Two pages that spent one token would end the session, so they take turns while that may happen. */
  async inTurn<T>(session: Session, render: () => Promise<T>): Promise<T> {
    if (session.origins.length === 0) return render();
    const watch = this.#watchOf(session);
    while (watch.turn) await watch.turn;
    const rendering = render();
    if (watch.calmPagesDue-- > 0) {
      watch.turn = rendering.catch(ignoreFailure).then(() => {
        watch.turn = undefined;
      });
    }
    return rendering;
  }

  /** Hands the session the tokens that the tab's page has renewed. */
  async collect(session: Session, tab: Tab, exchanges: readonly Exchange[]): Promise<void> {
    const { origins } = session;
    const seed = origins.find(({ origin }) => tab.page.url().startsWith(`${origin}/`));
    if (!seed) return;
    const sent = new Set(exchanges.flatMap(wordsSentBy));
    const renew = async (items: Items, isLocalStorage: boolean): Promise<Items> => {
      if (items.length === 0) return items;
      const storageId = { securityOrigin: seed.origin, isLocalStorage };
      const { entries } = await tab.session.send('DOMStorage.getDOMStorageItems', { storageId });
      const stored = new Map(entries as [string, string][]);
      return items.map((item) => {
        const value = stored.get(item.name) ?? item.value;
        return value !== item.value && isRenewal(item.value, value, sent) ? { name: item.name, value } : item;
      });
    };
    const before = [seed.localStorage, seed.sessionStorage ?? []] as const;
    const [localStorage, sessionStorage] = await Promise.all([renew(before[0], true), renew(before[1], false)]);
    const kept = new Set(before.flat());
    if (session.origins !== origins || [...localStorage, ...sessionStorage].every((item) => kept.has(item))) return;
    this.#watchOf(session).calmPagesDue = CALM_PAGES;
    session.renewStorage(origins.map((other) => (other === seed ? { ...seed, localStorage, sessionStorage } : other)));
  }

  #watchOf(session: Session): Watch {
    const watch = this.#watches.get(session) ?? { calmPagesDue: 1 };
    this.#watches.set(session, watch);
    return watch;
  }
}

/** A token, unlike a cache or a counter, is sent to the site and then dropped. */
function isRenewal(old: string, value: string, sent: ReadonlySet<string>): boolean {
  const kept = new Set(wordsOf(value));
  return wordsOf(old).some((word) => sent.has(word) && !kept.has(word) && !TIME.test(word));
}

function wordsSentBy({ first, role, type, url }: Exchange): string[] {
  if (role !== 'needed' || (type !== 'fetch' && type !== 'xhr')) return [];
  const headers = Object.entries(first.headers()).filter(([name]) => !BROWSERS_OWN_HEADER.test(name));
  const { pathname, search } = new URL(url);
  return wordsOf(percentDecode([pathname, search, first.postData(), ...headers.map(([, value]) => value)].join(' ')));
}

function wordsOf(text: string): string[] {
  return text.match(/[\w-]+/g) ?? [];
}
