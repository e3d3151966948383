import type { PseudoElement, Selector } from 'css-what';
import { lazyPackage, remembering } from '../../util/lazy.js';
import { foldedText, isUnread } from '../dom/text.js';
import { DOCUMENT, ELEMENT, inDocumentOrder, TEXT, type TreeNode } from '../dom/tree.js';
import { compileCompound, type ElementTest } from './css-adapter.js';
import type { Match } from './match.js';

const cssWhat = lazyPackage<typeof import('css-what')>('css-what');

type Combinator = 'self' | 'within' | 'descendant' | 'child' | 'adjacent' | 'sibling';

interface Step {
  combinator: Combinator;
  /** The element name that `test` demands, if any. */
  name?: string;
  test: ElementTest;
}

/** One selector of a comma list. */
interface Path {
  steps: Step[];
  /** The pseudo-element as written, which tells apart the values of one element. */
  ending: string;
  read: (node: TreeNode) => Match | Match[];
}

const STRUCTURAL_PSEUDO =
  /^(?:(?:first|last|only|nth|nth-last)-(?:child|of-type)|not|is|where|has|i?contains|empty|root|scope)$/;
const QUOTED_OR_PREFIXED =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|::attr\([^)]*\)|:i?contains\([^)"']*\)|\\.|(?<=[\p{L}\d_-])[:|]([\p{L}_][\p{L}\d_-]*)/gu;

/** In XML, `atom:link` and `atom|link` name an element; only the structural pseudo-classes keep their meaning. */
function escapePrefixes(source: string): string {
  return source.replace(QUOTED_OR_PREFIXED, (whole, name?: string) =>
    name === undefined || STRUCTURAL_PSEUDO.test(name) ? whole : `\\:${name}`,
  );
}

function compilePath(tokens: Selector[], isXml: boolean): Path {
  const pseudoElement = tokens.at(-1)?.type === 'pseudo-element' ? (tokens.pop() as PseudoElement) : undefined;
  const isSpread = pseudoElement !== undefined && tokens.at(-1)?.type === 'descendant';
  if (isSpread) tokens.pop();

  let compound: Selector[] = [];
  const parts = [{ combinator: 'within' as Combinator, compound }];
  for (const token of tokens) {
    if (token.type === 'pseudo-element') throw new Error(`::${token.name} must come last`);
    if (token.type === 'parent' || token.type === 'column-combinator') throw new Error('unknown combinator');
    if (!cssWhat().isTraversal(token)) compound.push(token);
    else {
      compound = [];
      parts.push({ combinator: token.type as Combinator, compound });
    }
  }
  if (parts.length > 1 && compound.length === 0) throw new Error('a selector must follow the combinator');

  const steps = parts.map(({ combinator, compound }, index): Step => {
    const rest = index > 0 ? compound : compound.filter((token) => token.type !== 'pseudo' || token.name !== 'scope');
    const isSelf = index === 0 && (rest.length === 0 || rest.length < compound.length);
    const name = rest.find((token) => token.type === 'tag')?.name;
    return {
      combinator: isSelf ? 'self' : combinator,
      name: isXml ? name : name?.toLowerCase(),
      test: rest.length > 0 ? compileCompound(rest, isXml) : () => true,
    };
  });
  if (isSpread && pseudoElement.name === 'attr') steps.push({ combinator: 'within', test: () => true });
  const ending = pseudoElement ? `${pseudoElement.name}(${pseudoElement.data})` : '';
  return { steps, ending, read: reader(pseudoElement, isSpread, isXml) };
}

function reader(pseudoElement: PseudoElement | undefined, isSpread: boolean, isXml: boolean): Path['read'] {
  if (!pseudoElement) return (node) => ({ node });
  if (pseudoElement.name === 'text' && pseudoElement.data === null) {
    return isSpread ? textPieces : (node) => ({ node, value: foldedText(node) });
  }
  const written = pseudoElement.data?.trim().replace(/^(["'])(.*)\1$/, '$2');
  if (pseudoElement.name !== 'attr' || !written) throw new Error('the pseudo-elements are ::text and ::attr(name)');
  const name = isXml ? written : written.toLowerCase();
  return (node) => {
    const value = node.attribute(name);
    return value === undefined ? [] : { node, value };
  };
}

/** `div ::text`, with a space, is each piece of text within. */
function textPieces(parent: TreeNode): Match[] {
  return parent.children().flatMap((node) => {
    if (node.nodeType !== TEXT) return isUnread(node) ? [] : textPieces(node);
    const value = foldedText(node);
    return value ? [{ node, value }] : [];
  });
}

function compiler(isXml: boolean): (source: string) => Path[] {
  return remembering((source) =>
    cssWhat()
      .parse((isXml ? escapePrefixes(source) : source).trim())
      .map((tokens) => compilePath(tokens, isXml)),
  );
}

const compileForHtml = compiler(false);
const compileForXml = compiler(true);

/** Takes one step from all nodes at once, visiting no node twice, so that time is linear whatever the selector. */
function follow(from: TreeNode[], { combinator, name, test }: Step): TreeNode[] {
  const found: TreeNode[] = [];
  const visit = (node: TreeNode): void => {
    if (node.nodeType === ELEMENT && test(node)) found.push(node);
  };
  const sweptParents = combinator === 'sibling' ? new Set<TreeNode | null>() : undefined;
  let sweptUpTo = -1;
  for (const node of from) {
    if (combinator === 'self') {
      for (const self of node.nodeType === DOCUMENT ? node.children() : [node]) visit(self);
    } else if (combinator === 'child') {
      for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
    } else if (combinator === 'within' || combinator === 'descendant') {
      const { tree } = node;
      const first = Math.max(combinator === 'within' ? node.order : node.order + 1, sweptUpTo + 1);
      if (name) tree.named(name, first, node.end).forEach(visit);
      else for (let order = first; order <= node.end; order++) visit(tree.nodes[order] as TreeNode);
      sweptUpTo = Math.max(sweptUpTo, node.end);
    } else if (!sweptParents?.has(node.parentNode)) {
      sweptParents?.add(node.parentNode);
      for (let sibling = node.nextSibling; sibling; sibling = sibling.nextSibling) {
        visit(sibling);
        if (combinator === 'adjacent' && sibling.nodeType === ELEMENT) break;
      }
    }
  }
  return inDocumentOrder(found);
}

/** What a CSS query matches at and below `scope`, in document order and once each. */
export function selectCss(source: string, scope: TreeNode): Match[] {
  const paths = (scope.tree.isXml ? compileForXml : compileForHtml)(source);
  const byEnding = new Map<string, Set<TreeNode>>();
  const matches: Match[] = [];
  for (const { steps, ending, read } of paths) {
    const seen = byEnding.get(ending) ?? new Set();
    byEnding.set(ending, seen);
    for (const match of steps.reduce(follow, [scope]).flatMap(read)) {
      if (!seen.has(match.node)) matches.push(match);
      seen.add(match.node);
    }
  }
  return matches.sort((first, second) => first.node.order - second.node.order);
}
