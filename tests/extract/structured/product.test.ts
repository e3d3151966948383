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
  expect(productOf(html)).toMatchObject({ name: 'K', price: 1, sku: 'K1' });
  expect(productOf(html, 'https://shop.example/kettle?v=2')).toMatchObject({ name: 'K', price: 2, sku: 'K2' });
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

const sizes = [1, 2].map((n) => ({
  sku: `K${n}`,
  name: `K ${n}`,
  price: n,
  currency: 'EUR',
  availability: n === 1 ? 'InStock' : 'OutOfStock',
  url: `https://shop.example/kettle?variant=${n}`,
}));
const offerOf = ({ price, availability, url }) => ({ price, priceCurrency: 'EUR', availability, url });
const members = (link) => sizes.map((size) => product(size.name, offerOf(size), { sku: size.sku, ...link }));
const group = { '@type': 'ProductGroup', '@id': '#k', productGroupID: 'G', name: 'K' };

for (const [form, data] of Object.entries({
  'listed in their group': { ...group, hasVariant: members({}) },
  'that refer to their group': [group, ...members({ isVariantOf: { '@id': '#k' } })],
  'that each describe their group': members({ isVariantOf: { '@type': 'ProductGroup', name: 'K' } }),
  "that give their group's id": [...members({ inProductGroupWithID: 'G' }), group],
  'as offers': product(
    'K',
    sizes.map((size) => ({ ...offerOf(size), sku: size.sku, name: size.name })),
  ),
})) {
  test(`reads variants ${form}`, () => {
    const { url, ...second } = sizes[1];
    const html = `${declared(data)}<h1>K</h1>`;
    expect(productOf(html, `${url}&utm_source=x`)).toEqual({ ...second, name: 'K', variants: sizes });
    expect(productOf(html, 'https://shop.example/kettle?sku=K2').price).toBe(2);
  });
}

test("a lone offer is a variant if it has a SKU other than its product's", () => {
  const variantsWith = (sku: string) =>
    productOf(`${declared({ ...product('K', { price: 2, priceCurrency: 'EUR', sku }), sku: 'K' })}<h1>K</h1>`).variants;
  expect([variantsWith('K2'), variantsWith('K')]).toMatchObject([[{ sku: 'K2', price: 2 }], undefined]);

  const page = `${declared({ ...product('K', { price: 2, priceCurrency: 'EUR' }), sku: 'K' })}<h1>K</h1>`;
  const form = `<form data-product_variations='${JSON.stringify([{ sku: 'K2', display_price: 2 }])}'>`;
  expect(productOf(page + form).variants).toMatchObject([{ sku: 'K2', price: 2 }]);
});

test('reads the variants that an order form is given', () => {
  const page = `${declared(product('K', { price: 1, priceCurrency: 'EUR' }))}<h1>K</h1>`;
  const script = (scale) =>
    `<script type="application/json">${JSON.stringify(
      sizes.map(({ sku, name, price }) => ({
        id: price,
        sku,
        name,
        price: price * scale,
        available: price < 2,
        option1: '',
      })),
    )}</script>`;
  expect(productOf(page + script(700) + script(100)).variants).toEqual(sizes);
  const variations = sizes.map(({ sku, price }) => ({
    sku,
    display_price: price,
    is_in_stock: price < 2,
    attributes: { variant: `${price}` },
  }));
  expect(productOf(`${page}<form data-product_variations='${JSON.stringify(variations)}'>`).variants).toEqual(
    sizes.map((size) => ({ ...size, name: `K, ${size.price}` })),
  );
});

test('offers in several currencies are no variants, and the one that is shown counts', () => {
  const offers = [
    ['USD', 60],
    ['GBP', 55],
    ['EUR', 55],
  ].map(([priceCurrency, price]) => ({ price, priceCurrency, url: '/kettle' }));
  for (const [shown, price] of [
    ['€55', 55],
    ['<s>€55</s> €40', 40],
  ])
    expect(productOf(`${declared(product('K', offers))}<h1>K</h1><p class=price>${shown}`)).toEqual({
      name: 'K',
      price,
      currency: 'EUR',
    });
});

test('a declared price gives way where the page shows it reduced, or with tax', () => {
  for (const [declaredPrice, shown, price] of [
    [25, '<s>$25.00</s> Now $19.00', 19],
    [25, '<ins>$19</ins> <span style="text-decoration: line-through"><i>$</i>25</span>', 19],
    [25, '<b class="old-price">$25</b> <b>$19</b>', 19],
    [25, 'Regular price $25 Sale price $19', 19],
    [25, 'Was $25, now $19', 19],
    [25, '<s>$30</s> $25 <i>Save $5</i>', 25],
    [25, 'Regular price $25 <i>Members $19</i>', 25],
    [25, 'Regular price $25 <i>or 4 x $6.25</i>', 25],
    [25, '$30', 25],
    [27.23, '$29.95', 29.95],
  ]) {
    const html = `${declared(product('K', { price: declaredPrice }))}<h1>K</h1><p class=price>${shown}</p>`;
    expect(productOf(html).price, shown).toBe(price);
  }
});

