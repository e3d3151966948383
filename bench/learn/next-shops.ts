import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const NEXT_SHOPS: Record<string, Layout> = {
  'grand-furniture-list': {
    open: published('molkaouaja/magento', /^(?:bedroom|dining-room|living-room|office)[0-9a-f]{4}\.html$/),
    items: '.products.wrapper li.products',
    fields: { name: '.product-item-link', price: '.price-box .price:not(.old-price *)', rating: '.rating-result' },
  },
  'grand-furniture-product': {
    open: published(
      'molkaouaja/magento',
      /^(?!index|armchair|bedroom|chair|dining-room|living-room|office|sofa)[a-z-]+(?:-\d)?\.html$/,
    ),
    fields: {
      name: '.product-info-main h1',
      price: '.product-info-main .product-info-price .price:not(.old-price *)',
      sku: '.product-info-main .sku .value',
      summary: '.product-info-main .overview .value',
    },
  },
  'pleinair-list': {
    open: published('Planerdm/planer.github.io', /^collection\/[^/]+\.html$/),
    items: '.products-list .product-card',
    fields: { name: '.product-title', price: '.product-prices .price' },
  },
  'pleinair-product': {
    open: published('Planerdm/planer.github.io', /^product\/[^/]+\.html$/),
    fields: {
      name: 'h1',
      price: '.product-prices.on-page .js-product-price',
      summary: '.product-introtext.on-page',
      height: '.properties-table td:contains("Высота") + td',
    },
  },
  'inmobiliaria-list': {
    open: published(
      'Doctype02/web-inmobiliaria',
      /^(?:property-category|property-type|es_feature)\/[^/]+\/index\.html$/,
    ),
    items: '.es-listing',
    fields: {
      title: '.es-listing__title',
      price: '.es-price',
      area: '.es-listing__meta-area b',
      type: '.es-listing__terms li:first-child',
    },
  },
  'inmobiliaria-property': {
    open: published('Doctype02/web-inmobiliaria', /^property\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.property-title',
      price: '.es-single__header .es-price',
      type: '.es-property-field--es_type .es-property-field__value',
      built: '.es-property-field--year_built .es-property-field__value',
    },
  },
  'bunyan-product': {
    open: published(
      'SeniorEssam/bunyan.shop',
      /^(?:\d+[a-z]*-|(?:angle|aqua|fiber|fire|fischer|latex|led|miter|nitrile|orbit|orbital|paddle|polisher|rain|rosset|spiral)-|(?:مصباح|مضخة)-)[^/]+\.html$/,
    ),
    fields: {
      name: '.product-details-page h1[itemprop=name]',
      price: '.product-details-page .prices .actual-price strong',
      sku: '.product-details-page .sku .value',
      brand: '.product-details-page .product-brand .value',
    },
  },
  'ppskhaul-product': {
    open: published('aniqfakhrul/ppskhaul-ecommerce', /^collections\/newest-products\/products\/[^/]+\.html$/),
    fields: { name: '.product-details-content h2', price: '#ProductPrice' },
  },
  'beautypress-list': {
    open: published('Amombra/Empire17byEmaLohoues', /^(?:shop|shop\/page\/\d+|product-category\/[^/]+)\/index\.html$/),
    items: 'li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'beautypress-product': {
    open: published('Amombra/Empire17byEmaLohoues', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'setsail-list': {
    open: published('dipak022/Tours-tamplate', /^(?:tours-search-page|tour-item|winter-holidays)\/index\.html$/),
    items: '.qodef-tours-standard-item',
    fields: {
      name: '.qodef-tour-title',
      price: '.qodef-tours-item-price:not(.qodef-tours-price-old)',
      rating: '.qodef-item-reviews-average-rating',
    },
  },
  'setsail-tour': {
    open: published('dipak022/Tours-tamplate', /^tour-item\/(?!feed\/)[^/]+\/index\.html$/),
    fields: {
      name: 'h3.qodef-tour-item-title',
      price: '.qodef-tour-item-price .qodef-tours-item-price:not(.qodef-tours-price-old)',
      destination: '.qodef-tour-main-info-holder h6:contains("Destination") + .qodef-value',
      category: '.qodef-tour-item-short-info .qodef-tour-cat-item-text',
    },
  },
  'phlox-grocery-list': {
    open: published(
      'vanrashkovic/grocery_store',
      /^(?:products|products\/page\/\d+|product-category\/[^/]+)\/index\.html$/,
    ),
    items: '.type-product',
    fields: { name: 'h3', price: '.price .amount:not(del *)', categories: '.auxshp-meta-terms' },
  },
  'phlox-grocery-product': {
    open: published('vanrashkovic/grocery_store', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: '.summary .product_title',
      price: '.summary > .price .amount:not(del *)',
      categories: '.summary .auxshp-cats-wrapper .auxshp-meta-terms',
    },
  },
  'smartbook-list': {
    open: published(
      'Muhammad-Tauqir/eBook',
      /^collections\/(?:all|featured-products|frontpage|most-viewed|new-arrivals|special-offer)\.html$/,
    ),
    items: '.product-layout.product-item',
    fields: { name: '.product-name', price: '.price-box .money:not(.old-price *)', brand: '.manufacture-product' },
  },
  'smartbook-product': {
    open: published('Muhammad-Tauqir/eBook', /^products\/[^/]+\.html$/),
    fields: {
      name: '.product-info-main h1',
      price: '#productPrice',
      brand: '.product-info-main li:contains("Brand:") a',
    },
  },
  'travel-monster-list': {
    open: published('Mohammad-Alomgir/travelsiteone', /^(?:activities|destinations|trip-types)\/[^/]+\/index\.html$/),
    items: '.category-trips-single',
    fields: { name: '.category-trip-title', destination: '.category-trip-loc', duration: '.category-trip-dur' },
  },
  'travel-monster-trip': {
    open: published('Mohammad-Alomgir/travelsiteone', /^trip\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.entry-title',
      price: '.wpte-bf-price:first-child .wpte-bf-offer-amount',
      days: '.entry-header .wte-title-duration .duration',
    },
  },
  'rodela-list': {
    open: published(
      'Rastercell/Rodela-Shop-Ecommerce',
      /^(?:shop|product-category\/[^/]+)\/(?:page\/\d+\/)?index\.html$/,
    ),
    items: 'li.type-product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'rodela-product': {
    open: published('Rastercell/Rodela-Shop-Ecommerce', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'unique-brass-list': {
    open: published('PrnvDev/unique', /^shop\/(?:page\/\d+\/)?index\.html$/, 'https://prnvdev.github.io/unique/'),
    items: '.site-content .product-grid-item',
    fields: { name: '.wd-entities-title', price: '.price .amount:not(del *)', categories: '.wd-product-cats' },
  },
  'unique-brass-product': {
    open: published('PrnvDev/unique', /^product\/[^/]+\/index\.html$/, 'https://prnvdev.github.io/unique/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary-inner > .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'roof-and-assets-list': {
    open: published('adityaraj61522/Equispace_site', /^property\/(?:page\/\d+\/)?index\.html$/),
    items: '.pxp-results-card-1',
    fields: { name: '.pxp-results-card-1-details-title', price: '.pxp-results-card-1-details-price' },
  },
  'roof-and-assets-property': {
    open: published('adityaraj61522/Equispace_site', /^properties\/[^/]+\/index\.html$/),
    fields: {
      name: '.pxp-sp-top-title',
      address: '.pxp-sp-top-address',
      price: ['.pxp-sp-top-price', /^Starting from (.*?)\* Only/],
      type: '.pxp-sp-kd-item-label:contains("Properties Type") + .pxp-sp-kd-item-value',
    },
  },
  'daisy-links-list': {
    open: published('daisylinksdesigns/daisylinksdesigns.github.io', /^shop\/(?:\d+\/)?index\.html$/),
    items: '.item-list .card-holder',
    fields: { name: '.card-title', price: '.price', stock: '.low-quantity' },
  },
  'daisy-links-product': {
    open: published('daisylinksdesigns/daisylinksdesigns.github.io', /^shop\/[a-z][^/]+\/index\.html$/),
    fields: { name: 'h1.card-title', price: '.shop-item .price', description: '.shop-description' },
  },
  'pinball-list': {
    open: published(
      'jurjanbrust/pinball',
      /^(?:shop|categories\/[^/]+)\/index\.html$/,
      'https://onestoppinballshop.com/',
    ),
    items: 'div.product',
    fields: { name: '.product-title', price: '.price' },
  },
  'pinball-product': {
    open: published(
      'jurjanbrust/pinball',
      /^shop\/(?!page\/)[^/]+\/[^/]+\/index\.html$/,
      'https://onestoppinballshop.com/',
    ),
    fields: {
      name: '.single-product-details > h2',
      price: ['.single-product-details .product-price', /^Price: (€[\d.,]+)/],
      category: ['.products-meta .product-category:contains("Category:")', /^Category: ?(.*)$/],
    },
  },
  'consultio-list': {
    open: published('El-Oz/samyeyed', /^shop\/(?:page\/[2-9]\/)?index\.html$/),
    items: 'li.product',
    fields: {
      name: '.woocommerce-product-title',
      price: '.price .amount:not(del *)',
      category: '.woocommerce-product-category',
    },
  },
  'consultio-product': {
    open: published('El-Oz/samyeyed', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'jupiter-list': {
    open: published('watersplash8/bmc', /^(?:shop|product-category\/[^/]+)\/(?:page\/\d+\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: 'h3', price: '.mk-price .amount:not(del *)' },
  },
  'jupiter-product': {
    open: published('watersplash8/bmc', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.single_product_title',
      price: '.summary .mk-single-price .amount:not(del *)',
      rating: '.summary [itemprop=ratingValue]',
    },
  },
  'celig-list': {
    open: published('Lerquis/celig-backup-page', /^tienda\/(?:page\/\d+\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'celig-product': {
    open: published('Lerquis/celig-backup-page', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      category: '.summary .posted_in a',
      id: '.summary .product_id span',
    },
  },
  'dermaclear-list': {
    open: published(
      'Sa-lof/skinsecrets-website',
      /^(?:shop|product-category\/[^/]+)\/(?:page\/[2-9]\/)?index\.html$/,
      'https://dermaclear.qodeinteractive.com/',
    ),
    items: 'li.type-product',
    fields: { name: '.qodef-woo-product-title', price: '.price .amount:not(del *)' },
  },
  'dermaclear-product': {
    open: published(
      'Sa-lof/skinsecrets-website',
      /^product\/[^/]+\/index\.html$/,
      'https://dermaclear.qodeinteractive.com/',
    ),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      sku: '.summary .sku',
      categories: '.summary .posted_in .qodef-woo-meta-value',
    },
  },
  'intokozo-course': {
    open: published('syedahuja-star/intokozo', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.eut-single-price .amount:not(del *)',
      summary: '.eut-entry-summary .eut-description',
    },
  },
  'maxcoach-list': {
    open: published('bireshwar/idkap/frontend', /^courses\/page\/\d+\/index\.html$/),
    items: '.grid-item.lp_course',
    fields: { name: '.course-title', price: '.course-price .price', students: '.course-students .meta-value' },
  },
  'maxcoach-course': {
    open: published(
      'bireshwar/idkap/frontend',
      /^course\/(?!introduction-to-javascript|master-jquery)[^/]+\/index\.html$/,
    ),
    fields: {
      name: 'h1.entry-title',
      price: '.entry-course-info .course-price .price',
      instructor: '.entry-course-info .course-instructor .meta-value',
      duration: '.entry-course-info .course-duration .meta-value',
    },
  },
  'dstone-list': {
    open: published('Ngroger/dstone', /^collections\/[^/]+\.html$/),
    items: '.product_listing__main .product_item',
    fields: { name: '.product_name', price: '.product_price .money:not(.money_sale)' },
  },
  'dstone-product': {
    open: published('Ngroger/dstone', /^collections\/benches\/products\/[^/]+\.html$/),
    fields: { name: '.single_product__title', price: '.single_product__price .money:not(.money_sale)' },
  },
};
