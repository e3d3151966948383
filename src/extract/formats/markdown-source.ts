import { BREAKING_ELEMENTS } from '../dom/elements.js';
import { collapseSpace, escapeAttribute, escapeText, isUnread, readableText } from '../dom/text.js';
import { ATTRIBUTE, COMMENT, ELEMENT, TEXT, type TreeNode } from '../dom/tree.js';
import { type Match, resolveUrl } from '../query/match.js';

// Turndown is given HTML that holds only what Markdown can say. What depends on an element's surroundings, such as
// an item's number or a table's width, is worked out here, in one pass, and handed over in attributes.

const KEPT = /^(?:h[1-6]|p|blockquote|em|i|strong|b|del|s|strike)$/;
const CODE = /^(?:code|kbd|samp|tt)$/;
const LEFT_OUT = /^(?:head|svg|select|datalist|textarea|canvas|audio|video)$/;
/** What a cell of a Markdown table cannot hold. */
const LAYOUT = /^(?:table|pre|h[1-6])$/;
const WIDEST_SPAN = 50;

function isLeftOut(node: TreeNode): boolean {
  return node.nodeType === COMMENT || isUnread(node) || (!node.tree.isXml && LEFT_OUT.test(node.nodeName));
}

function urlOf(node: TreeNode, attribute: string): string | undefined {
  const written = node.attribute(attribute)?.trim();
  const url = written ? resolveUrl(written, node.tree.baseUrl) : undefined;
  return url && !/^(?:javascript|data|vbscript|blob):/.test(url) ? escapeAttribute(url) : undefined;
}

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
  const code = node.children().find((child) => child.nodeName === 'code');
  const classes = `${code?.attribute('class') ?? ''} ${node.attribute('class') ?? ''}`;
  const language = /\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? '';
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
    !/^(?:t(?:head|body|foot|r|d|h)|caption|col|colgroup)$/.test(node.nodeName) &&
    !isLeftOut(node);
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
  const href = isInLink ? undefined : urlOf(node, 'href');
  const content = inner(node, isInLink || href !== undefined);
  return href ? `<a href="${href}">${content}</a>` : content;
}

function simplified(node: TreeNode, isInLink: boolean): string {
  if (node.nodeType === TEXT || node.nodeType === ATTRIBUTE) return escapeText(node.nodeValue);
  if (isLeftOut(node)) return '';
  const name = node.nodeName;
  if (node.tree.isXml) return `<div>${inner(node, false)}</div>`;
  if (name === 'br' || name === 'hr') return isInLink ? ' ' : `<${name}>`;
  if (name === 'a') {
    // A link cannot span blocks in Markdown, so a card's heading goes around the link in place of within it.
    const heading = node.children().find((child) => /^h[1-6]$/.test(child.nodeName))?.nodeName;
    const isOnlyHeading = heading && node.children().filter((child) => readableText(child).trim()).length === 1;
    return isOnlyHeading && !isInLink ? `<${heading}>${link(node, false)}</${heading}>` : link(node, isInLink);
  }
  if (name === 'img') {
    const source = urlOf(node, 'src');
    const alt = collapseSpace(node.attribute('alt') ?? '');
    return source ? `<img src="${source}" alt="${escapeAttribute(alt)}">` : escapeText(alt);
  }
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

/** The matches as plain HTML. An element within an earlier match is already part of it. */
export function markdownSource(matches: Match[]): string {
  let covered = -1;
  const parts = matches.map(({ node, value }) => {
    if (value !== undefined) return `<div>${escapeText(value)}</div>`;
    if (node.order <= covered) return '';
    covered = node.end;
    return node.nodeName === 'li' ? simplified(node, false) : `<div>${simplified(node, false)}</div>`;
  });
  return parts.join('');
}
