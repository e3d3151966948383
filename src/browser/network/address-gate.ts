import { LRUCache } from 'lru-cache';
import type { FetchError } from '../../core/errors.js';
import { type AddressGuard, addressesOf, portOf } from '../../http/address-guard.js';
import { DEFAULT_TIMEOUT_MS } from '../../http/options.js';
import { type Identity, type ProxySettings, parseProxy } from '../../http/sessions/identity.js';
import { bypassesProxy } from '../../http/sessions/proxy-bypass.js';
import type { BrowserClientOptions } from '../options.js';
import { Relay } from './relay.js';

const MOST_HOSTS_KEPT = 1000;
/** With one of these, the user has told Chromium its own way to hosts, which a relay would not take. */
const OWN_ROUTING = /^--(host-resolver-rules|host-rules|proxy-server|proxy-pac-url|proxy-auto-detect)\b/;

/**
 * Holds one browser context to an address guard. A browser that we launched connects through a relay, which sees every
 * connection. Any other may be on another machine, so its requests are paused and judged one by one.
 */
export class AddressGate {
  /** Told of each refusal. It is the visit's, as a context may outlive a crawl. */
  onRefusal: ((message: string) => void) | undefined;
  readonly #guard: AddressGuard;
  readonly #proxyFor: (url: URL) => ProxySettings | undefined;
  /** Why the latest connection to a host and port was not made. The browser only knows that it failed. */
  readonly #failures = new LRUCache<string, FetchError>({ max: MOST_HOSTS_KEPT });
  readonly #addresses = new LRUCache<string, Promise<{ address: string }[]>>({ max: MOST_HOSTS_KEPT });
  #relay: Relay | undefined;

  /** Undefined for a context that may connect anywhere. */
  static async open(
    identity: Identity & { guard: AddressGuard | undefined },
    options: BrowserClientOptions,
  ): Promise<AddressGate | undefined> {
    const { guard } = identity;
    if (!guard) return undefined;
    const gate = new AddressGate(guard, identity);
    const { connect, browser, launchOptions, timeout = DEFAULT_TIMEOUT_MS, ignoreHTTPSErrors = false } = options;
    if (connect || browser || launchOptions?.args?.some((argument) => OWN_ROUTING.test(argument))) return gate;
    const onOutcome = (url: URL, failure: FetchError | undefined): void => gate.#note(url, failure);
    gate.#relay = await Relay.start({ guard, proxyFor: gate.#proxyFor, onOutcome, timeout, ignoreHTTPSErrors });
    return gate;
  }

  private constructor(guard: AddressGuard, { proxy, bypass }: Identity) {
    this.#guard = guard;
    this.#proxyFor = (url) => (proxy && !bypassesProxy(url, bypass) ? parseProxy(proxy) : undefined);
  }

  /** The proxy that the context has to use in place of its own. The rule withdraws Chromium's exception for loopback. */
  get relayProxy(): { server: string; bypass: string } | undefined {
    return this.#relay && { server: this.#relay.url, bypass: '<-loopback>' };
  }

  get judgesRequests(): boolean {
    return !this.#relay;
  }

  /** For a gate that `judgesRequests`. */
  async refusalOf(href: string): Promise<FetchError | undefined> {
    if (!href.startsWith('http')) return undefined;
    const url = new URL(href);
    let refusal = this.#guard.refusalOfLiteral(url);
    if (this.#guard.needsLookUp(url.hostname) && !this.#proxyFor(url)) {
      const { hostname } = url;
      // A name that only the browser's machine knows cannot be judged.
      const addresses = this.#addresses.get(hostname) ?? addressesOf(hostname).catch(() => []);
      this.#addresses.set(hostname, addresses);
      for (const { address } of await addresses) refusal ??= this.#guard.refusalOf(hostname, portOf(url), address);
    }
    this.#note(url, refusal);
    return refusal;
  }

  failureOf(href: string): FetchError | undefined {
    return this.#failures.get(endpointOf(new URL(href)));
  }

  close(): void {
    this.#relay?.close();
  }

  #note(url: URL, failure: FetchError | undefined): void {
    if (failure) this.#failures.set(endpointOf(url), failure);
    else this.#failures.delete(endpointOf(url));
    if (failure?.kind === 'refused') this.onRefusal?.(failure.message);
  }
}

function endpointOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}
