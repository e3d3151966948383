import { BlockList, isIP } from 'node:net';
import { remembering } from '../../util/lazy.js';
import { portOf } from '../address-guard.js';
import { isIpAddress, isLoopback } from './cookie.js';

/** With one of these in the list, Playwright leaves Chromium's own rule on, which keeps all of loopback direct. */
const LOOPBACK_RULES = new Set(['localhost', '127.0.0.1', '::1', '[::]', '[::1]', '<loopback>']);
const RULE = /^(?:(\w+):\/\/)?(.*?)(?::(\d+))?$/;

type Matcher = (url: URL) => boolean;

const compile = remembering((list): Matcher => {
  const rules = list.toLowerCase().split(/[\s,;]+/);
  const matchers = rules.filter(Boolean).map(matcherOf);
  if (rules.some((rule) => LOOPBACK_RULES.has(rule))) matchers.push(({ hostname }) => isLoopback(hostname));
  return (url) => matchers.some((matches) => matches(url));
});

/** Whether a URL goes round the proxy, by Chromium's reading of Playwright's `proxy.bypass`. */
export function bypassesProxy(url: URL, list: string | undefined): boolean {
  return list !== undefined && compile(list)(url);
}

function matcherOf(rule: string): Matcher {
  if (rule === '<local>') return ({ hostname }) => !hostname.includes('.') && !isIpAddress(hostname);
  const [, scheme, host = '', port] = RULE.exec(rule) ?? [];
  const matchesHost = rangeMatcher(host) ?? nameMatcher(host);
  return (url) =>
    (!scheme || url.protocol === `${scheme}:`) && (!port || Number(port) === portOf(url)) && matchesHost(url.hostname);
}

function nameMatcher(glob: string): (hostname: string) => boolean {
  const escaped = glob.replace(/^\./, '*.').replace(/[^\w*]/g, '\\$&');
  const pattern = new RegExp(`^${escaped.replaceAll('*', '.*')}$`);
  return (hostname) => pattern.test(hostname);
}

function rangeMatcher(range: string): ((hostname: string) => boolean) | undefined {
  const [, address = '', bits] = /^(.+)\/(\d+)$/.exec(range) ?? [];
  if (!isIP(address) || Number(bits) > (isIP(address) === 6 ? 128 : 32)) return undefined;
  const familyOf = (text: string): 'ipv4' | 'ipv6' => (text.includes(':') ? 'ipv6' : 'ipv4');
  const subnet = new BlockList();
  subnet.addSubnet(address, Number(bits), familyOf(address));
  return (hostname) => isIpAddress(hostname) && subnet.check(hostname.replace(/[[\]]/g, ''), familyOf(hostname));
}
