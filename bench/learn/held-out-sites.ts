import { type Layout, published } from './sources.js';

const SEAGL = 'SeaGL/osem.seagl.org-static/github-pages';
const TINA = 'cookingwithtina/cookingwithtina.github.io';
const KITCHEN = 'andrewthad/andrewthad.github.io';

/** Sites that are not shops. The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SITES: Record<string, Layout> = {
  'blogaddict-post': {
    open: published('sobeslavharovovich/www.blogaddict.de', /^a\/\d+-[^/]+\.html$/),
    fields: {
      title: '.serendipity_title',
      date: '.serendipity_date',
      visits: ['.serendipity_karmaVoting_visits', /(\d+) Klicks/],
    },
  },
  'seagl-talk': {
    open: published(SEAGL, /^conferences\/seagl\d+\/program\/proposals\/\d+\.html$/),
    fields: {
      speaker: '.speakerinfo h4 a[href*="/users/"]',
      date: '#proposal-info > div > dt:contains("Date:") + dd',
      room: '#proposal-info > div > dt:contains("Room:") + dd',
      difficulty: '#proposal-info > div > dt:contains("Difficulty:") + dd',
    },
  },
  'seagl-programme': {
    open: published(SEAGL, /^conferences\/seagl\d+\/schedule\/events\.html$/),
    items: '.event-panel',
    fields: {
      speakers: ['.panel-body > h4', /^presented by (.*)$/],
      time: '.track:has(.fa-clock-o, .fa-clock) .label',
      room: '.track:has(.fa-map-marker, .fa-location-dot) .label',
    },
  },
  'drupalcampct-session': {
    open: published('drupalcampct/2013.drupalcampct.org-static', /^content\/[^/]+\.html$/),
    fields: {
      title: 'body.node-type-session #page-title',
      time: '.node-session .field-name-field-time .field-item',
      speaker: '.node-session .field-label:contains("Speaker") + .field-items',
      level: '.node-session .field-name-field-skill .field-item',
    },
  },
  'opendataweek-event': {
    open: published('BetaNYC/2024-open-data', /^event\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.tribe-events-single-event-title',
      start: '.tribe-events-schedule .tribe-event-date-start',
      category: 'dd.tribe-events-event-categories',
      venue: 'dd.tribe-venue',
    },
  },
  'pyconar-talk': {
    open: published('tutuca/pyconar2016-static/backup', /^schedule\/presentation\/\d+\/index\.html$/),
    fields: {
      title: 'section > .container > h2',
      speakers: 'section > .container > h2 + h4',
      slot: 'section > .container > h4:has(+ h2)',
      level: 'dl.dl-horizontal dd',
    },
  },
  'pyconcz-talk': {
    open: published('pyvec/cz.pycon.org-archive', /^2019\/programme\/(?:talks|workshops)\/\d+\/index\.html$/),
    fields: {
      speaker: '.pc-speaker-name',
      slot: '.pc-session-date',
      audience: '.pc-session-flags .col:contains("beginner"), .pc-session-flags .col:contains("advanced")',
    },
  },
  'tina-list': {
    open: published(TINA, /^category\/.+\/index\.html$/, 'https://cookingwithtina.github.io/'),
    items: 'main article.post',
    fields: {
      title: '.entry-title',
      category: '.post-first-category',
      date: 'time.published',
      summary: '.entry-summary',
    },
  },
  'tina-recipe': {
    open: published(TINA, /^[^/]+\/index\.html$/, 'https://cookingwithtina.github.io/'),
    fields: {
      title: 'body.single-post h1.entry-title',
      date: 'body.single-post .entry-meta-header-after time.published',
      categories: ['body.single-post .cat-links-single', /^Posted in (.*)$/],
    },
  },
  'littlekitchen-list': {
    open: published(KITCHEN, /^category\/.+\/index\.html$/, 'http://sweetlittlekitchen.com/'),
    items: 'main article.post',
    fields: {
      title: '.entry-title',
      date: '.entry-time',
      comments: '.entry-comments-link',
      categories: ['.entry-categories', /^Filed Under: (.*)$/],
    },
  },
  'littlekitchen-recipe': {
    open: published(KITCHEN, /^[^/]+\/index\.html$/, 'http://sweetlittlekitchen.com/'),
    fields: {
      title: 'body.single-post h1.entry-title',
      date: 'body.single-post main .entry-header .entry-time',
      cookTime: 'body.single-post time[itemprop=cookTime]',
      serves: 'body.single-post [itemprop=recipeYield]',
    },
  },
  'curiousefficiency-list': {
    open: published('ncoghlan/ncoghlan.github.io', /^index(?:-\d+)?\.html$/, 'https://www.curiousefficiency.org/'),
    items: 'article.h-entry',
    fields: { title: 'h1.entry-title', date: 'time.published' },
  },
  'curiousefficiency-post': {
    open: published(
      'ncoghlan/ncoghlan.github.io',
      /^posts\/\d+\/\d+\/[^/]+\/index\.html$/,
      'https://www.curiousefficiency.org/',
    ),
    fields: { title: 'h1.entry-title', date: 'time.published', tag: 'ul.tags a.tag' },
  },
  'rainbyte-post': {
    open: published('rainbyte/rainbyte.github.io/docs', /^posts\/[^/]+\.html$/),
    fields: {
      title: '#content > h1',
      date: ['#content > h1 + .info', /^Posted on (.*?)(?: by .*)?$/],
      tags: ['#content > .info:contains("Tags:")', /^Tags: (.*)$/],
    },
  },
  'dewavrin-list': {
    open: published('lucdew/lucdew.github.com', /^(?:page\/\d+\/)?index\.html$/),
    items: '#main > article',
    fields: {
      title: '.article-title',
      date: '.article-date time',
      category: '.article-category',
      tag: '.article-tag-list-link',
    },
  },
  'launchcompany-post': {
    open: published(
      'launchcompany/launchcompany.github.io',
      /^[^/]+\/index\.html$/,
      'https://launchcompany.github.io/',
    ),
    fields: {
      title: 'main.post .content__header h1',
      updated: ['main.post .content__last-updated', /^This article was updated on (.*)$/],
    },
  },
  'thingsabove-list': {
    open: published('abereanone/tau', /^author\/.+\/index\.html$/),
    items: 'article.hentry',
    fields: {
      title: '.entry-title',
      author: '.post-meta a.fn',
      date: '.post-meta .updated',
      category: '.post-meta a[rel~=tag]',
    },
  },
  'thingsabove-post': {
    open: published('abereanone/tau', /^[^/]+\/index\.html$/),
    fields: {
      title: 'body.single-post .post-header h1',
      author: 'body.single-post .post-header a.fn',
      date: 'body.single-post .post-header .updated',
      category: 'body.single-post .post-header a[rel~=tag]',
    },
  },
  'armadon-list': {
    open: published(
      'Khikki/Khikki.github.io',
      /^(?:author|category|tag)\/.+\/index\.html$/,
      'https://classic.armadon-theme.com/',
    ),
    items: '#posts > article',
    fields: { title: '.entry-title', date: 'time.published', category: '.cat-links a' },
  },
  'countryclub-community': {
    open: published(
      'movi008/countryclubtodd',
      /^property\/[^/]+\/index\.html$/,
      'https://countryclubtodd.mirzaovi.com/',
    ),
    fields: {
      name: '.single-content .wpestate_estate_property_design_intext_details h2',
      area: ['.listing_detail:has(> strong:contains("Area:"))', /^Area: ?(.*)$/],
      address: ['[id^=collapseDesc] p:has(> strong:first-child:contains("Address"))', /^Address ?: ?(.*)$/],
    },
  },
};
