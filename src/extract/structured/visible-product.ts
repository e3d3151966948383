import { nameWords } from '../dom/names.js';
import { collapseSpace, detached, isUnread } from '../dom/text.js';
import { ELEMENT, TEXT, type TreeNode } from '../dom/tree.js';
import { isHidden } from '../dom/visibility.js';
import { type FoundPrice, pricesIn } from './price.js';
import type { Product } from './product.js';

const ELSEWHERE_TAG = /^(?:head|nav|footer|select|svg|del|s|strike)$/;
const ELSEWHERE =
  /\b(?:related|recommend\w*|similar|upsells?|cross ?sells?|recently|mini ?cart|cart drawer|announcement|breadcrumbs?|menu|footer)\b/;
const PRICE_NAME = /price|preis|prix|precio|prezzo|prijs|preco|\b(?:pris|cena|amount|money|cost)\b/;
const CURRENT_NAME = /\b(?:sales?|current|final|now|special|our|actual|selling|new|discounted)\b/;
const OTHER_PRICE_NAME =
  /\b(?:old|was|compare|strike\w*|through|crossed|original|previous|before|msrp|rrp|list price|sav(?:e|ings?)|shipping|delivery|instal+ments?|financ\w+|unit price|per)\b/;
const OTHER_PRICE_LEAD =
  /\b(?:was|save|saving|rrp|msrp|uvp|statt|list price|shipping|delivery|over|above|payments? of|worth|value|up to)\b[^\d]{0,12}$/i;
const CURRENT_LEAD = /\b(?:sale|special|our|your|current|now|jetzt|nur|por)\b[^\d]{0,14}$/i;
const OTHER_PRICE_TAIL = /^\W{0,3}(?:off|mo|month|per month|shipping|delivery)\b/i;
const BUY =
  /\badd ?to ?(?:shopping |my )?(?:cart|bag|basket|trolley)|\bbuy (?:it )?now|warenkorb|au panier|al carrito|a la cesta|al carrello|winkelwagen|ao carrinho|do koszyka|do košíku|varukorg|handlekurv|i kurv|ostoskoriin|kosárba|în coș|sepete ekle|\bcomprar\b|в корзину|カートに|加入购物车|장바구니/i;
