import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const PUBLISHED_SITES: Record<string, Layout> = {
  'sellerreport-jobs': {
    open: published(
      'romelikethecity/sellerreport/site',
      /^jobs\/page\/\d+\/index\.html$/,
      'https://thesellerreport.com/',
    ),
    items: '.card-grid > .card',
    fields: {
      title: '.card-title',
      company: '.card-company',
      location: '.card-meta > span:not([class])',
      salary: '.card-salary',
    },
  },
  'sellerreport-job': {
    open: published('romelikethecity/sellerreport/site', /^jobs\/\d+\/index\.html$/, 'https://thesellerreport.com/'),
    fields: {
      title: 'h1',
      company: '.article-meta > strong',
      salary: ['.data-callout:contains("Salary Range:")', /^Salary Range: (.*)$/],
    },
  },
  'ldnwebperf-events': {
    open: published('LDNWebPerf/ldnwebperf', /^events\/page\/\d+\/index\.html$/),
    items: 'article.event--archive',
    fields: { title: '.event__title', date: '.event__date', venue: '.event__location' },
  },
  'ldnwebperf-talk': {
    open: published('LDNWebPerf/ldnwebperf', /^sessions\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1',
      speaker: '.speaker__title',
      date: 'h4.subhead:contains("Date") + p',
      level: 'h4.subhead:contains("Skill level") + p',
    },
  },
  'opendcl-topics': {
    open: published('opendcl/forum-archive', /^boards\/[^/]+\.html$/),
    items: '.topic-list > li',
    fields: { title: 'a', author: ['.meta', /^Started by (.*?) ·/], replies: ['.meta', /· (\d+) repl/] },
  },
  'opendcl-posts': {
    open: published('opendcl/forum-archive', /^topics\/[^/]+\.html$/),
    items: 'article.post',
    fields: { author: '.post-author', date: '.post-date', text: '.post-body' },
  },
  'hudson-valley-news': {
    open: published(
      'Fiona-dixon-granite/visit-catskills',
      /^news-and-events\/hudson-valley-news\/(?:page\/\d+\/)?index\.html$/,
    ),
    items: '.news-item',
    fields: { title: 'h3', date: '.date' },
  },
  'hudson-valley-event': {
    open: published('Fiona-dixon-granite/visit-catskills', /^event\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.event-single-title',
      end: '.event-details-section h4:contains("End") + p',
      venue: '.venue-name',
      organizer: '.organizer-name',
    },
  },
  'gameplay-topics': {
    open: published('ideum/gameplay-forum-archives/public', /^version1\/(?!index)[^/?]+\.html$/),
    items: 'tr.topic',
    fields: {
      title: '.subject > a',
      author: ['.started-by', /^Started by (.*)$/],
      views: '.views-count',
      posts: '.posts-count',
    },
  },
  'gameplay-posts': {
    open: published('ideum/gameplay-forum-archives/public', /^version1\/[^/]+\/topics\/[^/?]+\.html$/),
    items: '#posts .post',
    fields: { author: '.username', date: 'time.postTime' },
  },
  'jpstacey-tag': {
    open: published('griffinkate/static-jpstacey.info/web', /^category\/tags\/[^/?]+\.html$/),
    items: '#content .view-content li:has(> h2)',
    fields: { title: 'h2', date: 'h2 + div', summary: '.blog-listing-summary' },
  },
  'jpstacey-post': {
    open: published('griffinkate/static-jpstacey.info/web', /^blog\/\d+-\d+-\d+\/[^/?]+\.html$/),
    fields: {
      title: '#page-title',
      date: '.node-blog .field-name-post-date',
      category: '.field-name-taxonomy-vocabulary-6 a',
    },
  },
  'pyvideo-talks': {
    open: published('pyvideo/pyvideo.github.io', /^events\/[^/]+\.html$/, 'https://pyvideo.org/'),
    items: 'div.row > article',
    fields: { title: '.entry-title', date: 'time.published', speaker: 'address.author a' },
  },
  'pyvideo-talk': {
    open: published(
      'pyvideo/pyvideo.github.io',
      /^(?:pycon-us|europython|scipy)-\d+\/[^/]+\.html$/,
      'https://pyvideo.org/',
    ),
    fields: {
      title: 'h2.entry-title',
      date: '#content time.published',
      event: '.details-content li:contains("Event:") > a',
      language: ['.details-content li:contains("Language:")', /^Language: (.*)$/],
    },
  },
  'copenlu-papers': {
    open: published('copenlu/copenlu.github.io', /^publication_types\/\d+\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: '.universal-wrapper > div:has(> h2)',
    fields: { title: 'h2', summary: '.article-style' },
  },
  'copenlu-paper': {
    open: published('copenlu/copenlu.github.io', /^publication\/[^/]+\/index\.html$/),
    fields: {
      title: '.pub h1',
      date: '.pub .article-date time',
      venue: '.pub-row-heading:contains("Publication") + div',
      abstract: '.pub-abstract',
    },
  },
  'phaser-namespace': {
    open: published('photonstorm/phaser3-docs/docs', /^Phaser\.[^/]+\.html$/),
    fields: {
      title: 'h1.page-title',
      source: '.container-overview .tag-source > a:first-of-type',
      since: ['.container-overview .tag-since', /^Since: (.*)$/],
    },
  },
  'bibletime-wiki': {
    open: published('bibletime/historic-devel.bibletime.info', /^wiki\/[^/:?]+\.html$/),
    fields: {
      title: '#firstHeading',
      modified: ['#lastmod', /modified on (.*), at/],
      views: ['#viewcount', /accessed ([\d,]+) times/],
    },
  },
  'punchedpotatoes-recipes': {
    open: published('paposeco/punchedpotatoes', /^recipes\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: '#content section > article',
    fields: { title: '.postTitle', date: '.postheader > p', yield: '.yield', time: '.duration' },
  },
  'punchedpotatoes-recipe': {
    open: published('paposeco/punchedpotatoes', /^recipes\/\d[^/]+\/index\.html$/),
    fields: { title: '.postTitle', date: '.publishdate', yield: '.yield', time: '.duration' },
  },
  'innocents-posts': {
    open: published('millertchris/home-of-the-innocents', /^category\/blog\/(?:page\/\d+\/)?index\.html$/),
    items: '.post-wrapper',
    fields: { title: 'h2', author: 'h2 + p', date: '.meta' },
  },
};
