import { BREAKING_ELEMENTS, RAW_TEXT_ELEMENTS, UNREAD_ELEMENTS, VOID_ELEMENTS } from './elements.js';
import { COMMENT, DOCUMENT, ELEMENT, HTML_NAMESPACE, TEXT, type TreeNode } from './tree.js';

/** A copy that shares no memory. V8 keeps a whole page alive for as long as any slice of it is. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function isUnread(node: TreeNode): boolean {
  return node.namespace !== '' && UNREAD_ELEMENTS.has(node.nodeName);
}

/** The text within a node, less nested scripts and styles, with `gap` where a `<br>` or a block parts it. */
export function readableText(node: TreeNode, gap = ' '): string {
  let text = node.nodeValue;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.nodeType === TEXT) text += child.nodeValue;
    else if (child.nodeType === ELEMENT && !isUnread(child)) {
      const breaks = isBreaking(child);
      const inner = readableText(child, gap);
      if (!breaks) text += inner;
      else text += inner && !isBreaking(child.previousSibling) ? gap + inner + gap : inner + gap;
    }
  }
  return text;
}

/** What `::text` gives. White space within a script or a style sheet may be part of a string, so it is not folded. */
export function foldedText(node: TreeNode): string {
  const holder = node.nodeType === TEXT ? node.parentNode : node;
  const isCode = !node.tree.isXml && (holder?.nodeName === 'script' || holder?.nodeName === 'style');
  const text = readableText(node);
  return isCode ? withoutMarkers(text) : collapseSpace(text);
}

/** Less the comment and CDATA markers that once hid a script from old browsers and XML parsers. */
export function withoutMarkers(code: string): string {
  const trimmed = code.trim();
  const opening = /^(?:(?:\/\/[ \t]*|\/\*\s*)?(?:<!--|-->|<!\[CDATA\[)(?:\s*\*\/)?\s*){1,4}/.exec(trimmed);
  if (!opening) return trimmed;
  const closing = /(?:\s*(?:\/\/[ \t]*|\/\*\s*)?(?:-->|\]\]>)(?:\s*\*\/)?){1,4}$/.exec(trimmed.slice(-40));
  return trimmed.slice(opening[0].length, trimmed.length - (closing?.[0].length ?? 0)).trim();
}

export function isBreaking(node: TreeNode | null): boolean {
  return node?.namespace === HTML_NAMESPACE && BREAKING_ELEMENTS.has(node.nodeName);
}

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeText(text: string): string {
  return text.replace(/[&<>]/g, (character) => ESCAPES[character] as string);
}

export function escapeAttribute(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ESCAPES[character] as string);
}

/** A node's outer HTML, or XML. */
export function markup(node: TreeNode): string {
  if (node.nodeType === COMMENT) return `<!--${node.nodeValue}-->`;
  if (node.nodeType === TEXT) {
    const parent = node.parentNode;
    const isRaw = parent?.namespace === HTML_NAMESPACE && RAW_TEXT_ELEMENTS.has(parent.nodeName);
    return isRaw ? node.nodeValue : escapeText(node.nodeValue);
  }
  let inner = '';
  for (let child = (node.content ?? node).firstChild; child; child = child.nextSibling) inner += markup(child);
  if (node.nodeType === DOCUMENT) return inner;

  let tag = node.nodeName;
  for (const { name, value } of node.attrs) tag += ` ${name}="${escapeAttribute(value)}"`;
  const isVoid = node.namespace === HTML_NAMESPACE && VOID_ELEMENTS.has(node.nodeName);
  return isVoid ? `<${tag}>` : `<${tag}>${inner}</${node.nodeName}>`;
}
