import { nameWords } from '../dom/names.js';
import { collapseSpace, isUnread } from '../dom/text.js';
import { ELEMENT, TEXT, type TreeNode } from '../dom/tree.js';
import { isHidden } from '../dom/visibility.js';
import { type FoundPrice, type Locale, pricesIn } from './price.js';
import { stockIn } from './stock.js';

const ELSEWHERE_TAG = /^(?:head|nav|footer|select|svg)$/;
const STRUCK_TAG = /^(?:del|s|strike)$/;
const ELSEWHERE =
  /\b(?:related|recommend\w*|similar|upsells?|cross ?sells?|recently|sponsored|mini ?cart|cart drawer|announcement|breadcrumbs?|menu|footer)\b/;
const BUY =
  /\badd ?to ?(?:shopping |my )?(?:cart|bag|basket|trolley)|\bbuy (?:it )?now|warenkorb|au panier|al carrito|a la cesta|al carrello|winkelwagen|ao carrinho|do koszyka|do košíku|varukorg|handlekurv|i kurv|ostoskoriin|kosárba|în coș|sepete ekle|\bcomprar\b|в корзину|カートに|加入购物车|장바구니/i;
/** As in "XL - sold out". */
const SOLD_OUT_OPTION = /^\S{1,8}\W{1,4}(?:sold out|out of stock)/i;
/** A price with its label is no longer than this, and prose that mentions one is. */
export const LONGEST_LABEL = 60;

/** Something that the page shows. */
export interface Shown {
  node: TreeNode;
  /** How many pieces of text come before it. */
  place: number;
}

export interface ShownPrice extends Shown, FoundPrice {}

function isStruck(element: TreeNode): boolean {
  const look = `${element.attribute('style')} ${element.attribute('class')}`;
  return STRUCK_TAG.test(element.nodeName) || /(?<!:)line-through|decoration[\w-]*:\s*line-through/.test(look);
}

/** Raised or separately styled cents go after a decimal point. */
function joined(text: string, part: string): string {
  if (/^\d\d ?\D?$/.test(part) && !part.endsWith('%')) {
    if (/\d\.\d{3}$/.test(text)) return `${text},${part}`;
    if (/(?<![\d.,])[\d,]*\d$/.test(text)) return `${text}.${part}`;
  }
  const isOneNumber = /\d$/.test(text) ? /^[.,]/.test(part) : /\d[.,]$/.test(text) && /^\d/.test(part);
  return isOneNumber || !text || !part ? text + part : `${text} ${part}`;
}

/** Many shops keep their template's `en-US`, so a country's own domain counts for more. Anyone may have a ".co". */
function localeOf(heading: TreeNode): Locale {
  const language = heading.closest((node) => node.attribute('lang') !== undefined)?.attribute('lang');
  const domain = /\.((?!co$|io$)[a-z]{2}|(?<=\.com\.)co)$/.exec(URL.parse(heading.tree.baseUrl)?.hostname ?? '')?.[1];
  return { language, country: (domain ?? /[-_]([a-z]{2})$/i.exec(language ?? '')?.[1])?.toUpperCase() };
}

/** The texts, prices and buttons of a page, in order, less its menus and its rows of other products. */
export class ShownParts {
  readonly texts: string[] = [];
  headingPlace = 0;
  readonly prices: ShownPrice[] = [];
  /** The prices that are struck through. */
  readonly struck: ShownPrice[] = [];
  readonly buyButtons: Shown[] = [];
  readonly otherButtons: Shown[] = [];
  /** The places of texts that describe one size or colour, and not the product. */
  readonly optionPlaces = new Set<number>();
  readonly #heading: TreeNode;
  readonly #locale: Locale;

  constructor(heading: TreeNode) {
    this.#heading = heading;
    this.#locale = localeOf(heading);
    this.#visit(heading.tree.root);
  }

  /** Notes the prices and buttons within a node, and gives its text if that is as short as a label. */
  #visit(node: TreeNode): string | undefined {
    const earlier = this.prices.length;
    const text = this.#visitContent(node);
    if (node.nodeType !== ELEMENT || !isStruck(node) || node.contains(this.#heading)) return text;
    this.struck.push(...this.prices.splice(earlier));
    return '';
  }

  #visitContent(node: TreeNode): string | undefined {
    const place = this.texts.length;
    const earlier = this.prices.length;
    if (node === this.#heading) this.headingPlace = place;
    let text: string | undefined = '';
    if (node.nodeType === TEXT) {
      text = collapseSpace(node.nodeValue);
      if (text) this.texts.push(text);
    } else if (node.nodeType === ELEMENT && this.#isElsewhere(node)) return '';
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const part = this.#visit(child);
      text = text === undefined || part === undefined || text.length > LONGEST_LABEL ? undefined : joined(text, part);
    }
    const isOption =
      node.nodeName === 'label' ||
      (node.nodeName === 'button' && SOLD_OUT_OPTION.test(text ?? '')) ||
      /^(?:radio|option)$/.test(node.attribute('role') ?? '');
    for (let at = place; isOption && at < this.texts.length; at++) this.optionPlaces.add(at);
    if (text === undefined || text.length > LONGEST_LABEL) return undefined;

    const isControl = /^(?:button|input|a)$/.test(node.nodeName);
    const isButton =
      node.nodeName === 'button' ||
      (node.nodeName === 'input' && /^(?:submit|button)$/i.test(node.attribute('type') ?? ''));
    const isSoldOut = node.nodeName === 'button' && !isOption && stockIn(text) === 'OutOfStock';
    if (isSoldOut || (isControl && BUY.test(`${text} ${node.attribute('value')} ${nameWords(node)}`))) {
      this.buyButtons.push({ node, place });
    } else if (isButton && this.texts.length <= place + 1) this.otherButtons.push({ node, place });
    if (!/\d/.test(text) || node.contains(this.#heading)) return text;
    const isBarePrice = /^[\d.,\s]+$/.test(text) && node.nodeType === ELEMENT && /\bprice$/.test(nameWords(node));
    const found = [...pricesIn(text, this.#locale)].filter(({ isMarked }) => isMarked || isBarePrice);
    const within = this.prices.slice(earlier);
    // The element around a price may add its cents, its currency or a label such as "Was".
    if (within.length === 0) this.prices.push(...found.map((price) => ({ ...price, node, place })));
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
    return ELSEWHERE.test(nameWords(element));
  }
}
