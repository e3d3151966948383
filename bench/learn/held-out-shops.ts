import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SHOPS: Record<string, Layout> = {
  'klimatszeretnek-product': {
    open: published('lionsgatedev/klimatszeretnek', /^shop\/[^/]+-\d{1,3}\.html$/),
    fields: {
      name: 'h1[itemprop=name]',
      price: '.product_price h3.css_non_editable_mode_hidden > span',
      description: 'span.product_desc',
    },
  },
  'oasis-home-property': {
    open: published('sdovi/e4ydhdth', /^properties\/(?!feed\/)[a-z\d-]+\/index\.html$/),
    fields: {
      price: ['.elementor-element-3812811f .jet-listing-dynamic-field__content', /^От (.+)$/],
      type: '.elementor-element-5e6528e .jet-listing-dynamic-field__content',
      toSea: ['.elementor-element-331fa90 .jet-listing-dynamic-field__content', /^До моря: (.+)$/],
      completion: ['.elementor-element-e9699ae .jet-listing-dynamic-field__content', /^Окончание строительства: (.+)$/],
    },
  },
  'pe-de-algodao-list': {
    open: published(
      'thiiiie/pede',
      /^collections\/(?:all4658|all9ba9|bolsas|mais-vendidos|meias|pantufas|sandalia)\.html$/,
    ),
    items: 'product-list product-item',
    fields: {
      name: '.product-item-meta__title',
      price: ['.price-list .price:not(.price--compare)', /(R\$ ?[\d.,]+)/],
      discount: '.label--highlight',
    },
  },
  'compralogo-product': {
    open: published('carsandcars/compralogo', /^index(?:150c|24ce|3074|4017|b978|d973|db17|fd71)\.html$/),
    fields: { name: '.general_info h2.product-title', model: '.product-section li:contains("Modelo:") span' },
  },
  'southern-beauty-product': {
    open: published('brlee0510/southbeauty', /^products\/\d+-[^/]+\.html$/),
    fields: {
      name: 'h3.productname',
      summary: '.overview .shortdescription',
      description: '.product-details-info .fulldescription',
    },
  },
  'dereroy-list': {
    open: published('pajkovicjelena/dasatech', /^en\/shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: '.shop-layout .grid > .card',
    fields: { name: 'h3', category: ['p.cat', /^Cat: (.+)$/], summary: 'p.desc' },
  },
  'dereroy-product': {
    open: published('pajkovicjelena/dasatech', /^en\/product\/[^/]+\.html$/),
    fields: { name: '.product-detail h1', category: '.product-detail .product-meta a' },
  },
  'bravanessa-product': {
    open: published('lenguyen17/bravanessa', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      sku: '.summary .sku',
      stock: '.summary p.stock',
    },
  },
  'ujjwal-list': {
    open: published('suryadeeprauniyar/UJJWALTRADEIMPEX', /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: '.primary-content-wrap .thunk-product',
    fields: {
      name: '.woocommerce-loop-product__title',
      price: '.price .amount:not(del *)',
      oldPrice: '.price del .amount',
    },
  },
  'ujjwal-product': {
    open: published('suryadeeprauniyar/UJJWALTRADEIMPEX', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'noor-draperii-list': {
    open: published('Sami111-Afk/noor-draperii-preview', /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: '.woocommerce-loop-product__title', price: '.price .amount:not(del *)' },
  },
  'noor-draperii-product': {
    open: published('Sami111-Afk/noor-draperii-preview', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      category: '.summary .posted_in a',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'imprixo-product': {
    open: published('olbsports/visuprint', /^produit\/[^/]+\.html$/),
    fields: { name: 'h1', tagline: 'h1 + p', price: '#prix-unitaire' },
  },
  'instant-offer-list': {
    open: published(
      'instantofferstore/index.html',
      /^(?:shop|product-category\/[^/]+)\/index\.html$/,
      'https://myinstantoffer.store/',
    ),
    items: '.products > .product',
    fields: { name: 'h3 a', price: '.price_for_grid .price .amount:not(del *)' },
  },
  'nuage-list': {
    open: published('onewithclouds/nuage', /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/, 'http://nuage21.com/'),
    items: 'ul.products > li.product',
    fields: { name: 'h3', price: '.price .amount:not(del *)' },
  },
  'nuage-product': {
    open: published('onewithclouds/nuage', /^product\/[^/]+\/index\.html$/, 'http://nuage21.com/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'home-tort-list': {
    open: published('bbqlaser/bbqlaser.github.io', /^store\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: '.woocommerce-loop-product__title', price: '.price .amount:not(del *)' },
  },
  'home-tort-product': {
    open: published('bbqlaser/bbqlaser.github.io', /^product\/[^/]+\/index\.html$/),
    fields: { name: 'h1.product_title', price: '.summary p.price .amount:not(del *)', sku: '.summary .sku' },
  },
  'sport-shop-list': {
    open: published('MarkNrecaj/SportShop', /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: 'ul.products > li.product',
    fields: { name: 'li.title a', price: '.price .amount:not(del *)', category: 'li.category a' },
  },
  'sport-shop-product': {
    open: published('MarkNrecaj/SportShop', /^product\/(?!import-placeholder)[^/]+\/index\.html$/),
    fields: {
      name: '.summary .product_title',
      price: '.summary p.price .amount:not(del *)',
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'aurorashop-list': {
    open: published('AURORAz2k/Aurora.github.io', /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: '.woocommerce-loop-product__title', price: '.price .amount:not(del *)' },
  },
  'aurorashop-product': {
    open: published('AURORAz2k/Aurora.github.io', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'verily-unique-list': {
    open: published(
      'abhinavaa01/verilyunique',
      /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/,
      'https://verilyunique.com/',
    ),
    items: '.woolentor-product-card',
    fields: {
      name: '.woolentor-product-title',
      price: '.woolentor-product-price .amount:not(del *)',
      category: '.woolentor-category-badge',
      summary: '.woolentor-product-subtitle',
    },
  },
  'verily-unique-product': {
    open: published('abhinavaa01/verilyunique', /^product\/[^/]+\/index\.html$/, 'https://verilyunique.com/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.summary .posted_in a',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'h2shop-list': {
    open: published('Bao12052002/h2shop', /^cua-hang\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: '.woocommerce-loop-product__title', price: '.price .amount:not(del *)' },
  },
  'h2shop-product': {
    open: published('Bao12052002/h2shop', /^sản phẩm\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'entrasoft-product': {
    open: published('mkalognomos/entrasoft', /^product\/[^/]+\/index\.html$/, 'https://www.entrasoft.gr/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'hachfeld-product': {
    open: published('IsmailTI/pce_website', /^product\/[^/]+\/index\.html$/),
    fields: { name: 'h1.product_title', summary: '.summary .woocommerce-product-details__short-description' },
  },
  'apptienda-list': {
    open: published(
      'Afiliazon/apptiendaes',
      /^tienda\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/,
      'https://apptienda.es/',
    ),
    items: 'ul.products > li.product',
    fields: {
      name: '.woocommerce-loop-product__title',
      price: '.price .amount:not(del *)',
      category: '.product__categories a',
    },
  },
  'apptienda-product': {
    open: published('Afiliazon/apptiendaes', /^producto\/[^/]+\/index\.html$/, 'https://apptienda.es/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.woocommerce-breadcrumb a:last-of-type',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'article-menswear-list': {
    open: published('Omegandaza/shoega', /^collections\/[^/]+\.html$/),
    items: '.product-grid .product-item',
    fields: {
      name: 'p.title',
      brand: 'p.vendor',
      price: 'p.price .money:not(.marked-down-from *)',
      oldPrice: '.marked-down-from .money',
    },
  },
  'sound-of-vinyl-list': {
    open: published('GR0-seo/amp-production/thesoundofvinyl-us', /^collections\/[^/]+\.html$/),
    items: '.product-item--outer',
    fields: { name: 'h2', price: 'p > b' },
  },
};
