import { type Layout, published } from './sources.js';

const WOO_PRICE = '.price .amount:not(del *)';
const WOO_PRODUCTS = /^product\/[^/]+\/index\.html$/;
const WOO_SHOP = /^(?:shop|shop\/page\/[2-9]|product-category\/[^/]+)\/index\.html$/;

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SHOPS: Record<string, Layout> = {
  'fitdo-list': {
    open: published('Muneeb236/Fitdo', /^shop\/(?:page\/[2-9]\/)?index\.html$/),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: WOO_PRICE },
  },
  'fitdo-product': {
    open: published('Muneeb236/Fitdo', WOO_PRODUCTS),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${WOO_PRICE}`,
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'adriann-spring-product': {
    open: published('goutham4391/Vegetable--Adriannspring.rajat4885', /^products\/(?!feed\/)[^/]+\/index\.html$/),
    fields: { name: 'h1.product_title', category: '.product_meta .posted_in a', tag: '.product_meta .tagged_as a' },
  },
  'reddot-list': {
    open: published('reddotused/reddotused.github.io', /^products\/tag\/[^/]+\/index\.html$/),
    items: '.product-card',
    fields: { name: 'h3', price: '.product-price' },
  },
  'reddot-product': {
    open: published('reddotused/reddotused.github.io', /^products\/(?!tags?\/)[^/]+\/index\.html$/),
    fields: {
      name: 'article.product h1',
      price: '.product-details .price',
      number: ['.specifications li:contains("Product Number:")', /^Product Number: ?(.*)$/],
      condition: ['.specifications li:contains("Condition:")', /^Condition: ?(.*)$/],
    },
  },
  'likarulit-car': {
    open: published('h00050971-star/likarulit', /^cars\/[^/]+\.html$/),
    fields: {
      name: '.breadcrumb > span:last-child',
      price: '.car-info .price-val',
      category: '.car-info .cat-badge',
      description: '.car-desc',
    },
  },
  'lavender-rainz-list': {
    open: published('antonio-mastropaolo/lavender-rainz-store', /^collections\/[^/]+\.html$/),
    items: '.grid > a.card',
    fields: { name: 'h3', price: ['.p', /^(\$[\d.]+)/], category: '.cat' },
  },
  'lavender-rainz-product': {
    open: published('antonio-mastropaolo/lavender-rainz-store', /^products\/[^/]+\.html$/),
    fields: { name: 'h1', price: '.pr .price', category: '.crumb a:nth-of-type(2)' },
  },
  'airpro-product': {
    open: published('kb-lukomorie/airpro-static', /^products\/\d+\.html$/),
    fields: { name: 'h1', price: '.big-price' },
  },
  'jogano-wine': {
    open: published('isabellaWang0108/jogano', /^product\/\d+\.html$/),
    fields: { price: '.dis-price', alcohol: '.dis-alchol', region: '.dis-region-description' },
  },
  'tam-phat-list': {
    open: published('TMinh25/Tam-Phat-car-rental', /^(?:car|index)\.html$/),
    items: '.car-wrap',
    fields: { name: 'h2', brand: '.cat', price: ['.price', /^([\d.]+)/] },
  },
  'tam-phat-car': {
    open: published('TMinh25/Tam-Phat-car-rental', /^cars\/(?!car-single\.)[^/]+\.html$/),
    fields: {
      name: '.car-details h2',
      brand: '.car-details .subheading',
      seats: '.services h3:contains("Số ghế") span',
      gearbox: '.services h3:contains("Hộp số") span',
    },
  },
  'edublink-product': {
    open: published('Akshay-mobinext/test', WOO_PRODUCTS),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${WOO_PRICE}`,
      sku: '.summary .sku',
      rating: '.summary .star-rating strong.rating',
    },
  },
  'beyond-sweets-list': {
    open: published('AbigailBuday/Beyond-Sweets', /^collections\/[^/]+(?<!-1)\.html$/),
    items: '#product-grid > li',
    fields: {
      name: 'h3.card__heading[id]',
      price: '.price--on-sale .price-item--sale, .price:not(.price--on-sale) .price__regular .price-item',
    },
  },
  'beyond-sweets-product': {
    open: published('AbigailBuday/Beyond-Sweets', /^products\/[^/]+\.html$/),
    fields: {
      name: '.product__title h1',
      price:
        '.product__info-container :is(.price--on-sale .price-item--sale, .price:not(.price--on-sale) .price__regular .price-item)',
      description: '.product__description',
    },
  },
  'jardinier-list': {
    open: published('apexwebstore/Jardiniear', WOO_SHOP),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: WOO_PRICE },
  },
  'jardinier-product': {
    open: published('apexwebstore/Jardiniear', WOO_PRODUCTS),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${WOO_PRICE}`,
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'zegen-list': {
    open: published('jxldev/AFAR', WOO_SHOP),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: WOO_PRICE, oldPrice: '.price del .amount' },
  },
  'zegen-product': {
    open: published('jxldev/AFAR', WOO_PRODUCTS),
    fields: {
      name: '.summary h1.product_title',
      price: `.summary > ${WOO_PRICE}`,
      sku: '.summary .sku',
      summary: '.woocommerce-product-details__short-description',
    },
  },
  'sol-store-list': {
    open: published('drsamiadel/sol-store', WOO_SHOP),
    items: '.product-card',
    fields: { name: 'h2', price: WOO_PRICE },
  },
  'sol-store-product': {
    open: published('drsamiadel/sol-store', WOO_PRODUCTS),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${WOO_PRICE}`,
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'kiddy-list': {
    open: published('Shujatali-7892/kinterKidsKindergarten.github.io', WOO_SHOP),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: WOO_PRICE, rating: '.star-rating .rating' },
  },
  'kiddy-product': {
    open: published('Shujatali-7892/kinterKidsKindergarten.github.io', WOO_PRODUCTS),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${WOO_PRICE}`,
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'adore-church-list': {
    open: published('UncleNeemo/GWIW', WOO_SHOP),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: WOO_PRICE, rating: '.star-rating .rating' },
  },
  'adore-church-product': {
    open: published('UncleNeemo/GWIW', WOO_PRODUCTS),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${WOO_PRICE}`,
      category: '.summary .posted_in a',
      rating: '.summary .star-rating strong.rating',
    },
  },
  'montoya-list': {
    open: published('Rajnisharma720/Montova', WOO_SHOP),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: WOO_PRICE },
  },
  'montoya-product': {
    open: published('Rajnisharma720/Montova', WOO_PRODUCTS),
    fields: { name: '.product_title', price: `.summary ${WOO_PRICE}`, category: '.posted_in a' },
  },
};
