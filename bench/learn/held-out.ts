import type { Layout } from './layouts.js';
import { manual, saved } from './sources.js';

/**
 * Only their totals are looked at. One whose misses are studied moves to `DEVELOPED_ON`.
 * The queries are model-labelled, without sight of the learner. Each half has the same mix of kinds.
 */
export const HELD_OUT: Record<string, Layout> = {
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
  'rustdoc-functions': {
    open: manual('rust-doc', /^(?!arch|intrinsics|simd|os)[a-z_]+\/fn\./),
    fields: { name: 'h1 .fn', declaration: '.item-decl pre', since: '.main-heading .since' },
  },
  'ant-tasks': {
    open: manual('ant-doc', /^Tasks\/(?!(?:ccm|clearcase|common|conditions|ejb|sos|vss)\.)\w+\.html$/),
    fields: { name: 'h2', summary: 'h3:contains("Description") ~ p' },
  },
  'yard-classes': {
    open: manual('yard-doc', /^YARD\/.*\.html$/),
    fields: { name: ['h1', /^\w+: (\S+)/], parent: '.inheritName', file: 'dt:contains("Defined in:") + dd' },
  },
  'ntpsec-drivers': {
    open: manual('ntpsec-doc', /^driver_(?!howto)/),
    fields: { title: 'h1', synopsis: '#_synopsis + div pre' },
  },
  'rustdoc-structs': {
    open: manual('rust-doc', /^(?:fs|io|net|process|sync|thread|time)\/struct\./),
    fields: { name: 'h1 .struct', summary: '.top-doc > .docblock > p', since: '.main-heading .since' },
  },
  'postfix-manuals': {
    open: manual('postfix-doc', /^postfix-manuals\.html$/),
    items: 'h2 + ul > li',
    fields: { name: 'a', summary: [':scope', /.*\(\d\), (.*)/] },
  },
  'ant-attributes': {
    open: manual(
      'ant-doc',
      /^Tasks\/(?!(?:ccm|clearcase|ejb|javac|javah|recorder|rexec|rmic|sos|telnet|vss|wljspc)\.)\w+\.html$/,
    ),
    items: 'table.attr tr:has(> td)',
    fields: { name: 'td', description: 'td:nth-child(2)' },
  },
  'yard-methods': {
    open: manual('yard-doc', /^YARD\/.*\.html$/),
    items: 'ul.summary > li',
    fields: { name: '.summary_signature strong', summary: '.summary_desc' },
  },
  'prolog-predicates': {
    open: manual('swi-prolog-doc', /^[a-z]+\.html$/),
    items: 'dt.pubdef, dt.multidef',
    fields: { name: 'strong', parameters: 'var' },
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
  'boost-reference': {
    open: manual('libboost1.74-doc', /^boost\/algorithm\/\w+\.html$/),
    fields: { title: '.refentrytitle', purpose: ['.refnamediv p', / — (.*)/], header: '.synopsis .comment a' },
  },
  'fpdoc-routines': {
    open: manual('fp-docs-3.2.2', /^sysutils\/(?![te]|index)\w+\.html$/),
    fields: { name: 'h1', summary: 'h1 + p', file: ['p:contains("Source position:")', /: (\S+) line/] },
  },
  'odoc-modules': {
    open: manual('libocamlgraph-ocaml-doc', /^ocamlgraph\/Graph\/\w+\/index\.html$/),
    fields: { name: 'h1 code', summary: 'h1 + p' },
  },
  'prolog-sections': {
    open: manual('swi-prolog-doc', /^[a-z]+\.html$/),
    fields: { number: '.sec-nr', title: '.sec-title' },
  },
  'rustdoc-items': {
    open: manual('rust-doc', /^[a-z_]+\/index\.html$/),
    items: '.item-row:has(> .module-item)',
    fields: { name: '.item-left > a', summary: '.item-right' },
  },
  'debian-packages': {
    open: manual('debian-reference-en', /^ch\d+\.en\.html$/),
    items: 'table:has(> thead th:contains("popcon")) > tbody > tr',
    fields: { name: 'td', popularity: 'td:nth-child(2)', size: 'td:nth-child(3)' },
  },
  'fpdoc-index': {
    open: manual('fp-docs-3.2.2', /^\w+\/index-5\.html$/),
    items: 'h1 + table tr',
    fields: { name: 'a', summary: '.cmt' },
  },
  'gap-bibliography': {
    open: manual('gap-doc', /^chapBib\.html$/),
    items: 'p.BibEntry',
    fields: { author: '.BibAuthor', title: '.BibTitle', year: '.BibYear' },
  },
  'mkdocs-options': {
    open: manual('mkdocs-doc', /^user-guide\/cli\.html$/),
    items: '[role=main] tbody tr',
    fields: { name: 'td', kind: 'td:nth-child(2)', description: 'td:nth-child(3)' },
  },
};
