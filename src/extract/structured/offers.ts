// The ways in which a declared product can be bought: their prices and stock, which are variants, and which the page is about.
import { groupBy } from '../../util/maps.js';
import { currencyOf, decimalsOf } from './currencies.js';
import { type Price, parsePrice } from './price.js';
import type { Product, ProductVariant } from './product.js';
import { hasType, type SchemaGraph, type SchemaObject, termOf } from './schema.js';

const FORMER_PRICE = /^(?:ListPrice|StrikethroughPrice|MSRP|SRP)$/i;
const AVAILABILITIES =
  `InStock OutOfStock PreOrder PreSale BackOrder SoldOut Discontinued LimitedAvailability InStoreOnly
  OnlineOnly MadeToOrder Reserved`.split(/\s+/);
/** OpenGraph's own words. */
const AVAILABILITY_ALIASES = new Map([
  ['oos', 'OutOfStock'],
  ['pending', 'PreOrder'],
  ['availablefororder', 'BackOrder'],
]);

export function availabilityOf(written: string | undefined): string | undefined {
  const letters = termOf(written ?? '')
    .replace(/[^a-z]/gi, '')
    .toLowerCase();
  return AVAILABILITIES.find((name) => name.toLowerCase() === letters) ?? AVAILABILITY_ALIASES.get(letters);
}

/** A price meant for machines has a decimal point, but many sites put in the one that they show. */
export function declaredPrice(
  written: string | undefined,
  sign: string | undefined,
): Pick<Product, 'price' | 'currency'> {
  const currency = currencyOf(sign);
  const isGrouped = /^[1-9]\d{0,2}\.\d{3}$/.test(written ?? '') && decimalsOf(currency) === 0;
  if (written && /^\d+(?:\.\d+)?$/.test(written) && !isGrouped) return { price: Number(written), currency };
  const parsed = parsePrice(written);
  return { price: parsed?.amount, currency: currency ?? parsed?.currency };
}

function priceOf(graph: SchemaGraph, offer: SchemaObject): Pick<Product, 'price' | 'currency'> {
  const current = graph
    .children(offer, 'priceSpecification')
    // PHP writes a list that has gained a named key as an object.
    .flatMap((part) => [...graph.children(part, '0'), part])
    .filter((part) => !part.validForMemberTier && !hasType(part, /ChargeSpecification$/))
    .filter((part) => !FORMER_PRICE.test(termOf(graph.texts(part, 'priceType')[0] ?? '')))
    // A price for each kilogram or litre comes last.
    .sort((first, second) => Number('referenceQuantity' in first) - Number('referenceQuantity' in second));
  const sources = [offer, ...current];
  const [sign] = sources.flatMap((source) => graph.texts(source, 'priceCurrency'));
  const prices = sources
    .flatMap((source) => ['price', 'lowPrice', 'minPrice'].flatMap((property) => graph.texts(source, property)))
    .map((written) => declaredPrice(written, sign));
  return prices.find(({ price }) => price) ?? prices[0] ?? { currency: currencyOf(sign) };
}

/** One way to buy a product: an offer, with the variant that it is of. */
interface Option extends Pick<Product, 'price' | 'currency'> {
  variant: SchemaObject;
  offer: SchemaObject;
  /** The offer and the variant, but not the product that they both belong to. */
  own: SchemaObject[];
}

/** What a page's visitor has before them. */
export interface PageView {
  url: string;
  price: Price | undefined;
}

/** How closely a declared URL names the page: 1 for its path, and more for each choice, such as `?variant=7`. */
function closenessTo(page: URL, written: string): number {
  const url = URL.parse(written, page.href);
  const pathOf = ({ pathname }: URL): string => pathname.replace(/\/$/, '');
  // A shop may also serve the product below a collection's path.
  if (!url || !pathOf(page).endsWith(pathOf(url)) || (pathOf(page) && !pathOf(url))) return 0;
  const choices = [...url.searchParams].map(([name, value]) => page.searchParams.get(name) === value);
  if (url.hash) choices.push(url.hash === page.hash);
  return choices.every(Boolean) ? 1 + choices.length : 0;
}

