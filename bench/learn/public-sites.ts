import { type Layout, saved } from './sources.js';

const AMOUNT = /(\$[\d.,]+)$/;
const XENFORO_POST = {
  author: '.message-name',
  date: '.message-attribution-main time',
  text: '.message-body .bbWrapper',
};
const cell = (column: number): string => `td:nth-child(${column})`;

/** Pages of WCXB's dev split, on which the learner's misses have been studied. The queries are model-labelled. */
export const PUBLIC_SITES: Record<string, Layout> = {
  gymshark: {
    open: saved('0633'),
    items: 'article[data-testid^=plp-productCard]',
    fields: {
      name: '[data-testid^=plp-productTitle]',
      colour: '[data-testid^=plp-productColour]',
      price: ['[data-testid^=plp-totalValue]', AMOUNT],
    },
  },
  greenroads: {
    open: saved('0641', '0642'),
    items: '.products-grid_item',
    fields: { name: '.product-card_title', reviews: '.product-rating_count', price: '.products-prices_item span' },
  },
  ikea: {
    open: saved('0647', '0648', '2925', '2926', '2927'),
    items: '.plp-product-list__products > .plp-mastercard',
    fields: { name: '.plp-price-module__product-name', about: '.plp-price-module__description' },
    next: /page=2/,
  },
  nike: {
    open: saved('0656'),
    items: '.product-card',
    fields: { name: '.product-card__title', kind: '.product-card__subtitle', price: '.is--current-price' },
  },
  joco: {
    open: saved('0659'),
    items: 'li.product',
    fields: { name: 'h2', size: '.cup-size', price: '.price .amount:not(del *)' },
  },
  amazon: {
    open: saved('2920', '2922'),
    items: 'li.zg-no-numbers',
    fields: { rank: '.zg-bdg-text', name: 'a [class*=line-clamp]', price: '[class*=p13n-sc-price]' },
    next: /pg=2/,
  },
  rei: {
    open: saved('2951', '2953', '3001'),
    items: 'li:has([data-ui=product-title])',
    fields: {
      brand: '[data-ui=product-brand]',
      name: '[data-ui=product-title]',
      price: '[data-ui=sale-price], [data-ui=full-price]',
    },
    next: /page=2$/,
  },
  'in-the-kitchen': {
    open: saved('4021'),
    items: '.product-list-item',
    fields: { name: '.product-list-item-title', price: '.product-list-item-price .price .money' },
    next: /page=2/,
  },
  'human-solution': {
    open: saved('4065'),
    items: 'li.product',
    fields: { name: '.card-title', price: '.price--withoutTax' },
  },
  'white-flower-farm': {
    open: saved('4112'),
    items: '.thumb-wff',
    fields: { name: '.item-name', sku: ['.item-sku', /^SKU: (.*)/], price: '.price' },
    next: /p=2/,
  },
  'projector-store': {
    open: saved('4264'),
    items: '.product-list > .col-xs-6',
    fields: {
      name: '.cat-grid-product-name',
      sku: ['.cat-grid-product-sku', /: ?(.*)/],
      price: '.CategoryProductPrice, .CategoryProductSalePrice',
    },
  },
  tourister: {
    open: saved('4376'),
    items: '.product-grid > .col-6',
    fields: { name: '.pdp-link', price: '.sales .value' },
  },
  stauer: {
    open: saved('4437'),
    items: '.col-6.col-md-3',
    fields: { name: 'a.text-body', sku: '.text-muted > .text-uppercase', price: '.text-primary' },
  },
  steam: {
    open: saved('3043', '3052', '3054', '3071', '3072', '3074', '3075', '3076', '3078', '3079'),
    fields: {
      name: '#appHubAppName',
      released: '.release_date .date',
      maker: '#developers_list a',
      about: '.game_description_snippet',
    },
  },
  'hacker-news': {
    open: saved('3013'),
    items: 'tr.athing',
    fields: { title: '.titleline > a', site: '.sitestr', author: ':scope + tr .hnuser' },
    next: /next=/,
  },
  mdn: {
    open: saved('0671', '0672', '0673', '2853', '2854', '2855', '2856', '2992', '2993'),
    fields: { title: 'h1', edited: '.article-footer time' },
  },
  'stack-overflow': {
    open: saved('0564', '4309', '4310'),
    items: '.answer',
    fields: { votes: '.js-vote-count', author: '.user-details[itemprop=author] > a' },
  },
  'ifixit-products': {
    open: saved('0621', '2981', '2982', '3022', '3023'),
    fields: { name: 'h1', price: '[data-testid=product-price-section] [data-testid=price]' },
  },
  'death-wish': {
    open: saved('0638'),
    items: '.product-grid > li',
    fields: { name: '.card__heading', price: '.price-item--sale' },
    next: /page=2/,
  },
  barbecue: {
    open: saved('0644', '0645'),
    items: 'article.c-pdt-mini:has(h2)',
    fields: { name: 'h2', brand: '.c-pdt-mini__body .u-txt-xs.u-font-weight-bold', price: '.c-pdt-mini__price' },
  },
  newegg: {
    open: saved('0649'),
    items: '.item-cells-wrap > .item-cell',
    fields: { name: '.item-title', model: ['.item-features li', /^Model #: ?(.*)/], reviews: '.item-rating-num' },
  },
  'ebay-list': {
    open: saved('0658'),
    items: '.brwrvr__item-results > li.brwrvr__item-card',
    fields: { name: '.bsig__title__text', price: '.bsig__price' },
  },
  headphones: {
    open: saved('2897'),
    items: '.collection__item',
    fields: { name: '.card__title', brand: '.card__vendor', price: '.price-item--sale' },
  },
  'ergo-direct': {
    open: saved('4061'),
    items: '.product-grid > .product-card',
    fields: { name: '.product-card-title', price: '.price' },
  },
  'chess-bazaar': {
    open: saved('4139'),
    items: 'ol.products > li.product-item',
    fields: { name: '.product-item-link', price: '.special-price .price' },
  },
  lulus: {
    open: saved('4291'),
    items: 'li.c-ptf',
    fields: { name: '.c-ptf__name', price: '.c-ptf__pb-item.u-text-bold > span:not(.u-text-sr-only)' },
    next: /p=2/,
  },
  'georg-jensen': {
    open: saved('4394'),
    items: 'li.grid-tile',
    fields: { name: '.name-link', material: '.product-material', price: '.product-sales-price' },
    next: /start=36/,
  },
  'road-runner': {
    open: saved('4461'),
    items: '[class*=col-xs-6]:has(h2[class*=product-card-name])',
    fields: { name: 'h2', price: '[class*=price-sales], [class*=price-original]' },
    next: /page=2/,
  },
  'office-chairs': {
    open: saved('4468'),
    items: '.productGrid > li.product',
    fields: { name: '.card-title', brand: '.brand-name', price: '.price--withoutTax' },
  },
  'bush-company': {
    open: saved('4544'),
    items: '.tousuit-products > li.product',
    fields: { name: 'h3', about: '.short-description', price: '.price .amount:not(del *)' },
  },
  'regency-chess': {
    open: saved('4137'),
    items: '.col-1-4.hwm',
    fields: { name: 'a.burgundy', price: '.productSpecialPrice' },
    next: /page=2/,
  },
  'ebay-products': { open: saved('0614', '2888', '3020'), fields: { name: 'h1', price: '.x-price-primary' } },
  wayfair: {
    open: saved('2923'),
    items: '[data-test-id=ListingCard]:has(h2)',
    fields: { name: 'h2', price: '[data-test-id=PriceDisplay]:not(s)' },
  },
  ridge: {
    open: saved('0635'),
    items: '.collection--product-list-container > .product-list-item',
    fields: { name: '.product-list-item-title', about: '.product-list-item-subtext', price: '.igPrice' },
  },
  skullcandy: {
    open: saved('0637'),
    items: '.product-grid > li',
    fields: { name: '.card-wrapper > .visually-hidden', price: '.price-item--sale' },
  },
  'ifixit-parts': {
    open: saved('0651', '0652'),
    items: '[data-testid=grid-view-products] > article',
    fields: { name: 'h3', price: '[data-testid=price] > span' },
  },
  zappos: {
    open: saved('3051'),
    items: 'article.pY-z',
    fields: { brand: 'dd.aC-z', name: 'dd.bC-z', colour: 'dd.eC-z', price: '.oZ-z' },
  },
  viewsonic: {
    open: saved('4495'),
    items: 'ol.products > li.product',
    fields: { name: '.product-item-link', price: '.price-final_price .price' },
  },
  lanyards: {
    open: saved('4510'),
    items: '.product-list > li',
    fields: { name: 'h3', sku: '.prod-sku', price: '.prod-price .amount' },
  },
  anthropologie: {
    open: saved('4736'),
    items: '.c-pwa-tile-grid-inner',
    fields: { name: 'h2', price: ['.c-pwa-product-price__current', /^(?:Sale price: )?(.*)/] },
  },
  'sur-la-table': {
    open: saved('4818'),
    items: '.search-result-items > .grid-tile',
    fields: { reviews: '.TTreviewcount', verdict: '.rs_product_quote', price: '.regular-price' },
  },
  'generation-tux': {
    open: saved('1435'),
    items: '.row.mb-32 > .col-span-6',
    fields: { name: 'h2', price: '.base-price--no-discount' },
  },
  'master-lock': {
    open: saved('4119'),
    items: '.product-card',
    fields: { sku: 'h4', name: '.product-card-name', price: '.product-card-price' },
  },
  'sake-one': {
    open: saved('0597'),
    items: '.product-card-holder',
    fields: { name: 'h5', kind: '.product-card-content-holder > p', price: '.product-card-price-holder' },
  },
  'gardeners-edge': {
    open: saved('4360'),
    items: 'ol.products > li.product',
    fields: { name: '.product-item-link', price: '.price-wrapper .price' },
    next: /p=2/,
  },
  'sams-club': {
    open: saved('0767'),
    items: '[data-testid=item-stack] > div',
    fields: { name: 'span.normal.dark-gray', reviews: '[data-testid=product-reviews]' },
  },
  redfin: {
    open: saved('1572'),
    items: '.HomeCardsContainer > .HomeCardContainer',
    fields: {
      address: '.bp-Homecard__Address',
      beds: '.bp-Homecard__Stats--beds',
      price: '.bp-Homecard__Price--value',
    },
  },
  harvard: {
    open: saved('4343'),
    items: '.views-content > .views-row',
    fields: { name: 'h3', about: '.text-teaser', subject: '.field--name-name a' },
  },
  'remote-jobs': {
    open: saved('4354'),
    items: 'li.new-listing-container',
    fields: { title: '.new-listing__header__title__text', company: '.new-listing__company-name' },
  },
  kress: { open: saved('4247'), items: '.items-listing', fields: { sku: '.sku-code', price: '.price-excl' } },
  'wall-decor': {
    open: saved('4375'),
    items: '.items_4 > .item:has(.cost)',
    fields: { name: '.title', artist: '.category', price: '.cost .amount' },
  },
  'makers-market': {
    open: saved('4852'),
    items: '.ProductList > li',
    fields: { name: '.ProductDetails a', price: '.ProductPriceRating em' },
  },
  'b-and-h': {
    open: saved('2955'),
    items: '[data-selenium=miniProductPage]',
    fields: {
      name: '[data-selenium=miniProductPageProductName]',
      reviews: '[data-selenium=miniProductPageProductReviews]',
    },
  },
  adorama: {
    open: saved('2960', '3006'),
    items: '[class^=Products_productWr]',
    fields: { name: 'h2', sku: ['[class^=Products_sku] span', /^SKU: (.*)/], price: '[class^=Products_price__]' },
  },
  'running-warehouse': {
    open: saved('4071'),
    items: '.cattable-wrap-cell',
    fields: { name: '.cattable-wrap-cell-info-name', colours: '.cattable-wrap-cell-opts' },
  },
  humanscale: {
    open: saved('4035'),
    items: '.product-items > .product-item',
    fields: { name: '.title', price: '.original-price' },
  },
  'barn-swallow': {
    open: saved('4850'),
    items: 'a.product.hentry',
    fields: { name: '.product-title', price: ['.product-price', /(\$[\d.,]*\d)/] },
  },
  irobot: { open: saved('4211', '4212', '4213'), fields: { name: 'h1', sku: ['.product-number', /# (\w+)/] } },
  'uplift-desk': {
    open: saved('0640', '0643'),
    items: '.col-span-1.mb-10',
    fields: { name: '.mr-5 > a', price: '.mr-5 p.font-montserrat:not(.relative)' },
  },
  thomann: {
    open: saved('2936'),
    items: '.fx-product-list-entry',
    fields: { brand: '.title__manufacturer', name: '.title__name', reviews: '.fx-rating-stars__description' },
  },
  'sharpening-stones': {
    open: saved('4122'),
    items: '.row.mb-4 > .col-md-6.col-lg-3',
    fields: { name: ['h2', /^(.*?)(?: ?\$.*)?$/], about: '.cat_description' },
  },
  etsy: {
    open: saved('4204'),
    items: 'ul.wt-grid--block > li:has(.v2-listing-card)',
    fields: { name: 'h2', price: '.currency-value', reviews: 'span.wt-text-body-01.wt-text-gray' },
    next: /page=2/,
  },
  'dashcam-store': {
    open: saved('4280'),
    items: '.productGrid > li.product',
    fields: { name: '.card-title', brand: '.card-text-brand-name', price: '.price--withoutTax' },
    next: /page=2/,
  },
  'surplus-giant': {
    open: saved('4369'),
    items: '.product-preview__flex-item',
    fields: { name: '.product-preview__name', brand: '.product-preview__brand' },
  },
  samsonite: {
    open: saved('4379'),
    items: '.product-grid .product-tile',
    fields: { name: '.pdp-link .link', price: '.sales .value', colours: '.swatch-color-count-only' },
  },
  giro: {
    open: saved('4410'),
    items: '.product-grid .product-tile',
    fields: { name: '.pdp-link .link', price: '.sales .value' },
  },
  'beardbrand-reviews': {
    open: saved('0590'),
    items: '.jdgm-rev',
    fields: { author: '.jdgm-rev__author', text: '.jdgm-rev__body' },
  },
  'nord-reviews': {
    open: saved('0594'),
    items: '.commentlist > li.review',
    fields: { author: '.woocommerce-review__author', date: 'time', rating: 'strong.rating' },
  },
  'maelstrom-variants': {
    open: saved('4024'),
    items: 'tr.variant-item',
    fields: { name: '.variant-item__name', sku: '.variant-item__sku', price: '.variant-item__price .price' },
  },
  'drinco-reviews': {
    open: saved('4050'),
    items: '.review-item',
    fields: {
      title: '.review-item-title',
      author: ['.review-meta', /^Written by (.*) on /],
      text: '.review-item-body',
    },
  },
  'stanford-news': {
    open: saved('0082'),
    items: 'ul.row-cols-1 > li',
    fields: { title: 'h4', date: 'time', source: '.views-field-field-article-date em' },
    next: /page=1$/,
  },
  'cable-tv': {
    open: saved('0083'),
    items: '.post-block',
    fields: { title: 'h4', author: 'a.author', date: '.author-area--date' },
  },
  promatcher: {
    open: saved('0225'),
    items: 'tr:has(> td > h3.nine-point)',
    fields: { service: 'h3', place: ['b', /^(.*?) - /] },
  },
  skift: {
    open: saved('0260'),
    items: '.o-stack > .c-tease',
    fields: { title: 'h3', summary: '.c-tease__excerpt', date: 'time' },
    next: /page\/2\//,
  },
  'game-rant': {
    open: saved('0264'),
    items: '.sentinel-listing-page-list > .display-card',
    fields: { title: 'h5', summary: '.display-card-excerpt', author: '.article-author' },
    next: /gaming\/2\//,
  },
  redcircle: {
    open: saved('0265'),
    items: 'li[class^=ShowPage_episode]',
    fields: { title: '[class^=ShowPage_episodeLink]', date: ['.justify-between > span', /- ?(.*)$/] },
  },
  'app-awards': {
    open: saved('0282'),
    items: '.blog-result',
    fields: { title: 'h2', summary: ['.blog-result-snippet', /^(.*?) ?Read entire review/] },
    next: /Page=2/,
  },
  'top-advisor': {
    open: saved('0847'),
    items: '.product-entry-row',
    fields: { name: '.truncate > a', score: '.flex-1 > span.font-bold' },
  },
  'cio-dive': {
    open: saved('0956'),
    items: '.feed > .feed__item:has(.feed__title)',
    fields: { title: '.feed__title', summary: '.feed__description' },
    next: /page=2/,
  },
  slashdot: {
    open: saved('2899'),
    items: 'article.fhitem-story',
    fields: { title: '.story-title > a', source: '.story-sourcelnk', comments: '.comment-bubble' },
    next: /page=1$/,
  },
  'go-blog': {
    open: saved('2900'),
    items: '.blogtitle:has(.date)',
    fields: { title: 'a', date: '.date', author: '.author' },
  },
  'overflow-blog': {
    open: saved('2903'),
    items: '.flex--item8 > div:contains("Latest articles") ~ article',
    fields: { title: 'h1', date: 'time', summary: '[itemprop=abstract]' },
  },
  'nobel-prizes': {
    open: saved('2905'),
    items: 'table.wikitable.sortable tr:not(:contains("Physics"))',
    fields: { year: 'th', physics: 'th + td' },
  },
  'github-trending': {
    open: saved('2909'),
    items: 'article.Box-row',
    fields: { name: 'h2', about: 'h2 + p', stars: 'a[href$="/stargazers"]' },
  },
  'github-topic': {
    open: saved('2910'),
    items: 'article.border',
    fields: { name: 'h3 a.text-bold', stars: '.js-social-count', language: '[itemprop=programmingLanguage]' },
  },
  arxiv: {
    open: saved('2916'),
    items: 'dl > dd',
    fields: { title: ['.list-title', /^Title: ?(.*)/], authors: '.list-authors', subject: '.primary-subject' },
    next: /skip=50&/,
  },
  'google-scholar': {
    open: saved('2917'),
    items: '.gsc_a_tr',
    fields: { title: '.gsc_a_at', authors: '.gs_gray', citations: '.gsc_a_ac' },
  },
  'bbc-technology': {
    open: saved('2962'),
    items: '[data-testid=alaska] [data-testid=liverpool-card]',
    fields: { title: 'h2', summary: '[data-testid=card-description]', date: '[data-testid=card-metadata-lastupdated]' },
  },
  'al-jazeera': {
    open: saved('2967'),
    items: 'article.gc--list',
    fields: { title: 'h2', summary: '.article-card__excerpt', date: '.date-simple > span:not(.screen-reader-text)' },
  },
  techcrunch: {
    open: saved('2970'),
    items: '.latest-news-section .wp-block-post:has(.loop-card):not(.wp-block-techcrunch-most-popular-posts *)',
    fields: { title: '.loop-card__title', category: '.loop-card__cat', date: 'time' },
    next: /offset=10/,
  },
  'npr-science': {
    open: saved('3011'),
    items: 'article.item',
    fields: { title: 'h2.title', date: ['time .date', /^(.*?) ?•/] },
  },
  'dev-to': {
    open: saved('3014'),
    items: '.crayons-story:has(.crayons-story__title)',
    fields: { title: '.crayons-story__title', author: 'a.crayons-story__secondary', date: 'time' },
  },
  phoronix: {
    open: saved('3030'),
    items: 'article:has(> .details)',
    fields: { title: 'header', category: '.details > a', summary: 'p' },
  },
  'four-day-week': {
    open: saved('4359'),
    items: '.job-tile-wrapper',
    fields: { title: 'h3', company: 'h5', hours: '.reduced-hours' },
  },
  'world-podcasts': {
    open: saved('4380'),
    items: '.row-cols-1 > .col:has(h3)',
    fields: { name: 'h3', categories: '.card-footer .text-info' },
  },
  'online-books': {
    open: saved('4533'),
    items: 'ul.nodot > li',
    fields: { title: 'cite', imprint: ['a:has(cite)', /\(((?:[^()]|\([^()]*\))*)\)$/] },
  },
  expatriates: {
    open: saved('0360'),
    items: '.answer',
    fields: { votes: '.js-vote-count', text: '.js-post-body', date: '.post-signature:last-child .relativetime' },
  },
  macrumors: { open: saved('0513'), items: 'article.message', fields: XENFORO_POST },
  resetera: { open: saved('0514'), items: 'article.message', fields: XENFORO_POST },
  'head-fi': {
    open: saved('0515'),
    items: 'article.message',
    fields: { author: '.message-name', date: '.message-header > a', posts: 'dt:contains("Posts") + dd' },
  },
  'physics-forums': { open: saved('0516'), items: 'article.message', fields: XENFORO_POST },
  spigot: {
    open: saved('0517'),
    items: '.messageList > li.message',
    fields: { author: 'a.username[itemprop=name]', date: '.datePermalink', text: '.messageText' },
  },
  'av-forums': { open: saved('0519'), items: 'article.message', fields: XENFORO_POST, next: /2509029\/page-2/ },
  'pc-world': {
    open: saved('0212', '4014', '4603'),
    fields: { title: 'h1', summary: '.subheadline', date: '.entry-header .posted-on' },
  },
  'security-org': {
    open: saved('4601', '4864', '4893'),
    fields: { title: 'h1', summary: 'p.subtitle', date: '.post-date .date' },
  },
  'django-site': {
    open: saved('0661', '2871', '2999'),
    fields: { title: ['h1', /^(.*?)¶$/], following: '.browse-horizontal .right a' },
  },
  'postgresql-site': {
    open: saved('0670', '2863', '2864'),
    fields: { title: '.navheader th', part: '.navheader tr + tr th' },
  },
  'react-docs': {
    open: saved('0674', '2872', '2873'),
    fields: { title: 'h1', following: 'a span:contains("Next") + span' },
  },
  'arch-wiki': {
    open: saved('0682', '2879', '2998'),
    fields: { title: 'h1', edited: ['#footer-info-lastmod', /on (.*?), at/] },
  },
  cameraderie: {
    open: saved('0522'),
    items: 'article.message--post',
    fields: { author: '.message-name', date: '.message-attribution-main time', text: '.message-body .bbWrapper' },
    next: /56948\/page-2/,
  },
  // The opening post stands apart from the list of replies.
  avsforum: {
    open: saved('0528'),
    items: 'article.js-post',
    fields: { author: '.MessageCard__user-info__name', date: '.MessageCard__date-created time', text: '.bbWrapper' },
  },
  'warrior-forum': {
    open: saved('0526'),
    items: '.DiscussionBoard-parent',
    fields: { author: '.DiscussionBoard-username', date: '.DiscussionBoard-date', text: '.DiscussionBoard-message' },
  },
  netmums: {
    open: saved('0531'),
    items: '.kujYvF > div:has(.kdFqjr)',
    fields: { author: '.kdFqjr', date: '.hBxASz', text: '.bgQbev' },
  },
  'raspberry-pi-forum': {
    open: saved('0535'),
    items: 'div.post:has(.postprofile .profile-posts)',
    fields: { author: '.postprofile [class^=username]', date: 'p.author > a', text: '.content' },
  },
  bogleheads: {
    open: saved('0538'),
    items: 'div.post',
    fields: { author: '.author [class^=username]', date: '.author time', text: '.content' },
  },
  'linus-tech-tips': {
    open: saved('0550'),
    items: 'article.cPost',
    fields: {
      author: 'aside .cAuthorPane_author a',
      date: '.ipsComment_meta time',
      text: '[data-role=commentContent]',
    },
  },
  'qt-forum': {
    open: saved('0552'),
    items: 'li[component=post]',
    fields: { author: 'a.fw-bold.text-nowrap', text: '[component="post/content"]' },
  },
  'simple-machines': {
    open: saved('0556'),
    items: '.post_wrapper',
    fields: { author: '.poster h4 a', date: '.postinfo a.smalltext', text: '.post .inner' },
  },
  'mybb-community': {
    open: saved('0558'),
    items: 'div.post',
    fields: { author: '.author_information .largetext', date: ['.post_date', /^(.*?[AP]M)/], text: '.post_body' },
    next: /thread-222085-page-2/,
  },
  'old-reddit': {
    open: saved('0562'),
    items: '.comment > .entry',
    fields: { author: '.author', points: '.score.unvoted', text: '.md' },
  },
  'server-fault': {
    open: saved('0566'),
    items: '.answer',
    fields: { author: '.user-details[itemprop=author] > a', votes: '.js-vote-count', text: '.js-post-body' },
  },
  gamefaqs: {
    open: saved('0574'),
    items: 'td.msg',
    fields: { author: 'a.name', date: '.post_time', text: '.msg_body' },
  },
  lobsters: {
    open: saved('0575'),
    items: 'div.comment:has(.comment_text)',
    fields: { author: '.byline a[href^="/~"]:not(:has(img))', date: 'time', text: '.comment_text' },
  },
  // The opening post stands apart from the list of replies.
  mumsnet: {
    open: saved('0578'),
    items: 'main div.relative[class*="lg:pb-2.5"]',
    fields: {
      author: ['div.font-bold.break-all', /^(.*?) ·/],
      date: 'div.font-bold.break-all > span.font-normal',
      text: '.post-body',
    },
    next: /meals\?page=2/,
  },
  'tripadvisor-forum': {
    open: saved('4089'),
    items: 'div.post',
    fields: { author: '.username', date: '.postDate', text: '.postBody' },
    next: /-o10-/,
  },
  permies: {
    open: saved('4564'),
    items: '.postItem',
    fields: { author: '.name', date: '.postdate > span', posts: ['.posts', /(\d+)/] },
  },
  reviewed: {
    open: saved('0010'),
    items: '.c-product-widget--big',
    fields: { name: '.c-product-widget__name', award: '.classification-label' },
  },
  veranda: {
    open: saved('0050'),
    items: '.article-body > div.size-large.align-center',
    fields: { name: 'h2', price: ['a.product-btn-link:contains("$")', /(\$[\d.,]+) at/] },
  },
  'hire-a-helper': {
    open: saved('0062'),
    items: '.helper-card',
    fields: { name: '.card-title', price: '.float-end > h3', rating: '.star-rating > span.fw-bold' },
  },
  'accredited-schools': {
    open: saved('0267'),
    items: 'section.ss-design-system-ranking-card',
    fields: {
      name: 'h3',
      location: '.info-items-with-tooltips > li:first-child',
      acceptance: 'dt:contains("Acceptance Rate") + dd',
    },
  },
  'talk-android': {
    open: saved('0500'),
    items: '.prli-pd-group-grid-item',
    fields: { name: 'h2', price: '.prli-prdt-detail-wrap > p.text-truncate' },
  },
  'runners-world': {
    open: saved('1821'),
    items: '.article-body > div.size-large.align-center',
    fields: {
      name: 'h2',
      price: ['a.product-btn-link:contains("$")', /(\$[\d.,]+) at/],
      weight: 'th:contains("Weight") + td',
    },
  },
  'nintendo-games': {
    open: saved('4221'),
    items: '.-fzAB:contains("Splatoon") > .d0-f7:has(h3)',
    fields: { name: 'h3', released: '.k9MOS', price: ['._5cBXA > span.SH2al', /(\$[\d.,]+)/] },
  },
  'eride-hero': {
    open: saved('4674'),
    items: 'article.listicle-item',
    fields: { name: '.listicle-item-title', award: '.listicle-item-label', score: '.listicle-item-score-value' },
  },
  'pack-hacker': {
    open: saved('4478'),
    items: '.blog-review-product-item',
    fields: {
      name: ['.blog-review-product-item-headline', /^\d+\. (.*)$/],
      pros: '.blog-review-product-item-description ul',
    },
  },
  'embarque-agencies': {
    open: saved('0019'),
    items: 'table:has(th:contains("Year Founded")) tr:has(td)',
    fields: { company: cell(2), founded: cell(3), rating: cell(7) },
  },
  'online-tuition': {
    open: saved('0020'),
    items: 'table:has(caption:contains("Snapshot")) tbody tr',
    fields: { school: cell(1), undergraduate: cell(2), graduate: cell(3) },
  },
  'mba-ranking': {
    open: saved('0103'),
    items: 'table:contains("Median Starting") tr:not(:first-child)',
    fields: { school: cell(2), gmat: cell(8), salary: cell(9) },
  },
  'siteline-contractors': {
    open: saved('0358'),
    items: '.siteline-table tbody tr',
    fields: { company: cell(1), revenue: cell(2) },
  },
  'irunfar-shoes': {
    open: saved('4457'),
    items: 'table tr:not(:first-child)',
    fields: { name: cell(1), score: cell(2), price: cell(3) },
  },
  'sherpa-rates': {
    open: saved('0327'),
    items: 'table:contains("Alaska") tr:contains("$")',
    fields: { state: cell(2), rate: cell(3) },
  },
  'class-central-comments': {
    open: saved('0215'),
    items: 'li.comment',
    fields: { author: '.comment_title > span.weight-semi', date: '.comment_time', text: '.comment_body' },
  },
  'a-list-apart-comments': {
    open: saved('0363'),
    items: 'li.comment',
    fields: { author: 'b.fn', date: 'time', text: '.comment-content' },
    next: /comment-page-2/,
  },
  'blogger-comments': {
    open: saved('4456'),
    items: 'li.comment',
    fields: { author: 'cite.user', date: '.datetime', text: '.comment-content' },
  },
  'prairie-homestead-comments': {
    open: saved('4660'),
    items: 'li.comment',
    fields: { author: '.comment-author-name', date: '.comment-time', text: '.comment-content' },
  },
  'harvard-course': {
    open: saved('0311'),
    items: '.accordions > .accordion',
    fields: { module: '.accordion__button-text', lessons: '.wysiwyg' },
  },
  'salesforce-faq': {
    open: saved('0691'),
    items: '.pbc_accordion > .accordion__item',
    fields: { question: '.accordion__title', answer: '.accordion__description' },
  },
  'yeti-faq': {
    open: saved('4780', '4781'),
    items: '.faq__item',
    fields: { question: '.faq__question', answer: '[itemprop=text]' },
  },
  'wave-faq': {
    open: saved('4250'),
    items: '.accordion-item[itemprop=mainEntity]',
    fields: { question: 'h3', answer: '[itemprop=text]' },
  },
  'publishing-costs': {
    open: saved('0252'),
    items: '.blog-detail table tbody tr',
    fields: { service: cell(1), cost: cell(2), about: cell(3) },
  },
  'news-product-faq': {
    open: saved('0029'),
    items: 'li.accordion-item',
    fields: { question: '.accordion-item__title', answer: '.accordion-item__description' },
  },
  houstonia: {
    open: saved('0140', '4628'),
    fields: {
      title: 'h1.v2-headline',
      author: '.story-header .page-header__meta a',
      date: '.story-header .page-header__meta__date',
    },
  },
  almanac: {
    open: saved('0214', '4661'),
    fields: { title: 'h1', author: '.author-name > a', date: '.date_line' },
  },
  wirecutter: {
    open: saved('2891', '4011'),
    fields: { title: 'h1.fba8f5c7', author: 'a.e31bedc8', date: 'time' },
  },
  sweetwater: {
    open: saved('2893', '2894'),
    fields: { name: 'h1', price: '.product-price--final' },
  },
  'harvard-health': {
    open: saved('4058', '4561'),
    fields: { title: 'h1', date: 'time.block' },
  },
  'pubmed-central': {
    open: saved('4055', '4063'),
    fields: { title: 'h1', journal: '.pmc-layout__citation button', doi: '.pmc-layout__citation a[href*="doi.org"]' },
  },
  bombas: {
    open: saved('0639'),
    items: '[data-testid=ProductCard]',
    fields: { name: 'h4', price: '[class*=PriceContainer] > span' },
  },
  'louies-tux': {
    open: saved('1371'),
    items: '.box:has(.product-name)',
    fields: { name: '.product-name', price: ['.product-price', /(\$[\d.]+)/] },
  },
  clorox: {
    open: saved('4054'),
    items: '.productGrid > li.product',
    fields: { name: '.productItem-name', model: '.productItem-sku-value', price: '.productItem-price' },
  },
  self: {
    open: saved('0144'),
    items: '[class*=UnifiedProductCardBody]',
    fields: { name: 'h3', brand: '[class*=UnifiedProductCardDetails-] > p', price: '[class*=ButtonLabel] > span' },
  },
  sumissura: { open: saved('4110'), items: '.list > .product', fields: { name: 'h3', price: '.final_price' } },
  'wine-society': {
    open: saved('4691'),
    items: '.product-tile',
    fields: {
      name: '.product-tile__name',
      origin: '.product-tile__origin',
      price: ['.product-pricing__price:not(.product-pricing__price--old)', /(£[\d.,]+)/],
    },
  },
  'consulting-point': {
    open: saved('0147'),
    items: '.blog-list > article',
    fields: { title: '.entry-title', date: 'time.published' },
    next: /offset=\d+$/,
  },
  'interior-design': {
    open: saved('0203'),
    items: '.post-cards__wrapper li',
    fields: { name: 'h4', firm: '.excerpt', award: '.type' },
  },
  'mit-certificates': {
    open: saved('0216'),
    items: '.field--name-field-image-text-list-item > div',
    fields: { name: '.field--name-field-list-heading', summary: '.text-formatted p' },
  },
  newsbreak: {
    open: saved('0337'),
    items: 'section > .border-b.border-gray-200',
    fields: { title: 'h3', source: 'h4', summary: 'a > p' },
  },
  'apple-insider': {
    open: saved('1310'),
    items: '.river-article',
    fields: { title: 'h2', author: '.river-author', summary: '.river-desc' },
    next: /\/page\/2$/,
  },
  spotify: {
    open: saved('2901'),
    items: '.post-card',
    fields: { title: '.post-card__title', date: '.post-card__date', summary: '.post-card__description' },
  },
  goodreads: {
    open: saved('2908'),
    items: '.tableList tr',
    fields: { title: '.bookTitle', author: '.authorName', rating: ['.minirating', /(\d\.\d+) avg/] },
    next: /\/show\/.*\?page=2$/,
  },
  'product-hunt': {
    open: saved('2914'),
    items: 'section[data-test^=post-item]',
    fields: { name: ['[data-test^=post-name] a', /^(?:\d+\. )?(.*)/], tagline: '[data-test^=post-name] + span' },
  },
  'student-doctor': {
    open: saved('0518'),
    items: 'article.message--post',
    fields: { author: '.message-name', date: '.message-attribution time', text: '.message-body .bbWrapper' },
    next: /\/page-2$/,
  },
  flyertalk: {
    open: saved('0527'),
    items: '#posts > [id^=edit]:has(.tpost)',
    fields: { author: '.bigusername', date: '.thead > .tcell', text: '[id^=post_message_]' },
  },
  'web-hosting-talk': {
    open: saved('0533'),
    items: 'li.postbit',
    fields: { author: '.username', date: '.postdate .date', text: '.postcontent' },
  },
  kerbal: {
    open: saved('0544'),
    items: 'article.ipsEntry',
    fields: {
      author: '.ipsEntry__username .ipsUsername',
      date: '.ipsTime__long',
      text: '.ipsEntry__post > .ipsRichText',
    },
    next: /\/page\/2\//,
  },
  nodebb: {
    open: saved('0549'),
    items: '.posts > li[itemprop=comment]',
    fields: { author: 'a.fw-bold.text-nowrap', text: '.content[itemprop=text]' },
  },
  tapatalk: {
    open: saved('0560'),
    items: 'div.post',
    fields: { author: '.thread-user-name [itemprop=name]', date: '.posttime .timespan', text: '.content' },
    next: /-s15\.html/,
  },
  reddit: {
    open: saved('0561', '0563', '4008'),
    fields: { title: 'h1', author: 'shreddit-post .author-name', community: 'shreddit-post .subreddit-name' },
  },
  'bird-buddy': { open: saved('0660'), items: 'li.product', fields: { name: 'h3', price: '.sale-price .amount' } },
  'apple-macs': {
    open: saved('3069'),
    items: '.rf-hcard',
    fields: { name: ['h3', /^(.*?)(?: ?- NEW)?$/], price: '.rc-prices-currentprice > .nowrap' },
  },
  glossier: {
    open: saved('4762', '4763'),
    items: '.grid > div:has(.line-clamp-3)',
    fields: { name: '.line-clamp-3', price: '.flex-row > .font-medium' },
  },
  hommes: {
    open: saved('0323'),
    items: 'ul.products > li',
    fields: { name: 'h3', category: '.loop-list-cat', price: '.price .amount:not(del *)' },
  },
  'clever-hiker': {
    open: saved('4130'),
    items: '.product-details__block',
    fields: { name: 'h3', verdict: 'h3 + p.italic', price: ['p:has(> span:contains("Price:"))', /^Price: ?(.*)/] },
  },
  ucsd: {
    open: saved('0374'),
    items: '.flat-course__item',
    fields: { name: 'h4', code: '.flat-course__item-id', price: '.flat-course__item-price' },
  },
  'reading-and-math': {
    open: saved('0175'),
    items: '.page-section:has(h4)',
    fields: { title: 'h4', summary: 'h4 ~ p' },
  },
  wral: { open: saved('0205'), items: '.SFlf8z', fields: { title: 'h2', summary: 'p.SOckGZ' } },
  'hospitality-net': {
    open: saved('0259'),
    items: 'article.list-item',
    fields: { title: '.title', summary: '.list-details > p', date: 'timeago' },
  },
  'mit-news': {
    open: saved('0729'),
    items: '.page-term--views--list-item',
    fields: { title: 'h3', summary: '.term-page--news-article--item--dek', date: 'time' },
    next: /\?page=1$/,
  },
  kval: {
    open: saved('1795'),
    items: 'li.teaserItem',
    fields: { title: '[class*=headlineLarge] > a', summary: '[class*=module_summary]', date: '.publishedSince' },
  },
  imdb: {
    open: saved('2906', '2907'),
    items: 'li.ipc-metadata-list-summary-item',
    fields: { title: 'h3', rank: '.ipc-signpost__text', rating: '.ipc-rating-star--rating' },
  },
  'hal-higdon': { open: saved('4120'), items: '.program-outer li', fields: { name: 'a', summary: 'p' } },
  arc: { open: saved('4355'), items: '[class*=job-card]', fields: { title: '.job-title', company: '.company-name' } },
  'digital-point': {
    open: saved('0520'),
    items: 'li.message',
    fields: { author: '.userText .username', date: '.privateControls .DateTime', text: '.messageText' },
  },
  watchuseek: {
    open: saved('0529'),
    items: 'article.js-post',
    fields: {
      author: '.MessageCard__user-info__name',
      date: '.MessageCard__date-created time',
      text: '.message-body .bbWrapper',
    },
  },
  'nation-states': {
    open: saved('0540'),
    items: 'div.post',
    fields: { author: '.author > strong', date: ['p.author', /» (.*)/], text: '.postbody > .content' },
    next: /start=25$/,
  },
  evernote: {
    open: saved('0545'),
    items: 'article.cPost',
    fields: { author: '.cAuthorPane_author a', date: '.ipsComment_meta time', text: '[data-role=commentContent]' },
  },
  'arch-linux': {
    open: saved('0555'),
    items: '.blockpost',
    fields: { author: 'dt > strong', date: 'h2 a', text: '.postmsg' },
    next: /p=2$/,
  },
  lemmy: {
    open: saved('0573'),
    items: 'article.comment-node',
    fields: { author: '.person-listing', text: '.comment-content .md-div' },
  },
  react: { open: saved('4400', '4401', '4402'), fields: { title: 'h1', following: 'li:contains("Next article") a' } },
  rocksolar: {
    open: saved('4805'),
    items: '#filter-results product-card',
    fields: { name: '.card__title', reviews: '.jdgm-prev-badge__text', price: '.price__default .price__current' },
  },
  'loving-pets': {
    open: saved('4329'),
    items: 'li.product',
    fields: { brand: '.brand-name', name: '.card-title', price: '.price--withoutTax' },
  },
  karmin: {
    open: saved('0595'),
    items: '.upsells .product-item',
    fields: { name: 'h6', price: '.amount:not(del *)' },
  },
  huel: {
    open: saved('0589'),
    items: 'article[class*=ProductCollectionCard]',
    fields: { name: 'strong', about: 'strong + p', price: '[class*=__price__]' },
  },
  'forest-whole-foods': {
    open: saved('0592'),
    items: 'li.product',
    fields: { name: 'h2', price: '.price .amount' },
  },
  'hyo-silver': {
    open: saved('0598'),
    items: '.swiper-slide .archive-post.product',
    fields: { name: 'h2', price: '.woocommerce-loop-product__price' },
  },
  goshopia: {
    open: saved('0600'),
    items: '.swiper-slide.product',
    fields: { name: 'h3', price: '.price .amount:not(del *)' },
  },
  'hike-summit': {
    open: saved('4026'),
    items: '.productCarousel-slide',
    fields: { name: '.card-title', price: '.purchase-price .price--withTax' },
  },
  'new-twist': {
    open: saved('0599'),
    items: 'li.product',
    fields: { designer: 'h2', price: '.price .amount' },
  },
  'simply-birkenstock': {
    open: saved('4195'),
    items: '.product-card',
    fields: { name: '.card-title', price: '[data-product-price-without-tax]' },
  },
  'active-endeavors': {
    open: saved('4206'),
    items: 'div:has(> .mini-list-title)',
    fields: { brand: '.product-col-brand', name: '.mini-list-title > .bold', price: '.price' },
  },
  'brooklinen-fabrics': {
    open: saved('0584'),
    items: '.compare__card',
    fields: { name: '.t4', feel: '.card--copy', fabric: 'p:contains("Fabric Content") + p' },
  },
  'mvmt-specifications': {
    open: saved('0586'),
    items: '.attribute-specs-list .attribute-detail',
    fields: { name: '.attribute-name', value: '.attribute-value' },
  },
  'uncaged-specifications': {
    open: saved('4789'),
    items: 'table:has(th:contains("Value")) > tbody > tr',
    fields: { name: 'td', value: 'td + td' },
  },
  'gorilla-mats-reviews': {
    open: saved('4015'),
    items: '.jdgm-carousel-item',
    fields: {
      author: '.jdgm-carousel-item__reviewer-name',
      title: '.jdgm-carousel-item__review-title',
      text: '.jdgm-carousel-item__review-body',
    },
  },
  'outdoors-geek-reviews': {
    open: saved('4200'),
    items: '.commentlist > li.review',
    fields: { author: '.woocommerce-review__author', date: 'time', text: '.description' },
  },
  'tech-gear-lab': {
    open: saved('4677', '4835'),
    items: 'div.border:has(.award_table)',
    fields: { award: 'h2', name: 'h3', score: '.rating_chart_score' },
  },
  'espn-standings': {
    open: saved('2918'),
    items: '.Table--fixed tr:has(.team-link)',
    fields: { rank: '.team-position', team: '.hide-mobile a' },
  },
  'pinch-of-yum': {
    open: saved('4636'),
    items: '.grid > article.col-span-6',
    fields: { name: 'h3', reviews: 'span:contains("review")', rating: 'span:contains("average")' },
    next: /page\/2/,
  },
  'fau-courses': {
    open: saved('0076'),
    items: '.col-md-4 .widget-content__box:has(h4)',
    fields: { name: 'h4', about: 'p' },
  },
  eventbrite: {
    open: saved('2913'),
    items: '.discover-search-desktop-card:not(:has([class*=EventCardPromoted]))',
    fields: { name: 'h3', date: 'a:has(> h3) + p' },
    next: /page=2$/,
  },
  'skills-build': {
    open: saved('4348'),
    items: '.sb--grid__cards .sb-card',
    fields: { name: 'h3', kind: 'p.cds--label-01' },
  },
  libsyn: {
    open: saved('4378'),
    items: '.card.sticky-action',
    fields: { name: 'h5', about: '.card-reveal p' },
    next: /page=1$/,
  },
  'mtb-project': {
    open: saved('4629'),
    items: 'tr.trail-row',
    fields: { name: 'strong', difficulty: '.difficulty-text', place: 'td.hidden-sm-down + td' },
  },
  ghorba: {
    open: saved('4627'),
    items: '.elementor-cta:contains("Difficulty")',
    fields: { name: 'h2', difficulty: ['.elementor-cta__description', /Difficulty: ?(.*?) ?Length/] },
  },
  'nginx-directives': {
    open: saved('0684'),
    items: '.directive',
    fields: {
      name: 'strong',
      initial: 'tr:has(> th:contains("Default")) > td',
      where: 'tr:has(> th:contains("Context")) > td',
    },
  },
  'cruise-critic': {
    open: saved('0579'),
    items: 'article.cPost',
    fields: { author: 'aside .cAuthorPane_author', date: '.ipsComment_meta time', text: '[data-role=commentContent]' },
  },
  'toms-hardware': {
    open: saved('4311', '4312'),
    items: 'article.message',
    fields: { author: '.message-name', date: '.message-attribution-main time', text: '.message-body .bbWrapper' },
  },
  'vanilla-forums': {
    open: saved('0559'),
    items: '.ItemDiscussion, .ItemComment',
    fields: { author: '.Username', date: '.DateCreated time', text: '.Message' },
  },
  'fine-woodworking': {
    open: saved('4316'),
    items: '.comments__list-item',
    fields: { author: '.author', date: 'time', text: '.comments__list-item__text' },
  },
  nairaland: {
    open: saved('0576'),
    items: 'tbody:has(> tr > td > .narrow)',
    fields: { author: '.user', date: ['td.bold .s', /^([^*]*)/], text: '.narrow' },
  },
  'rick-steves': {
    open: saved('4087'),
    items: 'article.reply',
    fields: { author: '.author', date: 'time', text: '.content' },
  },
  'student-room': {
    open: saved('0577'),
    items: '.thread-post',
    fields: { author: '[data-testid=username]', date: '[itemprop=datePublished]', text: '[data-testid=post-content]' },
    next: /page=2$/,
  },
  virtualbox: {
    open: saved('0536'),
    items: '.post',
    fields: { author: '.postprofile [class^=username]', date: '.author time', text: '.content' },
    next: /start=15$/,
  },
  'wall-street-oasis': {
    open: saved('2201'),
    items: '.comment-container',
    fields: { author: '.author-details__username', age: '.post-when', text: '.field-name-comment-body' },
  },
  'woodworking-masterclasses': {
    open: saved('4318'),
    items: '.forum-post',
    fields: { author: '.forum-post-author', date: '.forum-post-date', text: '.forum-post-content' },
    next: /page\/2/,
  },
  substack: {
    open: saved(
      '0383',
      '0416',
      '0420',
      '0425',
      '0434',
      '0460',
      '0474',
      '0486',
      '2414',
      '4439',
      '4441',
      '4442',
      '4443',
      '4444',
      '4445',
      '4446',
    ),
    fields: { title: 'h1.post-title', subtitle: 'h3.subtitle' },
  },
  'bear-blog': {
    open: saved('0412', '0493'),
    fields: { title: 'main > h1', date: 'main time' },
  },
  'ucla-health': {
    open: saved('4060', '4580'),
    fields: { title: 'h1', date: '[itemprop=datePublished]', author: '[itemprop=author]' },
  },
  'consumer-reports': {
    open: saved('4048', '4184'),
    fields: { title: 'h1', author: '.byline-author__description a' },
  },
  'soliant-states': {
    open: saved('0157'),
    items: 'tbody tr',
    fields: { rank: cell(1), state: cell(2), score: cell(3) },
  },
  'renofi-projects': {
    open: saved('0227'),
    items: 'tbody tr',
    fields: { project: cell(1), cost: cell(2), recouped: cell(4) },
  },
  'eurogamer-mice': {
    open: saved('4823'),
    items: 'tr:has(td)',
    fields: { name: cell(1), weight: cell(2), sensor: cell(3), size: cell(5) },
  },
  'linux-foundation-reviews': {
    open: saved('0185'),
    items: 'article[class$=comments-comment]',
    fields: { date: '[class$=left-date]', text: '[class$=comment-content]' },
  },
  'emily-henderson-comments': {
    open: saved('0121'),
    items: '.wpd-comment-wrap',
    fields: { author: '.wpd-comment-author', date: '.wpd-comment-date', text: '.wpd-comment-text' },
  },
  'camels-comments': {
    open: saved('0035'),
    items: 'li.comment',
    fields: { author: '.comment_author', date: '.comment_date', text: '.comment_text' },
  },
  'prusa-comments': { open: saved('0448'), items: 'li.comment', fields: { author: 'cite.fn', date: '.comment-meta' } },
  'scalzi-comments': {
    open: saved('0479'),
    items: 'article.comment',
    fields: { author: '.comment-name', date: 'time', text: '.comment-content' },
  },
  'linkedin-comments': {
    open: saved('0003'),
    items: 'section.comment',
    fields: { author: '.comment__header > a', age: '.comment__duration-since', text: '.comment__text' },
  },
  'affinity-forum': {
    open: saved('0547'),
    items: 'article.ipsEntry--post',
    fields: { author: '.ipsEntry__username a', group: '.ipsEntry__group', text: '.ipsEntry__post > .ipsRichText' },
    next: /\/page\/2\//,
  },
  windy: {
    open: saved('0553'),
    items: 'ul.posts > li[itemprop=comment]',
    fields: { author: '[itemprop=author] a', text: '.content' },
  },
  'woodworking-talk': {
    open: saved('4317'),
    items: '.js-messageCard',
    fields: { author: '.MessageCard__user-info__name', text: '.bbWrapper' },
  },
  'freebsd-forum': {
    open: saved('0537'),
    items: 'article.message--post',
    fields: { author: '.message-name', date: '.message-attribution-main time', text: '.message-body .bbWrapper' },
    next: /91732\/page-2$/,
  },
  'android-central': {
    open: saved('4492'),
    items: 'article.message--post',
    fields: { author: '.message-name', date: '.message-attribution-main time', text: '.message-body .bbWrapper' },
  },
  prestashop: {
    open: saved('0548'),
    items: 'article.cPost',
    fields: { author: 'aside .cAuthorPane_author', date: '.ipsComment_meta time' },
  },
  'super-user': {
    open: saved('0565', '2826'),
    items: '.answer',
    fields: { votes: '.js-vote-count', text: '.js-post-body' },
  },
  'frequent-flyer': {
    open: saved('1674'),
    items: 'article.message--post',
    fields: { author: '.message-name', title: '.userTitle', text: '.message-body .bbWrapper' },
    next: /111478\/page-2$/,
  },
  'reef-central-threads': {
    open: saved('0532'),
    items: '.structItem--thread',
    fields: { title: '.structItem-title', author: '.structItem-parts .username', replies: '.structItem-cell--meta dd' },
  },
  'girl-eat-world-comments': {
    open: saved('4085'),
    items: 'article.comment',
    fields: { author: ['.comment-author', /^(.*?) ?says$/], date: '.comment-time', text: '.comment-text' },
  },
  ergotron: { open: saved('4033'), items: 'tbody tr', fields: { name: 'th', second: cell(3), third: cell(4) } },
  'good-trade': { open: saved('4108', '4883'), fields: { title: 'h1', author: '.post-author-link' } },
  'blue-collar-coupons': { open: saved('0274'), items: 'li:has(> .desc)', fields: { title: 'h1', terms: '.desc p' } },
  cookshack: {
    open: saved('1066'),
    items: 'article.post-article',
    fields: { date: 'time.datetime', text: '.post-body' },
  },
  mtbr: {
    open: saved('0530'),
    items: '.js-messageCard',
    fields: { author: '.MessageCard__user-info__name', date: '.MessageCard__date-created time', text: '.bbWrapper' },
  },
  basenotes: {
    open: saved('0521'),
    items: 'article.message--post',
    fields: { author: '.message-name', date: '.message-attribution-main time', text: '.message-body .bbWrapper' },
    next: /547532\/page-2/,
  },
  'ask-ubuntu': { open: saved('0567'), items: '.answer', fields: { votes: '.js-vote-count', text: '.js-post-body' } },
};
