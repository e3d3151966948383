import { classOf, isHeading, isWritten, labelOf, nextElement } from '../../dom/search.js';
import { isBreaking } from '../../dom/text.js';
import type { Tree, TreeNode } from '../../dom/tree.js';
import { targetOf } from '../anchors.js';
import type { Parts } from './part.js';

const NOTE_NAME = /(?:foot|end)-?note|noteref|(?:^|[\s_-])(?:fn|ftn)(?:ref)?(?![a-z])/i;
const MARKER = /^[[(]?(?:\d{1,4}|[a-z]{1,3}|[*†‡§]{1,3}|\w+ \d+)[\])]?$/i;
const BACK_SIGN = /^[↩↑^⤴←]/u;

function isNamedAsNote(element: TreeNode): boolean {
  return element.attrs.some(({ name, value }) =>
    NOTE_NAME.test(/^(?:class|id|name|role|rel)$/.test(name) ? value : name),
  );
}

/** The block that a link's target is, or begins. */
function noteAt(target: TreeNode): TreeNode | undefined {
  const block = target.closest(isBreaking);
  if (block?.nodeName === 'dt' && MARKER.test(labelOf(block) ?? '')) return nextElement(block) ?? undefined;
  if (!block || !/^(?:li|p|div|aside|dd|table)$/.test(block.nodeName)) return undefined;
  if ((block.find(isWritten)?.order ?? 0) < target.order) return undefined;
  const item = block.parentNode;
  return item?.nodeName === 'li' && !nextElement(block, 'previousSibling') ? item : block;
}

/** Pairs each raised number that links to a note further down with that note. */
export function findFootnotes(tree: Tree, parts: Parts): void {
  for (const link of tree.named('a')) {
    const target = targetOf(link);
    if (!target || target.order <= link.end) continue;
    const marker = labelOf(link) ?? '';
    const parent = link.parentNode as TreeNode;
    const isInSup = parent.nodeName === 'sup' && labelOf(parent)?.replace(/^[[(]|[\])]$/g, '') === markerText(link);
    const isRaised = isInSup || parent.nodeName === 'sup' || link.firstChild?.nodeName === 'sup';
    const isNamed = isNamedAsNote(link) || (isInSup && isNamedAsNote(parent));
    if (!marker || !(isNamed ? isRaised || MARKER.test(marker) : isRaised && MARKER.test(marker))) continue;
    const note = noteAt(target);
    if (!note || note.contains(link) || !(isNamed || note.nodeName === 'li' || isNamedAsNote(target))) continue;
    parts.set(isInSup ? parent : link, { kind: 'reference', note, link });
    parts.set(note, { kind: 'footnote' });
  }
}

function markerText(element: TreeNode): string | undefined {
  return labelOf(element)?.replace(/^[[(]|[\]).:]$/g, '');
}

/** The notes that a copy of a page holds together with a reference. A reader would drop any other. */
export class Footnotes {
  /** Of each reference and each note. */
  readonly labels = new Map<TreeNode, string>();
  /** What Markdown's readers add themselves: numbers, links back to the text, and a rule or a heading above the notes. */
  readonly trimmings = new Set<TreeNode>();

  constructor(references: readonly { marker: TreeNode; link: TreeNode; note: TreeNode }[]) {
    const links = new Set(references.flatMap(({ marker, link }) => [marker, link]));
    const taken = new Set<string>();
    let spare = 0;
    for (const { marker, link, note } of references) {
      if (!this.labels.has(note)) {
        const shown = markerText(link) ?? '';
        let label = /^\w+$/.test(shown) ? shown.toLowerCase() : '';
        while (!label || taken.has(label)) label = String(++spare);
        taken.add(label);
        this.labels.set(note, label);
        this.#trim(note, shown, links);
      }
      this.labels.set(marker, this.labels.get(note) as string);
      const heading = link.tree.elementById(link.attribute('aria-describedby') ?? '');
      if (heading && isHeading(heading)) this.trimmings.add(heading);
    }
  }

  #trim(note: TreeNode, shown: string, references: ReadonlySet<TreeNode>): void {
    const { tree } = note;
    for (const link of tree.named('a', note.order, note.end)) {
      const target = targetOf(link);
      const leadsBack = target && (references.has(target) || references.has(target.nextSibling as TreeNode));
      const isNamed = /back(?:ref|link)/.test(`${classOf(link)} ${link.attribute('role')}`);
      if (leadsBack || isNamed || (target && BACK_SIGN.test(labelOf(link) ?? ''))) this.trimmings.add(link);
    }
    for (let node = note.find(isWritten)?.parentNode; node && node !== note; node = node.parentNode) {
      const isLabel = /label|backref|backlink/.test(classOf(node)) && (labelOf(node)?.length ?? 99) < 40;
      if (isLabel || (note.nodeName !== 'li' && markerText(node) === shown)) this.trimmings.add(node);
    }
    for (const child of note.children()) if (/backrefs/.test(classOf(child))) this.trimmings.add(child);
    for (const first of [note, note.parentNode, note.parentNode?.parentNode]) {
      const before = first && nextElement(first, 'previousSibling');
      const isTitle = before && isHeading(before) && before.parentNode?.attribute('role') === 'doc-endnotes';
      if (isTitle || before?.nodeName === 'hr' || (before?.nodeName === 'dt' && markerText(before) === shown))
        this.trimmings.add(before);
      if (before) break;
    }
  }
}
