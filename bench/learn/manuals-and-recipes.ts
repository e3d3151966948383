import { pagesOf } from './labelled-sites.js';
import { type Layout, manual, type Opener, saved } from './sources.js';

const AFTER_COLON = /^.*?: ?(.*)$/;
const AFTER_DASH = /^.*? --? (.*)$/;
const swde = (site: string): Opener => pagesOf('swde', site);
const recipes = (host: string): Opener => pagesOf('recipe-scrapers', host);
const cell = (column: number): string => `td:nth-child(${column})`;
const defined = (term: string): string => `dt:contains("${term}") + dd`;

/** Mostly Debian's manuals and recipe sites. The queries are model-labelled. */
export const MANUALS_AND_RECIPES: Record<string, Layout> = {
  bwidget: {
    open: manual('bwidget', /^(?!BWidget)[A-Z]\w+\.html$/),
    fields: { name: `${defined('NAME')} > b`, purpose: [defined('NAME'), AFTER_DASH], usage: defined('CREATION') },
  },
  'bwidget-options': {
    open: manual('bwidget', /^(?:Arrow|Button|Dialog|Entry|Label|Progress|Spin)\w*\.html$/),
    items: 'body > dl:has(> dt > a[name^="-"])',
    fields: { name: 'dt', meaning: 'dd' },
  },
  ncurses: {
    open: manual('ncurses-doc', /^(?:menu|form|mitem)_\w+\.3x\.html$/),
    fields: {
      title: 'h1',
      name: 'h2:contains("NAME") + pre',
      usage: 'h2:contains("SYNOPSIS") + pre',
      returns: 'h2:contains("RETURN VALUE") + pre',
    },
  },
  gnuplot: {
    open: manual('gnuplot-doc', /^node2[6-9]\d\.html$/),
    fields: {
      title: 'h1, h2, h3, h4',
      following: '.navigation b:contains("Next:") + a',
      parent: '.navigation b:contains("Up:") + a',
    },
  },
  wireshark: {
    open: manual('wireshark-doc', /^Ch(?:Stat|Tel)\w+\.html$/),
    fields: {
      title: 'h2.title',
      chapter: '.navheader tr:nth-child(2) th',
      following: '.navfooter tr:nth-child(2) td:last-child',
    },
  },
  'wireshark-menus': {
    open: manual('wireshark-doc', /^ChUse(?:Analyze|Capture|Edit|File|Go|Statistics|Telephony)MenuSection\.html$/),
    items: '.table-contents tbody > tr',
    fields: { item: cell(1), keys: cell(2), meaning: cell(3) },
  },
  'ffmpeg-structures': {
    open: manual('ffmpeg-doc', /^annotated\.html$/),
    items: 'table.directory tr',
    fields: { name: '.entry a.el', summary: '.desc' },
  },
  'ffmpeg-headers': {
    open: manual('ffmpeg-doc', /^structAV[A-F]\w+\.html$/),
    fields: {
      title: ['.headertitle .title', /^(.*?) Struct Reference/],
      header: '.contents > p > code > a',
      line: '.textblock > p.definition > a',
    },
  },
  'fltk-members': {
    open: manual('fltk1.3-doc', /^classFl__(?:[A-Za-z_]+Image|Pixmap|Bitmap|Preferences|Plugin)-members\.html$/),
    items: 'table.directory tr',
    fields: { member: cell(1), owner: cell(2) },
  },
  fltk: {
    open: manual('fltk1.3-doc', /^classFl__\w*(?:Button|Input|Slider)\.html$/),
    fields: { title: '.headertitle .title', header: '.contents > p > code > a', about: '.textblock > p' },
  },
  'openjdk-classes': {
    open: manual('openjdk-17-doc', /^java\.base\/java\/util\/(?:zip|jar|regex)\/[A-Z]\w+\.html$/),
    fields: {
      title: 'h1',
      module: '.module-label-in-type + a',
      package: '.package-label-in-type + a',
      since: `#class-description ${defined('Since:')}`,
    },
  },
  'openjdk-methods': {
    open: manual('openjdk-17-doc', /^java\.base\/java\/util\/zip\/[A-Z]\w+\.html$/),
    items: '#method-detail section.detail',
    fields: { name: 'h3', returns: '.return-type', about: 'section.detail > .block:not(:has(.descfrm-type-label))' },
  },
  'openjdk-modules': {
    open: manual('openjdk-17-doc', /^jdk\.[\w.]+\/module-summary\.html$/),
    fields: {
      name: '.module-signature .element-name',
      about: '#module-description > .block',
      since: `#module-description ${defined('Since:')}`,
    },
  },
  'openjdk-packages': {
    open: manual('openjdk-17-doc', /^java\.base\/java\/[a-z/]+\/package-summary\.html$/),
    fields: {
      name: '.package-signature .element-name',
      module: '.module-label-in-package + a',
      since: `#package-description ${defined('Since:')}`,
    },
  },
  macaulay2: {
    open: manual('macaulay2-common', /^Dmodules\/html\/_[a-z]\w+_lp\w+_rp\.html$/),
    fields: { purpose: ['h1', AFTER_DASH], function: 'li > span:contains("Function:") > a', usage: defined('Usage:') },
  },
  'macaulay2-packages': {
    open: manual('macaulay2-common', /^[A-C]\w+\/html\/index\.html$/),
    fields: { title: 'h1', version: 'h2:contains("Version") + p > b', source: 'h2:contains("Source code") + p > a' },
  },
  'macaulay2-related': {
    open: manual('macaulay2-common', /^Dmodules\/html\/___D[a-z]+\.html$/),
    items: 'h2:contains("See also") + ul > li',
    fields: { name: 'a', purpose: ['span', AFTER_DASH] },
  },
  lemonldap: {
    open: manual('lemonldap-ng-doc', /^auth(?!choice|combination|multi|dbi|remote|yubikey)\w+\.html$/),
    fields: { title: ['.body h1', /^(.*?) ?¶$/], about: '#presentation > p' },
  },
  'zsh-index': {
    open: manual('zsh-doc', /^(?:Concept|Functions|Variables|Editor-Functions|Options)-Index\.html$/),
    items: 'table[class^=index-] tr:has(> td > a)',
    fields: { entry: `${cell(2)} > a`, section: 'td:last-child > a' },
  },
  'zsh-chapters': {
    open: manual(
      'zsh-doc',
      /^(?:Prompt-Expansion|Functions|Redirection|Roadmap|Introduction|Arithmetic-Evaluation|Conditional-Expressions)\.html$/,
    ),
    fields: { title: 'h1', opening: '.chapter p' },
  },
  'glfw-functions': {
    open: manual('libglfw3-doc', /^group__native\.html$/),
    items: '.memitem',
    fields: { name: 'td.memname', since: 'dl.since > dd' },
  },
  singular: {
    open: manual('singular-doc', /^class[A-F][A-Za-z]+\.html$/),
    fields: { title: '.headertitle .title', header: '.contents > p > code > a', line: '.textblock > p.definition > a' },
  },
  vim: { open: manual('vim-doc', /^usr_\d+\.html$/), fields: { title: 'h1', file: 'pre > b' } },
  'openjdk-constants': {
    open: manual(
      'openjdk-17-doc',
      /^java\.base\/java\/(?:time|nio\/file|math)\/(?:DayOfWeek|Month|AccessMode|FileVisitResult|Standard\w+Option|RoundingMode)\.html$/,
    ),
    items: '#enum-constant-detail section.detail',
    fields: { name: 'h3', about: '.block' },
  },
  'wireshark-toolbar': {
    open: manual('wireshark-doc', /^ChUseMainToolbarSection\.html$/),
    items: '.table-contents tbody > tr',
    fields: { item: cell(2), menu: cell(3), meaning: cell(4) },
  },
  'lemonldap-applications': {
    open: manual('lemonldap-ng-doc', /^applications\.html$/),
    items: 'table.docutils tbody > tr',
    fields: { name: cell(2), headers: cell(3) },
  },
  'fltk-deprecations': {
    open: manual('fltk1.3-doc', /^deprecated\.html$/),
    items: 'dl.reflist > dt',
    fields: { name: 'a.el', advice: ':scope + dd' },
  },
  'glfw-fields': {
    open: manual('libglfw3-doc', /^structGLFW\w+\.html$/),
    items: '.memitem',
    fields: { declaration: 'td.memname', about: '.memdoc' },
  },
  'crossfire-skills': {
    open: manual('crossfire-doc', /^appB\.html$/),
    items: 'table tr',
    fields: { name: cell(1), about: cell(2) },
  },

  '24kitchen-ingredients': {
    open: recipes('24kitchen.nl'),
    items: 'li.recipe-ingredient',
    fields: { amount: '.amount', unit: '.unit', name: '.ingredient' },
  },
  'alison-roman': { open: recipes('alisoneroman.com'), fields: { title: 'h1', about: '.gh-article-excerpt' } },
  'little-bit-yummy': {
    open: recipes('alittlebityummy.com'),
    fields: {
      author: '.recipe-meta a.highlight',
      preparation: '.recipe-meta > span:contains("PREP") > .highlight',
      cooking: '.recipe-meta > span:contains("COOK") > .highlight',
    },
  },
  'andy-cooks': {
    open: recipes('andy-cooks.com'),
    fields: {
      title: 'h1',
      servings: '.rk_grid > .rk_column:contains("Servings") > p',
      preparation: '.rk_grid > .rk_column:contains("Prep") > p',
      cooking: '.rk_grid > .rk_column:contains("Cook") > p',
    },
  },
  ottolenghi: { open: recipes('books.ottolenghi.co.uk'), fields: { title: 'h1', servings: '.recipe-meta--yield' } },
  cdkitchen: {
    open: recipes('cdkitchen.com'),
    fields: { title: 'h1', time: ['.ataglance-div > div:contains("ready in")', AFTER_COLON] },
  },
  'choose-homemade': {
    open: recipes('choosehomemade.org'),
    fields: {
      title: 'h1',
      time: '.recipe-layout__summary-item:contains("Time") .recipe-layout__summary-item-value',
      servings: '.recipe-layout__summary-item:contains("Servings") .recipe-layout__summary-item-value',
    },
  },
  'comidinhas-nutrition': {
    open: recipes('comidinhasdochef.com'),
    items: '.nutrition-body > .nutrition-row',
    fields: { name: ['.nutrient-name', /^(.*?):/], amount: '.nutrient-value', share: '.daily-value' },
  },
  culy: {
    open: recipes('culy.nl'),
    fields: { title: 'h1', author: '.meta__author-link', reading: ['.meta__reading-time', AFTER_COLON] },
  },
  delish: {
    open: recipes('delish.com'),
    fields: { title: 'h1', author: 'address a', servings: 'dt:contains("Yields") ~ dd', total: defined('Total Time') },
  },
  'paladar-ingredients': {
    open: recipes('directoalpaladar.com'),
    items: '.asset-recipe-list-item.m-is-ingr',
    fields: { name: '.asset-recipe-ingr-name', amount: '.asset-recipe-ingr-amount' },
  },
  festligare: {
    open: recipes('festligare.se'),
    fields: {
      title: 'h1',
      time: '[itemprop=prepTime] .Hero-detailsItemValue',
      servings: '.Hero-detailsItemValue:contains("portion")',
    },
  },
  'food-republic': {
    open: recipes('foodrepublic.com'),
    fields: {
      title: 'h1',
      author: '.byline-author',
      preparation: ['.recipe-card-prep-time', /^Prep Time (.*)$/],
      servings: '.recipe-card-servings .recipe-card-amount',
    },
  },
  'grimgrains-ingredients': {
    open: recipes('grimgrains.com'),
    items: 'dl.ingredients > dt',
    fields: { name: 'b', amount: 'u' },
  },
  'jamie-oliver': {
    open: recipes('jamieoliver.com'),
    fields: {
      title: 'h1',
      difficulty: '.recipe-fact__item:nth-last-child(2) h6',
      servings: '.recipe-fact__item:last-child h6',
    },
  },
  'keukenliefde-comments': {
    open: recipes('keukenliefde.nl'),
    items: '.comment-list .comment-body',
    fields: { author: '.fn', date: '.commentmetadata', text: '.comment-entry' },
  },
  kookjij: {
    open: recipes('kookjij.nl'),
    fields: {
      title: 'h1',
      author: '.details a.author',
      time: '.details strong:contains("Bereidingstijd") + span',
      servings: '.details [itemprop=recipeYield]',
    },
  },
  lovefood: {
    open: recipes('lovefood.com'),
    fields: {
      title: 'h1',
      preparation: ['.layout__item li:contains("Preparation Time:")', AFTER_COLON],
      cooking: ['.layout__item li:contains("Cooking Time:")', AFTER_COLON],
      servings: ['.layout__item li:contains("Serves:")', AFTER_COLON],
    },
  },
  magimix: {
    open: recipes('magimix.com'),
    fields: {
      title: 'h1',
      preparation: ['.recipe-preparation-info:contains("Preparation")', AFTER_COLON],
      total: ['.recipe-preparation-info:contains("Total")', AFTER_COLON],
    },
  },
  mob: {
    open: recipes('mob.co.uk'),
    fields: { title: 'h1', author: 'a.w-fit > h3', about: '.body-text-sm > .line-clamp-2' },
  },
  moulinex: {
    open: recipes('moulinex.fr'),
    fields: {
      title: 'h1',
      total: '.c__total-time .c__duration',
      preparation: 'li:has(#timePreparationTime) > .c__duration',
      cooking: 'li:has(#timerCookingTime) > .c__duration',
    },
  },
  'spruce-eats': {
    open: recipes('thespruceeats.com'),
    fields: {
      title: 'h1',
      author: '.mntl-attribution__item-name',
      preparation: '.prep-time .meta-text__data',
      total: '.total-time .meta-text__data',
    },
  },
  'williams-sonoma': {
    open: recipes('williams-sonoma.com'),
    fields: {
      title: 'h1',
      preparation: '.instruction:contains("Prep Time") > .content',
      cooking: '.instruction:contains("Cook Time") > .content',
    },
  },
  'tesco-nutrition': {
    open: recipes('realfood.tesco.com'),
    items: '.recipe-detail__nutrition-item',
    fields: {
      name: 'h4',
      amount: '.recipe-detail__nutrition-value',
      share: '.recipe-detail__nutrition-percentage-item',
    },
  },
  'barefoot-contessa-cards': {
    open: recipes('barefootcontessa.com'),
    items: '.StaticTiles > .mix',
    fields: { title: '.StaticTiles__item-title', course: '.StaticTiles__meta-l', level: '.StaticTiles__meta-r' },
  },
  'larousse-steps': { open: recipes('editions-larousse.fr'), items: '.Step', fields: { step: 'h2', text: 'h2 ~ div' } },
  'potato-rolls-steps': { open: recipes('potatorolls.com'), items: '.direction', fields: { step: 'h3', text: 'p' } },
  'spis-bedre-cards': {
    open: recipes('spisbedre.dk'),
    items: '.grid > article.col-span-1',
    fields: { title: 'h3', time: '.text-11.tracking-wider' },
  },
  'rutger-bakt-comments': {
    open: recipes('rutgerbakt.nl'),
    items: '.cd-com-comments__item',
    fields: { author: '.cd-com-comments__name', date: '.cd-com-comments__date' },
  },
  'ndr-ingredients': {
    open: recipes('ndr.de'),
    items: 'ul.ingredients > li.ingredient',
    fields: { amount: '.amount', unit: '.menge_einheit', name: '.zutat' },
  },
  'paula-deen': {
    open: recipes('pauladeen.com'),
    fields: {
      title: 'h1',
      difficulty: '.recipe-details span:contains("Difficulty") + b',
      cooking: '.recipe-details span:contains("Cook time") + b',
      servings: '.recipe-details span:contains("Servings") + b',
    },
  },
  tesco: {
    open: recipes('realfood.tesco.com'),
    fields: {
      title: 'h1',
      servings: '.recipe-detail__meta-item_servings',
      time: '.recipe-detail__meta-item_time',
      calories: '.recipe-detail__meta-item_calories',
    },
  },
  'sallys-blog-ingredients': {
    open: recipes('sallys-blog.de'),
    items: 'div:has(> span[class*=ingredient][class*=quantity])',
    fields: { amount: 'span:nth-child(1)', name: 'span:nth-child(2)' },
  },
  'spruce-eats-nutrition': {
    open: recipes('thespruceeats.com'),
    items: '.nutrition-info__table--row',
    fields: { amount: cell(1), name: cell(2) },
  },
  'tudo-gostoso-steps': {
    open: recipes('tudogostoso.com.br'),
    items: '.recipe-steps-item',
    fields: { number: '.recipe-steps-position', text: '.recipe-steps-text' },
  },
  'velocidad-cuchara': {
    open: recipes('velocidadcuchara.com'),
    fields: {
      title: 'h1',
      author: '.postauthortop .fn',
      preparation: 'time[itemprop=prepTime]',
      rating: '.ERSRatings [itemprop=ratingValue]',
    },
  },
  'sallys-baking': {
    open: recipes('sallysbakingaddiction.com'),
    fields: {
      title: 'h1',
      preparation: '.tasty-recipes-prep-time',
      total: '.tasty-recipes-total-time',
      yield: '.tasty-recipes-yield',
    },
  },
  'bake-eat-repeat': {
    open: recipes('bake-eat-repeat.com'),
    fields: {
      title: 'h1',
      yield: ['.mv-create-yield', AFTER_COLON],
      preparation: '.mv-create-time-prep .mv-create-time-format',
      calories: ['.mv-create-nutrition-calories', AFTER_COLON],
    },
  },
  'amazing-ribs-ingredients': {
    open: recipes('amazingribs.com'),
    items: 'li.wprm-recipe-ingredient',
    fields: {
      amount: '.wprm-recipe-ingredient-amount',
      unit: '.wprm-recipe-ingredient-unit',
      name: '.wprm-recipe-ingredient-name',
    },
  },
  'lebovitz-comments': {
    open: recipes('davidlebovitz.com'),
    items: '.commentlist article.comment',
    fields: { author: '.comauth', date: '.comdate time', text: '.comcontent' },
  },
  'natashas-kitchen-nutrition': {
    open: recipes('natashaskitchen.com'),
    items: '.wprm-nutrition-label-text-nutrition-container',
    fields: {
      name: '.wprm-nutrition-label-text-nutrition-label',
      amount: '.wprm-nutrition-label-text-nutrition-value',
      unit: '.wprm-nutrition-label-text-nutrition-unit',
    },
  },

  'aol-autos': {
    open: swde('auto-aol'),
    fields: {
      name: 'h1',
      price: '.retailPrice .msrp',
      economy: '#vitals_list .mpg .value',
      warranty: '#vitals_list .warranty .value',
    },
  },
  'yahoo-autos': {
    open: swde('auto-yahoo'),
    fields: { name: 'h1', price: '.legend .msrp .tco-val', invoice: '.legend .inv .tco-val' },
  },
  'books-a-million': {
    open: swde('book-booksamillion'),
    fields: {
      author: 'h3.author > a',
      price: ['td.our-price:contains("Online Price")', AFTER_COLON],
      publisher: ['.overview-details li:contains("Publisher:")', AFTER_COLON],
      isbn: ['.overview-details li:contains("ISBN-13:")', AFTER_COLON],
    },
  },
  christianbook: {
    open: swde('book-christianbook'),
    fields: {
      title: '.product-title h1',
      price: '.product-sale em',
      edition: '.product-publisher',
      sku: ['.product-sku', AFTER_COLON],
    },
  },
  'beach-audio': {
    open: swde('camera-beachaudio'),
    fields: { name: '.box1-itemtemplate > h5', price: '.price2 .stock > span' },
  },
  monster: {
    open: swde('job-monster'),
    fields: {
      company: `#jobsummary_content ${defined('Company')}`,
      place: `#jobsummary_content ${defined('Location')}`,
      level: `#jobsummary_content ${defined('Career Level')}`,
    },
  },
  fodors: {
    open: swde('restaurant-fodors'),
    fields: {
      name: '#entity > h2',
      prices: ['#entity-details li:contains("Price range:")', AFTER_COLON],
      cuisine: ['#entity-details li:contains("Cuisine:")', AFTER_COLON],
      review: '#entity > h3 + p',
    },
  },
  urbanspoon: {
    open: swde('restaurant-urbanspoon'),
    fields: {
      name: 'h1',
      phone: '#rest-main-block .phone',
      street: '#rest-main-block .street-address',
      liked: '#vote-score-text .percent-text',
    },
  },
  'match-college': {
    open: swde('university-matchcollege'),
    fields: {
      street: '.college_address > li',
      phone: ['.college_address li:contains("General Phone:")', AFTER_COLON],
      kind: ['.college_address li:contains("Type:")', AFTER_COLON],
    },
  },
  'fodors-reviews': {
    open: swde('restaurant-fodors'),
    items: '[id=individual-review]',
    fields: {
      author: '.member-info > a',
      rating: '.ratings-overall',
      food: '.ratings-cat:contains("Food:") + .ratings-value',
    },
  },
  'yahoo-movies': {
    open: swde('movie-yahoo'),
    fields: {
      title: 'h1 > strong',
      genres: 'td:contains("Genres:"):not(:has(td)) + td',
      length: 'td:contains("Running Time:"):not(:has(td)) + td',
      released: 'td:contains("Release Date:"):not(:has(td)) + td',
    },
  },
  'mike-holt': {
    open: saved('1350'),
    items: 'article.message--post',
    fields: {
      author: '.message-name',
      rank: '.message-userTitle',
      date: '.message-attribution-main time',
      text: '.message-body .bbWrapper',
    },
    next: /\/page-2$/,
  },
  'electronics-answers': {
    open: saved('1177'),
    items: '#answers .answer',
    fields: { votes: '.js-vote-count', text: '.js-post-body', author: '.post-signature:last-child .user-details > a' },
  },
  'microsoft-learn': {
    open: saved('4409', '4411'),
    fields: { title: 'h1', updated: '#article-metadata-footer local-time' },
  },
  'leica-forum': {
    open: saved('1658'),
    items: 'article.cPost[id^=elComment_]',
    fields: { author: 'aside .cAuthorPane_author', date: '.ipsComment_meta time' },
  },
  'festool-owners': {
    open: saved('4320'),
    items: 'article.message--post',
    fields: {
      author: '.message-name',
      joined: `.message-userExtras ${defined('Joined')}`,
      date: '.message-attribution-main time',
      text: '.message-body .bbWrapper',
    },
  },
};