const SKU =
  /\b(?:SKU|(?:item|product|article|part) (?:code|no|number|#)|art(?:ikel)?[.-]* ?n(?:umme)?r|r[ée]f(?:[ée]rence)?)(?![a-z])[ .:#]*((?=[\w./-]{0,30}\d)[a-z\d][\w./-]{1,30}[a-z\d])/i;
/** With no digit in it, only the plainest label will do. */
const LETTERED_SKU = /\bSKU ?: ([a-zA-Z]+(?:[_-][a-zA-Z]+)+|[A-Z]{3,})(?![\w/:])/;
const STOCK = /\b(?:(out of stock|sold out|not in stock|currently unavailable)|in stock)\b/i;
/** A price with its label is no longer than this, and prose that mentions one is. */
const LONGEST_LABEL = 60;
const FEWEST_CARDS = 3;

/** Something that the page shows. */
interface Shown {
  node: TreeNode;
  /** How many pieces of text come before it. */
  place: number;
}

interface ShownPrice extends Shown, FoundPrice {}

/** Raised or separately styled cents go after a decimal point. */
function joined(text: string, part: string): string {
  if (/^\d\d ?\D?$/.test(part) && !part.endsWith('%')) {
    if (/\d\.\d{3}$/.test(text)) return `${text},${part}`;
    if (/(?<![\d.,])[\d,]*\d$/.test(text)) return `${text}.${part}`;
  }
  const isOneNumber = /\d$/.test(text) ? /^[.,]/.test(part) : /\d[.,]$/.test(text) && /^\d/.test(part);
  return isOneNumber || !text || !part ? text + part : `${text} ${part}`;
}

function ancestors(node: TreeNode): TreeNode[] {
  const found: TreeNode[] = [];
  for (let parent = node.parentNode; parent; parent = parent.parentNode) found.push(parent);
  return found;
}

/** Reads what a visitor sees of the product that a heading names. */
export class VisibleProduct {
  readonly #heading: TreeNode;
  readonly #texts: string[] = [];
  #headingPlace = 0;
  #prices: ShownPrice[] = [];
  #buyButtons: Shown[] = [];

  constructor(heading: TreeNode) {
    this.#heading = heading;
    this.#visit(heading.tree.root);
    const cards = this.#cards();
    const isOwn = ({ node }: Shown): boolean => !ancestors(node).some((parent) => cards.has(parent));
    this.#buyButtons = this.#buyButtons.filter(isOwn);
    this.#prices = this.#prices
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
    if (this.#buyButtons.some((button) => this.#distance(button) <= 120)) return this.#distance(best) <= 50;
    const amounts = new Set(this.#prices.map(({ price }) => price.amount));
    return PRICE_NAME.test(this.#namesAround(best)) && this.#distance(best) <= 8 && amounts.size <= 3;
  }

  shows(amount: number): boolean {
    return this.#prices.some(({ price }) => price.amount === amount);
  }

  read(): Product {
    const price = this.#prices[0]?.price;
    const following = (count: number): string[] => this.#texts.slice(this.#headingPlace, this.#headingPlace + count);
    const stock = following(20)
      .map((text) => (text.length <= LONGEST_LABEL ? STOCK.exec(text) : null))
      .filter((found) => found !== null)
      .map((found) => (found[1] ? 'OutOfStock' : 'InStock'));
    const preceding = this.#texts.slice(Math.max(this.#headingPlace - 4, 0), this.#headingPlace);
    const nearby = [...preceding, ...following(120)].join(' ');
    const sku = SKU.exec(nearby)?.[1] ?? LETTERED_SKU.exec(nearby)?.[1];
    return {
      price: price?.amount,
      currency: price?.currency,
      // Themes carry both labels, and a style sheet hides one.
      availability: new Set(stock).size === 1 ? stock[0] : undefined,
      sku: sku && detached(sku),
    };
  }

  /** Notes the prices and buttons within a node, and gives its text if that is as short as a label. */
  #visit(node: TreeNode): string | undefined {
    const place = this.#texts.length;
    const earlier = this.#prices.length;
    if (node === this.#heading) this.#headingPlace = place;
    let text: string | undefined = '';
    if (node.nodeType === TEXT) {
      text = collapseSpace(node.nodeValue);
      if (text) this.#texts.push(text);
    } else if (node.nodeType === ELEMENT && this.#isElsewhere(node)) return '';
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const part = this.#visit(child);
      text = text === undefined || part === undefined || text.length > LONGEST_LABEL ? undefined : joined(text, part);
    }
    if (text === undefined || text.length > LONGEST_LABEL) return undefined;

    const isControl = /^(?:button|input|a)$/.test(node.nodeName);
    const isSoldOut = node.nodeName === 'button' && STOCK.exec(text)?.[1];
    if (isSoldOut || (isControl && BUY.test(`${text} ${node.attribute('value')} ${nameWords(node)}`))) {
      this.#buyButtons.push({ node, place });
    }
    if (!/\d/.test(text) || node.contains(this.#heading)) return text;
    const isBarePrice = /^[\d.,\s]+$/.test(text) && node.nodeType === ELEMENT && /\bprice$/.test(nameWords(node));
    const found = [...pricesIn(text)].filter(({ isMarked }) => isMarked || isBarePrice);
    const within = this.#prices.slice(earlier);
    // The element around a price may add its cents, its currency or a label such as "Was".
    if (within.length === 0) this.#prices.push(...found.map((price) => ({ ...price, node, place })));
    else if (within.length === found.length) {
      for (const [index, shown] of within.entries()) {
        const wider = found[index] as FoundPrice;
        if (Math.trunc(wider.price.amount) === Math.trunc(shown.price.amount)) Object.assign(shown, wider);
      }
    }
    return text;
  }

  #isElsewhere(element: TreeNode): boolean {
    if (element.contains(this.#heading)) return false;
    if (isUnread(element) || isHidden(element) || ELSEWHERE_TAG.test(element.nodeName)) return true;
    return ELSEWHERE.test(nameWords(element)) || /line-through/.test(element.attribute('style') ?? '');
  }

  /** Like siblings that each hold a price and a link are other products. */
  #cards(): Set<TreeNode> {
    const groups = new Map<string, TreeNode[]>();
    for (const holder of new Set(this.#prices.flatMap(({ node }) => ancestors(node)))) {
      if (holder.contains(this.#heading) || !holder.find((node) => /^[^#]/.test(node.attribute('href') ?? '')))
        continue;
      const kind = `${holder.parentNode?.order} ${holder.nodeName} ${holder.attribute('class')?.match(/[a-z_-]+/i)}`;
      if (!groups.get(kind)?.push(holder)) groups.set(kind, [holder]);
    }
    const isTitled = (holder: TreeNode): boolean => Boolean(holder.find((node) => /^h[2-4]$/.test(node.nodeName)));
    const areCards = (group: TreeNode[]): boolean =>
      group.length >= FEWEST_CARDS ||
      (group.length > 1 && group.every((holder) => holder.nodeName === 'li' && isTitled(holder)));
    return new Set([...groups.values()].filter(areCards).flat());
  }

  /** In pieces of text. What precedes the heading counts as further away. */
  #distance({ place }: Shown): number {
    return place >= this.#headingPlace ? place - this.#headingPlace : (this.#headingPlace - place) * 4;
  }

  #namesAround({ node }: Shown, levels = 4): string {
    const around = [...(node.nodeType === ELEMENT ? [node] : []), ...ancestors(node)].slice(0, levels);
    return around.map((element) => (element.contains(this.#heading) ? '' : nameWords(element))).join(' ');
  }

  /** Above zero for what may be the price to pay now. */
  #score(shown: ShownPrice): number {
    const ownNames = this.#namesAround(shown, 2);
    const isOther =
      OTHER_PRICE_NAME.test(ownNames) || OTHER_PRICE_LEAD.test(shown.lead) || OTHER_PRICE_TAIL.test(shown.trail);
    return (
      6 -
      Math.log2(4 + this.#distance(shown)) +
      (PRICE_NAME.test(this.#namesAround(shown)) ? 2 : 0) +
      (CURRENT_NAME.test(ownNames) || CURRENT_LEAD.test(shown.lead) ? 1 : 0) -
      (isOther ? 4 : 0)
    );
  }
}
