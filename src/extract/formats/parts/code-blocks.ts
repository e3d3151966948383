import { classOf, elementsIn, labelOf, nextElement, outermost } from '../../dom/search.js';
import { isBreaking, readableText } from '../../dom/text.js';
import { ELEMENT, TEXT, type Tree, type TreeNode } from '../../dom/tree.js';
import { CONTROL, type Parts } from './part.js';

const LANGUAGE_CLASS =
  /(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-|text-)?|brush:\s*|sourceCode (?!sourceCode|numberSource))([\w+#-]+)/;
/** A class may be a language's name alone, or after a highlighter's own prefix. */
const COMMON_LANGUAGE =
  /(?:^|\s|(?:code|src|sp)-)(bash|sh|shell|console|c|cpp|csharp|css|dart|diff|dockerfile|elixir|erlang|go|haskell|html|ini|java|javascript|jsx?|json|julia|kotlin|lua|perl|php|powershell|python|r|ruby|rust|scala|sql|swift|toml|tsx?|typescript|xml|yaml)(?:\s|$)/;
const NO_LANGUAGE = /^(?:default|none|nohighlight|wrapper|container|code|block|undefined)$/;
const LINE_NUMBERS = /(?:^|[\s_-])(?:linenos?|linenodiv|ln[t]?|gutter|line-?num(?:ber)?s?|blob-num)(?:[\s_-]|$)/i;
const CODE_NAME = /(?:^|[\s_-])(?:code|highlight(?:er)?|fragment)(?:[\s_-]|$)/;
const LINE = /(?:^|[\s-])line(?:\s|$)/;
const ADDED_LINE = /\bdiff[ -]add|\bline\b.*\s(?:ins|added|inserted)(?:\s|$)/;
const REMOVED_LINE = /\bdiff[ -](?:remove|del)|\bline\b.*\s(?:del|removed|deleted)(?:\s|$)/;
const COPY_LABEL = /^(?:copy|copied)(?: code| to clipboard)?!?(?:\s*copied!?)?$/i;
const KEEPS_SPACE = /white-space\s*:\s*(?:pre(?!-line)|break-spaces)|\bwhitespace-pre(?!-line)/i;
const MONOSPACE = /font(?:-family)?\s*:[^;]{0,200}(?:mono|courier|consolas|menlo|monaco)|\bfont-mono\b/i;
/** Highlighters put a block in up to this many wrappers, a table of line numbers included. */
const MOST_WRAPPERS = 7;

function namedLanguage(element: TreeNode): string | undefined {
  const named = [
    LANGUAGE_CLASS.exec(classOf(element))?.[1],
    ...['data-language', 'data-lang', 'language'].map((name) => element.attribute(name)),
  ];
  return named.find((name) => name && /^[\w+#-]+$/.test(name) && !NO_LANGUAGE.test(name));
}

function commonLanguage(element: TreeNode): string | undefined {
  const isCode = /^(?:pre|code)$/.test(element.nodeName) || /highlight/.test(classOf(element));
  const names = isCode ? COMMON_LANGUAGE : /-lang-(\w+)/;
  return names.exec(classOf(element))?.[1];
}

function isLineNumbers(element: TreeNode): boolean {
  const isNamed =
    LINE_NUMBERS.test(classOf(element)) ||
    /user-select:\s*none/.test(element.attribute('style') ?? '') ||
    element.attribute('data-line-number') !== undefined;
  return isNamed && !element.find((node) => node.nodeType === TEXT && /[^\d\s]/.test(node.nodeValue));
}

/** A number that is all there is before the box with a line's code. */
function isNumberBesideLine(element: TreeNode): boolean {
  const { firstChild, lastChild, previousSibling, nextSibling } = element;
  return (
    !previousSibling &&
    nextSibling?.nodeName === 'div' &&
    !nextSibling.nextSibling &&
    element.nodeName === 'span' &&
    firstChild === lastChild &&
    /^\d+$/.test(firstChild?.nodeValue ?? '')
  );
}

function isButton(element: TreeNode): boolean {
  return /^(?:button|clipboard-copy)$/.test(element.nodeName) || element.attribute('role') === 'button';
}

/** The cell beside a block's that counts its lines, whatever it is called. */
function isGutter(cell: TreeNode): boolean {
  const next = cell.nodeName === 'td' && !nextElement(cell, 'previousSibling') ? nextElement(cell) : null;
  if (!next || nextElement(next) || !next.findNamed('pre')) return false;
  if (isLineNumbers(cell)) return true;
  const numbers = readableText(cell).trim().split(/\s+/).map(Number);
  const isCount = numbers.length > 1 || (numbers[0] === 1 && cell.findNamed('pre') !== undefined);
  return isCount && numbers.every((number, index) => number === (numbers[0] as number) + index);
}

/** A table with line numbers on the left of each row, and code on the right. */
function isCodeTable(table: TreeNode): boolean {
  const body = elementsIn(table).at(-1);
  const rows = body?.nodeName === 'tbody' ? elementsIn(body) : [];
  const isLine = (row: TreeNode, index: number): boolean => {
    const [numbers, code, more] = elementsIn(row);
    if (!numbers || !code || more) return false;
    if (isLineNumbers(numbers)) return true;
    const isCode = /highlight/.test(classOf(table)) || elementsIn(code)[0]?.nodeName === 'pre';
    return isCode && labelOf(numbers) === String(index + 1);
  };
  return rows.length > 0 && rows.every(isLine) && (rows.length > 1 || !table.findNamed('pre'));
}

/** By the class or id that a selector ends with, what the page's own style sheets declare about white space and fonts. */
function declarationsIn(tree: Tree): Map<string, string> {
  const declarations = new Map<string, string>();
  const sheets = tree.named('style').map((style) => style.firstChild?.nodeValue ?? '');
  for (const rule of sheets.filter((sheet) => KEEPS_SPACE.test(sheet)).flatMap((sheet) => sheet.split('}'))) {
    const said = [KEEPS_SPACE.test(rule) && 'whitespace-pre', MONOSPACE.test(rule) && 'font-mono'].filter(Boolean);
    for (const selector of said.length > 0 ? (rule.split('{').at(-2) ?? '').split(',') : []) {
      const name = /[.#][\w-]+$/.exec(selector.trim().slice(-100))?.[0];
      if (name)
        declarations.set(name, [...new Set([...(declarations.get(name)?.split(' ') ?? []), ...said])].join(' '));
    }
  }
  return declarations;
}

/** A box that is named as code, and holds nothing but lines. */
function isListing(box: TreeNode): boolean {
  if (!CODE_NAME.test(classOf(box))) return false;
  const lines = box.children().filter((child) => child.nodeType === ELEMENT || child.nodeValue.trim());
  const isLine = (child: TreeNode): boolean =>
    child.nodeName === 'div' && LINE.test(classOf(child)) && !child.findNamed('pre');
  return lines.length > 0 && lines.every(isLine);
}

function styleOf(element: TreeNode, declarations: ReadonlyMap<string, string>): string {
  const classes = classOf(element);
  const selectors =
    declarations.size > 0 ? [`#${element.attribute('id')}`, ...classes.split(' ').map((name) => `.${name}`)] : [];
  const declared = selectors.map((selector) => declarations.get(selector) ?? '');
  return `${element.attribute('style') ?? ''};${classes} ${declared.join(' ')}`;
}

function isStyledAsCode(element: TreeNode, declarations: ReadonlyMap<string, string>): boolean {
  const style = styleOf(element, declarations);
  if (!KEEPS_SPACE.test(style)) return false;
  if (element.nodeName === 'code') return readableText(element, '\n').trim().includes('\n');
  // A font that the box around it sets counts only for several lines, or each line of a block would be a block.
  const inherits = (): boolean =>
    MONOSPACE.test(styleOf(element.parentNode ?? element, declarations)) &&
    element.children().some(({ nodeValue }) => nodeValue.trim().includes('\n'));
  return (MONOSPACE.test(style) || inherits()) && !element.findNamed(/^(?:pre|h[1-6])$/);
}

/** The elements around a block that hold no other block and no prose, from the inside out. */
function wrappersOf(block: TreeNode, others: readonly (TreeNode | undefined)[]): TreeNode[] {
  const wrappers: TreeNode[] = [];
  for (let node = block.parentNode; node && wrappers.length < MOST_WRAPPERS; node = node.parentNode) {
    const wrapper = node;
    if (!/^(?:div|figure|t\w+)$/.test(node.nodeName) || others.some((other) => other && wrapper.contains(other))) break;
    // The "lang-en" of an element that holds prose as well is no programming language.
    if (node.find((inner) => /^(?:p|h[1-6])$/.test(inner.nodeName) && !block.contains(inner))) break;
    wrappers.push(node);
  }
  return wrappers;
}

function isControl(element: TreeNode, block: TreeNode, language: string | undefined): boolean {
  if (element.contains(block) || element.attribute('role') === 'tab') return false;
  if (isLineNumbers(element)) return true;
  const classes = classOf(element);
  const isCopier = /copy(?!right)|clipboard/i.test(classes);
  if (block.contains(element))
    return isButton(element) || isNumberBesideLine(element) || (isCopier && COPY_LABEL.test(labelOf(element) ?? ''));
  const label = labelOf(element);
  if (!label || /^(?:td|th|li|label)$/.test(element.nodeName)) return false;
  if (isButton(element) || isCopier) return COPY_LABEL.test(label) || /copy/i.test(classes) || !/\p{L}/u.test(label);
  return /\bsr-only\b/.test(classes) || (label.toLowerCase() === language?.toLowerCase() && !/tab/i.test(classes));
}

/** Finds code blocks with their languages and controls, and the signatures of an API's reference. */
export function findCode(tree: Tree, parts: Parts): void {
  const declarations = declarationsIn(tree);
  const blocks = outermost(tree.root, (element) => {
    const name = element.nodeName;
    if (name === 'td' && isGutter(element)) return parts.set(element, CONTROL);
    if (name === 'dt' && isSignature(element)) parts.set(element, { kind: 'signature' });
    if (name === 'pre' || name === 'table') return name === 'pre' || isCodeTable(element);
    return (
      element.attrs.length > 0 &&
      /^(?:div|p|code)$/.test(name) &&
      (isStyledAsCode(element, declarations) || isListing(element))
    );
  }).filter((element) => parts.get(element) !== CONTROL);

  for (const [index, block] of blocks.entries()) {
    const wrappers = wrappersOf(block, [blocks[index - 1], blocks[index + 1]]);
    const holders = [...elementsIn(block).filter((child) => child.nodeName === 'code'), block, ...wrappers];
    // Where both name a language this way, the block has the author's word, and its code the highlighter's.
    if (classOf(block).startsWith('sourceCode ')) holders.unshift(block);
    const language = holders.map(namedLanguage).find(Boolean) ?? holders.map(commonLanguage).find(Boolean);
    parts.set(block, { kind: 'code', language });
    for (const row of block.nodeName === 'table' ? elementsIn(elementsIn(block).at(-1) ?? block) : [])
      parts.set(elementsIn(row)[0] as TreeNode, CONTROL);
    for (const control of outermost(wrappers.at(-1) ?? block, (element) => isControl(element, block, language)))
      parts.set(control, CONTROL);
    const beside = [nextElement(block, 'previousSibling'), nextElement(block)];
    for (const button of beside)
      if (button && isButton(button) && isControl(button, block, language)) parts.set(button, CONTROL);
  }
}

function isSignature(term: TreeNode): boolean {
  const isNamed = (node: TreeNode): boolean => /(?:^|\s)(?:sig|signature|descname)(?:\s|$)/.test(classOf(node));
  return isNamed(term) || term.children().some(isNamed);
}

function changeOf(line: TreeNode): string {
  const classes = classOf(line).slice(0, 200);
  return ADDED_LINE.test(classes) ? '+' : REMOVED_LINE.test(classes) ? '-' : '';
}

/** A block's code, line for line. Lines that only a colour shows as added or removed get a `+` or a `-`. */
export function codeIn(block: TreeNode, isDropped: (node: TreeNode) => boolean): string {
  const lines = [{ text: '', change: '' }];
  const last = (): (typeof lines)[number] => lines.at(-1) as (typeof lines)[number];
  const endLine = (): unknown => lines.push({ text: '', change: '' });
  /** Whether the end of a block has just ended a line, so that a newline after it ends no other. */
  let hasEnded = false;
  const visit = (node: TreeNode): void => {
    if (node.nodeType === TEXT) {
      if (/^(?:table|tbody|tr)$/.test(node.parentNode?.nodeName ?? '')) return;
      const text = hasEnded ? node.nodeValue.replace(/^\n/, '') : node.nodeValue;
      // The lines in the middle of a text stay one entry, since there may be millions.
      const [first, final] = [text.indexOf('\n'), text.lastIndexOf('\n')];
      last().text += first < 0 ? text : text.slice(0, first);
      if (final > first) lines.push({ text: text.slice(first + 1, final), change: '' });
      if (final >= 0) lines.push({ text: text.slice(final + 1), change: '' });
      hasEnded = false;
    } else if (node.nodeName === 'br') endLine();
    else if (node.nodeType === ELEMENT && (node === block || !isDropped(node))) {
      const isBlock = isBreaking(node) && node.nodeName !== 'td';
      // A block may hold its code twice, in two dialects.
      const isLine = isBlock || LINE.test(classOf(node)) || (node.nodeName === 'code' && namedLanguage(node));
      if (isLine && last().text) endLine();
      const count = lines.length;
      if (node.attrs.length > 0 && node !== block) last().change ||= changeOf(node);
      for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
      const isBlankLine = lines.length === count && (node.nodeName === 'tr' || LINE.test(classOf(node)));
      if (isBlock && (last().text || isBlankLine)) hasEnded = Boolean(endLine());
    }
  };
  visit(block);
  const isMarked = lines.some(({ text, change }) => change && !text.startsWith(change));
  const written = lines.map(({ text, change }) =>
    !isMarked ? text : change ? `${change} ${text}` : text.replace(/^(?=.)/gm, '  '),
  );
  return written.join('\n').replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').replace(/^\n+/, '').trimEnd();
}
