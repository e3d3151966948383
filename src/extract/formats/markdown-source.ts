import { BREAKING_ELEMENTS } from '../dom/elements.js';
import { escapeAttribute, escapeText, markup, readableText } from '../dom/text.js';
import { ELEMENT, TEXT, type TreeNode } from '../dom/tree.js';
import { notationOf } from './notation.js';

// Turndown is given HTML that holds only what Markdown can say. What depends on an element's surroundings, such as
// an item's number or a table's width, is worked out here, in one pass, and handed over in attributes.

const KEPT = /^(?:h[1-6]|p|blockquote|em|i|strong|b|del|s|strike)$/;
const CODE = /^(?:code|kbd|samp|tt)$/;
/** What a cell of a Markdown table cannot hold. */
const LAYOUT = /^(?:table|pre|h[1-6])$/;
const WIDEST_SPAN = 50;

function inner(node: TreeNode, isInLink: boolean): string {
  let html = '';
  for (let child = node.firstChild; child; child = child.nextSibling) html += simplified(child, isInLink);
  return html;
}

function list(node: TreeNode): string {
  const start = Number.parseInt(node.attribute('start') ?? '', 10);
  let number = start >= 0 ? start : 1;
  const items = node.children().map((child) => {
    if (child.nodeName !== 'li')
      return child.nodeType === TEXT && !child.nodeValue.trim() ? '' : simplified(child, false);
    return `<li marker="${node.nodeName === 'ol' ? `${number++}.` : '-'}">${inner(child, false)}</li>`;
  });
  return `<ul>${items.join('')}</ul>`;
}

function codeBlock(node: TreeNode): string {
  const language = node.attribute('class')?.replace('language-', '') ?? '';
  return `<pre language="${language}"><code>${escapeText(readableText(node, '\n'))}</code></pre>`;
}

function span(cell: TreeNode, attribute: string): number {
  return Math.min(Math.max(Number.parseInt(cell.attribute(attribute) ?? '', 10) || 1, 1), WIDEST_SPAN);
}

/** Gives nothing for a table that lays out a page, or holds more than rows and cells. */
function dataTable(table: TreeNode): string | undefined {
  const within = table.tree.nodes.slice(table.order + 1, table.end + 1);
  if (table.attribute('role') === 'presentation' || within.some((node) => LAYOUT.test(node.nodeName))) return undefined;
  const isStray = (node: TreeNode): boolean =>
    node.nodeType === ELEMENT &&
    /^(?:table|thead|tbody|tfoot|tr)$/.test(node.parentNode?.nodeName ?? '') &&
    !/^(?:t(?:head|body|foot|r|d|h)|caption|col|colgroup)$/.test(node.nodeName);
  if (within.some(isStray)) return undefined;

  // A cell that spans leaves empty ones behind, so that the others stay under their headings.
  const takenUntil: number[] = [];
  const rows = within
    .filter((node) => node.nodeName === 'tr')
    .map((row, index) => {
      const cells: string[] = [];
      for (const cell of row.children()) {
        if (cell.nodeName !== 'td' && cell.nodeName !== 'th') continue;
        while ((takenUntil[cells.length] ?? 0) > index) cells.push('');
        for (let column = 0; column < span(cell, 'colspan'); column++) {
          takenUntil[cells.length] = index + span(cell, 'rowspan');
          cells.push(column === 0 ? inner(cell, false) : '');
        }
      }
      return cells;
    })
    .filter((cells) => cells.length > 0);
  const [heading] = rows;
  if (!heading) return undefined;
  while (heading.length < takenUntil.length) heading.push('');

  const caption = within.find((node) => node.nodeName === 'caption');
  const body = rows.map(
    (cells) => `<tr${cells === heading ? ` columns="${cells.length}"` : ''}><td>${cells.join('</td><td>')}</td></tr>`,
  );
  return `${caption ? `<div>${inner(caption, false)}</div>` : ''}<table>${body.join('')}</table>`;
}

function link(node: TreeNode, isInLink: boolean): string {
  const href = isInLink ? undefined : node.attribute('href');
  const content = inner(node, isInLink || href !== undefined);
  return href ? `<a href="${escapeAttribute(href)}">${content}</a>` : content;
}

function simplified(node: TreeNode, isInLink: boolean): string {
  if (node.nodeType === TEXT) return escapeText(node.nodeValue);
  const name = node.nodeName;
  if (node.tree.isXml) return `<div>${inner(node, false)}</div>`;
  if (name === 'br' || name === 'hr') return isInLink ? ' ' : `<${name}>`;
  if (name === 'a') {
    // A link cannot span blocks in Markdown, so a card's heading goes around the link in place of within it.
    const heading = node.children().find((child) => /^h[1-6]$/.test(child.nodeName))?.nodeName;
    const isOnlyHeading = heading && node.children().filter((child) => readableText(child).trim()).length === 1;
    return isOnlyHeading && !isInLink ? `<${heading}>${link(node, false)}</${heading}>` : link(node, isInLink);
  }
  if (name === 'img') return markup(node);
  const notation = notationOf(node);
  if (notation !== undefined) return name === 'math' ? `<var>${escapeText(notation)}</var>` : escapeText(notation);
  if (isInLink && BREAKING_ELEMENTS.has(name)) return ` ${inner(node, true)} `;
  if (name === 'pre') return codeBlock(node);
  if (name === 'ul' || name === 'ol') return list(node);
  if (name === 'li') return `<li marker="-">${inner(node, false)}</li>`;
  if (CODE.test(name) && !holdsLinkOrBlock(node)) return `<code>${escapeText(readableText(node))}</code>`;
  const table = name === 'table' ? dataTable(node) : undefined;
  if (table) return table;
  const isKept = KEPT.test(name) && (BREAKING_ELEMENTS.has(name) || !holdsBlock(node));
  const tag = isKept ? name : BREAKING_ELEMENTS.has(name) && 'div';
  return tag ? `<${tag}>${inner(node, isInLink)}</${tag}>` : inner(node, isInLink);
}

function holdsBlock(node: TreeNode): boolean {
  return node.children().some(({ nodeName }) => nodeName !== 'br' && BREAKING_ELEMENTS.has(nodeName));
}

function holdsLinkOrBlock(node: TreeNode): boolean {
  return holdsBlock(node) || node.children().some((child) => child.nodeName === 'a' && child.attribute('href'));
}

/** The parts of a readable copy as plain HTML. */
export function markdownSource(copy: TreeNode): string {
  const parts = copy.children().map((part) => {
    return part.nodeName === 'li' ? simplified(part, false) : `<div>${simplified(part, false)}</div>`;
  });
  return parts.join('');
}
