import { pagesOf } from './labelled-sites.js';
import type { Layout, Opener } from './sources.js';

const AFTER_COLON = /^.*?: ?(.*)$/;
const shop = (host: string): Opener => pagesOf('product-extraction-benchmark', host);
const swde = (site: string): Opener => pagesOf('swde', site);
const recipes = (host: string): Opener => pagesOf('recipe-scrapers', host);
const cell = (column: number): string => `td:nth-child(${column})`;
const beside = (label: string): string => `td:contains("${label}"):not(:has(td)) + td`;

/** Pages of the labelled data sets, for fields and lists that those do not label. The queries are model-labelled. */
export const DETAIL_SITES: Record<string, Layout> = {
  i3fresh: {
    open: shop('i3fresh.tw'),
    fields: { name: '.prd_right .title', price: '.prd_right .pdeal span', about: '.prd_right .info' },
  },
  'yandex-market': {
    open: shop('pokupki.market.yandex.ru'),
    fields: { name: 'h1', price: '.b_2r89I1B_sZ > [data-auto=price]' },
  },
  vmzona: {
    open: shop('vmzona.com'),
    fields: { sku: beside('Item No'), price: 'td.link > .bold.red', category: beside('Category:') },
  },
  agem: {
    open: shop('www.agem.sk'),
    fields: {
      name: 'h1.heading',
      price: '.price-wrap-detail .tax .price',
      brand: '.right-product .producer-info p:contains("Výrobca") + p',
      ean: ['.right-product .producer-info p:contains("EAN:")', AFTER_COLON],
    },
  },
  'amazon-uk': {
    open: shop('www.amazon.co.uk'),
    fields: { name: '#productTitle', price: '#priceblock_ourprice', ratings: '#acrCustomerReviewText' },
  },
  'amazon-italy': { open: shop('www.amazon.it'), fields: { name: '#productTitle', price: '#price_inside_buybox' } },
  'best-buy': {
    open: shop('www.bestbuy.ca'),
    fields: {
      name: 'h1',
      price: '[class^=pricingContainer] [itemprop=offers] > [class^=screenReaderOnly]',
      sku: 'span[itemprop=sku]',
      model: 'span[itemprop=model]',
    },
  },
  'ebay-ireland': {
    open: shop('www.ebay.ie'),
    fields: {
      price: '#prcIsum, #prcIsum_bidPrice',
      sku: '#descItemNumber',
      condition: '#vi-itm-cond',
      seller: '.mbg-nw',
    },
  },
  elkor: {
    open: shop('www.elkor.lv'),
    fields: {
      name: 'h1',
      price: '.price-block .price-svg.fs32',
      sku: ['.rating > .fs16.cl-gray5', /^Produkta kods (.*)/],
    },
  },
  getit: {
    open: shop('www.getit.co.il'),
    fields: {
      name: '.title-product h1',
      price: '.product_page_price .pre-price-new + span',
      sku: '.product-id [itemprop=mpn]',
    },
  },
  jumbo: {
    open: shop('www.jumbo.ch'),
    fields: {
      name: 'h1',
      price: '[data-testid=price] > span, [data-testid=price-with-discount] > span:last-child',
      sku: '[data-testid=sku] .ayw_azf',
    },
  },
  kiabi: { open: shop('www.kiabi.com'), fields: { name: '#productName', price: '.mainproduct .lowestPrice' } },
  feltrinelli: {
    open: shop('www.lafeltrinelli.it'),
    fields: {
      name: '.head-intro h1',
      price: 'h3 .gtmActualPrice',
      listPrice: '#block-more-info .name:contains("Listino") + .value',
    },
  },
  'live-auctioneers': {
    open: shop('www.liveauctioneers.com'),
    fields: { name: 'h1', price: '[class^=biddingBox] [class^=price_]', bids: '[class^=biddingBox] [class^=count_]' },
  },
  mobly: {
    open: shop('www.mobly.com.br'),
    fields: {
      name: 'h1.prd-title',
      price: '.boleto-price strong',
      sku: ['.prd-sku', AFTER_COLON],
      brand: '.prd-brand',
    },
  },
  olx: {
    open: shop('www.olx.com.pk'),
    fields: { name: 'h1', price: '._2xKfz', place: '._2wMiF ._2FRXm', sku: ['.fr4Cy > strong', /^AD ID (.*)/] },
  },
  spartoo: {
    open: shop('www.spartoo.pt'),
    fields: {
      name: '.productNameColor h1',
      price: '#product_price_div [itemprop=price]',
      colour: '.productNameColor [itemprop=color]',
      sku: 'span[itemprop=sku]',
    },
  },
  'strumenti-musicali': {
    open: shop('www.strumentimusicali.net'),
    fields: {
      name: '[itemprop=name] > h1',
      price: '.pageHeading .prodPrice',
      sku: 'td.smallText > div:contains("Cod") > b',
    },
  },
  zalando: { open: shop('www.zalando.fi'), fields: { name: 'h1', brand: 'x-wrapper-re-1-3 h3' } },
  zara: {
    open: shop('www.zara.com'),
    fields: {
      price: '.info-section .main-price',
      sku: '.info-section [data-qa-qualifier=product-reference]',
      colour: '.info-section .product-color ._colorName',
    },
  },
  'msn-autos': {
    open: swde('auto-msn'),
    fields: {
      price: `.tblueborder ${beside('Base Retail Price')}`,
      engine: `.tblueborder ${beside('Standard Engine')}`,
      power: `.tblueborder ${beside('Horsepower')}`,
    },
  },
  borders: {
    open: swde('book-borders'),
    fields: {
      title: '.book_summary h1',
      author: '.book_summary .author_name a',
      isbn: ['.tdp_divider > div:has(> b:contains("ISBN13"))', AFTER_COLON],
    },
  },
  'buy-com': {
    open: swde('camera-buy'),
    fields: {
      name: '#titleSectionContainer h1 .ProductTitle',
      price: '#spanMainPrice',
      listPrice: '#spanMainListPrice',
    },
  },
  dice: {
    open: swde('job-dice'),
    fields: {
      title: '.job_overview dt:contains("Title:") + dd',
      company: '.job_overview dt:contains("Company:") + dd',
      place: '.job_overview dt:contains("Location:") + dd',
      date: '.job_overview dt:contains("Date:") + dd',
    },
  },
  'yahoo-players': {
    open: swde('nbaplayer-yahoo'),
    fields: {
      name: '.player-info .player-name',
      position: '.player-info .position',
      height: ['.player-info .height', AFTER_COLON],
      team: '.player-info .team-name > a',
    },
  },
  opentable: {
    open: swde('restaurant-opentable'),
    fields: {
      name: 'h1.RestProfileTitle',
      address: '.RestProfileAddress',
      cuisine: ['[id$=lblCuisine]', AFTER_COLON],
      phone: ['[id$=lblPhone]', AFTER_COLON],
    },
  },
  'college-board': {
    open: swde('university-collegeboard'),
    fields: {
      name: 'h1:not(:has(a)):not(:contains("College Search"))',
      control: '#gen_info li',
      website: '#main_address > a',
    },
  },
  'us-news': {
    open: swde('university-usnews'),
    fields: { name: 'h1.fn', city: '.vcard .locality', phone: '.vcard .tel .value', founded: beside('Year founded') },
  },
  'bbc-food': {
    open: recipes('bbc.com'),
    fields: { title: 'h1', preparation: 'dt:contains("Prep") + dd', serves: 'dt:contains("Serve") + dd' },
  },
  'brewers-friend': {
    open: recipes('brewersfriend.com'),
    fields: {
      style: '[itemprop=recipeCategory]',
      method: '.viewStats:contains("Method:") strong',
      boil: '.viewStats:contains("Boil Time:") strong',
    },
  },
  'tudo-receitas': {
    open: recipes('tudoreceitas.com'),
    fields: { title: 'h1', serves: '.property.comensales', time: '.property.duracion', author: '.nombre_autor > a' },
  },
  'essen-und-trinken': {
    open: recipes('essen-und-trinken.de'),
    fields: {
      title: 'h1',
      time: '.recipe-meta__item--cook-time .u-typo--recipe-info-text',
      portions: '.recipe-ingredients__value',
    },
  },
  'best-buy-reviews': {
    open: shop('www.bestbuy.ca'),
    items: '[data-automation=review-list-item]',
    fields: { title: '[class^=reviewTitle]', text: '[class^=reviewContent]' },
  },
  'kiabi-reviews': {
    open: shop('www.kiabi.com'),
    items: 'li.bv-content-review',
    fields: {
      author: '.bv-content-author-name .bv-author',
      title: '.bv-content-title',
      text: '.bv-content-summary-body-text',
    },
  },
  'mobly-specifications': {
    open: shop('www.mobly.com.br'),
    items: '#product-attributes tr',
    fields: { name: ':scope > :nth-child(1)', value: ':scope > :nth-child(2)' },
  },
  'paris-specifications': {
    open: shop('www.paris.cl'),
    items: '.table-data-product-details tr:has(td + td)',
    fields: { name: ':scope > :nth-child(1)', value: ':scope > :nth-child(2)' },
  },
  'best-buy-specifications': {
    open: shop('www.bestbuy.ca'),
    items: '#detailsAndSpecs [class^=itemContainer]',
    fields: { name: '[class^=itemName]', value: '[class^=itemValue]' },
  },
  'yahoo-games': {
    open: swde('nbaplayer-yahoo'),
    items: 'tr[class^=ysprow]:has(> td > a[href*=boxscore], > td > a[href*=recap])',
    fields: { date: cell(1), opponent: cell(2), result: cell(3), minutes: cell(5) },
  },
  'us-news-facts': {
    open: swde('university-usnews'),
    items: 'table.index tr:has(.label)',
    fields: { name: '.label', value: '.value' },
  },
  'brewers-friend-comments': {
    open: recipes('brewersfriend.com'),
    items: 'table.bf_recipe_comment',
    fields: { author: 'font', date: ['font:has(> font)', /^• ?(.*)/], rating: '.reviews .blue' },
  },
  'love-and-lemons-comments': {
    open: recipes('loveandlemons.com'),
    items: 'article.comment',
    fields: { author: '.fn', date: '.comment-date', text: '.comment-content' },
  },
  'elavegan-comments': {
    open: recipes('elavegan.com'),
    items: 'li.comment > article',
    fields: { author: '.comment-author-name', date: 'time', text: '.comment-content' },
  },
  'cuisinez-comments': {
    open: recipes('cuisinez-pour-bebe.fr'),
    items: 'article.comment',
    fields: { author: '.comment-author', date: '.comment-date', text: '.comment-text' },
  },
  'recipe-tin-ingredients': {
    open: recipes('recipetineats.com'),
    items: '.wprm-recipe-ingredient',
    fields: { amount: '.wprm-recipe-ingredient-amount', name: '.wprm-recipe-ingredient-name' },
  },
  'i3fresh-offers': {
    open: shop('i3fresh.tw'),
    items: '.btn_price',
    fields: { offer: '.line1', listPrice: '.line2 strike' },
  },
  'strumenti-accessories': {
    open: shop('www.strumentimusicali.net'),
    items: 'tr[class^=productListing-]',
    fields: { name: '.pdlist > b', price: 'td > strong:not(:has(s)), .productSpecialPrice' },
  },
  'lecker-ingredients': {
    open: recipes('lecker.de'),
    items: 'div.bx-recipe__ingredients > p',
    fields: { amount: 'span:not(:last-child)', name: 'span:last-child' },
  },
  'pick-up-limes-questions': {
    open: recipes('pickuplimes.com'),
    items: 'section > .question',
    fields: { question: ':scope > :first-child', answer: ':scope > :last-child' },
  },
  'clever-carrot-comments': {
    open: recipes('theclevercarrot.com'),
    items: 'li.comment',
    fields: { author: '.comment-author .fn, .comment-author-name', date: 'time' },
  },
  'southern-bite-comments': {
    open: recipes('southernbite.com'),
    items: 'li.comment',
    fields: { author: '.comment-author-name', date: 'time', text: '.comment-content' },
  },
  'samsung-food-nutrition': {
    open: recipes('app.samsungfood.com'),
    items: 'h4:contains("Nutrition per serving") + div > div',
    fields: { name: 'b', amount: 'span' },
  },
};
