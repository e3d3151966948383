import { hash } from 'node:crypto';
import { isBreaking, markup } from '../../src/extract/dom/text.js';
import { ELEMENT, TEXT, TreeNode } from '../../src/extract/dom/tree.js';
import { remembering } from '../../src/util/lazy.js';

/** An element that holds a field's value, and the value of the same field in some other item, which may be empty. */
export interface Shown {
  field: string;
  element: TreeNode;
  otherValue: string;
  /** Whether the value is in a list's record. */
  isInRecord: boolean;
}

const TABLE_PART = /^(?:table|thead|tbody|tfoot|tr|th|td|caption|colgroup)$/;
const FIXED_PLACE =
  /^(?:html|head|body|li|dt|dd|option|br|script|style|col|thead|tbody|tfoot|tr|th|td|caption|colgroup)$/;
const NEW_TAGS: Record<string, string> = {
  h1: 'h2',
  h2: 'h3',
  h3: 'div',
  p: 'div',
  span: 'b',
  code: 'span',
  strong: 'span',
  em: 'i',
};

/**
 * Gives a page's HTML after a redesign, and spoils the tree. Each choice follows from the seed and an element's tag and
 * classes, so that pages of one kind change alike, as they do when a template is edited.
 */
export function redesign(root: TreeNode, shown: readonly Shown[], seed: number, removedField?: string): string {
  const digest = remembering((text) => hash('sha1', `${seed} ${text}`), 10_000);
  const chance = (text: string, share: number): boolean =>
    Number.parseInt(digest(text).slice(0, 4), 16) < share * 0x10000;
  const body = root.find(({ nodeName }) => nodeName === 'body') as TreeNode;
  const elements = root.tree.nodes.filter((node) => node.nodeType === ELEMENT && node !== body && body.contains(node));
  const kinds = new Map(elements.map((node) => [node, `${node.nodeName}.${node.attribute('class') ?? ''}`]));
  const values = new Set(shown.map(({ element }) => element));
  const isInValue = (node: TreeNode | null): boolean => node?.closest((around) => values.has(around)) !== undefined;
  const make = (tag: string, classes: string, text?: string): TreeNode => {
    const element = TreeNode.element(tag, [{ name: 'class', value: classes }], body.namespace);
    if (text) element.insertText(text);
    return element;
  };
  const reordered = elements.filter((node) => {
    const hasText = node.children().some((child) => child.nodeType === TEXT && child.nodeValue.trim() !== '');
    return !hasText && !isInValue(node) && chance(`reorder ${kinds.get(node)}`, 0.3);
  });

  const teaser = make('div', 'teaser');
  for (const { field, element, otherValue, isInRecord } of shown) {
    const classes = element.attribute('class') ?? '';
    if (isInValue(element.parentNode) || !kinds.has(element)) continue;
    if (otherValue && !isInRecord)
      teaser.insert(make(TABLE_PART.test(element.nodeName) ? 'div' : element.nodeName, classes, otherValue));
    if (otherValue && chance(`${field} ${otherValue}`, 0.4)) {
      const twin = make(field === 'price' ? 'del' : element.nodeName, `${classes} other`, otherValue);
      element.parentNode?.insert(twin, element);
      kinds.set(twin, kinds.get(element) as string);
    }
    if (field === removedField) element.remove();
  }
  body.insert(teaser, body.firstChild);
  for (const node of [teaser, ...teaser.children()]) kinds.set(node, `${node.nodeName}.${node.attribute('class')}`);

  for (const node of reordered) {
    for (const child of node.children().reverse()) {
      child.remove();
      node.insert(child);
    }
  }
  for (const [node, kind] of kinds) {
    const nodes = [node];
    if (node.parentNode && !FIXED_PLACE.test(node.nodeName) && chance(`wrap ${kind}`, 0.25)) {
      const wrapper = make(isBreaking(node) ? 'div' : 'span', `around-${kind.replace(/\s+/g, '-')}`);
      node.parentNode.insert(wrapper, node);
      node.remove();
      wrapper.insert(node);
      nodes.push(wrapper);
    }
    const isFlattened = TABLE_PART.test(node.nodeName)
      ? chance('tables', 0.5)
      : /^d[ltd]$/.test(node.nodeName) && chance('terms', 0.5);
    if (isFlattened) {
      const classes = `${node.nodeName}-like ${node.attribute('class') ?? ''}`;
      node.attrs = [{ name: 'class', value: classes }, ...node.attrs.filter(({ name }) => name !== 'class')];
    }
    const tag = isFlattened ? 'div' : chance(`tag ${kind}`, 0.4) && NEW_TAGS[node.nodeName];
    if (tag) Object.assign(node, { nodeName: tag });
    for (const attribute of nodes.flatMap(({ attrs }) => attrs)) {
      if (attribute.name === 'class' || attribute.name === 'id')
        attribute.value = attribute.value.replace(/\S+/g, (name) => `x${digest(name).slice(0, 6)}`);
    }
  }
  return `<!doctype html>${markup(root)}`;
}
