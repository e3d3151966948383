import { type Layout, published } from './sources.js';

const DATED_POST = /^\d{4}\/\d\d\/\d\d\/[^/]+\/index\.html$/;
const NUMBERED_PAGE = /^page\/\d+\/index\.html$/;

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SITES: Record<string, Layout> = {
  'paragon-news': {
    open: published('paragonwow/paragon.fi', /^news\/[^/?]+\.html$/),
    fields: {
      title: 'h1#page-title',
      author: '.node > .submitted .username',
      date: ['.node > .submitted > span', / on (\w{3}, .*)$/],
    },
  },
  'screenleap-list': {
    open: published('Screenleap/blog.screenleap.com', NUMBERED_PAGE),
    items: '#main > .post',
    fields: {
      title: 'h2.title',
      date: '.post-meta .date',
      category: '.post-meta .categories a',
      comments: ['.post-comments a', /(\d+)/],
    },
  },
  'screenleap-post': {
    open: published('Screenleap/blog.screenleap.com', DATED_POST),
    fields: {
      title: 'h1.title',
      date: '.post-meta .date',
      category: '.post-meta .categories a',
      tag: '.post-utility .tags a',
    },
  },
  'subcultured-list': {
    open: published('rcofie/subculturedmag', NUMBERED_PAGE),
    items: '#main > article',
    fields: { title: '.cb-post-title', date: '.cb-date time', summary: '.cb-excerpt', category: '.cb-category a' },
  },
  'subcultured-post': {
    open: published(
      'rcofie/subculturedmag',
      /^(?!\d+_\d+_|_dsc|subcultured-mini-|(?:about|join-us|street-style|the-team|work-with-us)\/)[^/]+\/index\.html$/,
    ),
    fields: {
      title: 'h1.entry-title',
      date: '.cb-entry-header .cb-date time',
      category: '.cb-entry-header .cb-category a',
    },
  },
  'seantis-list': {
    open: published('seantis/seantis.github.io', /^news\/(?:page\/\d+\/)?index\.html$/),
    items: '.listing .card',
    fields: { title: 'h4', date: '.subheader small', summary: '.card-section > p' },
  },
  'seantis-news': {
    open: published('seantis/seantis.github.io', /^news\/[^/]+\/index\.html$/),
    fields: { title: '.head h1', date: '.head .subheader small', summary: '.head p.lead' },
  },
  'starbound-list': {
    open: published('Starbound-Fr-net/Archive-Starbound-Fr.net', NUMBERED_PAGE),
    items: '.main-column > [id^="post-"]',
    fields: { title: 'h2', comments: '.comment-count' },
  },
  'starbound-post': {
    open: published(
      'Starbound-Fr-net/Archive-Starbound-Fr.net',
      /^(?!(?:about|archives|chron-modding|faq|feed|fonds-decrans|forum|informations-generales|infos-generales-ancien|medias|news|newsletters|non-classe|screenshots|serveurs|videos|webradio|wp-json)\/)[^/]+\/index\.html$/,
    ),
    fields: {
      title: '.single-entry > h2',
      date: '.post-meta .post-date .title',
      author: '.post-meta .post-author .title',
      comments: ['.post-meta .post-comments .title', /^(\d+)/],
    },
  },
  'djangocon-list': {
    open: published('djangocon/2016.djangocon.us/_backup', /^blog\/index\.html@page=\d+\.html$/),
    items: '.post-list > .post',
    fields: { title: 'h2', date: '.post-meta .date', author: '.post-meta .author', section: '.post-meta .section' },
  },
  'djangocon-talk': {
    open: published('djangocon/2016.djangocon.us/_backup', /^schedule\/presentation\/\d+\/index\.html$/),
    fields: {
      title: '.presentation-header h1',
      speaker: '.presentation-header h2 a',
      time: '.presentation-date',
      level: '.label-level',
    },
  },
  'newhtml-list': {
    open: published('liuyanghejerry/new-html-net', NUMBERED_PAGE),
    items: 'main > article',
    fields: { title: '.entry-title', month: '.entry-date-month-year', author: '.entry-author-name' },
  },
  'newhtml-post': {
    open: published('liuyanghejerry/new-html-net', /^(?!jquery-plugins\/)[^/]+\/index\.html$/),
    fields: { title: 'h1.entry-title', month: '.entry-date-month-year', category: '.cat-links a', tag: '.tag-links a' },
  },
  'lane-list': {
    open: published('seanlane/recipes/docs', /^recipes\/(?:page\/[2-9]\/)?index\.html$/, 'https://recipes.lane.sh/'),
    items: '.list > .pure-g',
    fields: { name: 'a', date: '.pure-u-1-3' },
  },
  'lane-recipe': {
    open: published('seanlane/recipes/docs', /^recipes\/[^/]+\/index\.html$/, 'https://recipes.lane.sh/'),
    fields: {
      name: 'h1.post-title',
      yield: ['h4:contains("Yields:")', /^Yields: (.*)$/],
      preparation: ['h4:contains("Preparation time:")', /^Preparation time: (.*)$/],
      cooking: ['h4:contains("Cooking time:")', /^Cooking time: (.*)$/],
    },
  },
  'foods-recipe': {
    open: published('justinjc/foods/docs', /^recipes\/[^/]+\/index\.html$/, 'https://justinjc.github.io/foods/'),
    fields: {
      name: 'h1.post-title',
      servings: ['#servings em', /^Servings: (.*)$/],
      instructions: '#instructions-list',
    },
  },
  'lootwork-list': {
    open: published('lootwork/lootwork.github.io', /^company\/[^/]+\/index\.html$/),
    items: 'a.card',
    fields: { title: 'div:not(.cmp)', location: ['.cmp', / · (.*)$/] },
  },
  'lootwork-job': {
    open: published('lootwork/lootwork.github.io', /^job\/[^/]+\/index\.html$/),
    fields: {
      title: '.wrap > h1',
      company: '.crumbs a:nth-of-type(2)',
      posted: ['.sub', /опубликовано (.*)$/],
      description: '.desc',
    },
  },
  'haiku-list': {
    open: published('haiku-chinese/haiku-chinese.github.io', /^news\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: '.node.teaser',
    fields: { title: 'h2.title', date: ['.meta', /posted on (\w+, [\d-]+ [\d:]{5})/], tag: '.terms a' },
  },
  'haiku-news': {
    open: published('haiku-chinese/haiku-chinese.github.io', /^news\/[^/]+\/index\.html$/),
    fields: {
      title: '.node > h1.title',
      date: ['.node > .meta', /posted on (\w+, [\d-]+ [\d:]{5})/],
      tag: '.node > .meta .terms a',
    },
  },
  'aisthis-job': {
    open: published('basmanti/aisthis-jobs/output', /^[a-z]{2}\/[^/]+\/index\.html$/, 'https://jobs.aisthis.com/'),
    fields: { title: 'main > h1', country: '.country-tag', pay: '.pay-badge' },
  },
  'alanli-list': {
    open: published('AlanLi7991/AlanLi7991.github.io', NUMBERED_PAGE),
    items: 'article.article',
    fields: {
      title: '.article-title',
      date: '.article-header time',
      category: '.article-category a',
      tag: '.article-tag a',
    },
  },
  'alanli-post': {
    open: published('AlanLi7991/AlanLi7991.github.io', DATED_POST),
    fields: {
      title: 'h1.article-title',
      date: '.article-header time',
      category: '.article-category a',
      tag: 'article .article-tag a',
    },
  },
  'arbow-list': {
    open: published('Arbow/arbow.github.io', NUMBERED_PAGE),
    items: '#post-list > li',
    fields: { title: 'a', date: '.dates' },
  },
  'arbow-post': {
    open: published('Arbow/arbow.github.io', DATED_POST),
    fields: { title: 'article.post > header h1', date: ['h2.headline', /^(\w+ \d+ \d{4})/], category: 'h2.headline a' },
  },
  'antimatter-list': {
    open: published('antimatter15/wp', NUMBERED_PAGE, 'http://antimatter15.com/wp/'),
    items: '#content > .post',
    fields: { title: '.entry-title', date: 'abbr.published', category: '.categories a', comments: '.comments-link a' },
  },
  'antimatter-post': {
    open: published('antimatter15/wp', /^\d{4}\/\d\d\/(?!\d\d\/)[^/]+\/index\.html$/, 'http://antimatter15.com/wp/'),
    fields: {
      title: '.post > h1.entry-title',
      date: '.post > .by-line abbr.published',
      author: '.post > .by-line .author a',
      category: '.post > .categories a',
    },
  },
  'sportsofboston-list': {
    open: published('sports-of-boston-llc/sportsofboston.com-archive', /^red-sox\/page\/\d+\/index\.html$/),
    items: '#recent > .post',
    fields: {
      title: 'h2:not(.entry *)',
      date: ['small:not(.entry *)', /^(.*? at \S+) in/],
      author: 'span.author strong',
      category: '.post_cat a',
    },
  },
  'sportsofboston-post': {
    open: published('sports-of-boston-llc/sportsofboston.com-archive', DATED_POST),
    fields: {
      title: 'h1.post_name',
      author: '.post_meta > a:first-of-type',
      category: '.post_meta .post_cat a',
      date: ['.post_meta', /(\w+ \d+, \d{4} at [\d:]+[ap]m)/],
    },
  },
  'gurucomedy-entry': {
    open: published(
      'gurucomedy/gurucomedy.github.io',
      /^(?!(?:about|author|news|podcast|wpautoterms)\/)[^/]+\/index\.html$/,
      'https://github.gurucomedy.com/',
    ),
    fields: {
      title: 'h1.entry-title',
      date: '.entry-header time.published',
      guest:
        '.podlove-contributors-card:nth-child(2) .podlove-contributors-card-person > div:first-child > div:first-child',
    },
  },
  'doomed-story': {
    open: published('mikeryan776/werealldoomed.com', /^node\/\d+\.html$/),
    fields: { title: 'h1.page-title', date: '.node__meta .field--name-created', topic: '.field--name-topics a' },
  },
};
