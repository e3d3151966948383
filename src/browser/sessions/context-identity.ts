import type { BrowserContextOptions } from 'playwright';
import type { AddressGuard } from '../../http/address-guard.js';
import { type Identity, type ProxySettings, parseProxy } from '../../http/sessions/identity.js';
import type { Session } from '../../http/sessions/sessions.js';
import type { AddressGate } from '../network/address-gate.js';
import type { BrowserClientOptions } from '../options.js';

/** Who a context is. One serves only requests that agree on all of this. */
export interface ContextIdentity extends Identity {
  session: Session;
  /** The session's storage as it stands; a login replaces it. */
  origins: Session['origins'];
  guard: AddressGuard | undefined;
}

export function isSameIdentity(one: ContextIdentity, other: ContextIdentity): boolean {
  const traits = ['session', 'origins', 'userAgent', 'proxy', 'bypass'] as const;
  return one.guard?.key === other.guard?.key && traits.every((trait) => one[trait] === other[trait]);
}

export function proxyOf({ proxy }: Identity): ProxySettings | undefined {
  return proxy === undefined ? undefined : parseProxy(proxy);
}

export function contextOptions(
  options: BrowserClientOptions,
  identity: ContextIdentity,
  gate: AddressGate | undefined,
): BrowserContextOptions {
  const proxy = proxyOf(identity);
  return {
    // A worker would answer later navigations in the server's place.
    serviceWorkers: 'block',
    // Those that nobody waits for are cancelled.
    acceptDownloads: true,
    ignoreHTTPSErrors: options.ignoreHTTPSErrors,
    locale: 'en-US',
    ...options.contextOptions,
    // These went to the session, which keeps headers to one origin. Playwright's passwords would turn the cache off.
    extraHTTPHeaders: undefined,
    httpCredentials: undefined,
    storageState: hasIndexedDb(identity) ? { cookies: [], origins: identity.origins } : undefined,
    userAgent: identity.userAgent,
    proxy: gate?.relayProxy ?? (proxy && { server: proxy.server, bypass: identity.bypass }),
  };
}

export function hasIndexedDb({ origins }: ContextIdentity): boolean {
  return origins.some(
    (storage) => 'indexedDB' in storage && Array.isArray(storage.indexedDB) && storage.indexedDB.length > 0,
  );
}
