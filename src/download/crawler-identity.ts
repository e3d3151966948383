import type { Client, FetchContext } from '../core/contracts/client.js';
import type { Step } from '../core/contracts/download.js';
import type { Logger } from '../core/contracts/logger.js';
import { type HeaderMap, isCredential, mergeHeaders, omitHeaders } from '../core/headers.js';
import type { NameOfCallback } from '../core/portable.js';
import { originOf, splitLogin } from '../core/url.js';
import { basicAuthorization, credentialsOf } from '../http/sessions/identity.js';
import type { Middlewares } from '../middleware/middlewares.js';
import { extended } from '../util/extended.js';
import { RobotsRules } from './politeness/robots.js';
import type { PrivateNetwork, PrivateNetworkOptions } from './private-network.js';

export interface IdentityNeeds {
  settings: PrivateNetworkOptions['settings'] & {
    startUrls: readonly string[];
    sitemapUrls: readonly string[];
    headers: HeaderMap;
    headerOrigins: readonly string[];
    robotsAgent: string;
  };
  client: Client;
  middlewares: Middlewares;
  logger: Logger;
  startOrigins: ReadonlySet<string>;
  nameOf: NameOfCallback;
}

/** Adds the spider's headers to a fetch, and keeps credentials to the origins that they are meant for. */
export class CrawlerIdentity {
  readonly #needs: IdentityNeeds;
  readonly #headers: HeaderMap;
  readonly #publicHeaders: HeaderMap;
  readonly #listedOrigins: Set<string>;
  /** By origin, the header that stands for a user and password in a URL. The first holds, and serves robots.txt and files. */
  readonly #logins = new Map<string, HeaderMap>();
  readonly #network: PrivateNetwork;

  constructor(needs: IdentityNeeds, network: PrivateNetwork) {
    const { settings, client } = needs;
    this.#needs = needs;
    this.#network = network;
    for (const url of [...settings.startUrls, ...settings.sitemapUrls]) this.#noteLogin(splitLogin(url).login);
    this.#headers = settings.headers;
    this.#publicHeaders = omitHeaders(settings.headers, isCredential);
    this.#listedOrigins = new Set(
      [...settings.headerOrigins, ...(client.crawlCapabilities?.headerOrigins ?? [])].map(originOf),
    );
  }

  readonly step: Step = (visit, next) => {
    const { url, headers, lineage, callback = 'parse' } = visit.request;
    const login = this.#noteLogin(lineage.login);
    const { logger, settings, nameOf } = this.#needs;
    const context: FetchContext = {
      logger,
      headerOrigins: settings.headerOrigins,
      allowsCredentials: (origin) => this.#trusts(origin, lineage.root),
      networkLimit: this.#network.limit,
      request: visit.request,
      referrer: lineage.referrer,
      referrerPolicy: lineage.referrerPolicy,
      reader: nameOf(callback) ?? String(callback),
    };
    visit.options = extended(visit.options, {
      headers: mergeHeaders(
        this.#headersFor(url, lineage.root),
        login?.origin === originOf(url) ? login.header : undefined,
        headers,
      ),
      context,
    });
    return next();
  };

  robotsRules(): RobotsRules {
    const { middlewares, settings, logger } = this.#needs;
    const client = middlewares.around(this.#needs.client, 'robots');
    const headersFor = (url: string): HeaderMap => mergeHeaders(this.#headersFor(url));
    const network = this.#network;
    const context: FetchContext = {
      logger,
      headerOrigins: settings.headerOrigins,
      allowsCredentials: (origin) => this.#trusts(origin, undefined),
      // The start hosts have not been judged yet.
      get networkLimit() {
        return network.limit;
      },
    };
    return new RobotsRules({ client, agent: settings.robotsAgent, headersFor, context, logger });
  }

  /** `root` serves a resumed or shared crawl, whose start requests another process may have read. */
  #trusts(origin: string, root: string | undefined): boolean {
    return origin === root || this.#needs.startOrigins.has(origin) || this.#listedOrigins.has(origin);
  }

  #noteLogin(login: string | undefined): { origin: string; header: HeaderMap } | undefined {
    if (login === undefined) return undefined;
    const url = new URL(login);
    const header = { authorization: basicAuthorization(credentialsOf(url) ?? {}) };
    if (!this.#logins.has(url.origin)) this.#logins.set(url.origin, header);
    return { origin: url.origin, header };
  }

  #headersFor(url: string, root?: string): HeaderMap {
    const origin = originOf(url);
    const headers = this.#trusts(origin, root) ? this.#headers : this.#publicHeaders;
    return this.#logins.has(origin) ? mergeHeaders(headers, this.#logins.get(origin)) : headers;
  }
}
