import { decodeEntities } from '../dom/parse.js';
import { collapseSpace, detached, readableText } from '../dom/text.js';
import type { Tree } from '../dom/tree.js';
import { titleHeading } from '../main-content/title.js';
import { resolveUrl } from '../query/match.js';
import { isOfAnotherPage, openGraphProduct, productsIn, readProduct } from './declared-product.js';
import { readMicrodata } from './microdata.js';
import { hasType, SchemaGraph } from './schema.js';
import { readJsonLd, readMetaTags } from './structured-data.js';
import { VisibleProduct } from './visible-product.js';

/** What a shop's page sells. What is unknown is left out. */
export interface Product {
  /** As the page gives it. */
  name?: string;
  /** The price to pay now. Of a range, the lowest. */
  price?: number;
  /** An ISO 4217 code. */
  currency?: string;
  /** `'InStock'`, `'OutOfStock'` or another schema.org name. */
  availability?: string;
  /** The shop's own article number. */
  sku?: string;
  /** The barcode's number: an EAN, a UPC or another GTIN. */
  gtin?: string;
  /** The brand's name. */
  brand?: string;
  /** Absolute URLs. */
  images?: string[];
}

const OTHER_KIND_OF_PAGE = /(?:Article|Posting|CollectionPage|SearchResultsPage)$/;

function plain(text: string | undefined): string | undefined {
  // WordPress escapes a name that is already escaped.
  return text && detached(collapseSpace(decodeEntities(decodeEntities(text))));
}

function comparable(text: string | undefined): string {
  return (plain(text) ?? '').toLowerCase().replace(/[^\p{L}\d]+/gu, '');
}

/** A page may declare its product several times, and others beside it. Gives the declarations of its own. */
function ownOf(products: Product[], title: string, shownPrice: number | undefined): Product[] {
  const named = products.map((product) => ({ product, name: comparable(product.name) })).filter(({ name }) => name);
  const names = new Set(named.map(({ name }) => name));
  if (names.size <= 1) return products;
  const exact = named.filter(({ name }) => name === title);
  const alike = named.filter(({ name }) => title && (title.includes(name) || name.startsWith(title)));
  // Beside the very name, a longer one with a price of its own may be an accessory.
  const rest =
    exact.length > 0
      ? alike.filter(({ product }) => !product.price || product.price === shownPrice || !shownPrice)
      : alike;
  const own = [...exact, ...rest].map(({ product }) => product);
  // Two names may be two spellings. Among more, with none in the heading, the page is a listing.
  return own.length === 0 && names.size === 2 ? products.slice(0, 1) : own;
}

function sharesWord(first: string | undefined, second: string | undefined): boolean {
  const wordsOf = (text = ''): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return !first || wordsOf(first).some((word) => comparable(second).includes(word));
}

/** Templates declare cents, or write "1.299" for 1,299. The price that the page shows gives that away. */
function inShownUnit(product: Product, shownPrice: number | undefined, visible?: VisibleProduct): Product {
  const { price } = product;
  if (!price || !shownPrice || visible?.shows(price)) return product;
  const isInCents = price === Math.round(shownPrice * 100);
  const isGrouped = shownPrice >= 1000 && Math.round(price * 1000) === shownPrice;
  return isInCents || isGrouped ? { ...product, price: shownPrice } : product;
}

/** Each field comes from the first source that has it, and a price keeps its own currency. */
function merged(sources: Product[], baseUrl: string): Product {
  const first = (field: 'name' | 'currency' | 'availability' | 'sku' | 'gtin' | 'brand'): string | undefined =>
    plain(sources.find((source) => source[field])?.[field]);
  // Templates write 0 where they know no price.
  const priced = sources.find(({ price }) => price) ?? sources.find(({ price }) => price === 0);
  const images = sources
    .find((source) => source.images?.length)
    ?.images?.flatMap((image) => resolveUrl(image, baseUrl) ?? []);
  const fields: Product = {
    name: first('name'),
    price: priced?.price,
    currency: (priced === sources.at(-1) ? undefined : priced?.currency) ?? first('currency'),
    availability: first('availability'),
    sku: first('sku'),
    gtin: first('gtin'),
    brand: first('brand'),
    images: images && [...new Set(images)],
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Reads JSON-LD, microdata and OpenGraph, in that order, and then what the page shows. */
export function productOf(tree: Tree, pageUrl: string): Product | undefined {
  const graph = new SchemaGraph([...readJsonLd(tree), ...readMicrodata(tree)]);
  const tags = readMetaTags(tree);
  const heading = titleHeading(tree);
  const name = heading ? readableText(heading) : tags.get('og:title')?.[0];
  const title = comparable(name);
  const visible = heading && new VisibleProduct(heading);
  const shown = { name, ...visible?.read() };
  const products = productsIn(graph).flatMap((object) => {
    const product = readProduct(graph, object, pageUrl, shown.price);
    const isForeign = heading && isOfAnotherPage(graph, object, pageUrl) && !sharesWord(product.name, name);
    return isForeign && product.price !== shown.price ? [] : [product];
  });
  const declared = ownOf(products, title, shown.price).map((product) => inShownUnit(product, shown.price, visible));
  const openGraph = inShownUnit(openGraphProduct(tags), shown.price, visible);

  const isTagged = /^(?:og:)?product(?:\.item)?$/i.test(tags.get('og:type')?.[0] ?? '') || openGraph.price;
  const isShown = visible?.isForSale && !graph.objects.some((object) => hasType(object, OTHER_KIND_OF_PAGE));
  if (declared.length === 0 && !isTagged && !isShown) return undefined;
  return merged([...declared, openGraph, shown], tree.baseUrl);
}
