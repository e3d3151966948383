import { type Layout, published } from './sources.js';

const PRODUCT = /^product\/[^/]+\/index\.html$/;
const SHOP = /^shop\/(?:page\/(?!1\/)\d+\/)?index\.html$/;
const COURSE = /^courses\/(?!page\/|feed\/)[^/]+\/index\.html$/;
/** WooCommerce's current price, or the lower end of a range. */
const AMOUNT = '.price .amount:not(del *)';
/** The site's links have two schemes, and this is how they parse. */
const BOTIGA = 'http://https//github.com/Tinhle03/project1.github.io.git/';

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SHOPS: Record<string, Layout> = {
  'energy-list': {
    open: published('Lontkovsky/solar', SHOP),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT, rating: '.rating' },
  },
  'energy-product': {
    open: published('Lontkovsky/solar', PRODUCT),
    fields: { name: 'h1.product_title', price: `.summary > ${AMOUNT}`, category: '.summary .posted_in a' },
  },
  'carshire-list': {
    open: published('devazim/car-repair', SHOP),
    items: '.shop-item',
    fields: { name: 'h3', price: AMOUNT },
  },
  'carshire-product': {
    open: published('devazim/car-repair', PRODUCT),
    fields: {
      name: '.product_title',
      price: `.basic-details .item-price ${AMOUNT}`,
      reviews: ['.reviews_tab a', /\((\d+)\)/],
    },
  },
  'medicalpress-list': {
    open: published('naved971/medical', SHOP),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT, rating: '.rating' },
  },
  'medicalpress-product': {
    open: published('naved971/medical', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      rating: '.summary .star-rating strong.rating',
      category: '.summary .posted_in a',
    },
  },
  'fitnase-list': {
    open: published('sahilahluwalia/fitash', SHOP),
    items: 'li.type-product',
    fields: { name: 'h3', price: AMOUNT, rating: 'strong.rating' },
  },
  'fitnase-product': {
    open: published('sahilahluwalia/fitash', PRODUCT),
    fields: {
      name: '.summary .product_title',
      price: `.summary > ${AMOUNT}`,
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'gameaddict-product': {
    open: published('starlightjustice/starlightjusticex.github.com', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      oldPrice: '.summary > .price del .amount',
      category: '.summary .posted_in a',
    },
  },
  'vromon-product': {
    open: published('whatsondev/travel-tribe', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      sku: '.summary .sku',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'argu-product': {
    open: published('harshtyagimdr/kitchen', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'oxygen-product': {
    open: published('MlgFix/mlgfix-static', PRODUCT),
    fields: { name: 'h1#headline-15-305', description: '#text_block-10-305' },
  },
  'botiga-list': {
    open: published('Tinhle03/project1.github.io', SHOP, BOTIGA),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'botiga-product': {
    open: published('Tinhle03/project1.github.io', /^san-pham\/[^/]+\/index\.html$/, BOTIGA),
    fields: {
      name: 'h1.product_title',
      price: `.summary > ${AMOUNT}`,
      category: '.summary .posted_in a',
      tag: '.summary .tagged_as a',
    },
  },
  'mrittik-list': {
    open: published('anhmuoi/anhlinhalislighting', /^cua-hang\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: '.woocommerce-product--title', summary: '.woocommerce-product--excerpt' },
  },
  'mrittik-product': {
    open: published('anhmuoi/anhlinhalislighting', /^cua-hang\/(?!feed\/)[^/]+\/index\.html$/),
    fields: {
      name: '.summary .product_title',
      category: '.summary .posted_in a',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'rey-list': {
    open: published('Raimguzhinov/rgr-intech', SHOP),
    items: 'li.type-product',
    fields: { name: 'h2', stock: '.rey-soldout-badge' },
  },
  'rey-product': {
    open: published('Raimguzhinov/rgr-intech', /^shop\/shop\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: `.rey-innerSummary ${AMOUNT}`,
      category: '.summary .rey-breadcrumbs-item a',
    },
  },
  'hitours-list': {
    open: published('phhung1901/hitourscolombia', /^tienda\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'hitours-tour': {
    open: published('phhung1901/hitourscolombia', /^producto\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: `.elementor-widget-woocommerce-product-price ${AMOUNT}`,
      category: '.product_meta .posted_in a',
      summary: '.woocommerce-product-details__short-description',
    },
  },
  'cubatour-list': {
    open: published(
      'alexmarke/cubatour',
      /^destinations\/[^/]+\/index\.html$/,
      'https://alexmarke.github.io/cubatour/',
    ),
    items: '.category-trips-single',
    fields: { name: 'h2', destination: '.category-trip-loc a', duration: '.category-trip-dur' },
  },
  'cubatour-trip': {
    open: published('alexmarke/cubatour', /^trip\/[^/]+\/index\.html$/, 'https://alexmarke.github.io/cubatour/'),
    fields: { name: 'h1.entry-title', days: '.wte-title-duration .duration' },
  },
  'schutzmaske-list': {
    open: published('JustinGuese/schutzmaskekaufen.at', SHOP, 'https://schutzmaskekaufen.at/'),
    items: 'div.product',
    fields: { name: '.product-title', price: '.price' },
  },
  'schutzmaske-product': {
    open: published('JustinGuese/schutzmaskekaufen.at', /^shop\/[^/]+\/index\.html$/, 'https://schutzmaskekaufen.at/'),
    fields: {
      name: '.single-product-details h2',
      price: ['.single-product-details .product-price', /^(€[\d.]+)/],
      category: ['.products-meta .product-category:first-child', /^(?:Category|Kategorie) : ?(.*)$/],
      weight: '.info-desc li:contains("Weight") span',
    },
  },
  'scooter-list': {
    open: published('nafisshahriar/website-e-scooter-world', /^(?:category\/[^/]+|shop)\.html$/),
    items: '.shop-item-wrapper',
    fields: { name: '.shop-item-name', price: '.shop-item-price:not(.compare)' },
  },
  'scooter-product': {
    open: published('nafisshahriar/website-e-scooter-world', /^product\/[^/]+\.html$/),
    fields: { name: '.page-product-headin', price: '.shop-item-price-page:not(.compare-at)' },
  },
  'dealer-list': {
    open: published('DipGame/greyDiler', /^cars_old\/[^/]+\/index\.html$/),
    items: '.card__main',
    fields: {
      name: '.card__special-name',
      price: '.card__price-main',
      monthly: '.card__price-credit span',
      left: ['.card__count', /(\d+)/],
    },
  },
  'dealer-car': {
    open: published('DipGame/greyDiler', /^cars_old\/[^/]+\/[^/]+\/\d+\/index\.html$/),
    fields: {
      name: 'h1.special__info-title',
      price: '.special__info .info__row-block > span',
      colour: '.info__row-color span:last-child',
      drive: '#tech li:contains("Тип привода") span:last-child',
    },
  },
  'estatik-list': {
    open: published('famgroup/FAMGROUP', /^es_feature\/[^/]+\/index\.html$/),
    items: '.js-es-listing',
    fields: {
      name: '.es-listing__title',
      price: '.es-listing__content__left .es-price',
      bedrooms: '.es-listing__content__left .es-listing__meta-bedrooms b',
      area: '.es-listing__content__left .es-listing__meta-area b',
    },
  },
  'estatik-property': {
    open: published('famgroup/FAMGROUP', /^property\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.property-title',
      price: '.es-single__header .es-price',
      address: '.es-single__header .es-address',
      bathrooms: '.es-single__header .es-listing__meta-bathrooms b',
    },
  },
  'boxcar-list': {
    open: published('namvegeto/demo', /^listing\/(?:page\/\d+\/)?index\.html$/),
    items: 'article.listing-item',
    fields: {
      name: '.listing-title',
      price: '.main-price .price-text',
      mileage: '.mileage .value-suffix',
      fuel: '.fuel_type .value-suffix',
    },
  },
  'boxcar-car': {
    open: published('namvegeto/demo', /^listing\/(?!feed\/)[^/]+\/index\.html$/),
    fields: {
      name: 'h2.boxcar-heading-title',
      price: '.main-price .price-text:not(.listing-item *)',
      mileage: '.listing-detail-detail li:contains("Mileage") .content-value',
      body: '.listing-detail-detail li:contains("Body") .content-value',
    },
  },
  'halo-list': {
    open: published('CodeTemplar99/WAFTdemo', /^collections\/[^/]+\.html$/),
    items: '.grid-product',
    fields: { name: '.grid-product__title', price: ['.grid-product__price', /(\$[\d.,]+)$/] },
  },
  'halo-product': {
    open: published('CodeTemplar99/WAFTdemo', /^products\/[^/]+\.html$/),
    fields: {
      name: 'h1.product-single__title',
      price: '.product__price[id^="ProductPrice"]',
      description: '.product-single__description',
    },
  },
  'panagea-hotel': {
    open: published('Labohkip81/Orak_redesign.', /^hotel\/(?!feed\/)[^/]+\/index\.html$/),
    fields: {
      name: '.hero_in h1',
      price: ['.booking .price-fields > span', /^(\$[\d.,]+)/],
      score: '.booking .score strong',
      reviews: '.booking .score em',
    },
  },
  'zilom-course': {
    open: published('darlinng5/testsite', COURSE),
    fields: {
      name: 'h1.course-single-title',
      price: `.tutor-price-preview-box ${AMOUNT}, .tutor-price-preview-box .price:not(:has(.amount))`,
      category: '.course-single-top-meta .course-category a',
      rating: ['.course-single-top-meta .tutor-rating-count', /^(\d\.\d\d)/],
    },
  },
  'tutorstarter-list': {
    open: published(
      'PerfectoCayabyab/CourseUniversity',
      /^course-category\/[^/]+\/index\.html$/,
      'https://perfectocayabyab.github.io/CourseUniversity/',
    ),
    items: '.tutor-course-card',
    fields: {
      name: '.tutor-course-name',
      duration: '.tutor-meta div:has(> .tutor-icon-clock-line) .tutor-meta-value',
      category: '.tutor-meta a[href*="course-category"]',
    },
  },
  'tutorstarter-course': {
    open: published(
      'PerfectoCayabyab/CourseUniversity',
      COURSE,
      'https://perfectocayabyab.github.io/CourseUniversity/',
    ),
    fields: {
      name: 'h1.tutor-course-details-title',
      category: '.tutor-course-details-info a',
      level: '.tutor-sidebar-card li:has(.tutor-icon-level) > span:last-child',
    },
  },
};
