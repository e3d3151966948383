import { ELEMENT, markup, TEXT, type Tree, type TreeNode } from '../../extract/index.js';
import { METADATA, type StreamedTail, sortedBySkeleton } from './streamed.js';
import { type Split, shortDigest, split } from './values.js';

const TWO_IDS = /"([^"]+)",\s*"([^"]+)"/g;

/** A streamed document as it would be had the server had every part ready for the page itself. */
export interface Assembled {
  whole: Split;
  /** How many parts came late. */
  parts: number;
  /** Digests of what is there only because they did: stand-ins, and the code that puts parts in their place. */
  scaffolding: string[];
}

export function assemble(tree: Tree, tail: StreamedTail): Assembled {
  const parts = partsByPlaceholder(tree, tail);
  const count = parts.size;
  const placed = new Set(parts.values());
  const page: string[] = [];
  const anywhere = tail.elements.filter((element) => !placed.has(element)).map(markup);
  const scaffolding = [...tail.statements];

  function visit(parent: TreeNode): void {
    let isStandIn = false;
    for (let node = (parent.content ?? parent).firstChild; node; node = node.nextSibling) {
      const part = parts.get(node);
      if (tail.nodes.has(node)) continue;
      if (isMarker(node)) isStandIn &&= !node.nodeValue.startsWith('/');
      else if (isStandIn) scaffolding.push(markup(node));
      else if (node.nodeType !== ELEMENT) page.push(markup(node));
      else if (METADATA.test(node.nodeName)) anywhere.push(markup(node));
      else if (part) {
        parts.delete(node);
        visit(part);
        // What follows a placeholder is shown until the part comes, and ends at a closing comment.
        isStandIn = true;
      } else {
        page.push(`<${node.nodeName} ${node.attrs.map(({ name, value }) => `${name}="${value}"`).join(' ')}>`);
        visit(node);
        page.push('</>');
      }
    }
  }

  visit(tree.root);
  const text = [page.join(''), ...sortedBySkeleton([...anywhere, ...tail.lines])].join('\n');
  return { whole: split(text), parts: count, scaffolding: [...new Set(scaffolding.map(shortDigest))] };
}

/** A comment that says nothing only shows a script where something starts or ends. */
function isMarker({ nodeType, nodeValue }: TreeNode): boolean {
  return nodeType !== ELEMENT && nodeType !== TEXT && !/[\p{L}\p{N}]/u.test(nodeValue);
}

/** A script that names an empty `<template>` and a hidden element together puts the one in place of the other. */
function partsByPlaceholder({ nodes }: Tree, tail: StreamedTail): Map<TreeNode, TreeNode> {
  const byId = (elements: TreeNode[]): Map<string | undefined, TreeNode> =>
    new Map(elements.map((element) => [element.attribute('id'), element]));
  const placeholders = byId(nodes.filter(({ nodeName, content }) => nodeName === 'template' && !content?.firstChild));
  const hidden = byId(tail.elements);
  const parts = new Map<TreeNode, TreeNode>();
  for (const [, one, other] of tail.statements.join(';').matchAll(TWO_IDS)) {
    const placeholder = placeholders.get(one) ?? placeholders.get(other);
    const part = hidden.get(other) ?? hidden.get(one);
    if (placeholder && part) parts.set(placeholder, part);
  }
  return parts;
}
