import { groupBy } from '../../util/maps.js';
import { readableText } from '../dom/text.js';
import type { Tree } from '../dom/tree.js';
import { readLiteral } from './loose-json.js';
import { areOtherSkus } from './offers.js';
import type { Product, ProductVariant } from './product.js';
import { isObject, listOf, type SchemaObject } from './schema.js';

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

function stockOf(isInStock: unknown): string | undefined {
  return typeof isInStock === 'boolean' ? (isInStock ? 'InStock' : 'OutOfStock') : undefined;
}

/** WooCommerce's, in an attribute of the form. */
function variation(record: SchemaObject, productName: string): ProductVariant {
  const choices = Object.entries(isObject(record.attributes) ? record.attributes : {}).flatMap(([name, value]) =>
    textOf(value) ? [[name, String(value)]] : [],
  );
  return {
    sku: textOf(record.sku),
    name: [productName, ...choices.map(([, value]) => value)].join(', '),
    price: Number(record.display_price) || undefined,
    availability: stockOf(record.is_in_stock),
    url: `?${new URLSearchParams(choices)}`,
  };
}

/** Shopify's, in a JSON script. Its prices are in hundredths, whatever the currency. */
function shopifyVariant(record: SchemaObject): ProductVariant {
  return {
    sku: textOf(record.sku),
    name: textOf(record.name) ?? textOf(record.title),
    price: Number(record.price) / 100 || undefined,
    availability: stockOf(record.available),
    url: `?variant=${record.id}`,
  };
}

/**
 * The variants that the two commonest kinds of shop hand to their order form, and often declare nowhere else. A list
 * counts only if it has the product's own price, since a page may have the forms of other products too.
 */
export function formVariants(
  tree: Tree,
  product: Pick<Product, 'name' | 'sku' | 'price'>,
): ProductVariant[] | undefined {
  const { name: productName = '', price: productPrice = 0 } = product;
  const recordsIn = (json: string): SchemaObject[] => {
    const { value } = readLiteral(json, 0);
    const holder = isObject(value) && isObject(value.product) ? value.product : value;
    return listOf(isObject(holder) ? holder.variants : holder).filter(isObject);
  };
  for (const node of tree.nodes) {
    const variations = node.attribute('data-product_variations');
    const json = node.nodeName === 'script' && node.attribute('type') === 'application/json' ? readableText(node) : '';
    if (!variations && !json.includes('"option1"')) continue;
    const variants = variations
      ? recordsIn(variations).map((record) => variation(record, productName))
      : recordsIn(json).map(shopifyVariant);
    // Shopify's other lists name their product, and one of them may cost the same.
    const isOwn = ({ name = '', price }: ProductVariant): boolean =>
      price === productPrice && (!name.includes(' - ') || productName.includes(name.split(' - ')[0] as string));
    if ((variants.length > 1 || areOtherSkus(variants[0]?.sku, product.sku)) && variants.some(isOwn))
      return withOwnSkus(variants);
  }
  return undefined;
}

/** A variant with no SKU of its own is given its product's, which would not tell it from the others. */
function withOwnSkus(variants: ProductVariant[]): ProductVariant[] {
  const bySku = groupBy(variants, ({ sku }) => sku);
  return variants.map((variant) => (bySku.get(variant.sku)?.length === 1 ? variant : { ...variant, sku: undefined }));
}
