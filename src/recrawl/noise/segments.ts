import { digest } from '../../core/fingerprint.js';
import { ELEMENT, readableText, TEXT, type Tree, type TreeNode } from '../../extract/index.js';
import { lazy } from '../../util/lazy.js';
import { type StreamedTail, streamedTailOf } from './streamed.js';
import { withoutTokens } from './tokens.js';

/** One element, attribute, text or JSON value, and the kind of place in which it stands. */
export interface Segment {
  place: string;
  text: string;
  /** It may act on the page by other ways than the callback's queries, so only noise in it may differ. */
  isFixed: boolean;
  depth: number;
}

export interface Markup {
  segments: Segment[];
  hasScripts: boolean;
  tail?: StreamedTail;
  /** Differs when a style sheet may hide something else, if no script runs and the reads leave out what is hidden. */
  styling?: string;
}

/** Elements that load, run or lead somewhere. Other `<meta>` and `<link>` elements only describe the page. */
const ACTIVE = /^(script|style|base|iframe|frame|object|embed|template)$/;
/** Attributes that are for people, or for the browser. Any other is there for a script to read. */
const PLAIN_ATTRIBUTE =
  /^(href|src|srcset|sizes|alt|title|class|rel|target|width|height|loading|datetime|style|dir|lang|role|aria-.*)$/;
const STYLING_ATTRIBUTE = /^(class|id|style|hidden|open|aria-.*|data-.*)$/;
const BARE_NUMBER = /^\s*-?\d+\s*$/;
const PLACE_DEPTH = 4;
const LONGEST_LABEL = 100;

/**
 * `hasActions` makes any page count as one with scripts. `readsLayout` says that the callback's reads leave out what
 * is hidden, so that a new class may change them.
 */
export function markupOf(tree: Tree, reader: { hasActions: boolean; readsLayout: boolean }): Markup {
  const scripts = tree.nodes.filter(({ nodeName }) => nodeName === 'script').filter(isCode);
  const hasScripts = reader.hasActions || scripts.length > 0 || tree.nodes.some(runsCode);
  const inlineWords = new Set(scripts.flatMap((script) => readableText(script).match(/[\w-]+/g) ?? []));
  const tail = streamedTailOf(tree.nodes.find(({ nodeName }) => nodeName === 'body'));
  const segments: Segment[] = [];

  /** Whether a script has a ready way to an element. */
  const isHandy = (element: TreeNode): boolean =>
    element.attribute('id') !== undefined ||
    element.attrs.some(({ name, value }) => name.startsWith('data-') && !describesLink(element, name, value)) ||
    classesOf(element).some((name) => inlineWords.has(name));

  /** A link's own data says where it leads, and is read when it is clicked. */
  const describesLink = (element: TreeNode, name: string, value: string): boolean =>
    element.nodeName === 'a' && name.startsWith('data-') && !BARE_NUMBER.test(value) && !isNamedInline(name);
  const isNamedInline = (name: string): boolean =>
    inlineWords.has(name) ||
    inlineWords.has(name.slice('data-'.length).replace(/-(.)/g, (_, c: string) => c.toUpperCase()));

  function visit(parent: TreeNode, path: string[], isInFixed: boolean): void {
    const depth = path.length;
    const isParentHandy = lazy(() => isHandy(parent));
    const hasClass = lazy(() => classesOf(parent).length > 0);
    const place = path.slice(-PLACE_DEPTH).join(' ');
    for (let node = (parent.content ?? parent).firstChild; node; node = node.nextSibling) {
      if (tail?.nodes.has(node)) continue;
      if (node.nodeType === ELEMENT) visitElement(node, path, isInFixed);
      else {
        const { nodeValue: text } = node;
        // A number by itself in an element with a name, such as a stock count, is made to be read by a script.
        const isCount = BARE_NUMBER.test(text) && hasClass();
        const isRead = node.nodeType === TEXT && text.trim() !== '' && (isCount || isParentHandy());
        segments.push({ place, text, depth, isFixed: isInFixed || (hasScripts && isRead) });
      }
    }
  }

  function visitElement(element: TreeNode, outerPath: string[], isInFixed: boolean): void {
    const path = [...outerPath, labelOf(element)];
    const depth = path.length;
    const place = path.slice(-PLACE_DEPTH).join(' ');
    const isHidden = element.attribute('hidden') !== undefined;
    const isFixed = isInFixed || isActive(element, hasScripts) || (hasScripts && isHidden);
    segments.push({ place, text: `<${element.nodeName}>`, depth, isFixed });
    for (const { name, value } of element.attrs) {
      const text = `${name}="${value}"`;
      const isRead =
        name === 'class' ? isHandy(element) : !PLAIN_ATTRIBUTE.test(name) && !describesLink(element, name, value);
      segments.push({ place: `${place}[${name}]`, text, depth, isFixed: isFixed || (hasScripts && isRead) });
    }
    visit(element, path, isFixed);
  }

  visit(tree.root, [], false);
  for (const text of tail?.sorted ?? []) segments.push({ place: 'streamed parts', text, depth: 0, isFixed: true });
  const styling = reader.readsLayout && !hasScripts ? stylingOf(tree) : undefined;
  return { segments, hasScripts, tail, styling };
}

