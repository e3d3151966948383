import { messageOf, SetupError } from '../../core/errors.js';
import { isIpAddress } from './cookie.js';
import { type Identity, parseProxy } from './identity.js';

/** For a request to a URL with this protocol. */
export type ProxyChoice = (protocol: string) => Pick<Identity, 'proxy' | 'bypass'> | undefined;

/** What `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy` say now. Loopback is always direct. */
export function environmentProxy(): ProxyChoice {
  const read = (name: string): string | undefined => process.env[name] || process.env[name.toUpperCase()] || undefined;
  const [http, https] = ['http_proxy', 'https_proxy'].map((name) => read(name) ?? read('all_proxy'));
  if (!http && !https) return () => undefined;
  // In no_proxy a name takes in its subdomains.
  const exceptions = (read('no_proxy')?.match(/[^\s,]+/g) ?? [])
    .map((name) => name.replace(/^\*?\./, ''))
    .flatMap((name) => (isIpAddress(name) || /[*/]/.test(name) ? [name] : [name, `.${name}`]));
  const bypass = ['localhost', ...exceptions, ...(http ? [] : ['http://*']), ...(https ? [] : ['https://*'])].join();
  return (protocol) => {
    // A page's requests in the other protocol may need the proxy that the page itself does not.
    const proxy = (protocol === 'https:' ? (https ?? http) : (http ?? https)) as string;
    try {
      parseProxy(proxy);
    } catch (error) {
      throw new SetupError(`The proxy in http_proxy, https_proxy or all_proxy cannot be used. ${messageOf(error)}`);
    }
    return { proxy, bypass };
  };
}
