import { pagesOf } from './labelled-sites.js';
import type { Layout, Opener } from './sources.js';

const AFTER_COLON = /^.*?: ?(.*)$/;
const shop = (host: string): Opener => pagesOf('product-extraction-benchmark', host);
const swde = (site: string): Opener => pagesOf('swde', site);
const recipes = (host: string): Opener => pagesOf('recipe-scrapers', host);
const cell = (column: number): string => `td:nth-child(${column})`;
const beside = (label: string): string => `td:contains("${label}"):not(:has(td)) + td`;
const defined = (term: string): string => `dt:contains("${term}") + dd`;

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
  'media-markt': {
    open: shop('mediamarkt.pt'),
    fields: { name: 'h1', price: '#AddToCartForm .bigprices.active > div > div', brand: 'h5.brand a' },
  },
  bestseller: {
    open: shop('shop.bestseller.com'),
    fields: {
      name: 'h1.product-name--visible',
      price: '.nonsticky-price__container--visible .value__price',
      sku: ['.pdp-description__text__value--article-nr', AFTER_COLON],
    },
  },
  argos: {
    open: shop('www.argos.co.uk'),
    fields: {
      name: '[data-test=product-name-main] [itemprop=name]',
      price: '.pdp-pricing-module [itemprop=price] h2',
      sku: '[data-test=product-name-catNumber]',
    },
  },
  emag: {
    open: shop('www.emag.ro'),
    fields: { name: 'h1', price: '.d-inline-flex .product-new-price', sku: ['.product-code-display', AFTER_COLON] },
  },
  'emag-reviews': {
    open: shop('www.emag.ro'),
    items: '.product-review-item',
    fields: {
      author: '.product-review-author',
      date: '.product-review-author + p',
      title: '.product-review-title',
      text: '.js-review-body',
    },
  },
  'emag-specifications': {
    open: shop('www.emag.ro'),
    items: '.product-page-specifications tr',
    fields: { name: cell(1), value: cell(2) },
  },
  gomaji: { open: shop('www.gomaji.com'), fields: { name: '.prodInfo h1', listPrice: '.price.d-flex .original' } },
  'gomaji-reviews': {
    open: shop('www.gomaji.com'),
    items: '.reviewlist > .review',
    fields: { author: '.user', date: '.user + div', text: '.f14' },
  },
  'k-rauta': {
    open: shop('www.k-rauta.ee'),
    fields: { name: 'h1', sku: ['.product-id', AFTER_COLON], brand: '.info-table td:contains("Kaubamärk") + td' },
  },
  'k-rauta-specifications': {
    open: shop('www.k-rauta.ee'),
    items: '.info-table tr:has(td + td)',
    fields: { name: cell(1), value: cell(2) },
  },
  'leroy-merlin': {
    open: shop('www.leroymerlin.pl'),
    fields: { name: '.product-title h1', price: 'td.value .product-price.size-big > .price', sku: '#refNumber' },
  },
  mechta: {
    open: shop('www.mechta.kz'),
    fields: { price: '.aa_e_price .ok_pr', sku: ['h1 .element-article', AFTER_COLON] },
  },
  'mechta-specifications': {
    open: shop('www.mechta.kz'),
    items: '.aa_dtprop',
    fields: { name: ':scope > :first-child', value: ':scope > :nth-child(2)' },
  },
  nay: {
    open: shop('www.nay.sk'),
    fields: { name: 'h1', price: '.product-top__price-value', brand: '.product-manufacturer__name' },
  },
  otto: {
    open: shop('www.otto.de'),
    fields: {
      name: 'h1',
      price: '.prd_price__main [itemprop=price]',
      sku: '#articleNr [itemprop=productID]',
      reviews: '.js_cr_reviewHeadline__amount',
    },
  },
  'otto-reviews': {
    open: shop('www.otto.de'),
    items: '.cr_js_reviewList > .cr_review',
    fields: { title: '.cr_review__title', text: '.cr_review__text', author: '.cr_review__reviewerName' },
  },
  tmon: {
    open: shop('www.tmon.co.kr'),
    fields: { name: '.deal_title_main', price: '.deal_price_sell > strong', sku: ['.deal_tag_num', AFTER_COLON] },
  },
  'vse-za-oci': {
    open: shop('www.vsezaoci.si'),
    fields: {
      name: '#tcol h1',
      price: '#price-list .price-old-live',
      sku: ['#tcol .product-info li:contains("Šifra:")', AFTER_COLON],
    },
  },
  'milk-street': {
    open: recipes('177milkstreet.com'),
    fields: {
      title: 'h1[class^=RecipeHeader_title]',
      author: '[class^=AuthorDateDisplay_text] a',
      time: '[class^=ItemLabelList_labelValueContainer]:contains("Time") [class^=ItemLabelList_value]',
    },
  },
  'archanas-kitchen': {
    open: recipes('archanaskitchen.com'),
    fields: {
      title: 'h1',
      author: '.recipeAuthorAdate [itemprop=author] a',
      servings: '[itemprop=recipeYield] p',
      cuisine: '[itemprop=recipeCuisine]',
    },
  },
  'good-food': {
    open: recipes('bbcgoodfood.com'),
    fields: {
      title: 'h1',
      author: '.post-header__body--recipe li.d-inline > a',
      about: '.line-clamper__content .editor-content',
      servings: '.recipe-cook-and-prep-details__item[data-testid*=serving]',
    },
  },
  'nyt-cooking': {
    open: recipes('cooking.nytimes.com'),
    fields: {
      title: 'h1',
      author: '[class*=byline_bylinePart] a',
      time: `[class^=stats_statsTable] ${defined('Time')}`,
      rating: '[class^=stats_avgRating]',
    },
  },
  cookomix: {
    open: recipes('cookomix.com'),
    fields: {
      title: 'h1',
      total: defined('Durée totale'),
      difficulty: defined('Difficulté'),
      calories: '#nutrition-ex + dd',
    },
  },
  'journal-des-femmes': {
    open: recipes('cuisine.journaldesfemmes.fr'),
    fields: {
      title: 'h1',
      author: '.app_recipe_author_name',
      time: '.app_recipe_resume span',
      difficulty: '.app_recipe_resume > :nth-child(2) span',
    },
  },
  'egg-farmers': {
    open: recipes('eggs.ca'),
    fields: {
      title: 'h1',
      about: '.recipe__description .content',
      preparation: '.recipe__stat:contains("Prep") .recipe__statVal',
      cooking: '.recipe__stat:contains("Cook") .recipe__statVal',
    },
  },
  'petit-chef': {
    open: recipes('en.petitchef.com'),
    fields: { title: 'h1', author: '.rdo-user', time: '.rdbii-val:contains(" min")' },
  },
  'prima-fresh': {
    open: recipes('fresh.iprima.cz'),
    fields: { title: 'h1', about: '.lead > p', time: '.main-point:contains("minut")' },
  },
  'madame-figaro': {
    open: recipes('madame.lefigaro.fr'),
    fields: { title: 'h1', about: '.fig-standfirst', total: '.fig-recipe-infos__title .fig-recipe-infos__content' },
  },
  yamasa: {
    open: recipes('recipe.yamasa.com'),
    fields: {
      title: 'h1',
      about: '.main-recipe .description',
      calories: '[itemprop=calories]',
      sodium: '[itemprop=sodiumContent]',
    },
  },
  'ricette-per-bimby': {
    open: recipes('ricetteperbimby.it'),
    fields: { title: 'h1', author: '.autore-nome', preparation: '.infobox:contains("Preparazione") > span' },
  },
  'taste-australia': {
    open: recipes('taste.com.au'),
    fields: {
      title: 'h1',
      author: '.author-title-container',
      preparation: '.recipe-cooking-info li:contains("Prep") span',
      cooking: '.recipe-cooking-info li:contains("Cook") span',
    },
  },
  'tidy-mom': {
    open: recipes('tidymom.net'),
    fields: {
      title: '.mv-create-title',
      total: '.mv-create-time-total .mv-create-time-format',
      makes: '.mv-create-time-yield .mv-create-time-format',
    },
  },
  'argiro-ingredients': {
    open: recipes('argiro.gr'),
    items: '.single_recipe__left_column .ingredients__item',
    fields: { amount: '.ingredients__quantity', name: 'p' },
  },
  'betty-crocker-ingredients': {
    open: recipes('bettycrocker.com'),
    items: '.rdpIngredients .ingredient',
    fields: { amount: '.quantity', name: '.description' },
  },
  'just-a-pinch-ingredients': {
    open: recipes('justapinch.com'),
    items: '#recipe-ingredients-list > li:not(.lead)',
    fields: { amount: 'strong', name: 'strong + span' },
  },
  'kikkoman-ingredients': {
    open: recipes('kikkoman.eu'),
    items: '.bb-ingredients-calculator__ingredient',
    fields: {
      amount: '.bb-ingredients-calculator__ingredient__amount',
      name: '.bb-ingredients-calculator__ingredient__label',
    },
  },
  'index-ingredients': {
    open: recipes('recepti.index.hr'),
    items: '.recipe-page__ingredients__item',
    fields: { amount: '.ingredient-value', name: '.ingredient-name, .ingredient-name__link' },
  },
  'recipeland-ingredients': {
    open: recipes('recipeland.com'),
    items: '#ingredient_list tbody tr:has(.ingred)',
    fields: { amount: '.amount', unit: '.measure', name: '.ingred a' },
  },
  'tasteline-ingredients': {
    open: recipes('tasteline.com'),
    items: 'li.Ingredient',
    fields: { amount: '.Ingredient-quantity', unit: 'abbr', name: '.Ingredient-name' },
  },
  'tine-ingredients': {
    open: recipes('tine.no'),
    items: '.o-recipe-ingredients--container__list > li',
    fields: { amount: '[class*=list__amount]', name: '[itemprop=ingredients]' },
  },
  'weight-watchers-ingredients': {
    open: recipes('weightwatchers.com'),
    items: '[class^=IngredientItem_ingredient__]',
    fields: { name: '[class^=IngredientItem_ingredientName]', amount: '[class^=IngredientItem_ingredientDescription]' },
  },
  'modern-proper-ingredients': {
    open: recipes('themodernproper.com'),
    items: '.recipe-ingredients__item',
    fields: { amount: '.recipe-ingredients__item--amount', name: '.recipe-ingredients__item--ingredient' },
  },
  'nyt-cooking-steps': {
    open: recipes('cooking.nytimes.com'),
    items: 'li[class^=preparation_step]',
    fields: { step: '[class*=preparation_stepNumber]', text: '[class^=preparation_stepContent]' },
  },
  'yamasa-facts': { open: recipes('recipe.yamasa.com'), items: '.stats tr', fields: { name: 'th', value: 'td' } },
  'budget-bytes-ingredients': {
    open: recipes('budgetbytes.com'),
    items: '.wprm-recipe-ingredient',
    fields: {
      amount: '.wprm-recipe-ingredient-amount',
      unit: '.wprm-recipe-ingredient-unit',
      name: '.wprm-recipe-ingredient-name',
    },
  },
  'varecha-steps': {
    open: recipes('varecha.pravda.sk'),
    items: '.recipe-instruction',
    fields: { number: '.recipe-instruction__number', text: '.recipe-instruction__main p' },
  },
  'simply-recipes-nutrition': {
    open: recipes('simplyrecipes.com'),
    items: '.nutrition-info__table--row',
    fields: { amount: cell(1), name: cell(2) },
  },
  'drinkoteket-comments': {
    open: recipes('drinkoteket.se'),
    items: 'li.comment',
    fields: { author: '.comment-by strong', date: '.comment-by .date' },
  },
  'jenny-can-cook-comments': {
    open: recipes('jennycancook.com'),
    items: 'li.comment',
    fields: { author: '.comment-author', date: '.comment-meta' },
  },
};
