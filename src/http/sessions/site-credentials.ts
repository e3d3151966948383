import { createHash, randomBytes } from 'node:crypto';
import { basicAuthorization } from './identity.js';

/** Playwright's `httpCredentials`. */
export interface HttpCredentials {
  username: string;
  password: string;
  /** The only origin that may have them. */
  origin?: string;
}

const MAX_ORIGINS = 10_000;
const DIGEST_HASHES: Record<string, string> = { md5: 'md5', 'sha-256': 'sha256' };

type Authorize = (method: string, target: string) => string;

/** A user and password for the sites that ask for one with a 401. As in a browser, a site has to ask only once. */
export class SiteCredentials {
  readonly #credentials: HttpCredentials[];
  readonly #byOrigin = new Map<string, Authorize>();

  constructor(credentials: HttpCredentials | HttpCredentials[]) {
    this.#credentials = [credentials].flat();
  }

  for(origin: string): HttpCredentials | undefined {
    return this.#credentials.find(({ origin: only }) => only === undefined || URL.parse(only)?.origin === origin);
  }

  /** Takes in a WWW-Authenticate header, and says whether it can be answered. */
  accept(origin: string, challenge = ''): boolean {
    const credentials = this.for(origin);
    if (!credentials) return false;
    const basic = /(^|,)\s*basic\b/i.test(challenge) ? (): string => basicAuthorization(credentials) : undefined;
    const authorize = digestAuthorizer(credentials, challenge) ?? basic;
    if (this.#byOrigin.size >= MAX_ORIGINS) this.#byOrigin.clear();
    if (authorize) this.#byOrigin.set(origin, authorize);
    return authorize !== undefined;
  }

  authorizationFor({ origin, pathname, search }: URL, method: string): string | undefined {
    return this.#byOrigin.get(origin)?.(method, pathname + search);
  }
}

/** RFC 7616, as far as Chromium goes. */
function digestAuthorizer({ username, password }: HttpCredentials, challenge: string): Authorize | undefined {
  const parameters = /(?:^|,)\s*digest\s(.*)/i.exec(challenge)?.[1] ?? '';
  const read = (name: string): string | undefined => {
    const [, quoted, bare] = new RegExp(`\\b${name}=(?:"([^"]*)"|([^\\s,]+))`, 'i').exec(parameters) ?? [];
    return quoted ?? bare;
  };
  const [realm = '', nonce, opaque, qop, algorithm = 'MD5'] = ['realm', 'nonce', 'opaque', 'qop', 'algorithm'].map(
    read,
  );
  const hashName = DIGEST_HASHES[algorithm.toLowerCase()];
  if (nonce === undefined || !hashName) return undefined;
  const hash = (...parts: string[]): string => createHash(hashName).update(parts.join(':')).digest('hex');
  let uses = 0;
  return (method, uri) => {
    const count = (++uses).toString(16).padStart(8, '0');
    const cnonce = randomBytes(8).toString('hex');
    const counted = qop ? [count, cnonce, 'auth'] : [];
    const response = hash(hash(username, realm, password), nonce, ...counted, hash(method, uri));
    const quoted = Object.entries({ username, realm, nonce, uri, response, opaque, cnonce: qop && cnonce })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
    return `Digest ${[...quoted, `algorithm=${algorithm}`, ...(qop ? ['qop=auth', `nc=${count}`] : [])].join(', ')}`;
  };
}
