import { currencyOf, decimalsOf } from './currencies.js';
import { parsePrice } from './price.js';
import type { Product } from './product.js';
import { hasType, type SchemaGraph, type SchemaObject, termOf } from './schema.js';

const PRODUCT = /^(?:(?:Individual)?Product(?:Group|Model)?|SomeProducts|Vehicle|Car)$/i;
/** These are products only when they are offered for sale. */
const SELLABLE = /^(?:Book|VideoGame|MusicAlbum|Movie)$/i;
const FORMER_PRICE = /^(?:ListPrice|StrikethroughPrice|MSRP|SRP)$/i;
const GTIN_PROPERTIES = ['gtin', 'gtin13', 'gtin12', 'gtin14', 'gtin8', 'isbn'];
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

/** The products that a page is about, as against those that it lists, reviews or recommends. */
export function productsIn(graph: SchemaGraph): SchemaObject[] {
  const candidates = graph.objects.flatMap((object) => [
    object,
    ...['mainEntity', 'object'].flatMap((property) => graph.children(object, property)),
    ...graph.children(object, 'itemOffered').map((product) => ({ offers: object, ...product })),
  ]);
  const products = [...new Set(candidates)].filter(
    (object) => hasType(object, PRODUCT) || (hasType(object, SELLABLE) && object.offers),
  );
  const variants = new Set(products.flatMap((product) => graph.children(product, 'hasVariant')));
  return products.filter((product) => !variants.has(product));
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

/** Whether `written` names the page itself with a choice made, as `?variant=7` does. */
function isChosenBy(page: URL, written: string): boolean {
  const url = URL.parse(written, page.href);
  // A shop may also serve the product below a collection's path.
  if (!url || !page.pathname.endsWith(url.pathname)) return false;
  return url.search
    ? [...url.searchParams].every(([name, value]) => page.searchParams.get(name) === value)
    : !page.search;
}

/** Whether a product gives another page as its own, as one in a row of recommendations does. */
export function isOfAnotherPage(graph: SchemaGraph, product: SchemaObject, pageUrl: string): boolean {
  const lastOf = (url: string): string | undefined => URL.parse(url, pageUrl)?.pathname.split('/').findLast(Boolean);
  const urls = graph.texts(product, 'url');
  return urls.length > 0 && urls.every((url) => lastOf(url) !== lastOf(pageUrl));
}

/** Of several variants or offers, it takes the one that the page's URL names, or else the one shown, or else the first. */
export function readProduct(graph: SchemaGraph, product: SchemaObject, pageUrl: string, shownPrice?: number): Product {
  const options = [product, ...graph.children(product, 'hasVariant')].flatMap((variant) => {
    const offers = graph.children(variant, 'offers').flatMap((offer) => [offer, ...graph.children(offer, 'offers')]);
    return [...offers, variant].map((offer) => ({ variant, offer, ...priceOf(graph, offer) }));
  });
  const page = URL.parse(pageUrl);
  const priced = options.filter(({ price }) => price);
  const named = priced.find(({ variant, offer }) =>
    (variant === product ? [offer] : [offer, variant])
      .flatMap((source) => graph.texts(source, 'url'))
      .some((url) => page && isChosenBy(page, url)),
  );
  const {
    variant = product,
    offer = product,
    price,
    currency,
  } = named ?? priced.find(({ price }) => price === shownPrice) ?? priced[0] ?? options[0] ?? {};

  const first = (sources: SchemaObject[], ...properties: string[]): string | undefined =>
    sources.flatMap((source) => properties.flatMap((property) => graph.texts(source, property)))[0];
  const owners = named ? [offer, variant, product] : [product, variant, offer];
  // An AggregateOffer often leaves this to the offers within it.
  const stock = (hasType(offer, /^AggregateOffer$/) ? options.map((option) => option.offer) : [offer]).map((source) =>
    availabilityOf(graph.texts(source, 'availability', ['@id', 'name'])[0]),
  );
  return {
    name: first([product, variant], 'name'),
    price,
    currency,
    availability: stock.includes('InStock') ? 'InStock' : stock.find(Boolean),
    sku: first(owners, 'sku'),
    gtin: first(owners, ...GTIN_PROPERTIES),
    brand: first([product, variant], 'brand') ?? first([product], 'manufacturer'),
    images: [product, variant].flatMap((source) => graph.texts(source, 'image', ['contentUrl', 'url', 'image'])),
  };
}

export function openGraphProduct(tags: Map<string, string[]>): Product {
  const first = (name: string): string | undefined => (tags.get(`product:${name}`) ?? tags.get(`og:${name}`))?.[0];
  const [sale, usual] = ['sale_price', 'price'].map((kind) =>
    declaredPrice(first(`${kind}:amount`), first(`${kind}:currency`) ?? first('price:currency')),
  );
  return {
    ...(sale?.price ? sale : usual),
    availability: availabilityOf(first('availability')),
    sku: first('retailer_item_id'),
    gtin: first('gtin') ?? first('ean') ?? first('upc'),
    brand: first('brand'),
    images: tags.get('og:image'),
  };
}
