import { readableText } from '../dom/text.js';
import { ELEMENT, type TreeNode } from '../dom/tree.js';

const LANGUAGE_CLASS =
  /(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-|text-)?|brush:\s*|sourceCode (?!sourceCode))([\w+#-]+)/;
const NO_LANGUAGE = /^(?:default|none|nohighlight|wrapper|container|code|block)$/;
const LINE_NUMBERS =
  /(?:^|\s)(?:linenos?|linenodiv|lnt?|(?:rouge-)?gutter|line-?number|line-numbers-(?:rows|wrapper))(?:\s|$)/;
/** Highlighters put a block in up to this many wrappers, a table of line numbers included. */
const MOST_WRAPPERS = 7;

function namedLanguage(element: TreeNode): string | undefined {
  const named = [
    LANGUAGE_CLASS.exec(element.attribute('class') ?? '')?.[1],
    element.attribute('data-language'),
    element.attribute('data-lang'),
  ];
  return named.find((name) => name && /^[\w+#-]+$/.test(name) && !NO_LANGUAGE.test(name));
}

/** The language that a `<pre>`, its `<code>` or a wrapper names. */
export function languageOf(pre: TreeNode): string | undefined {
  const holders = [...pre.children().filter((child) => child.nodeName === 'code'), pre];
  // The "lang-en" of an element that holds prose as well is no programming language.
  const isWrapper = (node: TreeNode): boolean =>
    /^(?:div|figure|t\w+)$/.test(node.nodeName) && !node.find((inner) => /^(?:p|h[1-6])$/.test(inner.nodeName));
  for (let node = pre.parentNode; node && holders.length <= MOST_WRAPPERS && isWrapper(node); node = node.parentNode) {
    holders.push(node);
  }
  return holders.map(namedLanguage).find(Boolean);
}

/** Whether an element is a code block's copy button or line numbers. */
export function isCodeControl(element: TreeNode): boolean {
  const name = element.nodeName;
  const classes = element.attribute('class') ?? '';
  if (LINE_NUMBERS.test(classes)) {
    return !element.find((node) => node.nodeType !== ELEMENT && /[^\d\s]/.test(node.nodeValue)) && isByCode(element);
  }
  if (name === 'clipboard-copy') return true;
  const isButton = name === 'button' || element.attribute('role') === 'button';
  if (isButton && element.closest((node) => node.nodeName === 'pre')) return true;
  if (!isButton && !/copy(?!right)|clipboard/i.test(classes)) return false;
  const label = element.end - element.order < 20 ? readableText(element).trim() : '';
  return /^(?:copy|copied)(?: code| to clipboard)?!?(?:\s*copied!?)?$/i.test(label) && (isButton || isByCode(element));
}

function isByCode(element: TreeNode): boolean {
  const block = element.closest((node) => /^(?:pre|tr)$/.test(node.nodeName)) ?? element.parentNode;
  return Boolean(block?.find((node) => node.nodeName === 'pre'));
}
