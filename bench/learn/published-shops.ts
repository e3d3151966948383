import { type Layout, published } from './sources.js';

/** WooCommerce's current price, or the lower end of a range. */
const AMOUNT = '.price .amount:not(del *)';
const PRODUCT = /^product\/[^/]+\/index\.html$/;
const SHOP = /^shop\/(?:page\/(?!1\/)\d+\/)?index\.html$/;
const CATEGORY = /^product-category\/[^/]+\/(?:page\/(?!1\/)\d+\/)?index\.html$/;
const CATEGORIES: [string, RegExp] = ['.summary .posted_in', /^[^:]+: ?(.*)$/];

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
    fields: { name: 'h2', price: AMOUNT },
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
    fields: { name: 'h2', price: AMOUNT },
  },
  'furniture-product': {
    open: published('ekerikorian/ekerikorian.github.io', PRODUCT),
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
    open: published('camilocuadros/lpinnova', PRODUCT),
    fields: {
      name: 'h1.product_title',
      category: '.summary .loop-product-categories a',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'atsurgical-product': {
    open: published('atsmanufacturing/oldat', PRODUCT, 'https://atsmanufacturing.github.io/oldat/'),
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
  'argon-list': {
    open: published(
      'argon-40/argon-40.github.io',
      /^(?:accessories|raspberry-pi|raspberry-pi-cases|starter-kits)(?:905b)?\.html$/,
    ),
    items: '#layer-product-list li.product-item',
    fields: { name: '.product-item-link', price: '.price-box .price:not(.old-price *)' },
  },
  'argon-product': {
    open: published(
      'argon-40/argon-40.github.io',
      /^(?!(?:accessories|raspberry-pi|raspberry-pi-cases|starter-kits)(?:905b|2207)?\.|(?:contact|https|index|rasptendo)\.)[^/]+\.html$/,
    ),
    fields: {
      name: 'h1.page-title',
      price: '.product-info-price .price:not(.old-price *)',
      sku: '.product-info-main .sku .value',
      stock: '.product-info-stock-sku .stock > span:not(.label)',
    },
  },
  'nestliving-list': {
    open: published('vn0202/netliving', /^property-type\/[^/]+\/index\.html$/),
    items: 'article.map-item',
    fields: {
      name: '.property-title',
      price: '.property-price .price-text',
      location: '.property-location a',
      baths: ['.property-meta > .property-meta:contains("Baths:")', /^Baths:\s*(.+)$/],
    },
  },
  'nestliving-property': {
    open: published('vn0202/netliving', /^property\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.property-title',
      price: '.property-detail-header .price-text',
      id: '.property-detail-detail .text:contains("Property ID") + .value',
      beds: '.property-detail-detail .text:contains("Beds:") + .value',
    },
  },
  'dabhobbies-list': {
    open: published('erdyyudanto/dabhobbies', /^shop\/(?:page\/\d+\/)?index\.html$/),
    items: '.main-products-loop .content-product',
    fields: {
      name: '.product-title',
      price: AMOUNT,
      brands: '.products-page-brands',
      category: '.products-page-cats a',
    },
  },
  'dabhobbies-product': {
    open: published('erdyyudanto/dabhobbies', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.product-information-inner p.price .amount:not(del *)',
      category: '.product-information-inner .posted_in a',
    },
  },
  'elnorteno-list': {
    open: published('camilocuadros/elnorteno', /^categoria-productos\/.+\/index\.html$/),
    items: '#left-area ul.products > li.type-product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'elnorteno-product': {
    open: published('camilocuadros/elnorteno', /^tienda\/(?!page\/).+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      sku: '.summary .sku',
      stock: '.summary p.stock',
    },
  },
  'nevada-list': {
    open: published('revisaosegura/nevadaecopecas', /^loja\/(?:page\/\d+\/)?index\.html$/),
    items: '.custom-product-card',
    fields: { name: 'h2', price: AMOUNT, instalments: '.parcelamento' },
  },
  'nevada-product': {
    open: published(
      'revisaosegura/nevadaecopecas',
      /^loja\/pecas-de-carros-e-caminhonetes\/(?:carroceria|suspensao-e-direcao|fechaduras-e-chaves)\/[^/]+\/index\.html$/,
    ),
    fields: {
      name: 'h1.product-title',
      price: '.acao .product-price .amount:not(del *)',
      sku: '.acao .sku',
      part: '.part-number-value',
    },
  },
  'levert-list': {
    open: published(
      'garrettcadams/boutique',
      /^collections\/(?:all|best-sellers|loves|makeup|skincare|bath-body)(?:4658|9ba9)?\.html$/,
    ),
    items: '#collection .product-inner',
    fields: { name: 'p.h3', brand: 'p.h6', price: '.money:not(s *, del *)' },
  },
  'levert-product': {
    open: published('garrettcadams/boutique', /^products\/[^/]+\.html$/),
    fields: { name: '.product-single h1', brand: '.product-single .vendor-name', price: '#ProductPrice' },
  },
  'indiatour-list': {
    open: published('brianjrosenthal/privateindiatour', /^tours\/(?:page\/\d+\/)?index\.html$/),
    items: '#portfolio_filter_wrapper .element',
    fields: { name: 'h4', summary: '.tour_excerpt', days: '.tour_attribute_days' },
  },
  'indiatour-tour': {
    open: published('brianjrosenthal/privateindiatour', /^tour\/[^/]+\/index\.html$/),
    fields: {
      name: '.sidebar_content > h1:first-of-type',
      length: '.single_tour_header_price .single_tour_price',
      days: '.single_tour_attribute_wrapper .ti-time + .tour_attribute_content',
    },
  },
  'homestore-product': {
    open: published(
      'atif-hanif/homestore',
      /^index(?:00bd|04a2|0c5b|1093|16b8|199a|1ab9|1acc|235d|2863|2963|2a2b|2a2d|36b3|37be|3e79|3fcc|430d|4592|4624|49d1|4dab|4dc4|4e80|5035|508c|50f1|52a0|57d0|5adf)\.html$/,
    ),
    fields: {
      name: '.product_d_right h1',
      price: '.product_details .price_box h2',
      brand: '.product_details .product_meta span:contains("Brand") a',
    },
  },
  'delvigor-list': {
    open: published(
      'Brasiliarep/delvigor-estatico-2024',
      /^shop\/(?:page\/\d+\/)?index\.html$/,
      'https://www.delvigorvinhos.com.br/',
    ),
    items: '.shop-container .products > .product-small',
    fields: { name: '.product-title', category: '.category', price: '.payment-card .payment-price .amount:not(del *)' },
  },
  'delvigor-product': {
    open: published(
      'Brasiliarep/delvigor-estatico-2024',
      /^produto\/[^/]+\/index\.html$/,
      'https://www.delvigorvinhos.com.br/',
    ),
    fields: {
      name: 'h1.product-title',
      price: '.product-page-price .payment-card .payment-price .amount:not(del *)',
      instalment: '.product-page-price .payment-card .best_no_fee .amount',
    },
  },
  'archez-list': {
    open: published(
      'archezinternational/archezinternational.github.io',
      /^shop\/(?:page\/\d+\/)?index\.html$/,
      'https://archezinternational.com/',
    ),
    items: 'article.card',
    fields: { name: 'a.h5', price: 'p.font-weight-bold' },
  },
  'archez-product': {
    open: published(
      'archezinternational/archezinternational.github.io',
      /^shop\/[^/]+\/index\.html$/,
      'https://archezinternational.com/',
    ),
    fields: { name: '.flex-v h2', price: '.flex-v p.text-center' },
  },
  'coins-list': {
    open: published('z0t123/999gt.ru', /^catalog\/(?:page\/\d+\/)?index\.html$/),
    items: '.today_list .card',
    fields: {
      name: '.card__name',
      price: '.card__price .label:contains("ПРОДАЖА") + .value',
      buyback: '.card__price .label:contains("ПОКУПКА") + .value',
      metal: '.card__description',
    },
  },
  'mercantile-list': {
    open: published('j111q/mercantile-prototype', /^(?:shop|product-category\/[^/]+)\/(?:page\/\d+\/)?index\.html$/),
    items: 'li.wc-block-product',
    fields: { name: '.wp-block-post-title', price: '.wc-block-components-product-price .amount:not(del *)' },
  },
  'mercantile-product': {
    open: published('j111q/mercantile-prototype', PRODUCT),
    fields: {
      name: 'h1.wp-block-post-title',
      price: 'h1.wp-block-post-title ~ .wp-block-woocommerce-product-price .amount:not(del *)',
      stock: '.wp-block-add-to-cart-form p.stock',
    },
  },
  'sunsecrets-list': {
    open: published('eiriktorheim/sunsecrets', /^collections\/(?:all|rainbow-collection)[\da-f]*\.html$/),
    items: '.collection-listing .product-block',
    fields: { name: '.product-block__title', price: '.product-price__amount' },
  },
  'sunsecrets-product': {
    open: published('eiriktorheim/sunsecrets', /^products\/(?!GET|POST)[^/]+\.html$/),
    fields: { name: 'h1.title', price: '.product-form .current-price' },
  },
  'morsell-list': {
    open: published('omvxbox/morsell-site', /^collection\/[^/]+\.html$/),
    items: '.collection__products .product-card',
    fields: { name: '.product-card__title', price: '.product-card__price', discount: '.labels__item_type_sale' },
  },
  'morsell-product': {
    open: published('omvxbox/morsell-site', /^product\/[^/]+\.html$/),
    fields: {
      name: 'h1.product__title',
      price: '.product__head .product__price',
      stock: '.product__form .product__available > span:first-child',
    },
  },
  'yeatru-product': {
    open: published('Yeatru/yeatru.github.io', /^product-[^/]+\.html$/),
    fields: {
      name: '.detail-info h1',
      price: '.detail-price-big',
      sku: '.detail-meta strong:nth-of-type(2)',
      material: '.detail-spec-table th:contains("Material") + td',
    },
  },
  'animalbiome-list': {
    open: published('SeoBoSeok/anibiome-html', /^collections\/[\w-]+\.html$/),
    items: '.row--product-list .card--default',
    fields: { name: '.card__title', price: '.card__price .jsPrice', summary: '.card__description' },
  },
  'animalbiome-product': {
    open: published('SeoBoSeok/anibiome-html', /^products\/[^/]+\.html$/),
    fields: { name: 'h1.product__title', price: '#product--page .product__price.jsPrice' },
  },
  'giathanhphat-product': {
    open: published('Jeetebe/giathanhphat', /^p\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.summary .woocommerce-breadcrumb a:nth-of-type(2)',
    },
  },
  'yaana-list': {
    open: published('bodaryatushar/yaana-creats', /^collections\/(?!GET|POST)[^/]+\.html$/),
    items: '.product-grid-view .single-product-wrap',
    fields: { name: '.product-content h3', price: '.new-price', discount: '.percent-count' },
  },
  'yaana-product': {
    open: published('bodaryatushar/yaana-creats', /^products\/(?!GET|POST)[^/]+\.html$/),
    fields: {
      name: '.product_details_info .product-title h2',
      price: '#ProductPrice .new-price',
      stock: '#variant-inventory',
    },
  },
  'jaiguru-list': {
    open: published('Aaditya0806/jai-guru', /^shop\/page\/\d+\/index\.html$/),
    items: '.single__seller__wrap',
    fields: { name: '.item-details h6', price: '.mrp p' },
  },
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
    open: published('lenguyen17/bravanessa', PRODUCT),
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
      price: AMOUNT,
      oldPrice: '.price del .amount',
    },
  },
  'ujjwal-product': {
    open: published('suryadeeprauniyar/UJJWALTRADEIMPEX', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'noor-draperii-list': {
    open: published('Sami111-Afk/noor-draperii-preview', /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: '.woocommerce-loop-product__title', price: AMOUNT },
  },
  'noor-draperii-product': {
    open: published('Sami111-Afk/noor-draperii-preview', PRODUCT),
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
    fields: { name: 'h3', price: AMOUNT },
  },
  'nuage-product': {
    open: published('onewithclouds/nuage', PRODUCT, 'http://nuage21.com/'),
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
    fields: { name: '.woocommerce-loop-product__title', price: AMOUNT },
  },
  'home-tort-product': {
    open: published('bbqlaser/bbqlaser.github.io', PRODUCT),
    fields: { name: 'h1.product_title', price: '.summary p.price .amount:not(del *)', sku: '.summary .sku' },
  },
  'sport-shop-list': {
    open: published('MarkNrecaj/SportShop', /^shop\/(?:page\/(?:[2-9]|\d\d)\/)?index\.html$/),
    items: 'ul.products > li.product',
    fields: { name: 'li.title a', price: AMOUNT, category: 'li.category a' },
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
    fields: { name: '.woocommerce-loop-product__title', price: AMOUNT },
  },
  'aurorashop-product': {
    open: published('AURORAz2k/Aurora.github.io', PRODUCT),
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
    open: published('abhinavaa01/verilyunique', PRODUCT, 'https://verilyunique.com/'),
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
    fields: { name: '.woocommerce-loop-product__title', price: AMOUNT },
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
    open: published('mkalognomos/entrasoft', PRODUCT, 'https://www.entrasoft.gr/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'hachfeld-product': {
    open: published('IsmailTI/pce_website', PRODUCT),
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
      price: AMOUNT,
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
  'jwellix-list': {
    open: published('BibhuPatra/Jwell', /^index(?:1647|68ea|70a9|7fa3|8122|98dc|af7a|c957|f341)\.html$/),
    items: '#content .product-layout',
    fields: { name: '.caption h4', price: ['.caption .price', /^(\$[\d,.]+)/], summary: '.caption .desc' },
  },
  'jwellix-product': {
    open: published(
      'BibhuPatra/Jwell',
      /^index(?:17bf|0f47|0547|662d|0f4d|1c1c|28a2|21aa|0231|0556|140a|0cf6|20fd|3f41|0eb6|14aa|2c15|3013|3474|10cb)\.html$/,
    ),
    fields: {
      name: '.product-right .product-title',
      price: '.product-right .price h2',
      brand: '.product-right li:contains("Brand:") a',
      code: ['.product-right li:contains("Product Code:")', /^Product Code: ?(.*)$/],
    },
  },
  'homez-list': {
    open: published('Marshall-Rk/RealEstate', /^property-(?:type|location|status)\/[^/]+\/index\.html$/),
    items: '.properties-wrapper article.property-item',
    fields: {
      name: '.property-title',
      price: '.property-price',
      address: '.property-location',
      beds: '.property-meta:contains("Bed")',
    },
  },
  'homez-property': {
    open: published('Marshall-Rk/RealEstate', /^property\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.property-title',
      price: '.property-detail-header .property-price',
      address: '.property-detail-header .property-location',
      built: '.list-detail .text:contains("Year built") + .value',
    },
  },
  'zose-list': {
    open: published(
      'Leanhtuan204/web_sell_camera',
      /^collections\/(?:all|all4658|2k-ip-security-system|frontpage|[a-z]+-products)\.html$/,
    ),
    items: '.shop-bottom-area .theme-product',
    fields: { name: '.theme-product-title', price: '.theme-product-price .new', oldPrice: '.theme-product-price .old' },
  },
  'zose-product': {
    open: published('Leanhtuan204/web_sell_camera', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: 'h2#popup_cart_title',
      price: '#ProductPrice',
      vendor: '.single_product_special_feature li:contains("Vendor") .desc',
      stock: '.variant-inventory',
    },
  },
  'veggie-list': {
    open: published('Vinojan1999/Green-Fresh-web', /^collections\/(?!POST|GET)[^/]+\.html$/),
    items: 'main .item-row.style2',
    fields: {
      name: '.grid-view-item__title',
      price: '.grid-view-item__meta .money:not(s *)',
      vendor: '.grid-view-item__vendor',
    },
  },
  'veggie-product': {
    open: published('Vinojan1999/Green-Fresh-web', /^collections\/[^/]+\/products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: 'h1.product-single__title',
      price: '.product-single__price .money:not(s *)',
      brand: '.product-info .product-single__vendor a',
      type: '.product-info .product-type a',
    },
  },
  'eduvibe-list': {
    open: published('akashskillhub/course-site', /^(?:courses(?:\/page\/\d+)?|course-category\/[^/]+)\/index\.html$/),
    items: '.eduvibe-single-course',
    fields: {
      name: '.title',
      price: '.course-price :is(.price, .free)',
      level: '.eduvibe-status',
      lessons: '.edu-meta li:contains("Lesson")',
    },
  },
  'eduvibe-course': {
    open: published('akashskillhub/course-site', /^courses\/(?!feed\/)[^/]+\/index\.html$/),
    fields: {
      name: 'h1',
      price: '.eduvibe-course-price-button :is(.price, .free)',
      duration: '.eduvibe-course-meta-informations span:contains("Duration") + span',
      instructor: '.eduvibe-course-meta-informations span:contains("Instructor") + span',
    },
  },
  'jsdynasty-list': {
    open: published('orarojack/jsdynasty', /^courses(?:4658|9ba9|af4d|fdb0)?\.html$/),
    items: 'a.Ecard',
    fields: {
      name: '.entry-title h3',
      price: ['.cText h4', /^(Free|[\d,.]+ \$)/],
      teacher: '.creator h5',
      lessons: 'li:contains("lesson")',
    },
  },
  'jsdynasty-course': {
    open: published('orarojack/jsdynasty', /^course\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.course-details h2',
      price: '.ps-price h4',
      duration: ['.ps-side-feature li:contains("Duration")', /^Duration ?(.*)$/],
      level: ['.ps-side-feature li:contains("Level")', /^Level ?(.*)$/],
    },
  },
  'eduma-list': {
    open: published('shubhamkumartakhi/genetic', /^course-category\/(?!design\/)[^/]+\/index\.html$/),
    items: '.lp-target .thim-ekits-course__item',
    fields: {
      name: 'h5',
      price: '.course-item-price :is(.price, .free)',
      duration: '.course-duration',
      students: '.course-count-student',
    },
  },
  'eduma-course': {
    open: published('shubhamkumartakhi/genetic', /^courses\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1',
      price: '.thim-ekit-single-course__price__price',
      oldPrice: '.thim-ekit-single-course__price__origin',
    },
  },
  'nutrition-list': {
    open: published('vanrashkovic/nutrition', /^collections\/(?!types|vendors|POST|GET)[a-z-]+\.html$/),
    items: '.product-listing__collection .product',
    fields: { name: '.product_name', price: '.product_price .money:not(.compare-at-price)', summary: '.product_desc' },
  },
  'nutrition-product': {
    open: published('vanrashkovic/nutrition', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.product_wrap .product_name',
      type: '.product_details .product_type a',
      vendor: '.product_details .product_vendor a',
    },
  },
  'tanlands-list': {
    open: published('klord9x/tanlands4', /^(?:feature|property-type)\/[^/]+\/index\.html$/),
    items: '.listing-view .item-listing-wrap',
    fields: {
      name: '.item-title',
      price: '.item-body .item-price',
      address: '.item-address',
      beds: '.h-beds .hz-figure',
    },
  },
  'tanlands-property': {
    open: published('klord9x/tanlands4', /^property\/[^/]+\/index\.html$/),
    fields: {
      name: '.page-title h1',
      price: '.page-title-wrap .item-price',
      address: '.page-title-wrap .item-address',
      bedrooms: '.detail-wrap strong:contains("Bedroom") + span',
    },
  },
  'realhomes-list': {
    open: published('benny41/inmobi', /^property-(?:feature|type|city)\/[^/]+\/index\.html$/),
    items: '.rh_page__listing article.rh_list_card',
    fields: {
      name: 'h3',
      price: '.price',
      bedrooms: '.rh_list_card__meta:contains("Bedrooms") .figure',
      agent: '.author',
    },
  },
  'realhomes-property': {
    open: published('benny41/inmobi', /^property\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.rh_page__title',
      price: '.rh_page__property_price .price',
      address: '.rh_page__property_address',
      area: '.rh_property__meta_wrap .rh_property__meta:contains("Area") .figure',
    },
  },
  'resido-list': {
    open: published(
      'kalljoshua/gemp',
      /^(?:listings(?:\/page\/\d+)?|rlisting_location\/[^/]+)\/index\.html$/,
      'https://resido.smartdemowp.com/',
    ),
    items: '#archive_loop .property-listing',
    fields: {
      name: '.listing-name',
      price: '.listing-card-info-price',
      address: '.foot-location',
      status: '.property-type',
    },
  },
  'resido-property': {
    open: published('kalljoshua/gemp', /^listing\/[^/]+\/index\.html$/, 'https://resido.smartdemowp.com/'),
    fields: {
      name: '.lstng-pg-title-desc h3:not(.prt-price-fix)',
      price: ['.prt-price-fix', /^(\$[\d,.]+)/],
      address: '.lstng-pg-address',
      type: ['.deatil_features li:contains("Property Type")', /^Property Type: ?(.*)$/],
    },
  },
  'yatra-tour': {
    open: published('ekradhaekshyam/stravelNashik', /^listings\/(?!feed\/)[^/]+\/index\.html$/),
    fields: {
      name: '.packages-single-data .package-title',
      price: '.packages-single-data .price',
      region: '.packages-single-data .loc',
      dates: '.packages-single-data .dur',
    },
  },
  'grocery-list': {
    open: published(
      'SagarDhadke/groceryweb',
      /^(?:product-category\/[^/]+|shop(?:\/page\/[2-9])?)\/index\.html$/,
      'https://sagardhadke.github.io/groceryweb/',
    ),
    items: '#shop-product-wrap ul.products > li',
    fields: { name: 'h2', price: AMOUNT },
  },
  'grocery-product': {
    open: published('SagarDhadke/groceryweb', PRODUCT, 'https://sagardhadke.github.io/groceryweb/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary .price .amount:not(del *)',
      oldPrice: '.summary .price del .amount',
    },
  },
  'electron-list': {
    open: published(
      'Sashahjggggv/electron-g.tech',
      /^product-category\/[^/]+\/index\.html$/,
      'https://electron-g.tech/',
    ),
    items: '.shop-pg-products .item-product',
    fields: { name: '.name', price: '.price .amount' },
  },
  'electron-product': {
    open: published('Sashahjggggv/electron-g.tech', PRODUCT, 'https://electron-g.tech/'),
    fields: {
      name: 'h1',
      price: '.info-product .price .amount',
      category: '.breadcrumbs a.product_cat',
      description: '.info-product .text',
    },
  },
  'paverson-product': {
    open: published('Letankim/lac_exe', /^en-ca\/products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.product-title h1',
      price: '.product-grid__detail .product-price__amount',
      description: '.product-grid__detail summary:contains("Description") + * .cc-accordion-item__content',
    },
  },
  'kiddie-list': {
    open: published('divyanshguptaaa/wings', /^(?:shop|shop\/page\/\d+|product-(?:category|tag)\/[^/]+)\.html$/),
    items: 'main ul.products > li.product',
    fields: { name: 'h2', price: AMOUNT, rating: '.star-rating .rating' },
  },
  'kiddie-product': {
    open: published('divyanshguptaaa/wings', /^product\/[a-z-]+-car\.html$/),
    fields: {
      name: 'h1',
      price: '.summary .price .amount:not(del *)',
      sku: '.product_meta .sku',
      rating: '.summary .star-rating strong.rating',
    },
  },
  'cookingcaves-product': {
    open: published('TharinduGimhana/cookingcaves', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.single_product__title',
      price: '.single_product__price .money',
      type: '.single_product__type span',
      vendor: '.single_product__vendor span',
    },
  },
  'nutria-list': {
    open: published('Furqi123/Organic', /^collections\/(?!vendors|POST|GET|\w+2679)[^/]+\.html$/),
    items: '.product-grid-view .product-item-v1',
    fields: { name: '.title-product', price: '.price-product .price', oldPrice: '.price-product .price-old' },
  },
  'nutria-product': {
    open: published('Furqi123/Organic', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.detail-info .product-title',
      price: '.detail-info .enj-product-price',
      oldPrice: '.detail-info .enj-product-price-compare',
      category: ['.product-category-info a', /^([^,]+)/],
    },
  },
  'lights-list': {
    open: published(
      'Drk1989/lightsssdemo.github.io',
      /^collections\/(?:all(?:4658|9ba9)?|best-off|best-seller|demand-product|featured)\.html$/,
    ),
    items: '.product-collection > .product-grid-item',
    fields: { name: '.grid-link__title', price: '.grid-link__org_price' },
  },
  'lights-product': {
    open: published('Drk1989/lightsssdemo.github.io', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.product-meta-block .product-title',
      price: '.product-price-current .money',
      vendor: '.product-attributes:contains("Vendor:") a',
      type: ['.product-attributes:contains("Type:")', /^Type: ?(.*)$/],
    },
  },
  'vine-list': {
    open: published('Balentino202/drink-site-e-commerce', /^collections\/(?!all2679)[^/]+\.html$/),
    items: '.product-pre .paira-product',
    fields: {
      name: '.paira-product-title',
      price: '.list-views .money:not(del *)',
      oldPrice: '.list-views del .money',
    },
  },
  'vine-product': {
    open: published('Balentino202/drink-site-e-commerce', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: 'h1.paira-product-title',
      price: '.pro-body .paira-default-price .money',
      vendor: '.pro-body h5:contains("Vendor") > span',
      type: '.pro-body h5:contains("Type") > span',
    },
  },
  'pullman-list': {
    open: published('themegarden/Pullman---Template', /^collections\/(?!vendors|POST|all2679)[^/]+\.html$/),
    items: '.product-grid-view .product-item',
    fields: { name: '.product-name', price: '.price-regular .money', discount: '.percent-count' },
  },
  'pullman-product': {
    open: published('themegarden/Pullman---Template', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: {
      name: '.product-details .p_titles',
      price: '#product-content .price-regular .money',
      sku: '#product-content .variant-sku',
    },
  },
  'stationery-list': {
    open: published('cornellekacy/paper_temp', /^office-supplies(?:0290|03bf|05ff|08d1|15ee|6195)?\.html$/),
    items: '.col-main .products-grid li.item',
    fields: { name: '.product-name', price: '.price-box .price:not(.old-price *)' },
  },
  'stationery-product': {
    open: published('cornellekacy/paper_temp', /^office-supplies\/office-stationary-product-\d\d?\.html$/),
    fields: { name: '.product-shop .product-name', price: '.product-shop .price-box .price:not(.old-price *)' },
  },
  'kenadd-list': {
    open: published('inforsen/kenadd', /^brand\/(?!POST|GET)[^/]+\.html$/),
    items: 'article.product_item',
    fields: { name: '.product-title', price: '.product-price-and-shipping .price', brand: '.product-brand' },
  },
  'listinghive-list': {
    open: published(
      'AkashBhosale1/listing-property-site',
      /^(?:listings(?:\/page\/\d+)?|listing-category\/[^/]+)\/index\.html$/,
    ),
    items: 'article.hp-listing--view-block',
    fields: {
      name: '.hp-listing__title',
      price: '.hp-listing__attributes--primary .hp-listing__attribute',
      category: '.hp-listing__category a',
      date: ['time', /^Added on (.*)$/],
    },
  },
  'listinghive-listing': {
    open: published('AkashBhosale1/listing-property-site', /^listing\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1',
      price: '.hp-page__sidebar .hp-listing__attributes--primary .hp-listing__attribute',
      category: '.hp-page__content > .hp-listing__category a',
      date: ['.hp-page__content time.hp-listing__date', /^Added on (.*)$/],
    },
  },
  'alfaride-list': {
    open: published('Abdallah-FX/AlfaRide', /^cars\/(?:page\/\d+\/|\w+-car\/)?index\.html$/),
    items: '.perfect-fleet-item',
    fields: {
      name: '.perfect-fleet-title h2',
      price: ['.perfect-fleet-pricing h2', /^(\$[\d,.]+)/],
      type: '.perfect-fleet-title h3',
      passengers: 'li:contains("Passengers") .feature-value',
    },
  },
  'alfaride-car': {
    open: published('Abdallah-FX/AlfaRide', /^cars\/(?!\w+-car\/)[^/]+\/index\.html$/),
    fields: {
      name: 'h1',
      price: ['.fleets-single-sidebar-pricing h2', /^(\$[\d,.]+)/],
      passengers: '.fleets-single-sidebar-list li:contains("Passengers") .feature-value',
      transmission: '.fleets-single-sidebar-list li:contains("Transmission") .feature-value',
    },
  },
  'hanger-list': {
    open: published('Orive2023/Clothing_Website_Demo', SHOP),
    items: '.site-main-content ul.products > li.product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'estrela-product': {
    open: published('ammarawebs/Estrela-de-ghulam', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.product_meta .posted_in a',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'beula-list': {
    open: published('kwamboka1/beula-general-supplies', SHOP, 'https://kwamboka1.github.io/beula-general-supplies/'),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: AMOUNT, oldPrice: '.price del .amount' },
  },
  'beula-product': {
    open: published('kwamboka1/beula-general-supplies', PRODUCT, 'https://kwamboka1.github.io/beula-general-supplies/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.product_meta .posted_in a',
    },
  },
  'bottanika-list': {
    open: published('mustafadheedh/New-lonzofood', SHOP, 'https://bottanika.qodeinteractive.com/'),
    items: '#qodef-woo-page ul.products > li.product',
    fields: {
      name: '.qodef-woo-product-title',
      price: AMOUNT,
      unitPrice: '.qodef-woo-product-base-price',
    },
  },
  'bottanika-product': {
    open: published('mustafadheedh/New-lonzofood', PRODUCT, 'https://bottanika.qodeinteractive.com/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      sku: '.product_meta .sku',
      category: '.product_meta .posted_in a',
    },
  },
  'shoperific-list': {
    open: published('Cake-Shop-Demo/Cake-Demo-2', SHOP),
    items: '.bt_bb_woocommerce_products li.product',
    fields: {
      name: '.btSinglePromoTitle h2',
      price: '.btSinglePromoPrice .amount:not(del *)',
      category: '.bt_bb_headline_subheadline a',
    },
  },
  'shoperific-product': {
    open: published('Cake-Shop-Demo/Cake-Demo-2', PRODUCT),
    fields: {
      name: 'h1:has(.btBreadCrumbs) .bt_bb_headline_content',
      price: '.summary p.price .amount:not(del *)',
      category: 'h1 .btArticleCategory',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'odour-list': {
    open: published('mettad3v/ecomm', /^collections\/(?:all|all4658|new-products|popular-items|trending-item)\.html$/),
    items: 'main .ht-product',
    fields: {
      name: '.ht-product-title',
      price: '.ht-product-price .new .money',
      oldPrice: '.ht-product-price .old .money',
    },
  },
  'odour-product': {
    open: published('mettad3v/ecomm', /^products\/(?!POST|GET)[^/]+\.html$/),
    fields: { name: 'h2#popup_cart_title', price: '#ProductPrice .money', sku: '.product-sku .variant-sku' },
  },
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
    fields: { name: 'h2', price: AMOUNT },
  },
  'beautypress-product': {
    open: published('Amombra/Empire17byEmaLohoues', PRODUCT),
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
    fields: { name: 'h3', price: AMOUNT, categories: '.auxshp-meta-terms' },
  },
  'phlox-grocery-product': {
    open: published('vanrashkovic/grocery_store', PRODUCT),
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
    fields: { name: 'h2', price: AMOUNT },
  },
  'rodela-product': {
    open: published('Rastercell/Rodela-Shop-Ecommerce', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'unique-brass-list': {
    open: published('PrnvDev/unique', /^shop\/(?:page\/\d+\/)?index\.html$/, 'https://prnvdev.github.io/unique/'),
    items: '.site-content .product-grid-item',
    fields: { name: '.wd-entities-title', price: AMOUNT, categories: '.wd-product-cats' },
  },
  'unique-brass-product': {
    open: published('PrnvDev/unique', PRODUCT, 'https://prnvdev.github.io/unique/'),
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
      price: AMOUNT,
      category: '.woocommerce-product-category',
    },
  },
  'consultio-product': {
    open: published('El-Oz/samyeyed', PRODUCT),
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
    open: published('watersplash8/bmc', PRODUCT),
    fields: {
      name: 'h1.single_product_title',
      price: '.summary .mk-single-price .amount:not(del *)',
      rating: '.summary [itemprop=ratingValue]',
    },
  },
  'celig-list': {
    open: published('Lerquis/celig-backup-page', /^tienda\/(?:page\/\d+\/)?index\.html$/),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'celig-product': {
    open: published('Lerquis/celig-backup-page', PRODUCT),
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
    fields: { name: '.qodef-woo-product-title', price: AMOUNT },
  },
  'dermaclear-product': {
    open: published('Sa-lof/skinsecrets-website', PRODUCT, 'https://dermaclear.qodeinteractive.com/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      sku: '.summary .sku',
      categories: '.summary .posted_in .qodef-woo-meta-value',
    },
  },
  'intokozo-course': {
    open: published('syedahuja-star/intokozo', PRODUCT),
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
  'clement-list': {
    open: published('st-ali-family/clement-coffee', /^collections\/[^/]+\.html$/),
    items: '#coll-product-list > li',
    fields: { name: '.coll-prod-title', price: ['.coll-prod-price', /(\$[\d,.]+)/] },
  },
  'clement-product': {
    open: published('st-ali-family/clement-coffee', /^collections\/[^/]+\/products\/[^/]+\.html$/),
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
    open: published('freesoul1394/furme', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.summary-inner > p.price .amount:not(del *)',
      discount: '.summary-inner > .product-price-discount',
      category: '.summary .kapee-breadcrumb > a:last-of-type',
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
    open: published(
      'gergesalfy/ESO',
      /^(?:shop|product-category\/[^/]+)\/(?:page\/[2-9]\/)?index\.html$/,
      'https://gergesalfy.github.io/ESO/',
    ),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'eso-product': {
    open: published('gergesalfy/ESO', PRODUCT, 'https://gergesalfy.github.io/ESO/'),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      category: '.summary .posted_in a',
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
    open: published(
      'chandnibhalodia/pizza',
      /^(?:shop|product-category\/[^/]+)\/(?:page\/[2-9]\/)?index\.html$/,
      'https://chandnibhalodia.github.io/pizza/',
    ),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'foodbook-product': {
    open: published('chandnibhalodia/pizza', PRODUCT, 'https://chandnibhalodia.github.io/pizza/'),
    fields: { name: '.page-title h2', price: '.summary > .price .amount:not(del *)' },
  },
  'botsken-list': {
    open: published('joekabucho/botsken', /^(?:shop|product-category\/[^/]+)\/(?:page\/[2-9]\/)?index\.html$/),
    items: 'ul.products > li.product',
    fields: { name: 'h2', category: '.product-cat', price: '.price .amount:not(del *)' },
  },
  'botsken-product': {
    open: published('joekabucho/botsken', PRODUCT),
    fields: {
      name: 'h1.product_title',
      price: '.summary > .price .amount:not(del *)',
      category: '.summary .posted_in a',
    },
  },
  'chepchikoni-list': {
    open: published(
      'brynes/chepchikoni',
      /^(?:shop|product-category\/[^/]+)\/(?:page\/[2-9]\/)?index\.html$/,
      'https://brynes.github.io/chepchikoni/',
    ),
    items: 'ul.products > li.product',
    fields: { name: '.product-name', price: '.sale-price .amount:not(del *)' },
  },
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
    open: published('Tinhle03/project1.github.io', SHOP, 'http://https//github.com/Tinhle03/project1.github.io.git/'),
    items: 'li.type-product',
    fields: { name: 'h2', price: AMOUNT },
  },
  'botiga-product': {
    open: published(
      'Tinhle03/project1.github.io',
      /^san-pham\/[^/]+\/index\.html$/,
      'http://https//github.com/Tinhle03/project1.github.io.git/',
    ),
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
    open: published('darlinng5/testsite', /^courses\/(?!page\/|feed\/)[^/]+\/index\.html$/),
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
      /^courses\/(?!page\/|feed\/)[^/]+\/index\.html$/,
      'https://perfectocayabyab.github.io/CourseUniversity/',
    ),
    fields: {
      name: 'h1.tutor-course-details-title',
      category: '.tutor-course-details-info a',
      level: '.tutor-sidebar-card li:has(.tutor-icon-level) > span:last-child',
    },
  },
};
