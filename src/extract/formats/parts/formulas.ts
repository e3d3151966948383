import { oncePer } from '../../../util/lazy.js';
import { classOf, nextElement, outermost } from '../../dom/search.js';
import { collapseSpace, readableText } from '../../dom/text.js';
import { TEXT, type Tree, type TreeNode } from '../../dom/tree.js';
import { texOfMathMl } from './mathml.js';
import { CONTROL, type Formula, type Parts } from './part.js';
import { matchWithServed, type Placed } from './served-sources.js';

const FORMULA_CLASS = /(?:^|[\s_-])(?:math|katex|arithmatex|latex|tex|equation|formula|stem)(?:block)?(?:[\s_-]|$)/i;
const DRAWING_CLASS = /(?:^|\s)(?:katex|MathJax)(?:[\s_-]|$)/;
const DISPLAY_CLASS = /display|block/i;
const TEX_ATTRIBUTES = ['data-latex', 'data-tex', 'data-math', 'alttext'];
const OPENING = /\\[([]|\$\$?|\\begin\{([a-z]+\*?)\}|\\[\\$]/g;
const CLOSING: Record<string, string> = { '\\(': '\\)', '\\[': '\\]', $$: '$$', $: '$' };
const TYPESETTER = /mathjax|auto-render|tex-(?:mml|chtml|svg)/i;
/** How a page tells its typesetter that single dollars hold formulas. */
const DOLLAR_SETTING = /(?:\[|left["']?\s*:)\s*["']\$["']/;

/** Which delimiters mark formulas in a text. Unless a page says so, a single dollar is money. */
export type Delimiters = 'none' | 'usual' | 'dollars too';

/** A text cut into its prose and the formulas that a script was to draw. */
export function splitAtFormulas(text: string, delimiters: Delimiters): (string | Formula)[] {
  const pieces: (string | Formula)[] = [];
  const unclosed = new Set<string>();
  let from = 0;
  for (const { 0: opening, 1: environment, index } of delimiters === 'none' ? [] : text.matchAll(OPENING)) {
    const closing = environment ? `\\end{${environment}}` : CLOSING[opening];
    const kind = environment ? 'environment' : opening;
    if (index < from || !closing || unclosed.has(kind) || (opening === '$' && delimiters === 'usual')) continue;
    const end = text.indexOf(closing, index + opening.length);
    if (end < 0) unclosed.add(kind);
    if (end < 0) continue;
    const tex = environment ? text.slice(index, end + closing.length) : text.slice(index + opening.length, end);
    pieces.push(text.slice(from, index), { tex: tex.trim(), isDisplay: opening !== '\\(' && opening !== '$' });
    from = end + closing.length;
  }
  return [...pieces, text.slice(from)].filter((piece) => piece !== '');
}

/** Those of a page's running text, going by the scripts that it loads. */
const delimitersOf = oncePer((tree: Tree): Delimiters => {
  const scripts = tree.named('script');
  if (!scripts.some((script) => TYPESETTER.test(script.attribute('src') ?? ''))) return 'none';
  const setsDollars = (script: TreeNode): boolean =>
    DOLLAR_SETTING.test(script.attribute('onload') ?? script.firstChild?.nodeValue ?? '');
  return scripts.some(setsDollars) ? 'dollars too' : 'usual';
});

function isTexScript(element: TreeNode | null): boolean {
  return element?.nodeName === 'script' && /^math\/tex/.test(element.attribute('type') ?? '');
}

function isDrawing(element: TreeNode): boolean {
  return element.nodeName === 'math' || element.nodeName === 'mjx-container' || DRAWING_CLASS.test(classOf(element));
}

/** MathJax 2 puts a preview and a drawing before the script that holds the TeX. */
function precedesScript(drawing: TreeNode): boolean {
  const next = nextElement(drawing);
  return (
    isTexScript(next) ||
    (next !== null && isDrawing(next) && /Preview/.test(classOf(drawing)) && isTexScript(nextElement(next)))
  );
}

function attributeTex(element: TreeNode): string | undefined {
  return TEX_ATTRIBUTES.map((name) => element.attribute(name)?.trim()).find(Boolean);
}

function isMathMl(node: TreeNode): boolean {
  return node.nodeName === 'math' || node.attribute('data-mml-node') === 'math';
}

/** A drawn formula. Its `tex` is empty unless the drawing still holds the page's own. */
function drawnFormula(drawing: TreeNode): Formula {
  const annotation = drawing.find(
    (node) => node.nodeName === 'annotation' && /tex/i.test(node.attribute('encoding') ?? ''),
  );
  const holder = drawing.find(
    (node) => (node === drawing || isMathMl(node) || node.nodeName === 'mjx-math') && !!attributeTex(node),
  );
  const isDisplay =
    /(?:katex|MathJax\w*)[-_]display/i.test(classOf(drawing)) ||
    drawing.find((node) => /^(?:block|true)$/.test(node.attribute('display') ?? '')) !== undefined;
  return { tex: annotation ? readableText(annotation).trim() : ((holder && attributeTex(holder)) ?? ''), isDisplay };
}

/** The formula in an element that is named as one: in an attribute, as an image's description, or as its only text. */
function writtenFormula(element: TreeNode): Formula | undefined {
  const classes = classOf(element);
  if (isTexScript(element))
    return { tex: readableText(element).trim(), isDisplay: /display/.test(element.attribute('type') ?? '') };
  if (!FORMULA_CLASS.test(classes) || /language-(?!math)|highlight-/.test(classes)) return undefined;
  const isDisplay = DISPLAY_CLASS.test(classes) || element.nodeName === 'div';
  const description = element.nodeName === 'img' ? element.attribute('alt') : undefined;
  const tex = attributeTex(element) ?? (/[\\^_=]/.test(description ?? '') ? description : undefined);
  if (tex) return { tex: tex.trim(), isDisplay };
  const texts = element.children().filter((child) => child.nodeType !== TEXT || child.nodeValue.trim());
  if (texts.length !== 1 || texts[0]?.nodeType !== TEXT) return undefined;
  const text = texts[0].nodeValue.trim();
  const [first, more] = splitAtFormulas(text, 'dollars too');
  if (typeof first === 'object') return more ? undefined : first;
  const isBare = /\b(?:math|katex)\b/.test(classes) && /\b(?:inline|display)\b/.test(classes);
  return isBare && !more ? { tex: text, isDisplay } : undefined;
}

/** Whether running text at a node may hold formulas. Typesetters skip code. */
export function delimitersAt(text: TreeNode): Delimiters {
  if (!/[\\$]/.test(text.nodeValue) || text.tree.isXml) return 'none';
  if (text.closestNamed(/^(?:pre|code|kbd|samp|script|style|textarea|noscript)$/)) return 'none';
  const isNamed = /(?:^|\s)(?:math|arithmatex)(?:\s|$)/.test(classOf(text.parentNode ?? text));
  return isNamed && delimitersOf(text.tree) === 'none' ? 'usual' : delimitersOf(text.tree);
}

function servedFormulas(served: Tree, delimiters: Delimiters): Placed<Formula>[] {
  return served.nodes.flatMap((node) => {
    const parent = node.parentNode;
    if (node.nodeType !== TEXT || !parent || /^(?:script|style|code|pre)$/.test(parent.nodeName)) return [];
    const whole = parent.firstChild === parent.lastChild && writtenFormula(parent);
    const pieces = whole ? [whole] : splitAtFormulas(node.nodeValue, delimiters);
    return pieces.some((piece) => typeof piece === 'object') ? [{ node, pieces }] : [];
  });
}

/** Finds each formula once, with the page's own TeX wherever that is to be had. */
export function findFormulas(tree: Tree, parts: Parts): void {
  const sourceless = new Map<TreeNode, Formula>();
  outermost(tree.root, (element) => {
    if (parts.get(element)?.kind === 'code' || parts.get(element) === CONTROL) return true;
    if (element.attrs.length === 0 && !isDrawing(element)) return false;
    const written = writtenFormula(element);
    if (!written && !isDrawing(element)) return false;
    if (!isTexScript(element) && precedesScript(element)) return parts.set(element, CONTROL);
    // A typesetter names the whole page or its menus too.
    if (!written && element.findNamed(/^(?:p|h[1-6]|li)$/)) return false;
    const part = { kind: 'formula' as const, ...(written ?? drawnFormula(element)) };
    if (!part.tex) sourceless.set(element, part);
    parts.set(element, part);
    if (element.nodeName === 'math') markTwin(element, parts);
    return true;
  });

  // The setting for single dollars may lie in a script file, so both readings are tried.
  const served = matchWithServed(
    tree,
    [...sourceless.keys()],
    [(page) => servedFormulas(page, 'usual'), (page) => servedFormulas(page, 'dollars too')],
  );
  for (const [drawing, formula] of sourceless) {
    const mathMl = drawing.findNamed('math') ?? drawing.find(isMathMl);
    const spoken = drawing.attribute('aria-label') ?? readableText(drawing);
    formula.tex = served.get(drawing)?.tex ?? (mathMl ? texOfMathMl(mathMl) : collapseSpace(spoken));
  }
}

/** Beside MathML, which may be there for screen readers alone, a page may draw the same formula for everyone else. */
function markTwin(math: TreeNode, parts: Parts): void {
  const wrapper = math.parentNode;
  if (!wrapper || nextElement(math) || nextElement(math, 'previousSibling')) return;
  const twin = [wrapper.nextSibling, wrapper.previousSibling].find((node) => node?.attribute('aria-hidden') === 'true');
  if (!twin) return;
  parts.set(twin, CONTROL);
  parts.set(wrapper, parts.get(math) ?? CONTROL);
}
