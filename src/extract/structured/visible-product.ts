import { groupBy } from '../../util/maps.js';
import { nameWords } from '../dom/names.js';
import { kindOf } from '../dom/search.js';
import { detached } from '../dom/text.js';
import { ELEMENT, type TreeNode } from '../dom/tree.js';
import { isFormer, type Price } from './price.js';
import type { Product } from './product.js';
import { LONGEST_LABEL, type Shown, ShownParts, type ShownPrice } from './shown-parts.js';
import { stockIn } from './stock.js';

const PRICE_NAME = /price|preis|prix|precio|prezzo|prijs|preco|\b(?:pris|cena|amount|money|cost)\b/;
const CURRENT_NAME = /\b(?:sales?|current|final|now|special|our|actual|selling|new|discounted)\b/;
const FORMER_NAME =
  /\b(?:old|was|compare|strike\w*|through|cross(?:ed)?|original|previous|before|msrp|rrp|list price)\b/;
const OTHER_PRICE_NAME = /\b(?:sav(?:e|ings?)|shipping|delivery|instal+ments?|financ\w+|unit price|per)\b/;
const OTHER_PRICE_LEAD =
  /\b(?:save|saving|shipping|delivery|over|above|payments? of|worth|value|up to|earn|members?|subscribe|with code)\b[^\d]{0,12}$/i;
/** As the label of a row in a table of details. */
const OTHER_PRICE_LABEL =
  /\b(?:per (?:kg|kilo|100 ?(?:g|ml)|litre|liter|m2)|grundpreis|prix au kilo|(?:versand(?:kosten)?|livraison|port|env[ií]o|spedizione) ?:)[^\p{L}\d]*$/iu;
