import { expect, test } from '@playwright/test';
import { HttpResponse } from '../../../src/index.js';

const productOf = (body, url = 'https://shop.example/kettle') => new HttpResponse({ url, status: 200, body }).product();
const declared = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const product = (name, offers, more?) => ({ '@type': 'Product', name, offers, ...more });
const cards = [1, 2, 3].map((n) => `<li><a href="/${n}">Cup</a><b class=price>$${n}</b><button>Add to cart</button>`);

test('reads a declared product, following references', () => {
  const offer = {
    '@id': '#o',
    '@type': 'Offer',
    price: '1.299,00',
    priceCurrency: 'eur',
    availability: 'https://schema.org/InStock',
  };
  const more = { sku: 7, gtin13: '0123456789012', brand: { name: 'Acme' }, image: [{ url: '/k.png' }] };
  expect(productOf(declared({ '@graph': [product('Pot &amp; lid', { '@id': '#o' }, more), offer] }))).toStrictEqual({
    name: 'Pot & lid',
    price: 1299,
    currency: 'EUR',
    availability: 'InStock',
    sku: '7',
    gtin: '0123456789012',
    brand: 'Acme',
    images: ['https://shop.example/k.png'],
  });
});

test('takes the low end of a range, and never a former price', () => {
  expect(productOf(declared(product('K', { '@type': 'AggregateOffer', lowPrice: 5, highPrice: 9 }))).price).toBe(5);
  const priceSpecification = [{ price: 30, priceType: 'https://schema.org/StrikethroughPrice' }, { price: 20 }];
  expect(productOf(declared(product('K', { priceSpecification }))).price).toBe(20);
});

test('takes the variant that the URL names, or else the first', () => {
  const hasVariant = [1, 2].map((n) => product(`K ${n}`, { price: n, url: `/kettle?v=${n}` }, { sku: `K${n}` }));
  const html = declared({ '@type': 'ProductGroup', name: 'K', hasVariant });
  expect(productOf(html)).toEqual({ name: 'K', price: 1, sku: 'K1' });
  expect(productOf(html, 'https://shop.example/kettle?v=2')).toEqual({ name: 'K', price: 2, sku: 'K2' });
});

test('tells its own product from the others that a page declares', () => {
  const all = declared(['Cup', 'Kettle', 'Pot'].map((name, index) => product(name, { price: index + 1 })));
  expect(productOf(`${all}<h1>Kettle</h1>`).price).toBe(2);
  expect(productOf(`${all}<h1>Kitchen</h1>`)).toBeUndefined();
});

test('fills gaps from OpenGraph, and then from what the page shows', () => {
  const html = `<meta property="og:type" content="product"><meta property="product:price:currency" content="CAD">
    <h1>Kettle</h1><p class="price">$20</p>`;
  expect(productOf(html)).toEqual({ name: 'Kettle', price: 20, currency: 'CAD' });
});

for (const price of [
  '<del>$30.00</del> <span class="price">$19.99</span>',
  '<span class="price old-price">$30</span><span class="price"><i>$</i><b>19</b><sup>99</sup></span>',
  '<p>Was $30.00, now $19.99</p>',
]) {
  test(`reads the price to pay in ${price}`, () => {
    const html = `<p>Free shipping over $50</p><h1>Kettle</h1>${price}<p>In stock</p><p><b>SKU:</b> KT-7</p>
      <button>Add to basket</button><ul>${cards.join('')}</ul>`;
    expect(productOf(html)).toEqual({
      name: 'Kettle',
      price: 19.99,
      currency: 'USD',
      availability: 'InStock',
      sku: 'KT-7',
    });
  });
}

test('a listing and an article have no product', () => {
  expect(productOf(`<h1>Cups</h1><ul>${cards.join('')}</ul>`)).toBeUndefined();
  expect(productOf('<h1>News</h1><p>It cost $20.</p>')).toBeUndefined();
});

test('the price that is shown settles what a declaration leaves in doubt', () => {
  const priceOf = (data, shown) =>
    productOf(`${declared(data)}<h1>Kettle</h1><p class=price>${shown}</p><button>Buy now</button>`).price;
  expect(priceOf(product('Kettle', [{ price: 18 }, { price: 24 }]), '$24')).toBe(24);
  expect(priceOf(product('Kettle', { price: 2400 }), '$24.00')).toBe(24);
  expect(priceOf(product('Kettle', { price: 2400 }), '$24 down, or $2,400')).toBe(2400);
  expect(priceOf(product('Kettle', { price: '1.299', priceCurrency: 'EUR' }), '1.299 €')).toBe(1299);
  expect(priceOf(product('Lid', { price: 5 }, { url: '/lid' }), '$24')).toBe(24);
  expect(priceOf([product('Kettle lid', { price: 5 }), product('Kettle')], '$24')).toBe(24);
});

test('takes neither a delivery charge nor a price by weight', () => {
  const others = [
    { '@type': 'DeliveryChargeSpecification', price: 4 },
    { price: 35, referenceQuantity: { value: 1 } },
  ];
  for (const priceSpecification of [[...others, { price: 20 }], { 0: { price: 20 } }])
    expect(productOf(declared(product('K', { priceSpecification }))).price).toBe(20);
});

test('reads the JSON-LD of a faulty template', () => {
  for (const rest of ['\n"offers":{"price":7}}', ',"sku": ,"offers":{"price":7}}', ',"gtin":012,"offers":{"price":7}'])
    expect(productOf(`<script type="application/ld+json">{"@type":"Product","name":"K"${rest}</script>`)).toMatchObject(
      { name: 'K', price: 7 },
    );
});
