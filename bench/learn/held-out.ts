import { type Layout, manual, saved } from './sources.js';

const AFTER_DASH = /^.*? [—-] (.*)$/;
const row = (label: string): string => `tr:has(> th:contains("${label}")) > td`;

/**
 * Only their totals are looked at. One whose misses are studied moves to the other layouts.
 * The queries are model-labelled, without sight of the learner.
 */
export const HELD_OUT: Record<string, Layout> = {
  // Shops' collections.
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

  // Lists on product pages.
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

  // Reviews.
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

  // Listings and tables.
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
    fields: { name: 'strong', initial: row('Default'), where: row('Context') },
  },

  // Forum threads.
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

  // Articles, one to a page.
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

  // Manuals, one item to a page.
  'csound-opcodes': {
    open: manual(
      'csound-doc',
      /^(?!arraysfft|functional|index|loris\.|pt04|py\.|stringconvert|udpserver|vectorial)[a-z][a-z0-9]+\.html$/,
    ),
    fields: {
      name: '.refentrytitle',
      purpose: ['.refnamediv p', AFTER_DASH],
      following: '.navfooter tr + tr td:last-child',
    },
  },
  'grass-modules': {
    open: manual('grass-doc', /^(?!r\.li\.(?:daemon|html))[rvi]\.[a-z.]+\.html$/),
    fields: { name: '#name b', keyword: 'h2:contains("KEYWORDS") + a', usage: '#synopsis' },
  },
  'tcllib-packages': {
    open: manual('tcllib', /^[a-z]\w+\.html$/),
    fields: { purpose: ['#name p', AFTER_DASH], category: '#category p', copyright: '#copyright p' },
  },
  'mpich-routines': {
    open: manual('mpich-doc', /^www3\/MPI_[A-Z][a-z]\w+\.html$/),
    fields: { name: 'h1', declaration: 'h2:contains("Synopsis") + pre' },
  },
  'shorewall-articles': {
    open: manual('shorewall-doc', /^(?!index|Documentation_Index|template)[\w-]+\.html$/),
    fields: { title: '.titlepage .title', author: 'h3.author', copyright: '.copyright' },
  },
  'maxima-sections': {
    open: manual('maxima-doc', /^maxima_\d+\.html$/),
    fields: { title: 'h2, h3, h4', following: '.header a[rel=next]', parent: '.header a[rel=up]' },
  },
  'junit-classes': {
    open: manual('junit-doc', /^junit\/\w+\/[A-Z][\w.]+\.html$/),
    fields: { title: 'h2.title', package: '.subTitle', declaration: '.description pre' },
  },
  'mod-perl-modules': {
    open: manual('libapache2-mod-perl2-doc', /^(?:APR|Apache2|ModPerl)\/(?!SizeLimit)\w+\.html$/),
    fields: { purpose: ['#NAME + p', /^.*? --? (.*)$/], usage: '#Synopsis + pre, #SYNOPSIS + pre' },
  },
  'cups-manuals': {
    open: manual('cups-server-common', /^help\/man-/),
    fields: { title: 'h1', purpose: ['body', /Name ?.*? - (.*?) ?(?:Synopsis|Description)/] },
  },
  'edoc-modules': {
    open: manual('erlang-proper-doc', /^proper\w*\.html$/),
    fields: { name: ['h1', /^Module (.*)$/], authors: ['p:has(> b:contains("Authors:"))', /^Authors: (.*)$/] },
  },
  'rdoc-classes': {
    open: manual('ruby-benchmark-ips-doc', /^Benchmark.*\.html$/),
    fields: { title: 'main > h1', summary: '.description > p', parent: '#parent-class-section .link' },
  },

  // Lists in manuals.
  'nim-routines': {
    open: manual(
      'nim-doc',
      /^(?:base64|cstrutils|decode_helpers|digitsutils|dollars|effecttraits|endians|exitprocs|lenientops|logic)\.html$/,
    ),
    items: '[id="12"] dl.item > div',
    fields: { name: 'dt .Identifier', signature: 'dt pre' },
  },
  'grass-topics': {
    open: manual('grass-doc', /^topic_/),
    items: 'table tr',
    fields: { name: 'td a', summary: 'td + td' },
  },
  'csound-pitches': {
    open: manual('csound-doc', /^MiscPitch\.html$/),
    items: 'table.table > tbody > tr',
    fields: { note: 'td', frequency: 'td:nth-child(2)', midi: 'td:nth-child(4)' },
  },
  'graphviz-attributes': {
    open: manual('graphviz-doc', /^attrs\.html$/),
    items: 'table:has(th:contains("Used By")) tr:has(> td)',
    fields: { name: 'td', kind: 'td:nth-child(3)', initial: 'td:nth-child(4)' },
  },
  'edoc-functions': {
    open: manual('erlang-proper-doc', /^proper\w*\.html$/),
    items: 'table[summary="function index"] tr',
    fields: { name: 'td', summary: 'td + td' },
  },
  'rdoc-methods': {
    open: manual('ruby-benchmark-ips-doc', /^Benchmark.*\.html$/),
    items: '.method-section .method-detail',
    fields: { name: '.method-name', parameters: '.method-args' },
  },
  'junit-methods': {
    open: manual('junit-doc', /^junit\/\w+\/[A-Z][\w.]+\.html$/),
    items: 'h3:contains("Method Summary") + table tr:has(> td)',
    fields: { name: '.memberNameLink', returns: '.colFirst', summary: '.block' },
  },
  'cups-parameters': {
    open: manual('cups-server-common', /^help\/api-admin\.html$/),
    items: 'h4.parameters + table.list tr',
    fields: { name: 'th', meaning: 'td' },
  },
  'tcllib-commands': {
    open: manual('tcllib', /^(?:aes|base64|blowfish|cksum|crc32|csv|des|jpeg|md4|md5|png|rc4|sha1|uri)\.html$/),
    items: '.doctools_syntax > li',
    fields: { command: '.cmd', usage: 'a' },
  },
  'grass-flags': {
    open: manual('grass-doc', /^r\.[a-z]+\.html$/),
    items: '#flags dt',
    fields: { flag: 'b', meaning: ':scope + dd' },
  },
  'graphviz-formats': {
    open: manual('graphviz-doc', /^output\.html$/),
    items: 'table:has(th:contains("Command-line")) tr:has(> td)',
    fields: { parameter: 'td', format: 'td + td' },
  },
};
