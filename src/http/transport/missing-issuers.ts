import { constants, X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { DetailedPeerCertificate, SecureContext } from 'node:tls';
import { lazy, lazyPackage } from '../../util/lazy.js';

const tls = lazyPackage<typeof import('node:tls') & { getCACertificates?(): string[] }>('node:tls');

/** Like Chromium, we talk to servers from before RFC 5746. */
export const TLS_SETTINGS = { secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT };
const MOST_ISSUERS_FETCHED = 4;

/** Gives the body at a URL, or nothing when it cannot be had. */
export type FetchIssuer = (url: URL) => Promise<Buffer | undefined>;

/** A context that is given certificates of its own loses Node's, so they are listed here. */
const trustedRoots = lazy((): X509Certificate[] => {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  const extra = path && existsSync(path) ? readFileSync(path, 'latin1') : '';
  const pems = tls().getCACertificates?.() ?? [...tls().rootCertificates, ...extra.split(/(?=-----BEGIN CERT)/)];
  return pems.flatMap((pem) => parsed(pem) ?? []);
});

/** OpenSSL's codes for a chain that ends at a certificate whose issuer is neither sent nor trusted. */
export function lacksIssuer({ code }: { code?: string }): boolean {
  return code === 'UNABLE_TO_VERIFY_LEAF_SIGNATURE' || code === 'UNABLE_TO_GET_ISSUER_CERT_LOCALLY';
}

/**
 * Fetches the intermediate certificates that a server left out, from where its own certificate says they are, as
 * browsers do. Gives a context that knows them, but only if they lead to a root that was trusted already.
 */
export async function contextWithIssuers(
  sent: DetailedPeerCertificate,
  fetchIssuer: FetchIssuer,
): Promise<SecureContext | undefined> {
  const chain = new Set([sent]);
  for (const { issuerCertificate } of chain) if (issuerCertificate) chain.add(issuerCertificate);
  let last = parsed([...chain].at(-1)?.raw);
  const issuers: X509Certificate[] = [];
  while (last && issuers.length < MOST_ISSUERS_FETCHED) {
    const url = URL.parse(/^CA Issuers - URI:(http:\S+)/m.exec(last.infoAccess ?? '')?.[1] ?? '');
    const issuer: X509Certificate | undefined = parsed(url ? await fetchIssuer(url) : undefined);
    // OpenSSL would take one that has issued itself for a root.
    if (!issuer || !hasIssued(issuer, last) || issuer.checkIssued(issuer)) return undefined;
    issuers.push(issuer);
    if (trustedRoots().some((root) => hasIssued(root, issuer)))
      return tls().createSecureContext({ ...TLS_SETTINGS, ca: [...trustedRoots(), ...issuers].map(String) });
    last = issuer;
  }
  return undefined;
}

function hasIssued(issuer: X509Certificate, certificate: X509Certificate): boolean {
  return issuer.ca && certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

function parsed(certificate: string | Buffer | undefined): X509Certificate | undefined {
  try {
    return new X509Certificate(certificate ?? '');
  } catch {
    return undefined;
  }
}
