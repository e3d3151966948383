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
      price: '.price .amount:not(del *)',
      brands: '.products-page-brands',
      category: '.products-page-cats a',
    },
  },
  'dabhobbies-product': {
    open: published('erdyyudanto/dabhobbies', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.product-information-inner p.price .amount:not(del *)',
      category: '.product-information-inner .posted_in a',
    },
  },
  'elnorteno-list': {
    open: published('camilocuadros/elnorteno', /^categoria-productos\/.+\/index\.html$/),
    items: '#left-area ul.products > li.type-product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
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
    fields: { name: 'h2', price: '.price .amount:not(del *)', instalments: '.parcelamento' },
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
    open: published('j111q/mercantile-prototype', /^product\/[^/]+\/index\.html$/),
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
};
