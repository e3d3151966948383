import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const FRESH_SHOPS: Record<string, Layout> = {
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
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'grocery-product': {
    open: published(
      'SagarDhadke/groceryweb',
      /^product\/[^/]+\/index\.html$/,
      'https://sagardhadke.github.io/groceryweb/',
    ),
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
    open: published('Sashahjggggv/electron-g.tech', /^product\/[^/]+\/index\.html$/, 'https://electron-g.tech/'),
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
    fields: { name: 'h2', price: '.price .amount:not(del *)', rating: '.star-rating .rating' },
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
    open: published('Orive2023/Clothing_Website_Demo', /^shop\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: '.site-main-content ul.products > li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)' },
  },
  'estrela-product': {
    open: published('ammarawebs/Estrela-de-ghulam', /^product\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.product_meta .posted_in a',
      summary: '.summary .woocommerce-product-details__short-description',
    },
  },
  'beula-list': {
    open: published(
      'kwamboka1/beula-general-supplies',
      /^shop\/(?:page\/(?!1\/)\d+\/)?index\.html$/,
      'https://kwamboka1.github.io/beula-general-supplies/',
    ),
    items: 'ul.products > li.product',
    fields: { name: 'h2', price: '.price .amount:not(del *)', oldPrice: '.price del .amount' },
  },
  'beula-product': {
    open: published(
      'kwamboka1/beula-general-supplies',
      /^product\/[^/]+\/index\.html$/,
      'https://kwamboka1.github.io/beula-general-supplies/',
    ),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      category: '.product_meta .posted_in a',
    },
  },
  'bottanika-list': {
    open: published(
      'mustafadheedh/New-lonzofood',
      /^shop\/(?:page\/(?!1\/)\d+\/)?index\.html$/,
      'https://bottanika.qodeinteractive.com/',
    ),
    items: '#qodef-woo-page ul.products > li.product',
    fields: {
      name: '.qodef-woo-product-title',
      price: '.price .amount:not(del *)',
      unitPrice: '.qodef-woo-product-base-price',
    },
  },
  'bottanika-product': {
    open: published(
      'mustafadheedh/New-lonzofood',
      /^product\/[^/]+\/index\.html$/,
      'https://bottanika.qodeinteractive.com/',
    ),
    fields: {
      name: 'h1.product_title',
      price: '.summary p.price .amount:not(del *)',
      sku: '.product_meta .sku',
      category: '.product_meta .posted_in a',
    },
  },
  'shoperific-list': {
    open: published('Cake-Shop-Demo/Cake-Demo-2', /^shop\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: '.bt_bb_woocommerce_products li.product',
    fields: {
      name: '.btSinglePromoTitle h2',
      price: '.btSinglePromoPrice .amount:not(del *)',
      category: '.bt_bb_headline_subheadline a',
    },
  },
  'shoperific-product': {
    open: published('Cake-Shop-Demo/Cake-Demo-2', /^product\/[^/]+\/index\.html$/),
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
};
