import { currencyOf } from './currencies.js';
import { parsePrice } from './price.js';
import type { Product } from './product.js';
import { isObject, type SchemaObject } from './schema.js';

/** The members that lead from a product to its price, the likeliest first. */
const PRICE_MEMBERS = [/^(?:final|current|sales?|selling)_?price$/i, /^prices?$/i, /^price_?range$/i, /^min\w*price$/i];
const MOST_LEVELS = 3;

/** A bare number may be in cents, so only an amount that comes with its currency counts. */
function moneyIn(value: unknown, level: number): Pick<Product, 'price' | 'currency'> | undefined {
  if (typeof value === 'string') {
    const price = parsePrice(value);
    return price?.currency && price.amount > 0 ? { price: price.amount, currency: price.currency } : undefined;
  }
  if (!isObject(value) || level > MOST_LEVELS) return undefined;
  const sign = value.currencyCode ?? value.currency;
  const amount = value.amount ?? value.value;
  // Payment libraries write cents as a whole number, and shops' interfaces write a decimal as text.
  const isDecimal = /^\d+\.\d+$/.test(String(amount)) || (typeof value.value === 'number' && amount === value.value);
  const currency = typeof sign === 'string' ? currencyOf(sign) : undefined;
  if (level > 0 && currency && isDecimal && Number(amount) > 0) return { price: Number(amount), currency };
  const names = Object.keys(value);
  for (const name of PRICE_MEMBERS.flatMap((member) => names.filter((each) => member.test(each)))) {
    const money = moneyIn(value[name], level + 1);
    if (money) return money;
  }
  return undefined;
}

function* objectsIn(root: unknown): Iterable<SchemaObject> {
  const queue = [root];
  for (const value of queue) {
    if (isObject(value)) yield value;
    if (typeof value === 'object' && value) for (const member of Object.values(value)) queue.push(member);
  }
}

/** The product in the state that a framework is to draw the page from: the object with the page's slug or name, and a price. */
export function productInState(state: unknown, pageUrl: string, heading: string | undefined): Product | undefined {
  const slug = URL.parse(pageUrl)
    ?.pathname.split('/')
    .findLast(Boolean)
    ?.replace(/\.html?$/, '');
  for (const object of objectsIn(state)) {
    const name = [object.title, object.name].find((text) => typeof text === 'string');
    const hasSlug = slug && [object.handle, object.slug, object.urlKey, object.url_key].includes(slug);
    const money = (hasSlug || (name && name === heading?.trim())) && moneyIn(object, 0);
    if (money) return { name, ...money };
  }
  return undefined;
}
