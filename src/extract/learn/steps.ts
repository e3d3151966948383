import { oncePer, remembering } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import { foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { childElements, comparedText, spannedColumnOf, textLength, textOf } from './places.js';
import { namesField, unitsOf, wordsOf } from './values.js';

/** A way to name elements, in either language that can say it. Where it has both, they match the same. The higher its cost, the less it is likely to last. */
export interface Path {
  css?: string;
  xpath?: string;
  cost: number;
  /** Set if it goes by a label: whether that is a text which may as well be another value, such as the product's name. */
  isGuess?: boolean;
}

/** A path of one step, such as `.price` or `h1`. */
export type Step = Path & { css: string; xpath: string };

const COST = {
  /** Written for programs to read: `itemprop`, a test id. */
  declared: 0.8,
  id: 1,
  class: 1.6,
  /** A tag that says what it holds. */
  tag: 2.4,
  anyTag: 3.4,
  /** A class that says how an element looks, or what state it is in. */
  styling: 4.4,
  generated: 4.2,
  position: 6.5,
  /** A name that other pages or records are unlikely to have, such as `#product-17`. */
  particular: 10,
};

/** An `<ins>` holds a price only while a sale lasts. */
const TAG_COSTS = new Map([
  ['h1', COST.id],
  ['time', COST.class],
  ['ins', COST.position],
]);
const DECLARING_ATTRIBUTE = /^(?:itemprop|property|data-(?:test-?id|test|qa|cy|field|role|component|label|hook))$/;
const DESCRIBING_ATTRIBUTE = /^(?:name|rel|role|itemtype|aria-label|slot|headers|accesskey|data-[\w-]+)$/;
const TELLING_TAG = /^(?:h[2-6]|main|article|header|address|del|s|img|title|caption|figcaption|blockquote|pre)$/;
const STYLING_CLASS =
  /[:[/]|^-?(?:[mp][trblxyse]?|[whd]|g[xy]?|gap|space|text|font|fw|fs|bg|border|rounded|shadow|flex|grid|col|row|items|justify|align|self|leading|tracking|min|max|float|pull|overflow|opacity|order|is|has)(?:-|$)|^(?:block|inline|hidden|relative|absolute|bold|small|large|left|right|center|clearfix|container|truncate|uppercase|active|selected|current|first|last|odd|even|featured|(?:on-?)?sale|(?:in|out-?of)-?stock)$/;
/** A colour that says how things stand, and so differs for what is sold out or on sale. */
const STATE_COLOUR = /(?:^|[\s-])(?:green|emerald|red|rose|success|danger|warning)(?:[\s-]|$)/;
export const SALE = 'sale discount special deal';
/** As in `price-17`, where only the number or the digest is the record's own. */
const NUMBERED_NAME = /^([a-z][a-z_-]{2,}[-_:])(?:\d+|[\da-f]{16,})$/i;
const ICON = /^(?:icon|fa|bi|glyphicon|ico)[-_][\w-]+$/;
const IDENTIFIER = /^[a-z_][\w-]*$/i;

/** Whether a build tool made the name, as `css-1x9f2k` or `sc-bdVaJa`, so that the next build may change it. */
function isGenerated(name: string): boolean {
  if (/^(?:css|sc|jsx|jss|svelte|emotion|astro|ng|data-v|data-astro)-|^_|__[\w-]{5}$(?<![a-z]{5})/.test(name))
    return true;
  return name
    .split(/[-_]+/)
    .some((part) => /\d[a-z]|\d{3}|^[^aeiouy]{5,}$/i.test(part) || /[a-z][A-Z].?[A-Z]|[A-Z]{2}[a-z][A-Z]/.test(part));
}

const subjectOf = oncePer((tree: Tree) => {
  const file = URL.parse(tree.baseUrl)?.pathname.split('/').findLast(Boolean) ?? '';
  return new Set(wordsOf([file.replace(/\.\w+$/, ''), ...tree.named('h1').map(foldedText)].join(' ')));
});

/** Whether a name is made from what this one page is about, as an id is from its heading. */
export function isAboutPage(name: string, tree: Tree): boolean {
  const subject = subjectOf(tree);
  const words = wordsOf(name);
  const shared = words.filter((word) => word.length > 2 && subject.has(word) && !/^(?:product|item|page)$/.test(word));
  // A template puts the subject at the end of a name. One word elsewhere in a long name is chance.
  return shared.length > 0 && (shared.at(-1) === words.at(-1) || 2 * shared.length >= words.length);
}

/** The parser of CSS counts the brackets in the argument of `:contains()`, even those within quotes. */
export function cssString(text: string): string {
  return `"${text.replace(/["\\()]/g, '\\$&')}"`;
}

/** XPath 1.0 has no escapes. */
export function xpathString(text: string): string {
  if (!text.includes('"')) return `"${text}"`;
  return text.includes("'") ? `concat("${text.replaceAll('"', `", '"', "`)}")` : `'${text}'`;
}

export function classesOf(element: TreeNode): string[] {
  return element.attribute('class')?.match(/\S+/g) ?? [];
}

/** A class less the record's own number, if it has one. */
export function stemOf(name: string): string {
  const [, stem = name] = NUMBERED_NAME.exec(name) ?? [];
  return STYLING_CLASS.test(stem.replace(/:$/, '')) || isGenerated(stem) ? name : stem;
}

export function tagStep({ queryName: name }: TreeNode): Step {
  const tag = IDENTIFIER.test(name) ? name : '*';
  const isTelling = TELLING_TAG.test(tag) || tag.includes('-');
  return { css: tag, xpath: tag, cost: TAG_COSTS.get(tag) ?? (isTelling ? COST.tag : COST.anyTag) };
}

/** The ways to name an element by what it is, cheapest first. A name with a word of `field` in it is cheaper. */
export function stepsOf(element: TreeNode, field = ''): readonly Step[] {
  return stepsByField(element)(field);
}

const stepsByField = oncePer((element: TreeNode) => remembering((field) => findSteps(element, field)));

function findSteps(element: TreeNode, field: string): Step[] {
  const tag = tagStep(element);
  const named: Step[] = [];
  const add = (name: string, css: string, test: string, cost: number): void => {
    const isOwn = namesField(name, field);
    const isParticular = !isOwn && cost > COST.declared && isAboutPage(name, element.tree);
    // What is named for a sale may be there only while that lasts.
    const isOfSale = namesField(name, SALE) && !namesField(field, SALE);
    named.push({
      css,
      xpath: `*[${test}]`,
      cost: cost + (isParticular ? (css.startsWith('.') ? 1.5 : 7) : 0) - (isOwn ? 0.6 : 0) + (isOfSale ? 2 : 0),
    });
  };
  for (const { name, value } of element.attrs) {
    if (!IDENTIFIER.test(name) || isGenerated(name)) continue;
    const css = `[${name}=${IDENTIFIER.test(value) ? value : cssString(value)}]`;
    const test = `@${name}=${xpathString(value)}`;
    const isWords = /^[^\d\n]{1,60}$/.test(value) && !isGenerated(value) && !repeatsText(name, value, element);
    if (name === 'id')
      add(value, IDENTIFIER.test(value) ? `#${value}` : css, test, isWords ? COST.id : COST.particular);
    else if (DECLARING_ATTRIBUTE.test(name) && isWords) add(value, css, test, COST.declared);
    else if (DESCRIBING_ATTRIBUTE.test(name) && isWords)
      add(value, css, test, namesField(value, field) ? COST.class : 3);
    const [, stem] = ((name === 'id' || DECLARING_ATTRIBUTE.test(name)) && NUMBERED_NAME.exec(value)) || [];
    if (stem) add(stem, `[${name}^=${cssString(stem)}]`, `starts-with(@${name}, ${xpathString(stem)})`, COST.tag);
    if (/^data-|^itemscope$/.test(name)) add(name, `[${name}]`, `@${name}`, namesField(name, field) ? COST.class : 2.6);
  }
  const classes = classesOf(element);
  for (const name of classes.slice(0, 12)) {
    const [, stem] = /^(.*[a-z]{3}(?:_+|-+))[\w-]{5,8}$/i.exec(name) ?? [];
    const test = `contains(concat(" ", normalize-space(@class), " "), ${xpathString(` ${name} `)})`;
    const css = IDENTIFIER.test(name) ? `.${name}` : `[class~=${cssString(name)}]`;
    const kind = stemOf(name);
    if (kind !== name) add(kind, `[class*=${cssString(kind)}]`, `contains(@class, ${xpathString(kind)})`, COST.anyTag);
    // The rest of a name may tell the field's state, as in `stock-in` and `stock-out`.
    const start = /^[a-z]+[-_]/i.exec(name)?.[0];
    if (start && namesField(start, field))
      add('', `[class*=${cssString(start)}]`, `contains(@class, ${xpathString(start)})`, COST.anyTag);
    if (STYLING_CLASS.test(name)) add(name, css, test, STATE_COLOUR.test(name) ? COST.particular : COST.styling);
    else if (!isGenerated(name)) add(name, css, test, classCost(name, element));
    else {
      add(
        '',
        css,
        test,
        /^[a-z-]+[-_]\d+$/.test(name) && !/^(?:css|jsx)-/.test(name) ? COST.particular : COST.generated,
      );
      // A CSS module keeps the author's name before its hash.
      if (stem && stem.length > 4 && !isGenerated(stem.replace(/^_/, '')) && !isGenerated(`${stem}a`.replace(/^_/, '')))
        add(stem, `[class*=${cssString(stem)}]`, `contains(@class, ${xpathString(stem)})`, COST.tag);
    }
  }
  const [icon] = childElements(element);
  const [iconName] =
    icon && textLength(icon) === 0 && textLength(element) > 0
      ? classesOf(icon)
          .filter((name) => ICON.test(name))
          .slice(-1)
      : [];
  if (iconName)
    add(iconName, `${tag.css}:has(> .${iconName})`, `*[contains(@class, ${xpathString(iconName)})]`, COST.anyTag);
  // The words beside an amount say what it is, as "inc. VAT" and "miles" do.
  for (const unit of textLength(element) <= 30 ? unitsOf(foldedText(element)) : [])
    if (comparedText(element).includes(unit))
      add(
        unit,
        `${tag.css}:contains(${cssString(unit)})`,
        `self::${tag.xpath} and contains(., ${xpathString(unit)})`,
        Math.max(COST.styling, tag.cost) + 1,
      );
  // The rank of a page's title may follow its depth in a manual.
  if (/^h[1-4]$/.test(tag.css))
    add('', ':is(h1, h2, h3, h4)', 'self::h1 or self::h2 or self::h3 or self::h4', COST.anyTag);
  named.sort(byCost);
  const untagged = named.filter(({ css }) => /^[.#[]/.test(css));
  const narrowed = untagged.slice(0, 3).flatMap((step, index) => [
    { css: tag.css + step.css, xpath: tag.xpath + step.xpath.slice(1), cost: step.cost + 0.4 },
    ...untagged.slice(0, index).map((other) => ({
      css: other.css + step.css,
      xpath: other.xpath + step.xpath.slice(1),
      cost: step.cost + 0.6,
    })),
  ]);
  return [...named, tag, ...narrowed].sort(byCost);
}

const byFirstClass = oncePer((tree: Tree) => groupBy(tree.nodes, (node) => `${node.nodeName}.${classesOf(node)[0]}`));

function classCost(name: string, element: TreeNode): number {
  // A class that says the same as the text, as `free` or `sold-out` may, changes with it.
  const isValue = textLength(element) <= name.length && String(wordsOf(textOf(element))) === String(wordsOf(name));
  if (stemOf(name) !== name && /\d\d$/.test(name)) return COST.particular;
  const isWeak = name.length < 3 || namesField(name, 'mobile active') || isOfSome(name, element);
  return COST.class + (isValue ? 3 : isWeak ? 1.5 : 0);
}

/** Whether a class tells an element's category or its state: it is a modifier, or others of its kind lack it among many. */
function isOfSome(name: string, element: TreeNode): boolean {
  const classes = classesOf(element);
  if (classes.some((base) => name.startsWith(`${base}--`))) return true;
  const kind = classes.length > 3 ? byFirstClass(element.tree).get(`${element.nodeName}.${classes[0]}`) : [];
  return Boolean(kind?.some((other) => !classesOf(other).includes(name)));
}

/** Whether a description repeats the element's text, and so differs wherever that does. */
function repeatsText(name: string, value: string, element: TreeNode): boolean {
  // A heading's id, or its section's, is often made from its words.
  if (name === 'id')
    return (
      wordsOf(value).length > 2 &&
      textLength(element) < 100 &&
      String(wordsOf(foldedText(element))) === String(wordsOf(value))
    );
  const text = textLength(element) > 2 && textLength(element) <= value.length ? foldedText(element) : undefined;
  return !DECLARING_ATTRIBUTE.test(name) && text !== undefined && value.includes(text);
}

/** Names an element by all its classes and no others, which tells it from a look-alike that has one more. */
export function strictStep(element: TreeNode): Step {
  const { css: tag } = tagStep(element);
  const classes = element.attribute('class');
  const cost = STATE_COLOUR.test(classes ?? '') ? COST.particular : COST.styling + 0.5;
  if (classes === undefined) return { css: `${tag}:not([class])`, xpath: `${tag}[not(@class)]`, cost };
  return { css: `${tag}[class=${cssString(classes)}]`, xpath: `${tag}[@class=${xpathString(classes)}]`, cost };
}

/** Names a label by its text. */
export function textStep(label: TreeNode): Omit<Step, 'cost'> {
  const { css: tag } = tagStep(label);
  const text = comparedText(label).replace(/^ | $/g, '');
  return { css: `${tag}:contains(${cssString(text)})`, xpath: `${tag}[normalize-space()=${xpathString(text)}]` };
}

/** The ways to name an element by where it stands among its siblings. */
export function positionsOf(element: TreeNode): [Step, ...Step[]] {
  const { css: tag } = tagStep(element);
  const siblings = childElements(element.parentNode);
  const alike = siblings.filter(({ nodeName }) => nodeName === element.nodeName);
  const index = alike.indexOf(element) + 1;
  // A table's columns are meant to stay where they are.
  const cost = tag === 'td' ? COST.anyTag + 0.5 : COST.position + Math.min(index, 10) / 10;
  const steps: [Step, ...Step[]] = [{ css: `${tag}:nth-of-type(${index})`, xpath: `${tag}[${index}]`, cost }];
  if (index === alike.length) steps.push({ css: `${tag}:last-of-type`, xpath: `${tag}[last()]`, cost: cost + 0.1 });
  const after = alike.length - index;
  // Some records lack their first part, as a row does whose first cell spans several.
  if (after > 0 && (tag === 'td' ? spannedColumnOf(element) !== undefined : after < 3))
    steps.push({ css: `${tag}:nth-last-of-type(${after + 1})`, xpath: `${tag}[last()-${after}]`, cost: cost + 0.3 });
  // Others lack this part, and have their last one in its place.
  if (after === 1 && tag !== 'td')
    steps.push({
      css: `${steps[0].css}:not(:last-of-type)`,
      xpath: `${steps[0].xpath}[following-sibling::${tag}]`,
      cost: cost + 0.5,
    });
  if (element === siblings.at(-1)) steps.push({ css: '*:last-child', xpath: '*[last()]', cost: cost + 0.2 });
  return steps;
}

/** Whether other pages are likely to have the name too. */
export function isGeneral({ cost }: Path): boolean {
  return cost < COST.particular - 1;
}

export function byCost(first: { cost: number }, second: { cost: number }): number {
  return first.cost - second.cost;
}
