import { groupBy } from '../../util/maps.js';
import { nameWords } from '../dom/names.js';
import { foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { outlineOf, overlapOf, spread } from './kinds.js';
import { urlOf } from './links.js';
import { lineOf, textLength } from './places.js';

export type LoadPages = (urls: string[]) => Promise<Tree[]>;

/** A link that may lead to a page of the wanted kind. */
interface Lead {
  url: string;
  /** The higher it is, the less likely that is. */
  distance: number;
  /** The kinds of element around the link. Those of a product on sale, or sold out, differ as its page does. */
  card: Set<string>;
}

const MOST_LISTS = 2;
const MOST_PAGES = 24;
const LONGEST_CARD = 400;
/** Links that do something when they are followed. */
const ACTING_LINK =
  /(?:log|sign)[-_ ]?(?:out|off)|\b(?:cart|basket|checkout|wishlist|delete|remove|unsubscribe|add|warenkorb|panier|carrito|carrello|winkelwagen|koszyk)\b/i;
/** A link's whole text, or a part of its path. */
const LOGOUT =
  /^\P{L}*(?:(?:log|sign)[-_ ]?(?:out|off)|abmelden|ausloggen|d[eé]connexion|se déconnecter|cerrar[- ]sesi[oó]n|salir|sair|esci|uitloggen|afmelden|wyloguj|logga[- ]ut|выйти|выход|退出|ログアウト|로그아웃)(?:\.\w+|\P{L}*)$/iu;

/** Pages of the same kind: some that it links to, and then some that they and its lists link to. */
export async function similarPages(tree: Tree, loadPages: LoadPages, loaded: readonly string[] = []): Promise<Tree[]> {
  const load = async (urls: string[]): Promise<Tree[]> => (urls.length > 0 ? loadPages(urls) : []);
  const lists = listUrls(tree);
  const linked = varied(leadsOn([tree], tree, [...loaded, ...lists]), MOST_PAGES / 2);
  const first = await load([...linked, ...lists]);
  const further = varied(leadsOn([tree, ...first], tree, [...loaded, ...lists, ...linked]), MOST_PAGES - linked.length);
  const outline = outlineOf([tree.root]);
  const pages = [...new Set([...first, ...(await load(further))])]
    .filter(({ baseUrl }) => baseUrl !== tree.baseUrl && !lists.includes(baseUrl))
    .map((page) => ({ page, overlap: overlapOf(outline, outlineOf([page.root])) }));
  // A category's page may have a URL like a product's, and shares its menus and cards.
  const usual = pages.map(({ overlap }) => overlap).sort()[pages.length >> 1] ?? 0;
  return pages.flatMap(({ page, overlap }) => (overlap >= Math.max(0.5, 0.75 * usual) ? page : []));
}

/** The likeliest leads. Of those that are as likely, first each whose card has something new, and then some from all over. */
function varied(leads: readonly Lead[], most: number): string[] {
  const chosen = new Set<string>();
  const seen = new Set<string>();
  for (const [, tier] of [...groupBy(leads, ({ distance }) => distance)].sort(([one], [other]) => one - other)) {
    const novel = tier.filter(({ card }) => {
      const before = seen.size;
      for (const kind of card) seen.add(kind);
      return seen.size > before;
    });
    for (const some of [novel, tier]) {
      const left = some.filter(({ url }) => !chosen.has(url));
      for (const { url } of spread(left, most - chosen.size)) chosen.add(url);
    }
  }
  return [...chosen];
}

function isSafeToFollow(link: TreeNode, url: URL): boolean {
  const isLogout = [foldedText(link), ...url.pathname.split('/')].some((name) => LOGOUT.test(name));
  return !isLogout && !/nofollow/i.test(link.attribute('rel') ?? '') && !ACTING_LINK.test(url.pathname + url.search);
}

/** Links that are likely to lead to a list with this page in it: up its breadcrumbs, or up its path. */
function listUrls(tree: Tree): string[] {
  const own = URL.parse(tree.baseUrl)?.pathname ?? '';
  const urls = tree.named('a').flatMap((link) => {
    const url = urlOf(link);
    if (!url || !isSafeToFollow(link, url)) return [];
    const isCrumb = lineOf(link).some((node) => /crumb/i.test(`${nameWords(node)} ${node.attribute('aria-label')}`));
    const isBack = /^\W*(?:back|all)\b/i.test(foldedText(link));
    return isCrumb || isBack || own.startsWith(url.pathname.replace(/index\.\w+$/, '')) ? [url.href] : [];
  });
  return [...new Set(urls)].sort((first, second) => second.length - first.length).slice(0, MOST_LISTS);
}

/** The links on some pages whose URLs differ little from that of `tree`. */
function leadsOn(pages: readonly Tree[], tree: Tree, taken: readonly string[]): Lead[] {
  const own = URL.parse(tree.baseUrl);
  if (!own) return [];
  const pathOf = ({ pathname }: URL): string => pathname.replace(/\/(?:index\.\w+)?$/, '');
  const partsOf = (url: URL): string[] => [...pathOf(url).split('/'), ...url.searchParams.values()];
  const formOf = (url: URL): string =>
    [partsOf(url).length, /\.[a-z]+$|$/.exec(pathOf(url)), ...url.searchParams.keys()].join(' ');
  const ownParts = partsOf(own);
  const links = pages.flatMap((page) =>
    page.named('a').flatMap((link) => {
      const url = urlOf(link);
      if (url?.origin !== own.origin || formOf(url) !== formOf(own) || !isSafeToFollow(link, url)) return [];
      const differing = partsOf(url).flatMap((part, index) =>
        part === ownParts[index] ? [] : [[part, ownParts[index]]],
      );
      if (differing.length === 0 || differing.length > 2 || taken.includes(url.href)) return [];
      const isUnlike = differing.some(([part = '', other = '']) => /\d/.test(part) !== /\d/.test(other));
      const isInMenu = lineOf(link).some(({ nodeName }) => /^(?:nav|header|footer)$/.test(nodeName));
      return { link, url: url.href, distance: differing.length * 2 + Number(isUnlike) + Number(isInMenu) };
    }),
  );
  // A card is the most around a link that has no such link to another page.
  const targets = new Map<TreeNode, string | undefined>();
  for (const { link, url } of links)
    for (const node of lineOf(link))
      targets.set(node, targets.has(node) && targets.get(node) !== url ? undefined : url);
  return [...groupBy(links, ({ url }) => url)].map(([url, all]) => {
    const cards = all.map(
      ({ link }) => lineOf(link).findLast((node) => targets.get(node) && textLength(node) <= LONGEST_CARD) ?? link,
    );
    return { url, distance: Math.min(...all.map(({ distance }) => distance)), card: outlineOf([...new Set(cards)]) };
  });
}
