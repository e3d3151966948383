import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import { nameWords } from '../dom/names.js';
import { foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { outlineOf, overlapOf, spread } from './kinds.js';
import { urlOf } from './links.js';
import { LONGEST_CARD } from './look-alikes.js';
import { lineOf, textLength } from './places.js';
import { namesField } from './values.js';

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
const MOST_ROUNDS = 3;
const MOST_PAGES = 24;
/** With fewer, other lists are searched than those above the page. */
const FEWEST_PAGES = 8;
const LIST_NAME = /\b(?:archives?|blog|catalog(?:ue)?|categor(?:y|ies)|collections?|shop|store|page\W?2)\b/i;
const ACTING_LINK =
  /(?:log|sign)[-_ ]?(?:out|off)|\b(?:cart|basket|checkout|wishlist|delete|remove|unsubscribe|add|warenkorb|panier|carrito|carrello|winkelwagen|koszyk)\b/i;
/** A link's whole text, or a part of its path. */
const LOGOUT =
  /^\P{L}*(?:(?:log|sign)[-_ ]?(?:out|off)|abmelden|ausloggen|d[eé]connexion|se déconnecter|cerrar[- ]sesi[oó]n|salir|sair|esci|uitloggen|afmelden|wyloguj|logga[- ]ut|выйти|выход|退出|ログアウト|로그아웃)(?:\.\w+|\P{L}*)$/iu;

/** Pages of the same kind: some that it links to, and then some that they and its lists link to. */
export async function similarPages(tree: Tree, loadPages: LoadPages, loaded: readonly string[] = []): Promise<Tree[]> {
  const [lists, linked, read]: [string[], string[], Tree[]] = [[], [], [tree]];
  for (let round = 1; round <= MOST_ROUNDS && linked.length < MOST_PAGES; round++) {
    const taken = [...loaded, ...lists, ...linked];
    const above = round === 1 ? listsAbove(tree) : [];
    const wanted = round === 1 ? MOST_PAGES / 2 : MOST_PAGES - linked.length;
    const leads = varied(leadsOn(read, tree, [...taken, ...above]), wanted);
    const needsLists = round < MOST_ROUNDS && linked.length + leads.length < FEWEST_PAGES;
    const others = needsLists ? otherLists(read, tree, [...taken, ...above, ...leads]) : [];
    linked.push(...leads);
    lists.push(...above, ...others);
    const urls = [...leads, ...above, ...others];
    if (urls.length > 0) read.push(...(await loadPages(urls)));
  }
  const outline = outlineOf([tree.root]);
  const pages = [...new Set(read)]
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

/** A page's links to other pages of its site, less those that do something when they are followed. */
const linksOn = oncePer((page: Tree) =>
  page.named('a').flatMap((link) => {
    const url = urlOf(link);
    if (!url || [foldedText(link), ...url.pathname.split('/')].some((name) => LOGOUT.test(name))) return [];
    const isActing = /nofollow/i.test(link.attribute('rel') ?? '') || ACTING_LINK.test(url.pathname + url.search);
    return isActing ? [] : { link, url };
  }),
);

/** Links that are likely to lead to a list with this page in it: up its breadcrumbs, or up its path. */
function listsAbove(tree: Tree): string[] {
  const own = URL.parse(tree.baseUrl)?.pathname ?? '';
  const urls = linksOn(tree).flatMap(({ link, url }) => {
    const isCrumb = lineOf(link).some((node) => /crumb/i.test(`${nameWords(node)} ${node.attribute('aria-label')}`));
    const isBack = /^\W*(?:back|all)\b/i.test(foldedText(link));
    return isCrumb || isBack || own.startsWith(url.pathname.replace(/index\.\w+$/, '')) ? [url.href] : [];
  });
  return [...new Set(urls)].sort((first, second) => second.length - first.length).slice(0, MOST_LISTS);
}

/** Links that are named as lists are, or for one of the page's folders. */
function otherLists(pages: readonly Tree[], tree: Tree, taken: readonly string[]): string[] {
  const folders = URL.parse(tree.baseUrl)?.pathname.replace(/[^/]*(?:\/(?:index\.\w+)?)?$/, '') ?? '';
  const urls = pages.flatMap(linksOn).flatMap(({ link, url }) => {
    const name = `${url.pathname} ${foldedText(link)}`;
    const isFile = /\.(?!html?$|php$|aspx?$)\w+$/.test(url.pathname);
    const isList = !isFile && (LIST_NAME.test(name) || namesField(name, folders));
    return isList && url.href !== tree.baseUrl && !taken.includes(url.href) ? url.href : [];
  });
  return [...new Set(urls)].sort((first, second) => first.length - second.length).slice(0, MOST_LISTS);
}

/** The links on some pages whose URLs differ little from that of `tree`. */
function leadsOn(pages: readonly Tree[], tree: Tree, taken: readonly string[]): Lead[] {
  const own = URL.parse(tree.baseUrl);
  if (!own) return [];
  const pathOf = ({ pathname }: URL): string => pathname.replace(/\/(?:index\.\w+)?$|\.html$/, '');
  const partsOf = (url: URL): string[] => [...pathOf(url).split('/'), ...url.searchParams.values()];
  const formOf = (url: URL): string =>
    [partsOf(url).length, /\.[a-z]+$|$/.exec(pathOf(url)), ...url.searchParams.keys()].join(' ');
  const ownParts = partsOf(own);
  const links = pages.flatMap((page) =>
    linksOn(page).flatMap(({ link, url }) => {
      if (url.origin !== own.origin || formOf(url) !== formOf(own)) return [];
      const differing = partsOf(url).flatMap((part, index) =>
        part === ownParts[index] ? [] : [[part, ownParts[index]]],
      );
      // The numbers of a date are one difference.
      const names = differing.filter((parts) => !/^\d+,\d+$/.test(String(parts))).length;
      const count = names + Number(names < differing.length);
      if (count === 0 || count > 2 || taken.includes(url.href)) return [];
      const isUnlike = differing.some(([part = '', other = '']) => /\d/.test(part) !== /\d/.test(other));
      const isInMenu = lineOf(link).some(({ nodeName }) => /^(?:nav|header|footer)$/.test(nodeName));
      return { link, url: url.href, distance: count * 2 + Number(isUnlike) + Number(isInMenu) };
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
