import { oncePer, remembering } from '../../util/lazy.js';
import { isHeading } from '../dom/search.js';
import { foldedText } from '../dom/text.js';
import { DOCUMENT, inDocumentOrder, TEXT, type TreeNode } from '../dom/tree.js';
import { selectCss } from '../query/css.js';
import { selectXpath } from '../query/xpath.js';
import { isStruck } from './look-alikes.js';
import {
  asCompared,
  childElements,
  ENDING,
  elementsIn,
  isLabel,
  LABEL_WORDS,
  labelOf,
  lineOf,
  type Scope,
  textLength,
} from './places.js';
import {
  byCost,
  isAboutPage,
  isGeneral,
  type Path,
  positionsOf,
  type Step,
  stepsOf,
  strictStep,
  tagStep,
  textStep,
  xpathString,
} from './steps.js';
import { namesField, sortOf } from './values.js';

const MOST_ANCESTORS = 8;
const LARGE_TEXT = 300;
const MOST_REMEMBERED = 2000;
const MOST_STARTS = 30;

/** A path's first step, if it is a plain one, and the steps after it. */
const FIRST_STEP = {
  css: /^((?:[^ ,"(]|\(?"(?:\\.|[^"\\])*")+)( [^,]*)$/,
  xpath: /^(\/\/[\w*-]+\[(?:[^[\]"']|"[^"]*")*\])(\/[^|]*)$/,
};

const matchesIn = oncePer((root: TreeNode) => {
  const run = (language: keyof typeof FIRST_STEP, select: (query: string, from: TreeNode) => { node: TreeNode }[]) => {
    const matches = remembering((query): TreeNode[] => {
      // A first step searches the whole page, and many paths start with the same one.
      const [, first, rest] = (root.nodeType === DOCUMENT && FIRST_STEP[language].exec(query)) || [];
      if (!first || matches(first).length > MOST_STARTS) return select(query, root).map(({ node }) => node);
      const onward = (language === 'css' ? ':scope' : '.') + rest;
      return inDocumentOrder(matches(first).flatMap((from) => select(onward, from).map(({ node }) => node)));
    }, MOST_REMEMBERED);
    return matches;
  };
  return { css: run('css', selectCss), xpath: run('xpath', (xpath, from) => selectXpath(xpath, from, true)) };
});

/** The elements that a path names in a scope. CSS is many times quicker to run. */
export function elementsAt({ css, xpath = '' }: Omit<Path, 'cost'>, root: TreeNode): readonly TreeNode[] {
  return css === undefined ? matchesIn(root).xpath(xpath) : matchesIn(root).css(css);
}

/** Whether an element meets a condition in CSS, such as `:not(.old)`. */
export function meets(element: TreeNode, condition: string): boolean {
  return selectCss(`:scope${condition}`, element).length > 0;
}

/** A path that goes on from another. What only narrows a search counts for less than what names the element. */
function joined(outer: Path, axis: 'descendant' | 'child' | 'next', inner: Step): Path {
  const [css, xpath] = {
    descendant: [' ', '//'],
    child: [' > ', '/'],
    next: [' + ', '/following-sibling::*[1]/self::'],
  }[axis];
  return {
    css: outer.css && outer.css + css + inner.css,
    xpath: outer.xpath && outer.xpath + xpath + inner.xpath,
    cost: Math.max(outer.cost, inner.cost) + 0.4 * Math.min(outer.cost, inner.cost) + (axis === 'descendant' ? 0 : 0.2),
    isGuess: outer.isGuess ?? inner.isGuess,
  };
}

/** Many ways to reach an element from its scope, cheapest first. Each may match other elements too. */
export function pathsTo(element: TreeNode, scope: Scope, field = ''): Path[] {
  const { root, rest = [] } = scope;
  const sibling = rest.findIndex((node) => node.contains(element));
  const top = rest[sibling] ?? root;
  let start: Path = { css: ':scope', xpath: '.', cost: 2 };
  for (const node of rest.slice(0, sibling + 1)) start = { ...joined(start, 'next', tagStep(node)), cost: 1 };
  const anywhere = (step: Step): Path =>
    sibling >= 0
      ? joined(start, 'descendant', step)
      : { ...step, xpath: `${root.nodeType === DOCUMENT ? '' : '.'}//${step.xpath}` };
  const pathsNaming = (node: TreeNode, most: number): Path[] => {
    const named = stepsOf(node, field).slice(0, most);
    if (node !== top) return named.map((step) => anywhere(loosely(step, top)));
    // A record may have a further part before this one, such as a badge.
    const later = named.map(({ css, xpath, cost }) => ({
      css: `:scope ~ ${css}`,
      xpath: `./following-sibling::${xpath}[1]`,
      cost: cost + 1,
    }));
    return sibling >= 0 ? [start, ...later] : [start, ...named.slice(0, 1).map(({ css, cost }) => ({ css, cost }))];
  };

  const paths = pathsNaming(element, 12);
  const after = (node: TreeNode, steps: readonly Step[]): Path[] => {
    const siblings = childElements(node.parentNode);
    const previous = node === top ? undefined : siblings[siblings.indexOf(node) - 1];
    // A struck price is there only while a sale lasts.
    const anchors =
      previous && !isStruck(previous) && node.parentNode?.nodeName !== 'head' ? pathsNaming(previous, 2) : [];
    return anchors.flatMap((anchor) =>
      steps.map((step) => joined({ ...anchor, cost: anchor.cost + 1.5 }, 'next', step)),
    );
  };
  const own = stepsOf(element, field);
  const best = [...new Set([...own.slice(0, 4), tagStep(element), strictStep(element)])];
  if (element !== top) paths.push(anywhere(loosely(strictStep(element), top)));
  const line = lineOf(element, top);
  for (const [height, ancestor] of line.entries()) {
    if (height === 0 || (height > MOST_ANCESTORS && (stepsOf(ancestor)[0] as Step).cost > 2.5)) continue;
    const between = line.slice(1, height).reverse();
    const anchors = [
      ...pathsNaming(ancestor, 3),
      ...(height <= 3 && ancestor !== top
        ? [
            ...labelled(ancestor, top, field, anywhere),
            ...rowsByLabel(ancestor, element, field, anywhere),
            ...byLeadingText(ancestor, element, scope, field),
            ...(height === 1 ? after(ancestor, [tagStep(ancestor)]) : []),
          ]
        : []),
    ];
    for (const anchor of anchors) {
      const found = best.map((step) => joined(anchor, 'descendant', loosely(step, ancestor)));
      if (height <= MOST_ANCESTORS) {
        const down = (stepOf: (node: TreeNode) => Step): Path => {
          const steps = between.map(stepOf);
          const path = steps.reduce((from: Path, step) => joined(from, 'child', step), anchor);
          return { ...path, cost: Math.max(anchor.cost, ...steps.map(({ cost }) => cost)) + 0.4 * steps.length };
        };
        const parents = height === 1 ? [anchor] : [down((node) => stepsOf(node)[0] as Step), down(exactStep)];
        for (const parent of parents)
          for (const step of [...best, ...positionsOf(element)]) found.push(joined(parent, 'child', step));
      }
      paths.push(...found.map((path) => ({ ...path, cost: path.cost + 0.05 * height })));
    }
  }
  if (element !== top)
    paths.push(
      ...labelled(element, top, field, anywhere),
      ...positionsOf(element).map(anywhere),
      ...after(element, best),
    );
  return paths.sort(byCost);
}

/** Within a large part of a page, any text may have a link, an emphasis or a subheading, so a plain tag says little. */
function loosely(step: Step, within: TreeNode): Step {
  const isPlain = /^(?:a|b|i|p|em|strong|span|div|font|code|small|bdi|h[3-6]|:is\(h1.*\))(?::not\(\[class]\))?$/.test(
    step.css,
  );
  return isPlain && textLength(within) > LARGE_TEXT ? { ...step, cost: step.cost + 2 } : step;
}

/** Its tag if no sibling has it, or else its position. */
function exactStep(element: TreeNode): Step {
  const isAlone = childElements(element.parentNode).every(
    (node) => node === element || node.nodeName !== element.nodeName,
  );
  return isAlone ? tagStep(element) : positionsOf(element)[0];
}

/** Whether what looks like a label is rather the name of what this one page is about. */
function namesSubject(label: string, field: string, { tree }: TreeNode): boolean {
  return !namesField(label, field) && !label.endsWith(':') && isAboutPage(label, tree);
}

/** The ways to an element from the label just before it. */
function labelled(element: TreeNode, top: TreeNode, field: string, anywhere: (step: Step) => Path): Path[] {
  const label = labelOf(element, top);
  if (label?.holder !== element) return [];
  const isPair = /^h[2-6]$/.test(label.element.nodeName)
    ? !isHeading(element)
    : childElements(element.parentNode).length === 2;
  const signs = Number(namesField(label.text, field)) + Number(label.isCertain);
  const isParticular = namesSubject(label.text, field, element);
  // Figures in a label may be this page's own, as in "Per portion (330 g)".
  const hasFigures = /\d\d/.test(label.text) && !LABEL_WORDS.test(label.text);
  const cost = isParticular ? 12 : hasFigures ? 7 : signs > 0 ? 2.8 - 0.8 * signs : isPair ? 3.8 : 7;
  const byText = textStep(label.element);
  const next = tagStep(element);
  const strict = strictStep(element);
  const ways = [
    { css: `+ ${next.css}`, xpath: `${next.xpath}[1]`, cost },
    // On other pages something may stand between the two.
    { css: `~ ${strict.css}`, xpath: `${strict.xpath}[1]`, cost: cost + 2 },
    { css: `~ ${next.css}:last-of-type`, xpath: `${next.xpath}[last()]`, cost: cost + 2 },
  ];
  return ways.flatMap(({ css, xpath, cost }) => {
    const path = anywhere({
      css: `${byText.css} ${css}`,
      xpath: `${byText.xpath}/following-sibling::${xpath}`,
      cost,
      isGuess: !label.text.endsWith(':') && (signs === 0 || isParticular),
    });
    return inEitherLanguage(path, label.text, element);
  });
}

/**
 * CSS cannot ask for a label's whole text, so its "Price" is also found in "Price per kg". XPath can, but it runs the
 * lines of a text together, which matters more for words than for a number.
 */
function inEitherLanguage({ css, xpath, cost, isGuess }: Path, label: string, value: TreeNode): Path[] {
  const suitsCss = label.endsWith(':') && sortOf(foldedText(value)) === 'words';
  return [
    { xpath, cost, isGuess },
    { css, cost: cost + (suitsCss ? -0.1 : 0.5), isGuess },
    {
      css: css?.replace(/(?<=:contains\(")[^"]+/, (text) => text.replace(ENDING, '')),
      cost: cost + stemCost(label),
      isGuess,
    },
  ];
}

/** A label without its ending is taken once some page needs it. "Categor" is so specific that it need not wait. */
function stemCost(label: string): number {
  return /(?:y|ies)\s?:$/.test(label) ? -0.15 : 0.55;
}

/** The way to a small group, such as a table's row, by the label that it holds on either side of the value. */
function rowsByLabel(row: TreeNode, value: TreeNode, field: string, anywhere: (step: Step) => Path): Path[] {
  const children = childElements(row);
  return children.flatMap((child) => {
    const text = children.length <= 3 && !child.contains(value) && textLength(child) <= 40 ? foldedText(child) : '';
    if (!LABEL_WORDS.test(text) || namesSubject(text, field, row)) return [];
    const isGuess = !isLabel(child) && !namesField(text, field);
    const cost = isGuess ? 4.5 : 2.5;
    const { css: inner, xpath: test } = textStep(child);
    const css = `${tagStep(row).css}:has(> ${inner})`;
    return inEitherLanguage(
      anywhere({ css, xpath: `${test}/parent::${tagStep(row).xpath}`, cost, isGuess }),
      text,
      value,
    );
  });
}

/** The way to an element whose own text starts with a label, as in `<p>Code: <b>AB-12</b></p>`. */
function byLeadingText(parent: TreeNode, value: TreeNode, scope: Scope, field: string): Path[] {
  const first = parent.children().find((node) => textLength(node) > 0);
  return first?.nodeType === TEXT && first.order < value.order
    ? pathsByText(parent, scope, field, foldedText(first))
    : [];
}

/** The way to a label by its text, or to an element by the label that its text starts with. */
export function pathsByText(element: TreeNode, { root }: Scope, field: string, start?: string): Path[] {
  const text = start?.trim() ?? foldedText(element);
  if (!LABEL_WORDS.test(text) || namesSubject(text, field, element)) return [];
  const isGuess = !namesField(text, field) && !/[:：]$/.test(text);
  const cost = isGuess ? 4 : namesField(text, field) ? 0.3 : 0.7;
  const pathOf = (step: string, cost: number): Path => ({
    xpath: `${root.nodeType === DOCUMENT ? '' : '.'}//${step}`,
    cost,
    isGuess,
  });
  if (!start) return [pathOf(textStep(element).xpath, cost)];
  const startingWith = (words: string): string =>
    `${tagStep(element).xpath}[starts-with(normalize-space(), ${xpathString(asCompared(words, element))})]`;
  return [pathOf(startingWith(text), cost), pathOf(startingWith(text.replace(ENDING, '')), cost + stemCost(text))];
}

/** Conditions, such as `:not(.old)`, that one element fails and some others all meet. */
export function exclusionsOf(unwanted: TreeNode, wanted: readonly TreeNode[]): Step[] {
  const simple = (node: TreeNode): Step[] => [
    ...new Set([...stepsOf(node).slice(0, 4).filter(isGeneral), tagStep(node)]),
  ];
  const conditions = [
    ...simple(unwanted).map((step) => ({ ...step, xpath: `self::${step.xpath}` })),
    ...lineOf(unwanted)
      .slice(1, 6)
      .flatMap(simple)
      .map(({ css, xpath, cost }) => ({ css: `${css} *`, xpath: `ancestor::${xpath}`, cost })),
    ...elementsIn(unwanted)
      .slice(1, 6)
      .flatMap(simple)
      .map(({ css, xpath, cost }) => ({ css: `:has(${css})`, xpath: `.//${xpath}`, cost: cost + 0.5 })),
  ];
  const exclusions = conditions
    .map(({ css, xpath, cost }) => ({ css: `:not(${css})`, xpath: `[not(${xpath})]`, cost: 0.5 + 0.4 * cost }))
    .sort(byCost);
  const found = new Map<string, Step>();
  for (const step of exclusions)
    if (found.size < 3 && !found.has(step.css) && wanted.every((element) => meets(element, step.css)))
      found.set(step.css, step);
  return [...found.values()];
}
