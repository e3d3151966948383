import {
  availabilityOf,
  chosenOf,
  declaredPrice,
  firstText,
  namingOf,
  optionsOf,
  type PageView,
  stockOf,
  variantsOf,
} from './offers.js';
import type { Product } from './product.js';
import { hasType, isObject, type SchemaGraph, type SchemaObject } from './schema.js';

const PRODUCT = /^(?:(?:Individual)?Product(?:Group|Model)?|SomeProducts|Vehicle|Car)$/i;
/** These are products only when they are offered for sale. */
const SELLABLE = /^(?:Book|VideoGame|MusicAlbum|Movie)$/i;
const GTIN_PROPERTIES = ['gtin', 'gtin13', 'gtin12', 'gtin14', 'gtin8', 'isbn'];

/** The products that a page is about, as against those that it lists, reviews or recommends. */
export function productsIn(graph: SchemaGraph): SchemaObject[] {
  const candidates = graph.objects.flatMap((object): SchemaObject[] => [
    object,
    ...['mainEntity', 'object'].flatMap((property) => graph.children(object, property)),
    ...graph.children(object, 'itemOffered').map((product) => ({ offers: object, ...product })),
  ]);
  const products = [...new Set(candidates)].filter(
    (object) => hasType(object, PRODUCT) || (object.offers && (hasType(object, SELLABLE) || !object['@type'])),
  );
  // An offer that is left on its own is of the product that the page shows.
  const offers = graph.objects.filter((object) => hasType(object, /^(?:Aggregate)?Offer$/) && !object.itemOffered);
  if (products.length === 0 && offers.length === 1) return [{ offers }];
  const variants = new Set(products.flatMap((product) => graph.children(product, 'hasVariant')));
  const outermost = products.filter((product) => !variants.has(product));
  return withGroupsJoined(graph, outermost);
}

/** A variant may stand on its own and name its group, in place of being listed in it. The group may be declared nowhere. */
function withGroupsJoined(graph: SchemaGraph, products: SchemaObject[]): SchemaObject[] {
  const namesOf = (group: SchemaObject): string[] =>
    ['@id', 'productGroupID', 'url', 'name'].flatMap((property) => graph.texts(group, property));
  const groupsByName = new Map<string, SchemaObject>();
  for (const group of products.filter((product) => hasType(product, /Group$|Model$/)))
    for (const name of namesOf(group)) groupsByName.set(name, group);
  const members = new Map<SchemaObject, SchemaObject[]>();
  for (const product of products) {
    const [given] = [...graph.values(product, 'isVariantOf'), ...graph.texts(product, 'inProductGroupWithID')];
    const named = isObject(given) ? given : { '@id': given };
    const [name] = namesOf(named);
    const group = name === undefined ? product : (groupsByName.get(name) ?? named);
    if (name !== undefined) groupsByName.set(name, group);
    if (!members.has(group)) members.set(group, []);
    if (group !== product) members.get(group)?.push(product);
  }
  return [...members].map(([group, variants]) => {
    const hasVariant = [...graph.children(group, 'hasVariant'), ...variants];
    // A page that is about one variant alone gives that one's name.
    return hasVariant.length === 1 && variants[0] ? { brand: group.brand, ...variants[0] } : { ...group, hasVariant };
  });
}

/** Whether a product gives another page as its own, as one in a row of recommendations does. */
export function isOfAnotherPage(graph: SchemaGraph, product: SchemaObject, pageUrl: string): boolean {
  const lastOf = (url: string): string | undefined => URL.parse(url, pageUrl)?.pathname.split('/').findLast(Boolean);
  const urls = graph.urls(product, 'url');
  return urls.length > 0 && urls.every((url) => lastOf(url) !== lastOf(pageUrl));
}

export function readProduct(graph: SchemaGraph, product: SchemaObject, view: PageView): Product {
  const options = optionsOf(graph, product);
  const priced = options.filter(({ price }) => price);
  const chosen = chosenOf(graph, priced, view) ?? options[0];
  const { variant = product, offer = product, own = [], price, currency } = chosen ?? {};
  const owners = namingOf(graph, own, view.url) > 0 ? [...own, product] : [product, ...own.toReversed()];
  // An AggregateOffer often leaves this to the offers within it.
  const stock = (hasType(offer, /^AggregateOffer$/) ? options.map((option) => option.offer) : [offer]).map((source) =>
    stockOf(graph, source),
  );
  const brands = ['brand', 'manufacturer'].flatMap((name) => [product, variant].flatMap((it) => graph.texts(it, name)));
  return {
    name: firstText(graph, [product, variant], 'name'),
    price,
    currency,
    availability: stock.includes('InStock') ? 'InStock' : stock.find(Boolean),
    sku: firstText(graph, owners, 'sku'),
    gtin: firstText(graph, owners, ...GTIN_PROPERTIES),
    brand: brands.find((brand) => !/^https?:\/\//.test(brand)),
    images: [product, variant].flatMap((source) => graph.urls(source, 'image')),
    variants: variantsOf(graph, product, options, view),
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
