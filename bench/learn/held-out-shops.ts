import { type Layout, published } from './sources.js';

const COLLECTION = /^collections\/[^/]+\.html$/;
const PRODUCT = /^products\/[^/]+\.html$/;
const PRODUCT_IN_COLLECTION = /^collections\/[^/]+\/products\/[^/]+\.html$/;
const WOO_PRODUCT = /^product\/[^/]+\/index\.html$/;
const WOO_LIST = /^(?:shop|product-category\/[^/]+)\/(?:page\/[2-9]\/)?index\.html$/;
const DOLLARS = /(\$[\d,.]+)/;

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SHOPS: Record<string, Layout> = {
  'grandrivertea-list': {
    open: published('cakelord-1870/grandrivertea.ca', COLLECTION),
    items: '#CollectionSection .grid-link__container > .grid__item:has(.grid-link__title)',
    fields: { name: '.grid-link__title', price: ['.grid-link__meta', DOLLARS], badge: '.badge__text' },
  },
  'grandrivertea-product': {
    open: published('cakelord-1870/grandrivertea.ca', PRODUCT_IN_COLLECTION),
    fields: { name: 'h1[itemprop=name]', price: '#ProductPrice', description: '.product-description' },
  },
  'northroast-list': {
    open: published('cakelord-1870/www.northroast.com', COLLECTION),
    items: '.collection__list > .product-item',
    fields: {
      name: '.product-item__title',
      vendor: '.product-item__vendor',
      price: ['.product-item__price:not(.product-item__price--old)', DOLLARS],
    },
  },
  'northroast-product': {
    open: published('cakelord-1870/www.northroast.com', PRODUCT),
    fields: {
      name: '.product__details .product__meta--desktop h1',
      price: '.product__details .product__meta--desktop .product__price:not(.product__price--old)',
      description: '.product__details .product__description > .rte',
    },
  },
  'premiummeats-list': {
    open: published('cakelord-1870/premiummeatsonline.ca', COLLECTION),
    items: '.prroduct-main-all .product-main',
    fields: { name: '.title h2', price: '.product-price p', vendor: '.title > span' },
  },
  'premiummeats-product': {
    open: published('cakelord-1870/premiummeatsonline.ca', PRODUCT_IN_COLLECTION),
    fields: {
      name: 'h1.product_page_title',
      price: '.product-single__box .product-single__price-number .money',
      description: '.product-single__content-text',
    },
  },
  'tophers-list': {
    open: published('cakelord-1870/www.tophers.ca', COLLECTION),
    items: '#product-list > li > .product-grid-item',
    fields: { name: 'h2.product-name', summary: '.product-description', price: '.price:not(.compare-at-price)' },
  },
  'tophers-product': {
    open: published('cakelord-1870/www.tophers.ca', PRODUCT_IN_COLLECTION),
    fields: { name: 'h1.product-name', price: '#product-page #ProductPrice' },
  },
  'loveattack-list': {
    open: published('cakelord-1870/www.loveattack.ca', COLLECTION),
    items: '#Collection li.grid__item',
    fields: {
      name: '.grid-view-item__title',
      vendor: '.price__vendor dd',
      price: '.price--on-sale .price-item--sale, .price:not(.price--on-sale) .price__regular .price-item',
    },
  },
  'loveattack-product': {
    open: published('cakelord-1870/www.loveattack.ca', PRODUCT),
    fields: {
      name: 'h1.product-single__title',
      vendor: '.product__price .price__vendor dd',
      price:
        '.product__price :is(.price--on-sale .price-item--sale, .price:not(.price--on-sale) .price__regular .price-item)',
    },
  },
  'clement-list': {
    open: published('st-ali-family/clement-coffee', COLLECTION),
    items: '#coll-product-list > li',
    fields: { name: '.coll-prod-title', price: ['.coll-prod-price', DOLLARS] },
  },
  'clement-product': {
    open: published('st-ali-family/clement-coffee', PRODUCT_IN_COLLECTION),
    fields: { name: 'h1[itemprop=name]', price: '[itemprop=price]' },
  },
  'furme-list': {
    open: published('freesoul1394/furme', /^store\/(?:page\/\d+\/)?index\.html$/),
    items: '#primary .products > .product',
    fields: {
      name: 'h3.product-title',
      price: '.product-price .price .amount:not(del *)',
      discount: '.product-price .on-sale',
    },
  },
  'furme-product': {
    open: published('freesoul1394/furme', WOO_PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.summary-inner > p.price .amount:not(del *)',
      discount: '.summary-inner > .product-price-discount',
      category: '.summary .kapee-breadcrumb > a:last-of-type',
    },
  },
  'hpimports-product': {
    open: published('cakelord-1870/hpimports.ca', PRODUCT_IN_COLLECTION),
    fields: {
      name: 'h1[itemprop=name]',
      brand: '.product-meta[itemprop=brand]',
      sku: '.variant-sku',
      type: '#ProductSection small:contains("Product Type") > a:first-of-type',
    },
  },
  'medicsupplies-list': {
    open: published('cakelord-1870/medicsupplies.ca', COLLECTION),
    items: '.productgrid--items > .productgrid--item',
    fields: { name: '.productitem--title', price: '.price--main > .money', badge: '.productitem--badge' },
  },
  'medicsupplies-product': {
    open: published('cakelord-1870/medicsupplies.ca', PRODUCT_IN_COLLECTION),
    fields: {
      name: 'h1.product-title',
      price: '.product-pricing .price--main > .money',
      was: '.product-pricing .price--compare-at.visible > .money',
    },
  },
  'dlux-list': {
    open: published('cakelord-1870/www.dluxpro.ca', COLLECTION),
    items: '.collection-products > .product-list-item',
    fields: {
      name: '.product-list-item-title',
      vendor: '.product-list-item-vendor',
      price: '.product-list-item-price .conversion-bear-money:not(.original *)',
    },
  },
  'dlux-product': {
    open: published('cakelord-1870/www.dluxpro.ca', PRODUCT_IN_COLLECTION),
    fields: {
      name: 'h1.page-title',
      vendor: '.product-details .product-vendor',
      price: '#product-form .product-price-minimum',
    },
  },
  'villagefoods-list': {
    open: published('cakelord-1870/www.villagefoods.ca', COLLECTION),
    items: '.tp_se_cdt .products .product-inner',
    fields: { name: '.product-title', price: '.price:not(:has(ins)), .price ins' },
  },
  'villagefoods-product': {
    open: published('cakelord-1870/www.villagefoods.ca', PRODUCT_IN_COLLECTION),
    fields: {
      name: 'h1.product_title',
      price: '#price_ppr:not(:has(ins)), #price_ppr ins',
      summary: '.summary .pr_short_des',
      category: '.summary .posted_in a',
    },
  },
  'botanist-list': {
    open: published('cakelord-1870/botanistwholesale.com/public', COLLECTION),
    items: '#collection .product-block:has(a.title)',
    fields: { name: 'a.title', price: '.price .amount' },
  },
  'botanist-product': {
    open: published('cakelord-1870/botanistwholesale.com/public', PRODUCT_IN_COLLECTION),
    fields: {
      name: 'h1.product-title',
      price: '#price .current-price',
      description: '.product-container .product-description',
    },
  },
  'acegifts-list': {
    open: published('cakelord-1870/acegiftsplus.ca', COLLECTION),
    items: '.collection_page a.thumbnail_image',
    fields: {
      brand: '.vendor_italic',
      price: '.title ~ span:not(.strikethrough):contains("$")',
      was: '.strikethrough',
    },
  },
  'phuonglam-list': {
    open: published('lamtran-dotcom/website-phuonglam', /^danh-muc\/[^/]+\/index\.html$/),
    items: '.category-grid > a.card',
    fields: { name: '.card-title', price: ['.card-price', /^([\d.]+\s₫)/] },
  },
  'phuonglam-product': {
    open: published('lamtran-dotcom/website-phuonglam', /^san-pham\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1',
      price: ['.product-layout .price', /^([\d.]+\s₫)/],
      category: '.product-kicker',
      summary: '.summary-box',
    },
  },
  'eso-list': {
    open: published('gergesalfy/ESO', WOO_LIST, 'https://gergesalfy.github.io/ESO/'),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'eso-product': {
    open: published('gergesalfy/ESO', WOO_PRODUCT, 'https://gergesalfy.github.io/ESO/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },

  'dreamdesigns-list': {
    open: published('cakelord-1870/www.dreamdesigns.ca', COLLECTION),
    items: '#collection-grid > div:has(.item-price)',
    fields: { name: '.item-name', price: '.item-price' },
  },
  'dreamdesigns-product': {
    open: published('cakelord-1870/www.dreamdesigns.ca', PRODUCT_IN_COLLECTION),
    fields: { name: '#content > h1', price: '#product-price' },
  },
  'missingpiece-list': {
    open: published('cakelord-1870/themissingpiecepuzzle.com', COLLECTION),
    items: '.content-wrapper--collection .products > div:has(> a > .info > .price)',
    fields: { name: '.info .title', price: '.info .price .money:not(.was-price *)' },
  },
  'missingpiece-product': {
    open: published('cakelord-1870/themissingpiecepuzzle.com', PRODUCT_IN_COLLECTION),
    fields: {
      name: 'h1.product__title',
      price: 'h1.product__title ~ .product__price-container .current-price .money',
      description: 'h1.product__title ~ .description',
    },
  },
  'lombokku-list': {
    open: published('fickry170680/lombokku', /^(?:tour|tour\/page\/2|tour-search-result)\/index\.html$/),
    items: '.gridpad',
    fields: { name: 'h3', price: '.harga:contains("$")', duration: ['.destirasi', /(\d.*)$/] },
  },
  'lombokku-tour': {
    open: published('fickry170680/lombokku', /^tour\/(?!page\/)[^/]+\/index\.html$/),
    fields: { name: '.boxdetail h1', duration: '.boxdetail h1 + p > a:last-of-type' },
  },
  'foodbook-list': {
    open: published('chandnibhalodia/pizza', WOO_LIST, 'https://chandnibhalodia.github.io/pizza/'),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'foodbook-product': {
    open: published('chandnibhalodia/pizza', WOO_PRODUCT, 'https://chandnibhalodia.github.io/pizza/'),
    fields: { name: '.page-title h2', price: '.summary > .price .amount:not(del *)' },
  },
  'botsken-list': {
    open: published('joekabucho/botsken', WOO_LIST),
    items: 'ul.products > li.product',
    fields: { name: 'h2', category: '.product-cat', price: '.price .amount:not(del *)' },
  },
  'botsken-product': {
    open: published('joekabucho/botsken', WOO_PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'chepchikoni-list': {
    open: published('brynes/chepchikoni', WOO_LIST, 'https://brynes.github.io/chepchikoni/'),
    items: 'ul.products > li.product',
    fields: { name: '.product-name', price: '.sale-price .amount:not(del *)' },
  },
};
