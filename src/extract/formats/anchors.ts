// Where links within a page lead.

import { unescape as unescapeUrl } from 'node:querystring';
import { oncePer } from '../../util/lazy.js';
import { isHeading } from '../dom/search.js';
import type { Tree, TreeNode } from '../dom/tree.js';

const namedAnchors = oncePer((tree: Tree) => new Map(tree.named('a').map((a) => [a.attribute('name'), a])));

function elementNamed(name: string, tree: Tree): TreeNode | undefined {
  return tree.elementById(name) ?? namedAnchors(tree).get(name);
}

/** The element of this page that a link leads to. */
export function targetOf(link: TreeNode): TreeNode | undefined {
  const href = link.attribute('href') ?? '';
  const at = href.indexOf('#');
  if (at < 0) return undefined;
  const { tree } = link;
  // A page that routes by its fragment names the element in a query there.
  const routed = /^[^#]*#\/[^?]*\?id=(.+)/.exec(href)?.[1];
  if (routed) return tree.elementById(unescapeUrl(routed));
  if (at > 0 && URL.parse(href.slice(0, at), tree.baseUrl)?.href !== tree.baseUrl.split('#')[0]) return undefined;
  const id = href.slice(at + 1);
  return elementNamed(id, tree) ?? (id.includes('%') ? elementNamed(unescapeUrl(id), tree) : undefined);
}

/** The heading that a link's target is, lies in, begins with or stands just before. */
export function headingAt(target: TreeNode | undefined): TreeNode | undefined {
  if (!target) return undefined;
  const around = [target, target.parentNode, target.parentNode?.parentNode].find((node) => node && isHeading(node));
  if (around) return around;
  const next = target.tree.nodes.slice(target.order, target.order + 12);
  const first = next.find((node) => isHeading(node) || node.nodeValue.trim());
  return first && isHeading(first) ? first : undefined;
}
