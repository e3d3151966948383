import { manual, type Opener, saved, served } from './sources.js';

/** Pages of one kind, with queries that say what is right. A pattern takes its first group from the element's text. */
export interface Layout {
  open: Opener;
  items?: string;
  fields: Record<string, string | [query: string, pattern: RegExp]>;
  /** Matches the URL of a list's next page. */
  next?: RegExp;
}

const AFTER_DASH = /^.*? [—-] (.*)$/;
const BEFORE_PILCROW = /^(.*?)¶$/;
const AMOUNT = /(\$[\d.,]+)$/;
const row = (label: string): string => `tr:has(> th:contains("${label}")) > td`;

/** The learner's misses on these have been studied. */
export const DEVELOPED_ON: Record<string, Layout> = {
  django: { open: served('django'), fields: { title: 'h1', price: '.price', about: '.description' } },
  dokuwiki: { open: served('dokuwiki'), fields: { title: '.page h1', price: '.page strong', about: '.page em' } },
  'postgresql-commands': {
    open: manual('postgresql-doc-15', /^sql-(?:alter|create|drop)/),
    fields: { name: '.refnamediv .refentrytitle', purpose: ['.refnamediv p', AFTER_DASH], usage: 'pre.synopsis' },
  },
  'postgresql-columns': {
    open: manual('postgresql-doc-15', /^(?:catalog|view)-pg/),
    items: 'tbody tr:has(.column_definition)',
    fields: { name: '.structfield', kind: '.type', meaning: '.column_definition + p' },
  },
  'python-modules': {
    open: manual('python3.11-doc', /^library\/[a-z]+\.html$/),
    fields: {
      title: ['h1', BEFORE_PILCROW],
      module: 'h1 code',
      following: '.sphinxsidebar h4:contains("Next topic") + p',
    },
  },
  'python-index': {
    open: manual('python3.11-doc', /^py-modindex/),
    items: '.modindextable tr:has(code)',
    fields: { module: 'code', summary: 'td:last-child > em' },
  },
  'apache-modules': {
    open: manual('apache2-doc', /^en\/mod\/mod_/),
    fields: {
      title: 'h1',
      summary: `.module ${row('Description')}`,
      status: `.module ${row('Status')}`,
      file: `.module ${row('File')}`,
    },
  },
  'apache-directives': {
    open: manual('apache2-doc', /^en\/mod\/mod_/),
    items: '.directive-section',
    fields: { summary: row('Description'), usage: row('Syntax'), where: row('Context') },
  },
  git: {
    open: manual('git-doc', /^git-[a-z-]+\.html$/),
    fields: { title: 'h1', purpose: ['#header p', AFTER_DASH], usage: '#_synopsis + div pre' },
  },
  'gtk-doc-pages': {
    open: manual('libglib2.0-doc', /^G[A-Z]\w+\.html$/),
    fields: { name: '.refentrytitle', purpose: ['.refnamediv p', AFTER_DASH] },
  },
  'gtk-doc-functions': {
    open: manual('libglib2.0-doc', /^G[A-Z]\w+\.html$/),
    items: 'tr:has(> .function_name)',
    fields: { name: '.function_name a', returns: '.function_type' },
  },
  'javadoc-classes': {
    open: manual('libcommons-lang3-java-doc', /^org\/apache\/commons\/lang3\/(?:[a-z]+\/)?[A-Z]\w+\.html$/),
    fields: { title: 'h1', package: '.sub-title a', added: '.class-description dt:contains("Since") + dd' },
  },
  'javadoc-methods': {
    open: manual('libcommons-lang3-java-doc', /^org\/apache\/commons\/lang3\/(?:[a-z]+\/)?[A-Z]\w+\.html$/),
    items: '.method-details .detail',
    fields: { name: 'h3', returns: '.return-type', signature: '.member-signature' },
  },
  doxygen: {
    open: manual('libeigen3-doc', /^classEigen_1_1[A-Za-z]+\.html$/),
    items: 'tr[class^=memitem]:has(.memItemRight)',
    fields: { returns: '.memItemLeft', member: '.memItemRight' },
  },
  sqlite: {
    open: manual('sqlite3-doc', /^c3ref\/(?!\w+list|intro)/),
    fields: { title: '.nosearch > h2', declaration: 'blockquote pre' },
  },
  cmake: {
    open: manual('cmake-doc', /^command\//),
    fields: { name: ['h1', BEFORE_PILCROW], preceding: '.sphinxsidebar h4:contains("Previous topic") + p' },
  },
  'qt-classes': {
    open: manual('qtbase5-doc-html', /^q(?!t)[a-z]+\.html$/),
    fields: { title: 'h1', header: 'td:contains("Header:") + td', parent: 'td:contains("Inherits:") + td' },
  },
  'cppreference-pages': {
    open: manual('cppreference-doc-en-html', /^cpp\/algorithm\/\w+\.html$/),
    fields: { title: 'h1', header: '.t-dcl-begin .t-dsc-header code' },
  },
  'cppreference-parameters': {
    open: manual('cppreference-doc-en-html', /^cpp\/algorithm\/\w+\.html$/),
    items: 'tr.t-par',
    fields: { name: 'td:first-child', meaning: 'td:nth-child(3)' },
  },
  gimp: {
    open: manual('gimp-help-en', /^gimp-filter-/),
    fields: {
      title: '.titlepage .title',
      chapter: '.navheader tr + tr th',
      following: '.navfooter tr + tr td:last-child',
    },
  },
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
  'gi-docgen-pages': {
    open: manual('libgtk-4-doc', /^method\./),
    fields: { title: 'h1', declaration: '.c-decl pre', summary: '.description .docblock p' },
  },
  'gi-docgen-methods': {
    open: manual('libgtk-4-doc', /^class\./),
    items: '.methods > .docblock > div:has(> h6)',
    fields: { name: 'h6', summary: '.docblock p' },
  },
  'erlang-modules': {
    open: manual('erlang-doc', /^[a-z_]+\.html$/),
    fields: { name: '.module-body', summary: '.module-summary-body' },
  },
  'erlang-functions': {
    open: manual('erlang-doc', /^[a-z_]+\.html$/),
    items: 'article.func',
    fields: { signature: '.func-head .title-name', since: '.func-head .since' },
  },
  texinfo: {
    open: manual('octave-doc', /^[A-Z][a-z][\w-]+\.html$/),
    fields: { following: '.header a[rel=next]', chapter: '.header a[rel=up]' },
  },
  publican: {
    open: manual('debian-handbook', /^sect\./),
    fields: { title: '.titlepage .title', following: ['.docnav:not(.top) .next', /^Next(.*)/] },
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
  'exim-options': {
    open: manual('exim4-doc-html', /^ch-/),
    items: 'tr:has(> td:first-child > .docbook_option):has(> td:contains("Default:"))',
    fields: {
      name: '.docbook_option',
      kind: 'td:contains("Type:") .docbook_emphasis',
      usual: 'td:contains("Default:") .docbook_emphasis',
    },
  },
  'sqlite-releases': {
    open: manual('sqlite3-doc', /^releaselog\/3_/),
    fields: { version: ['h2', /Release (\S+)/], day: ['h2', / On (\S+)/] },
  },
  'sqlite-dates': {
    open: manual('sqlite3-doc', /^chronology\.html$/),
    items: '#chrontab tbody tr',
    fields: { day: 'td', version: 'td + td' },
  },
  'apache-index': {
    open: manual('apache2-doc', /^(?:en|de|fr|es)\/mod\/index\.html$/),
    items: '.section dt',
    fields: { module: 'a', summary: ':scope + dd' },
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
  'django-releases': {
    open: manual('python-django-doc', /^releases\/\d/),
    fields: { title: ['#yui-main h1', BEFORE_PILCROW], day: 'h1 + p > em' },
  },
  'cmake-policies': {
    open: manual('cmake-doc', /^policy\//),
    fields: { name: ['h1', BEFORE_PILCROW], added: 'h1 + .versionadded' },
  },
  'postgresql-errors': {
    open: manual('postgresql-doc-15', /^errcodes-appendix/),
    items: 'tr:has(> td > .symbol)',
    fields: { code: '.literal', name: '.symbol' },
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
};
