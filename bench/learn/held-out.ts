import { pagesOf } from './labelled-sites.js';
import { type Layout, manual, type Opener, saved } from './sources.js';

const AFTER_COLON = /^.*?: ?(.*)$/;
const shop = (host: string): Opener => pagesOf('product-extraction-benchmark', host);
const recipes = (host: string): Opener => pagesOf('recipe-scrapers', host);
const cell = (column: number): string => `td:nth-child(${column})`;
const defined = (term: string): string => `dt:contains("${term}") + dd`;
const CRYSTAL = manual('crystal-doc', /^Crystal\/Macros\/\w+\.html$/);
const GNUSTEP = manual(
  'gnustep-base-doc',
  /^NS(?:Af|Bu|Cal|Er|Ho|In[dv]|JS|Loca|Ma|Nu|Pi|Pro|Sca|So|Ta|Un|UU)\w+\.html$/,
);
const GPSBABEL = manual('gpsbabel-doc', /^fmt_/);
const NETWOX = manual('netwox-doc', /^\d+\.html$/);
const PLPLOT = manual('plplot-doc', /^pl(?!plot|slabelfunc|\w+fortran)[a-z]\w+\.html$/);

/**
 * Only their totals are looked at. One whose misses are studied moves to the other layouts.
 * The queries are model-labelled, without sight of the learner.
 */
export const HELD_OUT: Record<string, Layout> = {
  // Debian's manuals
  'gnustep-classes': {
    open: GNUSTEP,
    fields: {
      title: 'h1',
      header: 'blockquote.declared dd',
      copyright: ['p:has(> b:contains("Copyright:"))', AFTER_COLON],
    },
  },
  'gnustep-methods': {
    open: GNUSTEP,
    items: 'div.method',
    fields: { name: 'h3', availability: ['.availability', AFTER_COLON], about: '.desc' },
  },
  'awesome-modules': {
    open: manual('awesome-doc', /^classes\//),
    fields: {
      name: '#content h1 code',
      summary: '#content h1 + p',
      author: ['#content li:has(> strong:contains("Author"))', AFTER_COLON],
    },
  },
  'crystal-types': {
    open: CRYSTAL,
    fields: { title: 'h1.type-name', parent: '.superclass:nth-child(2)', overview: 'h2:contains("Overview") + p' },
  },
  'crystal-methods': {
    open: CRYSTAL,
    items: '.entry-summary',
    fields: { name: '.signature strong', summary: '.summary' },
  },
  'gpsbabel-formats': {
    open: GPSBABEL,
    fields: { title: 'h2.title', following: '.navfooter tr:last-child td:last-child' },
  },
  'gpsbabel-options': {
    open: GPSBABEL,
    items: '.section > .section:has(> .titlepage h3 > .option)',
    fields: { name: 'h3 .option', summary: '.titlepage + p' },
  },
  'netwox-tools': { open: NETWOX, fields: { title: 'center h3', about: 'h3:contains("Description:") + pre' } },
  'netwox-parameters': {
    open: NETWOX,
    items: 'tr:has(tt)',
    fields: { name: cell(1), meaning: cell(2), example: cell(3) },
  },
  'plplot-functions': {
    open: PLPLOT,
    fields: { name: '.sect1 .title .function', purpose: ['.sect1 .title', AFTER_COLON] },
  },
  'berkeley-db-methods': {
    open: manual('db5.3-doc', /^(?:db|env)[gs]et_\w+\.html$/),
    fields: { name: 'h2.title', usage: '.titlepage + pre', handle: '.sect2:has(h3:contains("Class")) > p' },
  },
  'berkeley-db-handles': {
    open: manual('db5.3-doc', /^(?:db|dbc|env|lock|lsn|memp|mutex|rep|seq|txn)\.html$/),
    items: '.navtable tr:has(> td + td)',
    fields: { name: cell(1), summary: cell(2) },
  },
  'pike-methods': {
    open: manual('pike8.0-doc', /^ex\/predef_3A_3A\/GTK2\/Widget\/(?!index)[a-z]\w+\.html$/),
    fields: { name: '.homogen--name', usage: '.head--type + dd', about: defined('Description') },
  },
  'htdig-programs': {
    open: manual('htdig-doc', /^(?:ht(?:dig|dump|fuzzy|load|merge|notify|purge|stat)|rundig)\.html$/),
    fields: {
      name: 'h1',
      usage: 'dl:has(h2:contains("Synopsis")) > dd + dd',
      about: 'dl:has(h2:contains("Description")) > dd + dd',
    },
  },
  'pgbackrest-options': {
    open: manual('pgbackrest-doc', /^configuration\.html$/),
    items: '.section2',
    fields: { name: '.section2-title .id', summary: '.section-body-text', usage: 'pre' },
  },
  's6-programs': {
    open: manual('s6-doc', /^s6-(?!fdholder-errorcodes|svscan-|ftrig-listen\.|svlisten\.)[\w-]+\.html$/),
    fields: { title: 'h1', about: 'h1 + p', usage: 'h2:contains("Interface") + pre' },
  },
  'yorick-sections': {
    open: manual('yorick-doc', /^[A-Z][a-z][\w-]+\.html$/),
    fields: { title: '#content :is(h1, h2, h3, h4)', parent: '.header a[rel=up]', following: '.header a[rel=next]' },
  },
  'dita-concepts': {
    open: manual('dita-ot-doc', /^about_/),
    fields: { title: 'h1', summary: '.shortdesc', parent: '.parentlink a' },
  },
  'checkstyle-checks': {
    open: manual('checkstyle-doc', /checks\/(?:coding|naming)\/\w+Check\.html$/),
    fields: { name: '.typeNameLabel', package: '.header .subTitle a', since: `.description ${defined('Since:')}` },
  },
  'checkstyle-packages': {
    open: manual('checkstyle-doc', /checks\/(?:coding|design|header|metrics|modifier|sizes)\/package-summary\.html$/),
    items: '.typeSummary tr:has(td)',
    fields: { name: 'th', summary: 'td' },
  },
  'allegro4-contents': {
    open: manual('allegro4-doc', /^alleg0[0-3]\d\.html$/),
    items: 'h1 + ul > li',
    fields: { name: 'a', summary: [':scope', /^.*? — (.*)$/] },
  },
  'plplot-parameters': { open: PLPLOT, items: '.variablelist > dt', fields: { name: '.parameter', kind: '.literal' } },
  'cc65-guides': {
    open: manual('cc65-doc', /^(?!index)[\w-]+\.html$/),
    fields: { title: 'h1', authors: 'h1 + h2', summary: 'body > em' },
  },

  // Shops' product pages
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

  // Recipes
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

  // WCXB's dev split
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
