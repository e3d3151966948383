import { decodeEntities } from '../dom/parse.js';
import { collapseSpace, detached, readableText } from '../dom/text.js';
import type { Tree } from '../dom/tree.js';
import { resolveUrl } from '../dom/urls.js';
import { titleHeading } from '../main-content/title.js';
import { isOfAnotherPage, openGraphProduct, productsIn, readProduct } from './declared-product.js';
import { formVariants } from './form-variants.js';
import { readMicrodata } from './microdata.js';
import { hasType, SchemaGraph } from './schema.js';
import { productInState } from './state-product.js';
import { readEmbedded, readJsonLd, readMetaTags } from './structured-data.js';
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
  /** The sizes, colours and the like that the page declares. */
  variants?: ProductVariant[];
}

/** One size, colour or the like of a product. What is unknown is left out. */
export interface ProductVariant {
  /** The shop's own article number. */
  sku?: string;
  /** As the page gives it, or else the product's with the variant's colour and size. */
  name?: string;
  /** The price to pay now. */
  price?: number;
  /** An ISO 4217 code. */
  currency?: string;
  /** `'InStock'`, `'OutOfStock'` or another schema.org name. */
  availability?: string;
  /** Absolute. It is the page's own for a variant that has none. */
  url?: string;
}

/** Where shops keep single products, although some keep their categories there too. */
const PRODUCT_PATH = /\/(?:products?|produkte?|produits?|productos?|p|dp|pdp|itm|item)\/[^/]/i;
const VAT_RATES = [5, 5.5, 7, 8.1, 10, 15, 17, 18, 19, 20, 21, 22, 23, 24, 25, 25.5, 27];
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

/** Whether a declared amount is the shown one in another form: in cents, with "1.299" for 1,299, or before tax. */
function isFormOf(declared: number, shown: number): boolean {
  const cents = Math.round(declared * 100);
  // A round price is one that a shop has set, and not one that it has worked out.
  const isOdd = ![0, 50, 90, 95, 99].includes(cents % 100);
  const isNet = isOdd && VAT_RATES.some((rate) => Math.round((shown * 1e4) / (100 + rate)) === cents);
  return isNet || declared === Math.round(shown * 100) || (shown >= 1000 && Math.round(declared * 1000) === shown);
}

/** What a page declares is often behind what it shows, or in another unit. */
function asShown(product: Product, shown: Product, visible: VisibleProduct | undefined): Product {
  if (!visible) return product;
  const { price: declared, availability: stock } = product;
  const isMisstated = declared && shown.price && !visible.shows(declared) && isFormOf(declared, shown.price);
  const price = isMisstated ? shown.price : declared && (visible.reducedFrom(declared)?.amount ?? declared);
  const availability = stock === 'InStock' && visible.isSoldOut ? 'OutOfStock' : stock;
  const variants = product.variants?.map((variant) => {
    const isShown = variant.price === declared && variant.sku === product.sku;
    if (isShown)
      return { ...variant, price, availability: availability === stock ? variant.availability : availability };
    // A wrong unit is the template's, and so that of every variant.
    const unit = isMisstated ? (price ?? 0) / declared : 1;
    return {
      ...variant,
      price: variant.price && (unit === 1 ? variant.price : Math.round(variant.price * unit * 100) / 100),
    };
  });
  return { ...product, price, availability, variants };
}

function withoutUnknown<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== '')) as T;
}

/** Each field comes from the first source that has it, and a price keeps its own currency. */
function merged(sources: Product[], tree: Tree, pageUrl: string): Product {
  const { baseUrl } = tree;
  const first = (field: 'name' | 'currency' | 'availability' | 'sku' | 'gtin' | 'brand'): string | undefined =>
    plain(sources.find((source) => source[field])?.[field]);
  // Templates write 0 where they know no price.
  const priced = sources.find(({ price }) => price) ?? sources.find(({ price }) => price === 0);
  const images = sources
    .find((source) => source.images?.length)
    ?.images?.flatMap((image) => resolveUrl(image, baseUrl) ?? []);
  const currency = (priced === sources.at(-1) ? undefined : priced?.currency) ?? first('currency');
  const declaredVariants = sources.find((source) => source.variants?.length)?.variants;
  const own = { name: first('name'), sku: first('sku'), price: priced?.price };
  const variants = (declaredVariants ?? formVariants(tree, own))?.map(
    ({ sku, name, price, currency: named = currency, availability, url = pageUrl }) =>
      withoutUnknown({
        sku: plain(sku),
        name: plain(name),
        price,
        currency: named,
        availability,
        url: resolveUrl(url, baseUrl),
      }),
  );
  return withoutUnknown({
    name: own.name,
    price: own.price,
    currency,
    availability: first('availability'),
    sku: own.sku,
    gtin: first('gtin'),
    brand: first('brand'),
    images: images && [...new Set(images)],
    variants,
  });
}

/** Reads JSON-LD, microdata and OpenGraph, in that order, then what the page shows, and last its scripts' state. */
export function productOf(tree: Tree, pageUrl: string): Product | undefined {
  const graph = new SchemaGraph([...readJsonLd(tree), ...readMicrodata(tree)]);
  const tags = readMetaTags(tree);
  const heading = titleHeading(tree);
  const name = heading ? readableText(heading) : tags.get('og:title')?.[0];
  const title = comparable(name);
  const visible = heading && new VisibleProduct(heading);
  const shown = { name, ...visible?.read() };
  const view = { url: pageUrl, price: shown.price ? { amount: shown.price, currency: shown.currency } : undefined };
  const products = productsIn(graph).flatMap((object) => {
    const product = readProduct(graph, object, view);
    const isForeign = heading && isOfAnotherPage(graph, object, pageUrl) && !sharesWord(product.name, name);
    return isForeign && product.price !== shown.price ? [] : [product];
  });
  const declared = ownOf(products, title, shown.price).map((product) => asShown(product, shown, visible));
  const openGraph = asShown(openGraphProduct(tags), shown, visible);

  const isTagged = /^(?:og:)?product(?:\.item)?$/i.test(tags.get('og:type')?.[0] ?? '') || openGraph.price;
  const hasProductPath = PRODUCT_PATH.test(URL.parse(pageUrl)?.pathname ?? '');
  const isOffered = visible?.isForSale || (visible?.hasOffer && hasProductPath);
  const isShown = isOffered && !graph.objects.some((object) => hasType(object, OTHER_KIND_OF_PAGE));
  const isProduct = declared.length > 0 || isTagged || isShown;
  const lacksPrice = isProduct ? ![...declared, openGraph, shown].some(({ price }) => price) : hasProductPath;
  const inState = lacksPrice ? productInState(readEmbedded(tree), pageUrl, name) : undefined;
  if (!isProduct && !inState) return undefined;
  return merged([...declared, openGraph, inState ?? {}, shown], tree, pageUrl);
}
