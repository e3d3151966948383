import { type Layout, published } from './sources.js';

/** WooCommerce's current price, or the lower end of a range. */
const AMOUNT = '.price .amount:not(del *)';
const PRODUCT = /^product\/[^/]+\/index\.html$/;
const SHOP = /^shop\/(?:page\/(?!1\/)\d+\/)?index\.html$/;
const CATEGORY = /^product-category\/[^/]+\/(?:page\/(?!1\/)\d+\/)?index\.html$/;
const CATEGORIES: [string, RegExp] = ['.summary .posted_in', /^[^:]+: ?(.*)$/];

/** Shops and catalogues. The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SHOPS: Record<string, Layout> = {
  'oc01-product': {
    open: published(
      'Ashraf7786/client',
      /^(?:apple|canon|htc|palm|tablet)\/(?!.*[0-9a-f]{4}(?:-\d+)?\.html)[^/]+\.html$/,
    ),
    fields: {
      name: 'h1.product-title',
      price: '#content ul.price h2',
      brand: 'li.manufacturer a',
      code: ['li.model', /^Product Code: ?(.*)$/],
    },
  },
  'shoefinder-list': {
    open: published('myplanetdigital/shoefinder-vanilla', /^collections\/\w+\.html$/),
    items: 'a.product-card',
    fields: { name: '.product-card__name', price: ['.product-card__price', /(\$[\d.,]+)$/] },
  },
  'shoefinder-product': {
    open: published('myplanetdigital/shoefinder-vanilla', /^products\/[^/]+\.html$/),
    fields: { name: 'h1.product-single__title', price: '.product-single__price[itemprop=price]' },
  },
  'penuels-list': {
    open: published('harzeezco/penuels-thread', SHOP),
    items: 'li.type-product',
    fields: { name: '.product-title', price: AMOUNT },
  },
  'penuels-product': {
    open: published('harzeezco/penuels-thread', PRODUCT),
    fields: { name: 'h1.product_title', price: `.summary > ${AMOUNT}`, category: CATEGORIES },
  },
  'hondensnacks-product': {
    open: published('MarcW88/biologische-hondensnacks', /^produits\/[^/]+\.html$/),
    fields: {
      name: 'h1',
      price: '.buy-box .price',
      brand: '.product-content td:first-child:contains("Merk") + td',
      summary: '.product-intro',
    },
  },
  'sandwiches-list': {
    open: published('DmitriyPOG/DmitriyPOG.github.io', /^collection\/[^/]+\.html$/),
    items: '.product-card',
    fields: { name: '.product-title', price: '.product-prices .price', summary: '.product-introtext' },
  },
  'sandwiches-product': {
    open: published('DmitriyPOG/DmitriyPOG.github.io', /^product\/[^/]+\.html$/),
    fields: {
      name: 'h1',
      price: '.product-prices.on-page .price',
      summary: '.product-introtext.on-page',
      category: '.breadcrumb-item:nth-last-child(2):not(.home)',
    },
  },
  'turbocosta-list': {
    open: published('fastandstatic/turbocosta-static', SHOP),
    items: 'li.product',
    fields: { name: 'h2', price: AMOUNT, was: '.price del .amount' },
  },
  'turbocosta-product': {
    open: published('fastandstatic/turbocosta-static', /^shop\/(?:inyectores|turbos)\/[^/]+\/index\.html$/),
    fields: { name: 'h1.product_title', price: `p${AMOUNT}`, was: 'p.price del .amount' },
  },
  'olimpo-list': {
    open: published('ftecx2111/olimpo1', CATEGORY),
    items: 'li.product',
    fields: { name: 'h2', price: AMOUNT, category: '.product-categories', discount: '.onsale' },
  },
  'olimpo-product': {
    open: published('ftecx2111/olimpo1', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      was: '.summary > .price del .amount',
      category: CATEGORIES,
    },
  },
  'coursia-list': {
    open: published('Rossomaha20101/template115072', SHOP, 'https://coursia.iamabdus.com/v1.1/'),
    items: 'li.product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'coursia-product': {
    open: published('Rossomaha20101/template115072', PRODUCT, 'https://coursia.iamabdus.com/v1.1/'),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      sku: '.summary .sku',
      summary: '.woocommerce-product-details__short-description',
    },
  },
  'redrose-list': {
    open: published('anjumang/khan', SHOP),
    items: '.qodef-grid-item:has(.qodef-e-product-content)',
    fields: { name: '.qodef-e-product-title', price: AMOUNT },
  },
  'redrose-product': {
    open: published('anjumang/khan', PRODUCT),
    fields: { name: 'h1.product_title', price: `#price_info p${AMOUNT}` },
  },
  'bass-list': {
    open: published('okutans/template1/docs', SHOP),
    items: 'li.product',
    fields: { name: 'h2', price: AMOUNT, rating: '.star-rating .rating' },
  },
  'bass-product': {
    open: published('okutans/template1/docs', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      sku: '.summary .sku',
      rating: '.summary .star-rating strong.rating',
    },
  },
  'sagen-list': {
    open: published('Adal15/RealState', CATEGORY),
    items: 'li.product',
    fields: {
      name: '.qodef-product-list-title',
      price: AMOUNT,
      rating: '.star-rating .rating',
      category: '.qodef-pl-category-holder',
    },
  },
  'sagen-product': {
    open: published('Adal15/RealState', PRODUCT),
    fields: {
      name: '.qodef-single-product-title',
      price: `.summary > ${AMOUNT}`,
      sku: '.summary .sku',
      category: CATEGORIES,
    },
  },
  'khacdau-list': {
    open: published('pdthangntt/xuongkhacdau', /^san-pham\/(?:page\/[2-9]\/)?index\.html$/),
    items: '.products .product-small.col',
    fields: { name: '.product-title', price: AMOUNT },
  },
  'khacdau-product': {
    open: published('pdthangntt/xuongkhacdau', /^san-pham\/[^/]+\/index\.html$/),
    fields: { name: 'h1.product_title', price: '.product-page-price .amount:not(del *)' },
  },
  'diwinea-list': {
    open: published('ddtxra/diwinea-ch-static-content', /^nos-[\w-]+\.html$/),
    items: 'li.item:has(.list-center)',
    fields: { name: '.product-name', price: '.price-box .price', estate: '.domaineName', medal: '.domaineMedal' },
  },
  'diwinea-product': {
    open: published('ddtxra/diwinea-ch-static-content', /^nos-[\w-]+\/[\w-]+\.html$/),
    fields: {
      name: '.product-view h1',
      price: '.productRightSide .price-box .price',
      estate: '.product-view .product-name .domaineName',
      sku: ['.product-view .sku', /^UGS: ?(.*)$/],
    },
  },
  'angro-product': {
    open: published('rajendra0968jangid/11dotsdemo', PRODUCT),
    fields: { name: 'h1.product_title', price: `.summary > ${AMOUNT}`, category: CATEGORIES },
  },
  'bandshirts-list': {
    open: published('PhamNguyenDucThanh/Myshop', SHOP, 'http://phamnguyenducthanh.github.io/Myshop/'),
    items: 'li.product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'bandshirts-product': {
    open: published('PhamNguyenDucThanh/Myshop', PRODUCT, 'http://phamnguyenducthanh.github.io/Myshop/'),
    fields: { name: 'h1.product_title', price: `.summary > ${AMOUNT}`, category: CATEGORIES },
  },
  'sango-list': {
    open: published('eviljaybg/sangojapan.com', /^shopbrand\/\d+\/\d+\/X\/index\.html$/, 'http://www.sangojapan.com/'),
    items: '#M_mainContents table:has(> tbody > tr.woong)',
    fields: { name: 'td:contains("商品名") + td', price: ['td:contains("価格 :") > font > b', /^([\d,]+円)/] },
  },
  'sango-product': {
    open: published('eviljaybg/sangojapan.com', /^shopdetail\/\d+\/index\.html$/, 'http://www.sangojapan.com/'),
    fields: { name: '#M_itemName', price: ['#M_usualValue', /([\d,]+円)/] },
  },
  'noricare-list': {
    open: published('abdulgafarabdurrasheed/CrotchShop', /^en\/(?:best-sales|new-products|prices-drop)\.html$/),
    items: '#js-product-list .product-miniature',
    fields: {
      name: '.product-title',
      price: '.prices-wrap .price',
      was: '.regular-price',
    },
  },
  'warehouse-list': {
    open: published('RohitChoubey/E-commercee', /^collections\/(?!klipsch-|yamaha-)[^/]+\.html$/),
    items: '.product-list--collection .product-item',
    fields: {
      name: '.product-item__title',
      price: ['.price:not(.price--compare)', /(\$[\d.,]+)/],
      brand: '.product-item__vendor',
      stock: '.product-item__inventory',
    },
  },
  'warehouse-product': {
    open: published('RohitChoubey/E-commercee', /^products\/[^/]+\.html$/),
    fields: {
      name: 'h1.product-meta__title',
      price: '.product-form__info-list .price:not(.price--compare)',
      brand: '.product-meta__vendor',
      sku: '.product-meta__sku-number',
    },
  },
  'borderline-list': {
    open: published('Karapetyan-Vahe/websiteTest', /^collections\/[^/]+\.html$/),
    items: '#product-grid .card-wrapper',
    fields: { name: '.card-information__text', price: '.price-item--sale' },
  },
  'codiqa-list': {
    open: published('Pratham00203/Callwall', CATEGORY),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: AMOUNT, rating: '.star-rating .rating' },
  },
  'aquaterias-list': {
    open: published('DiabaGodwin/Jello-Ice', /^(?:shop|product-tag\/[^/]+)\/index\.html$/),
    items: 'li.product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'aquaterias-product': {
    open: published('DiabaGodwin/Jello-Ice', PRODUCT),
    fields: { name: 'h1.product_title', price: `.summary > ${AMOUNT}`, category: CATEGORIES },
  },
  'hemid-product': {
    open: published('ElxanQuliyev/For-Hemid-Website', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      was: '.summary > .price del .amount',
      category: CATEGORIES,
    },
  },
  'hemid-list': {
    open: published('ElxanQuliyev/For-Hemid-Website', CATEGORY),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT, category: '.product_cats', rating: '.star-rating .rating' },
  },
  'borderline-product': {
    open: published('Karapetyan-Vahe/websiteTest', /^collections\/v2\/products\/[^/]+\.html$/),
    fields: { name: 'h1.product__heading', price: '.product__info-container .price-item--sale' },
  },
  'twentytwentyone-shop-list': {
    open: published('Ranjodh-maan/project', CATEGORY),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'brooklyn-list': {
    open: published('Omar-Fady/kkkk', /^collections\/[^/]+\.html$/),
    items: '.grid-product',
    fields: { name: '.grid-product__title', price: ['.grid-product__price', /(LE [\d.,]+)/] },
  },
  'brooklyn-product': {
    open: published('Omar-Fady/kkkk', /^products\/[^/]+\.html$/),
    fields: { name: 'h1.product-single__title', price: '#ProductPrice' },
  },
  'snowdrip-product': {
    open: published('awesomesolution/snowdrip-mt', /^collections\/all\/products\/[^/]+\.html$/),
    fields: { name: 'h1[itemprop=name]', price: '#price .price', sku: '#sku span' },
  },
  'furnace-product': {
    open: published('cakelord-1870/furnacefilterscanada.ca', /^products\/[^/]+\.html$/),
    fields: { name: 'h1[itemprop=name]', price: '#ProductPrice', brand: 'h3:has(+ h1[itemprop=name])' },
  },
  'lebagol-list': {
    open: published('OskarKrzak/ice', CATEGORY),
    items: 'li.type-product',
    fields: { name: 'h3', price: AMOUNT, rating: '.star-rating .rating' },
  },
  'lebagol-product': {
    open: published('OskarKrzak/ice', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary p${AMOUNT}`,
      stock: '.summary .inventory_status',
      sku: '.summary .sku',
    },
  },
  'omega-product': {
    open: published('immortalSR/OJT', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      was: '.summary > .price del .amount',
      category: CATEGORIES,
    },
  },
};