/** The kinds of styled element that occur, each told by its ancestors too. One more list item like the rest adds none. */
function stylingOf({ nodes }: Tree): string | undefined {
  if (!nodes.some((node) => node.nodeName === 'style' || isStyleSheetLink(node))) return undefined;
  const paths = new Map<TreeNode | null, string>();
  const styled = new Set<string>();
  for (const node of nodes) {
    if (node.nodeType !== ELEMENT) continue;
    const own = node.attrs.filter(({ name }) => STYLING_ATTRIBUTE.test(name));
    const spelt = own.map(({ name, value }) => `${name}=${name === 'class' ? value : withoutTokens(value)}`);
    const path = digest(`${paths.get(node.parentNode) ?? ''} ${node.nodeName} ${spelt.join(' ')}`);
    paths.set(node, path);
    if (own.length > 0) styled.add(path);
  }
  return digest([...styled].sort().join());
}

/** Nothing in data is known to be unread, so these only show where it differs. */
export function segmentsOfJson(value: unknown, place = '', depth = 0): Segment[] {
  if (typeof value !== 'object' || value === null || depth > PLACE_DEPTH) {
    return [{ place, text: JSON.stringify(value), depth, isFixed: true }];
  }
  return Object.entries(value).flatMap(([key, inner]) =>
    segmentsOfJson(inner, Array.isArray(value) ? `${place}[]` : `${place}${place && '.'}${key}`, depth + 1),
  );
}

function isCode(script: TreeNode): boolean {
  return !/json/i.test(script.attribute('type') ?? '');
}

function runsCode({ nodeName, attrs }: TreeNode): boolean {
  return /^(iframe|frame|object|embed)$/.test(nodeName) || attrs.some(({ name }) => name.startsWith('on'));
}

function isActive(element: TreeNode, hasScripts: boolean): boolean {
  const { nodeName } = element;
  if (nodeName === 'meta') return element.attribute('http-equiv') !== undefined;
  return isStyleSheetLink(element) || (ACTIVE.test(nodeName) && (hasScripts || nodeName !== 'script'));
}

function isStyleSheetLink(node: TreeNode): boolean {
  return node.nodeName === 'link' && /stylesheet/i.test(node.attribute('rel') ?? '');
}

function classesOf(element: TreeNode): string[] {
  return element.attribute('class')?.match(/\S+/g) ?? [];
}

/** Names with digits tend to be made for one page or one response. */
function labelOf(element: TreeNode): string {
  const id = element.attribute('id');
  const names = [...(id ? [`#${id}`] : []), ...classesOf(element).map((name) => `.${name}`)];
  return (element.nodeName + (names.find((name) => !/\d/.test(name)) ?? '')).slice(0, LONGEST_LABEL);
}