/** How closely the page's URL names one of these objects, by their URL or by a parameter that holds their SKU. */
export function namingOf(graph: SchemaGraph, sources: SchemaObject[], pageUrl: string): number {
  const page = URL.parse(pageUrl);
  if (!page) return 0;
  const choices = [...page.searchParams].filter(([name]) => /sku|variant|id$/i.test(name)).map(([, value]) => value);
  const namings = sources.flatMap((source) => [
    ...graph.urls(source, 'url').map((url) => closenessTo(page, url)),
    ...graph.texts(source, 'sku').map((sku) => (choices.includes(sku) ? 2 : 0)),
  ]);
  return Math.max(0, ...namings);
}

/** Of several variants or offers, the one that the page's URL names, or else the one shown, or else the first. */
export function chosenOf(graph: SchemaGraph, options: Option[], { url, price: shown }: PageView): Option | undefined {
  const namings = options.map(({ own }) => namingOf(graph, own, url));
  const closest = namings.reduce((most, naming) => Math.max(most, naming), 0);
  const named = options.filter((_, index) => namings[index] === closest);
  const inCurrency = named.filter(({ currency }) => currency === shown?.currency);
  const isShown = ({ price }: Option): boolean => price === shown?.amount;
  // Every dollar is shown as "$", so only another sign tells which offer is meant.
  return (
    inCurrency.find(isShown) ?? named.find(isShown) ?? (shown?.currency === 'USD' ? named : inCurrency)[0] ?? named[0]
  );
}

export function optionsOf(graph: SchemaGraph, product: SchemaObject): Option[] {
  return [product, ...graph.children(product, 'hasVariant')].flatMap((variant) => {
    const offers = graph.children(variant, 'offers').flatMap((offer) => [offer, ...graph.children(offer, 'offers')]);
    return [...offers, variant].map((offer) => {
      const own = [...new Set([offer, ...graph.children(offer, 'itemOffered'), variant])];
      return { variant, offer, own: own.filter((source) => source !== product), ...priceOf(graph, offer) };
    });
  });
}

export function firstText(graph: SchemaGraph, sources: SchemaObject[], ...properties: string[]): string | undefined {
  return sources.flatMap((source) => properties.flatMap((property) => graph.texts(source, property)))[0];
}

export function stockOf(graph: SchemaGraph, offer: SchemaObject): string | undefined {
  return availabilityOf(graph.texts(offer, 'availability', ['@id', 'name'])[0]);
}

/** The last variant that a product has left is still one, or its item would change its key. */
export function areOtherSkus(variant: string | undefined, product: string | undefined): boolean {
  return Boolean(variant && product) && variant !== product;
}

/** A group's members, or else the offers that differ in what they are of, and not only in seller or currency. */
export function variantsOf(
  graph: SchemaGraph,
  product: SchemaObject,
  options: Option[],
  view: PageView,
): ProductVariant[] {
  const urlOf = ({ own }: Option): string | undefined => own.flatMap((source) => graph.urls(source, 'url'))[0];
  const members = options.filter(({ variant }) => variant !== product);
  const offers = options.filter(({ offer }) => offer !== product && !hasType(offer, /^AggregateOffer$/));
  const isSoldByOthers = new Set(offers.map(({ offer }) => firstText(graph, [offer], 'seller'))).size > 1;
  const isInOneCurrency = new Set(offers.map(({ currency }) => currency)).size === 1;
  const labelOf = (option: Option): string =>
    [
      firstText(graph, option.own, 'sku'),
      isInOneCurrency && !isSoldByOthers && [firstText(graph, option.own, 'name'), urlOf(option)],
    ].join();
  const groups = members.length > 0 ? groupBy(members, ({ variant }) => variant) : groupBy(offers, labelOf);
  const isVariant = ({ own }: Option): boolean =>
    areOtherSkus(firstText(graph, own, 'sku'), firstText(graph, [product], 'sku'));
  if (members.length === 0 && groups.size < 2 && !offers.some(isVariant)) return [];
  return [...groups.values()].flatMap((group) => {
    const priced = group.filter(({ price }) => price);
    const option = chosenOf(graph, priced, view) ?? (group[0] as Option);
    const { variant, offer, own, price, currency } = option;
    const traits = ['color', 'size', 'material', 'pattern'].flatMap((trait) => firstText(graph, own, trait) ?? []);
    const described = [firstText(graph, [product], 'name') ?? [], traits].flat().join(', ');
    const name = firstText(graph, own.toReversed(), 'name');
    const sku = firstText(graph, own, 'sku');
    // A group may list its other pages by URL alone.
    if (offer === variant && !price && !sku && !name) return [];
    return { sku, name: name ?? described, price, currency, availability: stockOf(graph, offer), url: urlOf(option) };
  });
}
