import type { Client, NetworkLimit } from '../core/contracts/client.js';
import type { Refusal, Step } from '../core/contracts/download.js';
import type { Logger } from '../core/contracts/logger.js';
import { digest } from '../core/fingerprint.js';
import { AddressGuard, isPrivateAddress, literalAddressOf } from '../http/address-guard.js';
import { domainOf } from './politeness/allowed-domains.js';

/** These are looked up before the first request, and the other start hosts as their turn comes. */
const START_HOSTS_LOOKED_UP_FIRST = 8;
const MOST_WARNINGS = 20;

export interface PrivateNetworkOptions {
  settings: { allowPrivateNetwork: boolean; allowedDomains?: readonly string[] };
  client: Client;
  logger: Logger;
  /** It grows as start requests are read. */
  startOrigins: ReadonlySet<string>;
}

/** Keeps a crawl that starts on public hosts away from private addresses. */
export class PrivateNetwork {
  /** What clients are to hold each fetch to. Undefined once the crawl is known not to be limited. */
  limit: NetworkLimit | undefined;
  readonly #options: PrivateNetworkOptions;
  readonly #unreadStarts: Iterator<string>;
  readonly #lookUps = new Map<string, Promise<void>>();
  readonly #warnings = new Set<string>();
  readonly #judgesNames: boolean;
  #startsRead = 0;
  #startsJudged: Promise<unknown> | undefined;

  constructor(options: PrivateNetworkOptions) {
    const { settings, client, startOrigins } = options;
    this.#options = options;
    this.#unreadStarts = startOrigins.values();
    this.#judgesNames = client.crawlCapabilities?.looksUpNames?.() ?? false;
    if (settings.allowPrivateNetwork) return;
    const named = new Set(settings.allowedDomains?.map((entry) => domainOf(entry).replace(/^\[|\]$/g, '')));
    this.limit = {
      key: digest(JSON.stringify([this.#judgesNames, ...named])),
      exempts: (host) => named.has(host.replace(/\.$/, '')) || (!this.#judgesNames && !literalAddressOf(host)),
      onRefusal: (message) => this.#warn(message),
    };
  }

  /** Settles whether the crawl is limited, and refuses literal addresses, for any client. Names are the client's to judge. */
  readonly step: Step = (visit, next) => (this.limit ? this.#guard(visit, next) : next());

  readonly #guard: Step = async (visit, next) => {
    const { url, lineage, session } = visit.request;
    await this.#judgeStarts(lineage.root, session);
    if (!this.limit) return next();
    visit.hopGuards.push((hop) => this.#refusalOf(hop));
    return this.#refusalOf(url) ?? next();
  };

  /** `root` serves a resumed or shared crawl, whose start requests another process may have read. */
  async #judgeStarts(root: string | undefined, session: string | undefined): Promise<void> {
    const origins: string[] = [];
    for (; this.#startsRead < this.#options.startOrigins.size; this.#startsRead++) {
      const origin: string = this.#unreadStarts.next().value;
      const isCheap = literalAddressOf(new URL(origin).hostname) !== undefined;
      if (isCheap || this.#startsRead < START_HOSTS_LOOKED_UP_FIRST) origins.push(origin);
    }
    if (origins.length > 0)
      this.#startsJudged = Promise.all([this.#startsJudged, ...origins.map((it) => this.#judgeStart(it, session))]);
    await Promise.all([this.#startsJudged, root && this.#judgeStart(root, session)]);
  }

  /** Once for each origin, so that a name which later turns private does not lift the limit. */
  #judgeStart(origin: string, session: string | undefined): Promise<void> {
    const judge = async (): Promise<void> => {
      const literal = literalAddressOf(new URL(origin).hostname);
      const isPrivate = literal
        ? isPrivateAddress(literal)
        : this.#judgesNames && (await this.#options.client.crawlCapabilities?.resolvesPrivately?.(origin, session));
      if (isPrivate) this.limit = undefined;
    };
    const judgement = this.#lookUps.get(origin) ?? (this.limit ? judge() : Promise.resolve());
    this.#lookUps.set(origin, judgement);
    return judgement;
  }

  #refusalOf(url: string): Refusal | undefined {
    const reason = AddressGuard.of(undefined, this.limit)?.refusalOfLiteral(new URL(url))?.message;
    if (reason === undefined) return undefined;
    this.#warn(reason);
    return { kind: 'refused', counter: 'requestsDropped', reason };
  }

  #warn(message: string): void {
    if (this.#warnings.has(message) || this.#warnings.size >= MOST_WARNINGS) return;
    this.#warnings.add(message);
    this.#options.logger.warn(message);
  }
}
