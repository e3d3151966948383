import { BREAKING_ELEMENTS } from '../dom/elements.js';
import { checkRoomForMarkdown } from '../dom/memory-limit.js';
import { isHeading, isWritten } from '../dom/search.js';
import { detached, readableText } from '../dom/text.js';
import { TEXT, type TreeNode } from '../dom/tree.js';
import { fenceFor, inertTex, MARK, type Span, writeInline } from './markdown-inline.js';
import { gridOf, writeTable } from './markdown-table.js';
import { notationOf } from './notation.js';

/** Each level indents every line within it, so quotes and lists past this depth are written without. */
const DEEPEST_NESTING = 32;
const LARGEST_ITEM_NUMBER = 999_999_999;
/** A link definition that nothing uses. No reader shows it, but it ends a list. */
const LIST_END = '[//]: #';

const CODE = /^(?:code|kbd|samp|tt)$/;
const MARK_BY_TAG = new Map([
  ...['em', 'i'].map((tag) => [tag, MARK.emphasis] as const),
  ...['strong', 'b'].map((tag) => [tag, MARK.strong] as const),
  // A struck-out price must not read as the present one.
  ...['del', 's', 'strike'].map((tag) => [tag, MARK.struck] as const),
]);

interface List {
  /** The next item's, in an ordered list. */
  number: number | undefined;
  step: number;
}

interface Block {
  text: string;
  isParagraph?: boolean;
  /** An item gets its marker when its neighbours are known. */
  item?: { list: List | undefined; number: number | undefined };
}

/** What a node inherits from the elements around it. */
interface Context {
  marks: number;
  /** Those that are written around the link, and so not again within it. */
  marksOutsideLink?: number;
  isCode?: boolean;
  /** Whether blocks are run together, as they are within a heading, a cell or a link. */
  isOneLine?: boolean;
  /** A link that holds blocks, and the one node within it that is written as the link. */
  link?: { url: string; node: TreeNode };
  list?: List;
  depth: number;
}

function indented(text: string, first: string): string {
  return first + text.replace(/\n(?!\n)/g, `\n${' '.repeat(first.startsWith('[^') ? 4 : first.length)}`);
}

function listOf(node: TreeNode): List {
  if (node.nodeName !== 'ol') return { number: undefined, step: 1 };
  const isReversed = node.attribute('reversed') !== undefined;
  const start = Number.parseInt(node.attribute('start') ?? '', 10);
  const usual = isReversed ? node.children().filter(({ nodeName }) => nodeName === 'li').length : 1;
  return { number: Number.isNaN(start) ? usual : start, step: isReversed ? -1 : 1 };
}

/** A reader numbers a list upwards from its first item, so any other number has to begin a new list. */
function joined(blocks: readonly Block[], isInItem = false): string {
  let markdown = '';
  let bullet = '-';
  for (const [index, { text, item }] of blocks.entries()) {
    const before = blocks[index - 1];
    let gap = before ? '\n\n' : '';
    if (item && before?.item && (item.number === undefined) === (before.item.number === undefined)) {
      const goesOn =
        item.number === undefined ? item.list === before.item.list : item.number - 1 === before.item.number;
      if (goesOn) gap = before.text.includes('\n\n') ? gap : '\n';
      else if (item.number === undefined) bullet = bullet === '-' ? '*' : '-';
      else gap += LIST_END + gap;
    } else if (item) {
      bullet = '-';
      if (isInItem && before?.isParagraph && (item.number ?? 1) === 1) gap = '\n';
    }
    markdown += gap + (item ? indented(text, item.number === undefined ? `${bullet} ` : `${item.number}. `) : text);
  }
  return markdown;
}

/** Gathers the blocks within one container: the document, a quote, an item or a footnote. */
class BlockWriter {
  readonly #blocks: Block[] = [];
  #spans: Span[] = [];
  /** Whether only white space has come since a `<br>`. */
  #isAfterBreak = false;

  static blocksIn(node: TreeNode, context: Context): Block[] {
    const writer = new BlockWriter();
    writer.#children(node, context);
    writer.#endParagraph();
    return writer.#blocks;
  }

