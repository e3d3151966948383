import { nameWords } from '../dom/names.js';
import { foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { pageOfList, withoutQuery, withPageNumber } from '../dom/urls.js';
import { linkOfMatch } from '../query/match.js';
import { isUnseen } from './look-alikes.js';
import { elementsAt } from './paths.js';
import { childElements, elementsIn, lineOf, type Scope, textLength, textOf } from './places.js';
import { byCost, cssString, type Path, stepsOf, tagStep, xpathString } from './steps.js';

const NEXT_WORD =
  /(?<!\p{L})(?:next|older|weiter|nächste|suivante?|siguiente|próxim[ao]|seguinte|successiv[ao]|avanti|volgende|następna|nästa|neste|næste|další|sonraki|далее|следующая|впер[её]д|التالي)(?!\p{L})|次へ|次のページ|下一?[页頁]|다음/iu;
const MORE = /^(?:(?:load|show|see|view) )?(?:\d+ )?(more)(?: \p{L}+)?\P{L}*$/iu;
const ARROW = /^(?:[›>→❯▶⟩]|(»|>>))$/;
const MOST_JOINED = 4;

/** Where a link leads, if that is another page of its own site. */
export function urlOf(link: TreeNode): URL | undefined {
  const [url, own] = [URL.parse(linkOfMatch({ node: link }) ?? ''), URL.parse(link.tree.baseUrl)];
  if (!url || !own || url.origin !== own.origin) return undefined;
  url.hash = own.hash = '';
  return url.href === own.href ? undefined : url;
}

/** Where a page of a list leads on to, and the paths to such a link, likeliest to last first. */
export interface NextLink {
  tree: Tree;
  url: string;
  paths: PagerPath[];
}

type PagerPath = Path & { isOfAllPages?: boolean };

function leadsOnlyTo(path: PagerPath, { tree, url }: Omit<NextLink, 'paths'>): boolean {
  const urls = elementsAt(path, tree.root).flatMap((match) => urlOf(match)?.href ?? []);
  const isWanted = (other: string): boolean =>
    other === url || Boolean(path.isOfAllPages && pagesBetween(url, other) !== undefined);
  return urls.includes(url) && urls.every(isWanted);
}

export function findNextLink(tree: Tree, records: readonly Scope[]): NextLink | undefined {
  const inRecords = new Set(records.map(({ root }) => root));
  const found = [...tree.named('a'), ...tree.named('link')].flatMap((link) => {
    const url = urlOf(link)?.href;
    if (!url || lineOf(link).some((node) => inRecords.has(node))) return [];
    const paths = [...signsOfNext(link).flatMap((sign) => [sign, ...narrowed(sign, link)]), ...wholePager(link)].filter(
      (path) => elementsAt(path, tree.root).includes(link) && leadsOnlyTo(path, { tree, url }),
    );
    if (paths.length === 0) return [];
    // The pager of a list changes a number in the URL, unlike a link to the next chapter or offer.
    const isNumbered = /\d|cursor|after/.test(url.replace(/^.*?\/\/[^/]*/, ''));
    const cost =
      (isNumbered ? 0 : 4) + (lineOf(link).some(isUnseen) && link.nodeName === 'a' ? 3 : 0) - (countsOn(link) ? 3 : 0);
    return paths.map((path) => ({ ...path, url, cost: path.cost + cost }));
  });
  const [best] = found.sort(byCost);
  return best && { tree, url: best.url, paths: found.filter(({ url }) => url === best.url) };
}

/** A query for the first of these links that finds the others too. A pager may have its arrow on some pages only. */
export function queryFor([first, ...later]: readonly [NextLink, ...NextLink[]]): string {
  // A last page's link may lead anywhere.
  const links = [first, ...later.filter(({ tree, url }) => pagesBetween(tree.baseUrl, url) === 1)];
  const paths = links.flatMap((link) => link.paths);
  const exact = paths.filter(({ isOfAllPages }) => !isOfAllPages);
  const inCss = [...new Set(exact.flatMap(({ css }) => css ?? []))];
  const pairs = inCss
    .slice(0, MOST_JOINED)
    .flatMap((one) => inCss.map((other) => ({ css: `${one}, ${other}`, cost: 0 })));
  const tried: Path[] = [...exact, ...pairs, ...paths];
  const { css, xpath } = tried.find((path) => links.every((link) => leadsOnlyTo(path, link))) ?? (paths[0] as Path);
  return css ?? String(xpath);
}

/** The URL of a list's last page but one, if its pager has a link to the last. */
export function pageBeforeLast({ tree, url }: NextLink): string | undefined {
  const toLast = tree
    .named('a')
    .reduce((most, link) => Math.max(most, pagesBetween(url, urlOf(link)?.href ?? '') ?? 0), 0);
  return toLast > 1 ? withPageNumber(url, (pageOfList(url).page ?? 1) + toLast - 1) : undefined;
}

/** The query for a link that leads from one of these pages of a list to the next. */
export function nextLinkAmong(pages: readonly Tree[]): string | undefined {
  const urls = new Set(pages.map(({ baseUrl }) => baseUrl));
  const [first, ...later] = pages.flatMap((tree) => findNextLink(tree, []) ?? []).filter(({ url }) => urls.has(url));
  return first && queryFor([first, ...later]);
}

/** Paths that name a link by what marks it as the next one. A position would name "previous" on the second page. */
function signsOfNext(link: TreeNode): Path[] {
  const tag = link.nodeName;
  if (/\bnext\b/i.test(link.attribute('rel') ?? '')) return [{ css: `${tag}[rel~=next]`, cost: tag === 'a' ? 0 : 1 }];
  if (tag !== 'a' || textLength(link) > 30) return [];
  const signs: Path[] = [];
  const parent = link.parentNode as TreeNode;
  const saying = (node: TreeNode): string[] =>
    NEXT_WORD.test(nameWords(node))
      ? stepsOf(node)
          .map(({ css }) => css)
          .filter((css) => /next/i.test(css))
          .slice(0, 1)
      : [];
  for (const css of saying(link)) signs.push({ css: css.startsWith('a') ? css : `a${css}`, cost: 1.5 });
  for (const css of saying(parent)) signs.push({ css: `${css} a`, cost: 2 });
  for (const node of elementsIn(link)) {
    const own = ['aria-label', 'title', 'alt'].flatMap((name) => {
      const value = NEXT_WORD.exec(node.attribute(name) ?? '')?.[0];
      return value ? `[${name}*=${cssString(value)}]` : [];
    });
    if (node === link) signs.push(...own.map((css) => ({ css: `a${css}`, cost: 2.5 })));
    else signs.push(...[...own, ...saying(node)].map((css) => ({ css: `a:has(${css})`, cost: 3 })));
  }
  const text = foldedText(link);
  const arrow = ARROW.exec(text);
  if (NEXT_WORD.test(text) || MORE.test(text) || arrow) {
    // A double arrow may lead to the last page.
    const cost = arrow?.[1] ? 7 : arrow || MORE.test(text) ? 4 : 3;
    const words = /\d/.test(text) ? (NEXT_WORD.exec(text)?.[0] ?? MORE.exec(text)?.[1] ?? text) : text;
    signs.push({ css: `a:contains(${cssString(words)})`, cost });
    signs.push({ xpath: `//a[normalize-space()=${xpathString(text)}]`, cost: cost + 1.5 });
  }
  if (/^\d+$/.test(text)) return [...signs, ...afterCurrentPage(link, Number(text))];
  if (signs.length > 0 || !countsOn(link)) return signs;
  // Its URL marks it, so it may be an icon, or a word of any language.
  if (/^\D+$/.test(text)) return [{ css: `a:contains(${cssString(text)})`, cost: 6 }];
  const icons = childElements(link).flatMap((icon) => stepsOf(icon).filter(({ css }) => /right|forward/.test(css)));
  return [...icons.slice(0, 1).map(({ css }) => ({ css: `a:has(${css})`, cost: 6 })), { css: 'a:last-child', cost: 8 }];
}

function countsOn(link: TreeNode): boolean {
  return pagesBetween(link.tree.baseUrl, urlOf(link)?.href ?? '') === 1;
}

/** How many pages further on in the same list a URL is than another, if it is of that list. */
function pagesBetween(from: string, to: string): number | undefined {
  const [first, second] = [pageOfList(from), pageOfList(to)];
  return first.list === second.list ? (second.page ?? 1) - (first.page ?? 1) : undefined;
}

/** Where nothing marks the current page, no query can name the next one alone. A crawl reads each page once all the same. */
function wholePager(link: TreeNode): PagerPath[] {
  // Pages may be counted from 0, or in records, and a pager may add its sort order.
  const isSecond = (): boolean => {
    const [own, other] = [pageOfList(link.tree.baseUrl), pageOfList(urlOf(link)?.href ?? '')];
    return other.page !== undefined && (own.page ?? 0) < 2 && withoutQuery(own.list) === withoutQuery(other.list);
  };
  if (!/^\d+$/.test(textOf(link)) || !(countsOn(link) || (textOf(link) === '2' && isSecond()))) return [];
  const [mark] = /[a-z]+[=/-]?(?=\d+\D*$)/i.exec(link.attribute('href') ?? '') ?? [];
  const links = { css: mark ? `a[href*=${cssString(mark)}]` : 'a', cost: 10 };
  return [links, ...narrowed(links, link)].map((path) => ({ ...path, isOfAllPages: true }));
}

/** In a pager of numbers alone, the next page is the link after the one number that is marked. */
function afterCurrentPage(link: TreeNode, page: number): Path[] {
  return lineOf(link)
    .slice(0, 3)
    .flatMap((item) => {
      const siblings = childElements(item.parentNode);
      const current = siblings[siblings.indexOf(item) - 1];
      if (!current || foldedText(current) !== String(page - 1)) return [];
      const next = item === link ? 'a' : `${tagStep(item).css} a`;
      const marks = (node: TreeNode): string[] => [
        ...(node.attribute('aria-current') ? ['[aria-current]'] : []),
        ...stepsOf(node).map(({ css }) => css),
      ];
      const own = [
        ...marks(current),
        ...childElements(current)
          .flatMap(marks)
          .map((css) => `:has(${css})`),
      ];
      const others = new Set([item, link].flatMap(marks).flatMap((css) => [css, `:has(${css})`]));
      return own
        .filter((css) => !others.has(css))
        .slice(0, 3)
        .map((css, index) => ({ css: `${css} + ${next}`, cost: (/^[a-z]+$/.test(css) ? 6 : 5) + index / 10 }));
    });
}

function narrowed({ css, cost }: Path, link: TreeNode): Path[] {
  const anchors = css ? lineOf(link).slice(1, 5) : [];
  return anchors.flatMap((node) =>
    stepsOf(node)
      .slice(0, 2)
      .map((step) => {
        // Words and arrows turn up in other links too, so a pager with a name is always named.
        const isPager = /pag(?:er|ina|ing|es)/i.test(step.css) && cost >= 3;
        return { css: `${step.css} ${css}`, cost: cost + (isPager ? -0.1 : step.cost / 4) };
      }),
  );
}
