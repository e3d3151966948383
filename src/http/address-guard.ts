import dns, { type LookupAddress } from 'node:dns';
import { BlockList, isIP } from 'node:net';
import type { NetworkLimit } from '../core/contracts/client.js';
import { FetchError } from '../core/errors.js';
import { lazy } from '../util/lazy.js';

/** This host, private use, carriers' NAT, loopback, link-local, protocol assignments, multicast and reserved. */
const PRIVATE_IPV4 = [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16', '172.16.0.0/12'],
  ...['192.0.0.0/24', '192.168.0.0/16', '224.0.0.0/3'],
];
/** Unspecified and loopback, local translation, unique local, link-local, site-local and multicast. */
const PRIVATE_IPV6 = ['::/96', '64:ff9b:1::/48', 'fc00::/7', 'fe80::/10', 'fec0::/10', 'ff00::/8'];

const privateRanges = lazy(() => {
  const ranges = new BlockList();
  for (const range of PRIVATE_IPV6) {
    const [address = '', bits] = range.split('/');
    ranges.addSubnet(address, Number(bits), 'ipv6');
  }
  for (const range of PRIVATE_IPV4) {
    const [address = '', bits] = range.split('/');
    ranges.addSubnet(address, Number(bits));
    // NAT64 and 6to4 carry an IPv4 address inside an IPv6 one. BlockList itself knows the ::ffff: form.
    const hex = Buffer.from(address.split('.').map(Number)).toString('hex').replace(/..../, '$&:');
    ranges.addSubnet(`64:ff9b::${hex}`, 96 + Number(bits), 'ipv6');
    ranges.addSubnet(`2002:${hex}::`, 16 + Number(bits), 'ipv6');
  }
  return ranges;
});

/** Whether an IPv4 or IPv6 address is loopback, private, link-local or otherwise not on the internet. */
export function isPrivateAddress(address: string): boolean {
  const family = isIP(address);
  return family !== 0 && privateRanges().check(address.replace(/%.*/, ''), family === 6 ? 'ipv6' : 'ipv4');
}

/** The address that a URL's host name stands for without a look-up, if it does. */
export function literalAddressOf(hostname: string): string | undefined {
  if (/(^|\.)localhost\.?$/.test(hostname)) return '127.0.0.1';
  const bare = hostname.replace(/^\[|\]$/g, '');
  return isIP(bare) ? bare : undefined;
}

export function addressesOf(host: string): Promise<LookupAddress[]> {
  const family = isIP(host);
  if (family) return Promise.resolve([{ address: host, family }]);
  // Browsers take every name under "localhost" for loopback, which not every resolver does.
  const name = literalAddressOf(host) ? 'localhost' : host;
  const hints = process.platform === 'win32' ? 0 : dns.ADDRCONFIG;
  return new Promise((resolve, reject) =>
    dns.lookup(name, { all: true, hints }, (error, addresses) => (error ? reject(error) : resolve(addresses))),
  );
}

export type AllowsAddress = (address: string, port: number) => boolean;

/** Where one fetch may connect to: what both the client's `allowsAddress` and the crawl's limit allow. */
export class AddressGuard {
  /** One client's guards with the same key judge alike, and so may share sockets and browser contexts. */
  readonly key: string;
  readonly #allowsAddress: AllowsAddress | undefined;
  readonly #limit: NetworkLimit | undefined;

  /** Undefined when every address is allowed. */
  static of(allowsAddress: AllowsAddress | undefined, limit: NetworkLimit | undefined): AddressGuard | undefined {
    return (allowsAddress || limit) && new AddressGuard(allowsAddress, limit);
  }

  private constructor(allowsAddress: AllowsAddress | undefined, limit: NetworkLimit | undefined) {
    this.key = limit?.key ?? 'client';
    this.#allowsAddress = allowsAddress;
    this.#limit = limit;
  }

  /** Judges a URL by its spelling, which is all that can be known of it behind a proxy. */
  refusalOfLiteral(url: URL): FetchError | undefined {
    const address = literalAddressOf(url.hostname);
    return address === undefined ? undefined : this.refusalOf(url.hostname, portOf(url), address);
  }

  /** False for a name that is allowed whatever it resolves to. */
  needsLookUp(hostname: string): boolean {
    return !literalAddressOf(hostname) && (this.#allowsAddress !== undefined || !this.#limit?.exempts(hostname));
  }

  refusalOf(hostname: string, port: number, address: string): FetchError | undefined {
    const name = hostname.replace(/^\[|\]$/g, '');
    const subject = name === address ? address : `${name} (${address})`;
    if (this.#allowsAddress && !this.#allowsAddress(address, port))
      return new FetchError('refused', `Port ${port} of ${subject} is refused by the client's "allowsAddress".`);
    if (!this.#limit || !isPrivateAddress(address) || this.#limit.exempts(name)) return undefined;
    return new FetchError(
      'refused',
      `${subject} is a private address, which a crawl of public hosts does not reach. ` +
        'To go there, name it in allowedDomains or set allowPrivateNetwork.',
    );
  }
}

export function portOf({ port, protocol }: URL): number {
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}