const CURRENT_LEAD = /\b(?:sale|special|our|your|current|now|jetzt|nur|por)\b[^\d]{0,14}$/i;
const OTHER_PRICE_TAIL = /^\W{0,3}(?:off|mo|month|per month|shipping|delivery)\b(?!:| ?\p{Sc})/iu;
const SKU =
  /\b(?:SKU|(?:item|product|article|part) (?:code|no|number|#)|art(?:ikel)?[.-]* ?n(?:umme)?r|r[ée]f(?:[ée]rence)?)(?![a-z])[ .:#]*((?=[\w./-]{0,30}\d)[a-z\d][\w./-]{1,30}[a-z\d])/i;
/** With no digit in it, only the plainest label will do. */
const LETTERED_SKU = /\bSKU ?: ([a-zA-Z]+(?:[_-][a-zA-Z]+)+|[A-Z]{3,})(?![\w/:])/;
const FEWEST_CARDS = 3;
/** From the heading, in pieces of text. */
const FURTHEST_PRICE = 50;
const FURTHEST_BUTTON = 120;

function isDisabled({ node }: Shown): boolean {
  const isMarked = node.attribute('disabled') !== undefined || node.attribute('aria-disabled') === 'true';
  return isMarked || /(?:^|[\s_-])disabled(?:\s|$)/.test(node.attribute('class') ?? '');
}

function ancestors(node: TreeNode): TreeNode[] {
  const found: TreeNode[] = [];
  for (let parent = node.parentNode; parent; parent = parent.parentNode) found.push(parent);
  return found;
}

/** Reads what a visitor sees of the product that a heading names. */
export class VisibleProduct {
  readonly #heading: TreeNode;
  readonly #parts: ShownParts;
  readonly #orderForm: TreeNode | undefined;
  /** Those that may be the price to pay now, the likeliest first. */
  readonly #prices: ShownPrice[];
  /** Those that are near enough to be the product's. */
  readonly #buyButtons: Shown[];

  constructor(heading: TreeNode) {
    this.#heading = heading;
    this.#parts = new ShownParts(heading);
    const cards = this.#cards();
    this.#orderForm = this.#findOrderForm();
    const isOwn = ({ node }: Shown): boolean =>
      this.#orderForm?.contains(node) || !node.parentNode?.closest((outer) => cards.has(outer));
    this.#buyButtons = this.#parts.buyButtons.filter(
      (button) => isOwn(button) && this.#distance(button) <= FURTHEST_BUTTON,
    );
    this.#prices = this.#parts.prices
      .filter((shown) => isOwn(shown) && shown.price.amount > 0)
      .map((shown) => ({ shown, score: this.#score(shown) }))
      .filter(({ score }) => score > 0)
      .sort((first, second) => second.score - first.score)
      .map(({ shown }) => shown);
  }

  /** Whether the page sells one thing, as opposed to listing many or mentioning a price. */
  get isForSale(): boolean {
    const [best] = this.#prices;
    if (!best || OTHER_PRICE_LEAD.test(best.lead)) return false;
    if (this.#buyButtons.length > 0) return this.#distance(best) <= FURTHEST_PRICE;
    const amounts = new Set(this.#prices.map(({ price }) => price.amount));
    return PRICE_NAME.test(this.#namesAround(best)) && this.#distance(best) <= 8 && amounts.size <= 3;
  }

  /** Whether it has a button to buy with, a label of stock or a price by its heading. Any may be a listing's too. */
  get hasOffer(): boolean {
    const [best] = this.#prices;
    const isPriced = best && this.#distance(best) <= 20 && !this.#isOther(best);
    return isPriced || this.#buyButtons.length > 0 || this.#stockLabels().length > 0;
  }

  /** Whether it says that it is out of stock, beside a button that is disabled, and offers no other. */
  get isSoldOut(): boolean {
    const buyButtons = this.#buyButtons;
    if (!buyButtons.every((button) => isDisabled(button) || stockIn(this.#parts.texts[button.place]) === 'OutOfStock'))
      return false;
    const disabled = [...buyButtons, ...this.#parts.otherButtons.filter(isDisabled)];
    const labels = this.#stockLabels(FURTHEST_BUTTON);
    const isBeside = (place: number): boolean =>
      disabled.some((button) => Math.abs(button.place - place) <= (buyButtons.includes(button) ? 12 : 1));
    return labels.every(({ stock }) => stock === 'OutOfStock') && labels.some(({ place }) => isBeside(place));
  }

  shows(amount: number): boolean {
    return this.#prices.some(({ price }) => price.amount === amount);
  }

  /** The lower price that the page shows in place of this one, which it strikes through or calls a former one. */
  reducedFrom(amount: number): Price | undefined {
    const [best] = this.#prices;
    if (!best || best.price.amount >= amount || this.#isFormer(best) || this.#isOther(best)) return undefined;
    const formerPrices = [...this.#parts.struck, ...this.#parts.prices.filter((shown) => this.#isFormer(shown))];
    const isReplaced = ({ price, place }: ShownPrice): boolean =>
      price.amount === amount && Math.abs(place - best.place) <= 6;
    return formerPrices.some(isReplaced) ? best.price : undefined;
  }

  read(): Product {
    const [best] = this.#prices;
    // Where the product has no price, the best that is left is some other product's.
    const price = best && this.#distance(best) <= FURTHEST_PRICE ? best.price : undefined;
    const stock = this.#stockLabels().map((label) => label.stock);
    const { texts, headingPlace } = this.#parts;
    const nearby = texts.slice(Math.max(headingPlace - 4, 0), headingPlace + 120).join(' ');
    const sku = SKU.exec(nearby)?.[1] ?? LETTERED_SKU.exec(nearby)?.[1];
    return {
      price: price?.amount,
      currency: price?.currency,
      // Themes carry both labels, and a style sheet hides one.
      availability: new Set(stock).size === 1 ? stock[0] : undefined,
      sku: sku && detached(sku),
    };
  }

  #stockLabels(reach = 20): { place: number; stock: string }[] {
    const { texts, headingPlace, optionPlaces } = this.#parts;
    return texts.slice(headingPlace, headingPlace + reach).flatMap((text, index, near) => {
      const place = headingPlace + index;
      // A count often has an element of its own, as in "<b>0</b> in stock".
      const label = /^in stock|^available|^left/i.test(text) && near[index - 1] === '0' ? `0 ${text}` : text;
      const stock = text.length <= LONGEST_LABEL && !optionPlaces.has(place) && stockIn(label);
      return stock ? { place, stock } : [];
    });
  }

  /** Like siblings that each hold a price and a link are other products. */
  #cards(): Set<TreeNode> {
    const holders = [...new Set(this.#parts.prices.flatMap(({ node }) => ancestors(node)))].filter(
      (holder) => !holder.contains(this.#heading) && holder.find((node) => /^[^#]/.test(node.attribute('href') ?? '')),
    );
    const groups = groupBy(holders, (holder) => `${holder.parentNode?.order} ${kindOf(holder)}`);
    const isTitled = (holder: TreeNode): boolean => Boolean(holder.findNamed(/^h[2-4]$/));
    const areCards = (group: TreeNode[]): boolean =>
      group.length >= FEWEST_CARDS ||
      (group.length > 1 && group.every((holder) => holder.nodeName === 'li' && isTitled(holder)));
    return new Set([...groups.values()].filter(areCards).flat());
  }

  /** The form of a buy button whose id is unnumbered and unique, as those of a listing's buttons cannot be. */
  #findOrderForm(): TreeNode | undefined {
    const named = this.#parts.buyButtons.filter(({ node }) => /^\D+$/.test(node.attribute('id') ?? ''));
    const [first] = named;
    if (named.filter(({ node }) => node.attribute('id') === first?.node.attribute('id')).length !== 1) return undefined;
    const form = first?.node.closestNamed('form');
    return form?.contains(this.#heading) ? undefined : form;
  }

  /** In pieces of text. What precedes the heading counts as further away, and the order form is near wherever it lies. */
  #distance({ node, place }: Shown): number {
    const after = place - this.#parts.headingPlace;
    const distance = after >= 0 ? after : -after * 4;
    if (!this.#orderForm?.contains(node)) return distance;
    return Math.min(distance, FURTHEST_PRICE - 1 + (node.order - this.#orderForm.order) / this.#orderForm.end);
  }

  #namesAround({ node }: Shown, levels = 4): string {
    const around = [...(node.nodeType === ELEMENT ? [node] : []), ...ancestors(node)].slice(0, levels);
    return around.map((element) => (element.contains(this.#heading) ? '' : nameWords(element))).join(' ');
  }

  #isFormer(shown: ShownPrice): boolean {
    return FORMER_NAME.test(this.#namesAround(shown, 2)) || isFormer(shown.lead);
  }

  #isOther(shown: ShownPrice): boolean {
    const { lead, trail } = shown;
    return (
      OTHER_PRICE_NAME.test(this.#namesAround(shown, 2)) ||
      OTHER_PRICE_LEAD.test(lead) ||
      OTHER_PRICE_LABEL.test(lead) ||
      OTHER_PRICE_TAIL.test(trail)
    );
  }

  /** Above zero for what may be the price to pay now. */
  #score(shown: ShownPrice): number {
    const ownNames = this.#namesAround(shown, 2);
    // Themes call a price "regular" although there is no other.
    const isRegular = /regular price\W*$/i.test(shown.lead);
    const isOther = this.#isOther(shown) || (this.#isFormer(shown) && !isRegular);
    return (
      6 -
      Math.log2(4 + this.#distance(shown)) +
      (PRICE_NAME.test(this.#namesAround(shown)) ? 2 : 0) +
      (CURRENT_NAME.test(ownNames) || CURRENT_LEAD.test(shown.lead) ? 1 : 0) -
      (isOther ? 4 : 0)
    );
  }
}
