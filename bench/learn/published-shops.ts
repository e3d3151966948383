import { type Layout, published } from './sources.js';

/** Shops and other catalogues. The queries are model-labelled, without sight of the learner. */
export const PUBLISHED_SHOPS: Record<string, Layout> = {
  'harmonica-list': {
    open: published(
      'Greepoxud/harmonica',
      /^katalog\/(?:torty|pirozhnye)\/(?:(?:klassicheskie|detskie|den-rozhdeniya|dizaynerskie|firmennye)\/)?index\.html$/,
    ),
    items: '.catalog-section .catalog-item',
    fields: { name: '.catalog-item-title', price: '.catalog-item-price', weight: '.catalog-item-weight' },
  },
  'harmonica-product': {
    open: published(
      'Greepoxud/harmonica',
      /^katalog\/torty\/(?:klassicheskie|detskie|den-rozhdeniya|dizaynerskie)\/[^/]+\/index\.html$/,
    ),
    fields: {
      name: 'h1',
      price: '.product-detail-info .item_current_price',
      description: '.product-detail-description',
    },
  },
  'smullin-list': {
    open: published(
      'mikesmullin/smullinsupply.com',
      /^(?:knives|sharpener|knives\/[a-z-]+-knives)\.html$/,
      'http://www.smullinsupply.com/',
    ),
    items: '#products-grid-table td:has(.product-name)',
    fields: { name: '.product-name', price: '.price-box .price:not(.old-price *)' },
  },
  'smullin-product': {
    open: published(
      'mikesmullin/smullinsupply.com',
      /^knives\/folding-knives\/[^/]+\.html$/,
      'http://www.smullinsupply.com/',
    ),
    fields: {
      name: '.product-shop .product-name h2',
      price: '.product-shop .price-box .price:not(.old-price *)',
      blade: '.data-table th:contains("Blade Material") + td',
      origin: '.data-table th:contains("Country of Origin") + td',
    },
  },
  'niloufer-list': {
    open: published('Rudra267/Subhan-Bakery', /^collections\/(?!POST)[^/]+\.html$/),
    items: '#velaProList .velaProBlock',
    fields: { name: '.proName', price: '.priceProduct:not(.priceCompare)', type: '.productType' },
  },
  'niloufer-product': {
    open: published('Rudra267/Subhan-Bakery', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.proBoxInfo h1',
      price: '#ProductPrice',
      sku: ['.proBoxInfo .productSKU', /^SKU:\s*(.+)$/],
      type: ['.proBoxInfo .productType', /^Product type:\s*(.+)$/],
    },
  },
  'kudasai-list': {
    open: published('CyberLinking/CyberLinking.portofolio.kudasai.gourmetSushi', /^shop\/(?:page\/\d+\/)?index\.html$/),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'kudasai-product': {
    open: published('CyberLinking/CyberLinking.portofolio.kudasai.gourmetSushi', /^produit\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: 'p.price .amount:not(del *)',
      summary: '.woocommerce-product-details__short-description',
    },
  },
  'smokeyjohnny-product': {
    open: published('stefadinho/smokeysite', /^products\/[^/]+\/index\.html$/, 'https://www.smokeyjohnny.nl/'),
    fields: {
      name: ['article.blog-post > h3', /^[^/]*\/\s*(.+)$/],
      category: 'article.blog-post > h3 > a',
      price: 'article.blog-post .price',
    },
  },
  'amina-product': {
    open: published('Iliya5digital/amina.by', /^catalog\/soputstvuyushhie-tovary\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1',
      price: '.product-card__price-current',
      stock: '.product-card__in-stock',
      description: '.product-card__text',
    },
  },
  'freshbao-list': {
    open: published(
      '00ZRHun/www.freshbao.com',
      /^(?:beverages|biscuits-snacks|herbal|frozen|seafood|fresh-produce|laundry-household|dried-seafood)(?:[\da-f]{4})?\.html$/,
    ),
    items: '.product-listing .frame',
    fields: { name: '.product-name', price: '.price-new', bought: '.label-howmanybought' },
  },
  'freshbao-product': {
    open: published(
      '00ZRHun/www.freshbao.com',
      /^(?:beverages|biscuits-snacks|herbal|laundry-household)\/[^/]+\.html$/,
    ),
    fields: {
      name: '.product-infos .el_1 .title',
      price: '#price-new',
      sku: '.product-details tr.sku td + td',
      brand: '.product-details tr.brand td + td',
    },
  },
  'fitlife-list': {
    open: published(
      'sabrinairp/sabrinairp.github.io',
      /^(?:aerobic|cardio|diverse|forta|functional-training)\/[^/]+\/index\.html$/,
    ),
    items: '.category-products li.item',
    fields: { name: '.product-name', price: '.price-box .price:not(.old-price *)', stock: '.availability span' },
  },
  'fitlife-product': {
    open: published(
      'sabrinairp/sabrinairp.github.io',
      /^(?!(?:aerobic|cardio|contact|despre-noi|diverse|forta|functional-training|recomandari|resigilate|retur)\/|lichidari|plata|puncte|reduceri|termeni)[^/]+\/index\.html$/,
    ),
    fields: {
      name: '.product-shop h1',
      price: '.product-essential .price-box-wrap .price:not(.old-price *)',
      sku: '.product-shop .sku span',
      stock: '.product-essential .availability span',
    },
  },
  'almitra-list': {
    open: published('roaster001/testdraftdhartie', /^fr\/collections\/(?!GET|POST)[^/]+\.html$/),
    items: '#product-grid > li',
    fields: {
      name: 'h3.card__heading.h5',
      price: '.price:not(.price--on-sale) .price__regular .price-item, .price--on-sale .price-item--sale',
    },
  },
  'almitra-product': {
    open: published('roaster001/testdraftdhartie', /^fr\/products\/(?!GET|POST)[^/]+\.html$/),
    fields: {
      name: '.product__title h1',
      price:
        '.price--large:not(.price--on-sale) .price__regular .price-item, .price--large.price--on-sale .price-item--sale',
      reviews: '.product__info-container .jdgm-prev-badge__text',
    },
  },
  'furniture-list': {
    open: published('ekerikorian/ekerikorian.github.io', /^shop\/(?:page\/\d+\/)?index\.html$/),
    items: '.shop-content li.type-product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'furniture-product': {
    open: published('ekerikorian/ekerikorian.github.io', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      sku: '.summary .sku',
      category: '.summary .posted_in a',
    },
  },
  'goodthings-list': {
    open: published(
      'JustinGuese/goodthings4u',
      /^(?:de|en)\/shop\/(?:page\/\d+\/)?index\.html$/,
      'https://goodthings4u.com/',
    ),
    items: '.col-md-9 .product',
    fields: { name: '.product-title', price: '.price' },
  },
  'goodthings-product': {
    open: published('JustinGuese/goodthings4u', /^de\/shop\/[^/]+\/index\.html$/, 'https://goodthings4u.com/'),
    fields: {
      name: '.single-product-details > h2',
      price: '.single-product-details .product-price',
      category: ['.product-category:contains("Kategorie")', /^Kategorie\s*:\s*(.+)$/],
    },
  },
  'lavka-product': {
    open: published(
      'warnban/lavka',
      /^catalog\/(?:(?:utvar|kresty|lestovki|ikony|odezhda|knigi|svechi|domashnyaya)\/(?:[^/]+-[^/]+|liturgikon))\/index\.html$/,
    ),
    fields: { name: '.product__title', price: '.product__price-current', stock: '#productStock' },
  },
  'dancingbean-list': {
    open: published('The-Water-Wolf/coffeegrinders.info', /^collections\/[\w-]+\.html$/),
    items: '.product_listing_main .product',
    fields: { name: '.product_name', price: '.product_price .money:not(.money_sale)', summary: '.product_desc__short' },
  },
  'nabilaria-list': {
    open: published('manueldinisjunior/Nabilaria/pages', /^imoveis\/(?:page\/\d+\/)?index\.html$/),
    items: '#listing_ajax_container .listing_wrapper',
    fields: { name: 'h4', price: '.listing_unit_price_wrapper', rooms: '.inforoom', deal: '.action_tag_wrapper' },
  },
  'realtrips-list': {
    open: published('prajakta-praavi/realtrips', /^trip\/(?:page\/\d+\/)?index\.html$/),
    items: '.category-trips-single',
    fields: {
      name: '.category-trip-title',
      price: '.actual-price',
      duration: '.wpte-trip-duration-value',
      destination: '.category-trip-loc a',
    },
  },
  'realtrips-trip': {
    open: published('prajakta-praavi/realtrips', /^trip\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.entry-title',
      price: '#secondary .wpte-bf-offer-amount',
      days: '.entry-header .wte-title-duration:not(.wte-duration-night) .duration',
    },
  },
  'acessorios-list': {
    open: published(
      'nflcosta/acessorioscelular.netlify.com',
      /^products\/page\/\d+\/index\.html$/,
      'https://acessorioscelular.netlify.com/',
    ),
    items: 'section.product',
    fields: { name: '.product-title', price: '.product-price', category: '.post-category' },
  },
  'lpinnova-list': {
    open: published('camilocuadros/lpinnova', /^shop\/(?:page\/\d+\/)?index\.html$/),
    items: '#main li.type-product',
    fields: { name: 'h2', category: '.loop-product-categories a', summary: '.product-short-description' },
  },
  'lpinnova-product': {
    open: published('camilocuadros/lpinnova', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      category: '.summary .loop-product-categories a',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'atsurgical-product': {
    open: published(
      'atsmanufacturing/oldat',
      /^product\/[^/]+\/index\.html$/,
      'https://atsmanufacturing.github.io/oldat/',
    ),
    fields: { name: 'h1.product_title', price: '.summary p.price .amount:not(del *)', sku: '.summary .sku' },
  },
  'verdi-product': {
    open: published('BOLDej228/ffff', /^catalog\/men\/.+\/\d+\/index\.html$/),
    fields: {
      name: 'h1.prod-card__brand',
      price: '.prod-card__price:not(.prod-card__price_old)',
      brand: '.prod-description li:contains("Бренд:") a',
      sku: ['.prod-description li:contains("Артикул:")', /^Артикул:\s*(.+)$/],
    },
  },
  'ignotec-list': {
    open: published('Midecoder19/https-ignotec.com-', /^collections\/(?!GET|POST)[^/]+\.html$/),
    items: '.collection__results product-card',
    fields: { name: '.product-card__title', price: ['sale-price', /^Sale price\s*(.+)$/] },
  },
  'ignotec-product': {
    open: published('Midecoder19/https-ignotec.com-', /^products\/(?!GET|POST)[^/]+\.html$/),
    fields: { name: 'h1.product-info__title', price: ['.product-info__price sale-price', /^Sale price\s*(.+)$/] },
  },
  'pinkllama-list': {
    open: published('addictedabhi/littlepinkllama', /^collections\/[^/]+\.html$/),
    items: '.product-grid .product-card',
    fields: { name: 'h3', price: '.price' },
  },
  'pinkllama-product': {
    open: published('addictedabhi/littlepinkllama', /^products\/[^/]+\.html$/),
    fields: { name: '.product-info h1', price: '.product-info .price', description: '.product-desc' },
  },
};