  static #spansIn(node: TreeNode, context: Context): Span[] {
    const writer = new BlockWriter();
    writer.#children(node, { ...context, isOneLine: true });
    return writer.#spans;
  }

  #children(node: TreeNode, context: Context): void {
    const isApart = node.tree.isXml || node === node.tree.root;
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (isApart && child.nodeName !== 'li') this.#endParagraph();
      this.#visit(child, context);
    }
  }

  #visit(node: TreeNode, context: Context): void {
    const name = node.nodeName;
    if (node === context.link?.node && !isHeading(node)) this.#link(node, context.link.url, context);
    else if (node.nodeType === TEXT) this.#add(context.isCode ? 'code' : 'text', node.nodeValue, context);
    else if (node.tree.isXml) this.#children(node, context);
    else if (name === 'br') this.#break(context);
    else if (!BREAKING_ELEMENTS.has(name)) this.#inline(node, context);
    else if (context.isOneLine) {
      this.#add('text', ' ', context);
      this.#children(node, name === 'pre' ? { ...context, isCode: true } : context);
      this.#add('text', ' ', context);
    } else {
      this.#endParagraph();
      this.#block(node, context);
      this.#endParagraph();
    }
  }

  #add(kind: Span['kind'], value: string, { marks, marksOutsideLink = 0 }: Context, children?: Span[]): void {
    if (kind !== 'break' && !value) return;
    const isBlank = kind === 'text' && !value.trim();
    this.#isAfterBreak = kind === 'break' || (this.#isAfterBreak && isBlank);
    this.#spans.push({ kind, value, marks: marks & ~marksOutsideLink, children });
  }

  #break(context: Context): void {
    if (context.isOneLine) this.#add('text', ' ', context);
    else if (this.#isAfterBreak) this.#endParagraph();
    else this.#add('break', '', context);
  }

  #endParagraph(): void {
    if (this.#spans.length === 0) return;
    const text = writeInline(this.#spans, 'paragraph');
    if (text) this.#blocks.push({ text, isParagraph: true });
    this.#spans = [];
  }

  #inline(node: TreeNode, context: Context): void {
    const name = node.nodeName;
    const footnote = node.attribute('data-footnote-ref');
    const notation = footnote ?? notationOf(node);
    const url = node.attribute(name === 'img' ? 'src' : 'href');
    const mark = MARK_BY_TAG.get(name);
    if (footnote) this.#add('footnote', footnote, context);
    else if (name === 'math') this.#formula(notation ?? '', node.attribute('display') === 'block', context);
    else if (notation !== undefined) this.#add(context.isCode ? 'code' : 'text', notation, context);
    else if (name === 'img' && url)
      this.#add('image', url, context, [{ kind: 'text', value: node.attribute('alt') ?? '', marks: 0 }]);
    else if (url && context.marksOutsideLink === undefined && !context.link) this.#anchor(node, url, context);
    else if (mark && !context.isCode) this.#children(node, { ...context, marks: context.marks | mark });
    else this.#children(node, CODE.test(name) ? { ...context, isCode: true } : context);
  }

  #formula(tex: string, isDisplay: boolean, context: Context): void {
    if (!tex || !isDisplay || context.isOneLine) {
      this.#add('formula', tex, context);
      return;
    }
    this.#endParagraph();
    const lines = inertTex(tex)
      .split('\n')
      .filter((line) => line.trim());
    this.#blocks.push({ text: `$$\n${lines.map((line) => line.replace('~~~', '~ ~ ~')).join('\n')}\n$$` });
  }

  /** A link cannot span blocks in Markdown, so a card's link goes on its heading, or else on its first text. */
  #anchor(node: TreeNode, url: string, context: Context): void {
    const target = context.isOneLine
      ? undefined
      : (node.find(isHeading) ?? (node.findNamed(/^(?:pre|table)$/) && node.find(isWritten)));
    if (target) this.#children(node, { ...context, link: { url, node: target } });
    else this.#link(node, url, context);
  }

  #link(node: TreeNode, url: string, context: Context): void {
    const within = { ...context, marksOutsideLink: context.marks };
    const spans: Span[] =
      node.nodeType === TEXT ? [{ kind: 'text', value: node.nodeValue, marks: 0 }] : BlockWriter.#spansIn(node, within);
    this.#add('link', url, context, spans);
  }

  #block(node: TreeNode, context: Context): void {
    const name = node.nodeName;
    const footnote = node.attribute('data-footnote');
    const mayNest = context.depth < DEEPEST_NESTING;
    if (footnote) this.#blocks.push({ text: indented(joined(nested(node, context)), `[^${footnote}]: `) });
    else if (isHeading(node)) this.#heading(node, context);
    else if (name === 'pre') this.#code(node);
    // After a bullet, `---` would turn the whole line into a rule.
    else if (name === 'hr') this.#blocks.push({ text: context.depth > 0 ? '___' : '---' });
    else if (name === 'table') this.#table(node, context);
    else if (name === 'blockquote' && mayNest) this.#quote(node, context);
    else if (name === 'li' && mayNest) this.#item(node, context);
    else if (/^(?:ul|ol|menu)$/.test(name)) this.#children(node, { ...context, list: listOf(node) });
    else if (name === 'summary' && !node.find(isHeading))
      this.#children(node, { ...context, marks: context.marks | MARK.strong });
    else this.#children(node, context);
  }

  #heading(node: TreeNode, context: Context): void {
    if (node === context.link?.node) this.#link(node, context.link.url, context);
    else this.#children(node, { ...context, isOneLine: true });
    const text = writeInline(this.#spans.splice(0), 'heading');
    if (text) this.#blocks.push({ text: `${'#'.repeat(Number(node.nodeName[1]))} ${text}` });
  }

  #code(node: TreeNode): void {
    const code = readableText(node);
    const fence = fenceFor(code, 3);
    const language = node.attribute('class')?.replace('language-', '') ?? '';
    if (code) this.#blocks.push({ text: `${fence}${language}\n${code}\n${fence}` });
  }

  #table(node: TreeNode, context: Context): void {
    const grid = gridOf(node);
    if (!grid) {
      this.#children(node, context);
      return;
    }
    for (const child of node.children()) if (child.nodeName === 'caption') this.#visit(child, context);
    this.#blocks.push({ text: writeTable(grid, (cell) => writeInline(BlockWriter.#spansIn(cell, context), 'cell')) });
  }

  #quote(node: TreeNode, context: Context): void {
    const alert = node.attribute('data-alert');
    const body = joined(nested(node, context));
    if (!body) return;
    // Only a paragraph may go on from the line that names the alert.
    const opening = alert ? `[!${alert.toUpperCase()}]\n${/^(?:\d+\. |\[\^|\|)/.test(body) ? '\n' : ''}` : '';
    this.#blocks.push({ text: `> ${(opening + body).replaceAll('\n', '\n> ').replace(/\n> (?=\n)/g, '\n>')}` });
  }

  #item(node: TreeNode, context: Context): void {
    const { list } = context;
    let number = list?.number;
    if (list && number !== undefined) {
      const own = Number.parseInt(node.attribute('value') ?? '', 10);
      if (!Number.isNaN(own)) number = own;
      list.number = number + list.step;
      if (number < 0 || number > LARGEST_ITEM_NUMBER) number = undefined;
    }
    const blocks = nested(node, context);
    const checked = blocks[0]?.isParagraph && node.attribute('data-checked');
    const box = checked ? `[${checked === 'true' ? 'x' : ' '}] ` : '';
    if (blocks.length > 0) this.#blocks.push({ text: box + joined(blocks, true), item: { list, number } });
  }
}

function nested(node: TreeNode, context: Context): Block[] {
  return BlockWriter.blocksIn(node, { ...context, list: undefined, depth: context.depth + 1 });
}

/** Writes what `readableCopy` gives in GitHub's dialect. */
export function markdownOf(copy: TreeNode): string {
  checkRoomForMarkdown(copy, DEEPEST_NESTING);
  return detached(joined(BlockWriter.blocksIn(copy, { marks: 0, depth: 0 })));
}