test('declared stock gives way only where nothing can be bought', () => {
  for (const [shown, availability] of [
    ['<p>Currently unavailable</p><button disabled>Add to cart</button>', 'OutOfStock'],
    ['<button disabled>Sold out</button>', 'OutOfStock'],
    ['<p>Unavailable</p><button class="btn disabled">Add to basket</button>', 'OutOfStock'],
    ['<p>This item is no longer available</p><input type=submit disabled value=Buy>', 'OutOfStock'],
    ['<p>Pickup unavailable</p><button disabled>Add to cart</button>', 'InStock'],
    ['<p>Ausverkauft</p><button aria-disabled="true">Kaufen</button>', 'OutOfStock'],
    ['<p class=badge>Sold out</p><button>Add to cart</button>', 'InStock'],
    ['<label>XL <i>Sold out</i></label><button disabled>Add to cart</button>', 'InStock'],
    ['<button disabled>XL - sold out</button><button disabled>Add to cart</button>', 'InStock'],
  ]) {
    const html = `${declared(product('K', { price: 9, availability: 'InStock' }))}<h1>K</h1><p>$9</p>${shown}`;
    expect(productOf(html).availability, shown).toBe(availability);
  }
});

test('reads a label of stock', () => {
  for (const [availability, labels] of [
    [
      'OutOfStock',
      [
        'No longer in stock',
        '0 in stock',
        '<b>0</b> in stock',
        'Not currently in stock',
        'In stock: 0',
        'Nicht auf Lager',
        'Nicht mehr auf Lager',
        'Out-of-stock',
      ],
    ],
    ['InStock', ['10 in stock', 'Only 2 left in stock', 'Almost sold out: 2 in stock', 'Auf Lager']],
    [undefined, ['Email me when it is back in stock']],
  ] as const) {
    for (const label of labels)
      expect(productOf(`<h1>K</h1><p class=price>$9</p><p>${label}</p>`).availability, label).toBe(availability);
  }
});

test('reads names and pictures as templates write them', () => {
  const image = '/k.png?w=1&amp;h=2&copy=3';
  expect(productOf(declared(product('K', {}, { image }))).images).toEqual([
    'https://shop.example/k.png?w=1&h=2&copy=3',
  ]);
  for (const brand of [
    '<a itemprop=brand href=/acme>Acme</a>',
    '<a itemprop=brand href=/acme><img alt=Acme></a>',
    '<img itemprop=brand src=a.png alt=Acme>',
  ]) {
    const html = `<div itemscope itemtype="https://schema.org/Product">${brand}<img itemprop=image src=blank.gif data-src=/k.png>`;
    expect(productOf(html)).toEqual({ brand: 'Acme', images: ['https://shop.example/k.png'] });
  }
});

test("a page's language tells a decimal point from one of thousands", () => {
  for (const [language, shown, price] of [
    ['en-GB', '£1.248', 1.248],
    ['en-US', '$3.459', 3.459],
    ['de', '£1.248', 1248],
    ['en', '$12.990', 12990],
  ])
    expect(productOf(`<html lang=${language}><h1>K</h1><p class=price>${shown}</p>`).price, shown).toBe(price);
});

test("a product's page that has no price gives the rest, and no other product's price", () => {
  const html = `<h1>K</h1><p>Currently unavailable</p>${'<p>Steel</p>'.repeat(60)}<p class=price>$5</p>`;
  expect(productOf(html, 'https://shop.example/dp/7')).toEqual({ name: 'K', availability: 'OutOfStock' });
});

test('does not take a labelled price by weight or a charge that comes before the price', () => {
  for (const label of ['Price per kg', 'Grundpreis:', 'Port&nbsp;:', 'Versandkosten:']) {
    const rows = `<tr><th>${label}<td>€2,00<tr><th>Price<td>€26,99`;
    expect(productOf(`<h1>K</h1><table>${rows}</table><button>Add to cart</button>`).price, label).toBe(26.99);
  }
});

test('finds the price in an order form that lies far from the heading', () => {
  const form = '<form><b class=price>$15.49</b><p>Delivery $4</p><input id=add-to-cart type=submit></form>';
  expect(productOf(`${form}${'<p>Steel</p>'.repeat(60)}<h1>K</h1>`)).toEqual({
    name: 'K',
    price: 15.49,
    currency: 'USD',
  });
});

test("a sign that currencies share is that of the shop's country", () => {
  for (const [host, language, shown, currency] of [
    ['shop.ca', 'en-US', '$20', 'CAD'],
    ['shop.example', 'en-AU', '$20', 'AUD'],
    ['shop.ca', 'en', 'US$20', 'USD'],
    ['shop.co', 'en', '$20', 'USD'],
    ['shop.se', 'sv', '20 kr', 'SEK'],
  ])
    expect(productOf(`<html lang=${language}><h1>K</h1><p class=price>${shown}`, `https://${host}/k`).currency).toBe(
      currency,
    );
});

test('a page that a script is to draw gives the product in its state', () => {
  const money = (amount) => ({ amount, currencyCode: 'EUR' });
  const priceOf = (own) => {
    const state = {
      props: { related: [{ handle: 'cup', price: money('5.0') }], product: { title: 'K', handle: 'kettle', ...own } },
    };
    const html = `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify(state)}</script>`;
    return productOf(html, 'https://shop.example/products/kettle');
  };
  for (const own of [{ priceRange: { minVariantPrice: money('69.0') } }, { price: '€80', salePrice: '€69' }])
    expect(priceOf(own)).toEqual({ name: 'K', price: 69, currency: 'EUR' });
  expect(priceOf({ price: money(6900) })).toBeUndefined();
});
