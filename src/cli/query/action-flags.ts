import { parse, stringify } from 'css-what';
import { type Action, type CollectOptions, click, paginate, scrollToEnd } from '../../core/actions.js';
import { messageOf, usageError } from '../../core/errors.js';
import type { HttpResponse } from '../../core/response.js';
import { type Query, Selection } from '../../extract/index.js';
import { typedSelector, waitActions } from './queries.js';

export interface ActionFlags {
  wait?: string;
  click?: string[];
  paginate?: string;
  scroll?: boolean;
}

/** What is gathered at every step of `--paginate` and `--scroll`, since a step may take away what the last showed. */
export interface Gathering {
  items?: Query;
  product?: boolean;
  follow: readonly Query[] | 'every link';
}

export const EVERY_LINK = 'a[href], area[href]';

export function gathers({ paginate, scroll }: ActionFlags): boolean {
  return paginate !== undefined || scroll === true;
}

/** The clicks come first, in their order: a banner may hide what `--wait` waits for. */
export function actionsOf(flags: ActionFlags, gathering: Gathering): Action[] {
  const options = gathers(flags) ? collectOptions(gathering) : {};
  const button = flags.paginate;
  const keepsSteps = (!gathering.items && !gathering.product) || undefined;
  return [
    ...(flags.click ?? []).map((selector) => click(typedSelector('--click', selector), { optional: true })),
    ...waitActions(flags.wait),
    ...(flags.scroll ? [{ ...scrollToEnd(), ...options }] : []),
    ...(button === undefined
      ? []
      : [{ ...paginate(typedSelector('--paginate', button)), ...options, ...(keepsSteps && { keepsSteps }) }]),
  ];
}

/** For each flag that clicks, whether it did so on this page. */
export function clicksOn(response: HttpResponse, flags: ActionFlags): [flag: string, hasClicked: boolean][] {
  const { results } = response;
  const clicks = (flags.click ?? []).map((selector, index): [string, boolean] => [
    `--click "${selector}"`,
    results[index] === true,
  ]);
  if (flags.paginate === undefined) return clicks;
  const before = clicks.length + Number(flags.wait !== undefined) + Number(flags.scroll === true);
  return [...clicks, [`--paginate "${flags.paginate}"`, Number(results[before]) > 0]];
}

/** The URLs that were gathered for `follow`. Out of their page, the elements answer only to a query's ending. */
export function gatheredLinks(response: HttpResponse, follow: Gathering['follow']): string[] {
  const { collectedLinks, collectedLinkBases } = response.renderReport;
  if (!collectedLinks?.length) return [];
  const elements = Selection.fromElements(
    collectedLinks.map((html, index) => ({ html, baseUrl: collectedLinkBases?.[index] ?? response.url })),
  );
  if (follow === 'every link') return elements.links();
  const endings = new Set(follow.flatMap(({ source }) => parse(source).map(endingOf)));
  return [...endings].flatMap((ending) => (ending ? elements.css(`:scope${ending}`) : elements).links());
}

function endingOf(tokens: ReturnType<typeof parse>[number]): string {
  return stringify([tokens.filter(({ type }) => type === 'pseudo-element')]);
}

function collectOptions({ items, follow }: Gathering): CollectOptions {
  const links = follow === 'every link' ? [EVERY_LINK] : follow.map((query) => elementsOf('--follow', query));
  return { collect: items && elementsOf('--items', items), collectLinks: links.join(', ') || undefined };
}

/** The browser does the gathering, and knows neither XPath here nor this library's additions to CSS. */
function elementsOf(flag: string, { language, source }: Query): string {
  try {
    if (language !== 'css' || /:i?contains\(/.test(source)) throw new Error('it must be plain CSS');
    return stringify(parse(source).map((tokens) => tokens.filter(({ type }) => type !== 'pseudo-element')));
  } catch (error) {
    throw usageError(`${flag} "${source}": with --paginate or --scroll, ${messageOf(error)}.`);
  }
}
