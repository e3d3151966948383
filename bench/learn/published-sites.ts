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
  'spaces-item': {
    open: published('JDUoN/spaces', /^items\/show\/\d+\.html$/),
    fields: {
      title: '#content > h1',
      description: '#dublin-core-description .element-text',
      rights: '#dublin-core-rights .element-text',
    },
  },
  'ckan-tickets': {
    open: published('ckan/trac.ckan.org', /^report\/(?:[1-4]|8|10)\.html$/),
    items: 'table.tickets > tbody > tr:has(> td.ticket)',
    fields: { ticket: 'td.ticket', summary: 'td.summary', component: 'td.component', created: 'td.date' },
  },
  'ckan-ticket': {
    open: published('ckan/trac.ckan.org', /^ticket\/\d+\.html$/),
    fields: {
      summary: '#ticket h2.summary',
      reporter: '#h_reporter + td',
      priority: '#h_priority + td',
      milestone: '#h_milestone + td',
    },
  },
  'csh-posts': {
    open: published('1CSH1/1CSH1.github.io', /^(?:page\/\d+\/)?index\.html$/),
    items: 'article.post',
    fields: { title: '.post-title', date: '.post-time time', category: '.post-category a' },
  },
  'csh-post': {
    open: published('1CSH1/1CSH1.github.io', /^\d+\/\d+\/\d+\/[^/]+\/index\.html$/),
    fields: { title: '.post-title', date: '.post-time time', category: '.post-category a' },
  },
  'readabs-function': {
    open: published('MattCowgill/readabs/docs', /^reference\/(?!index)[^/]+\.html$/),
    fields: {
      title: '.page-header h1',
      source: '.page-header small a',
      description: '.ref-description',
      usage: '#ref-usage pre',
    },
  },
  'ondata-posts': {
    open: published(
      'OnDataEngineering/ondataengineering.github.io',
      /^blog\/(?:page\d+\/)?index\.html$/,
      'https://ondataengineering.github.io/',
    ),
    items: 'article .row > .b30:has(> h2)',
    fields: { title: 'h2', date: 'time', author: '[itemprop="author"]' },
  },
  'ondata-technology': {
    open: published(
      'OnDataEngineering/ondataengineering.github.io',
      /^technologies\/[^/]+\/index\.html$/,
      'https://ondataengineering.github.io/',
    ),
    fields: {
      name: 'h1 > [itemprop="name"]',
      vendors: 'h2:contains("Technology Information") + table td:first-child:contains("Vendors") + td',
      type: 'h2:contains("Technology Information") + table td:first-child:contains("Type") + td',
      updated: 'h2:contains("Technology Information") + table td:first-child:contains("Last Updated") + td',
    },
  },
  'sunng-posts': {
    open: published('sunng87/sunng87.github.com', /^blog\/category\/misc\d*\.html$/, 'https://sunng.info/'),
    items: 'article.hentry',
    fields: { title: '.entry-title', date: '.published' },
  },
  'sunng-post': {
    open: published(
      'sunng87/sunng87.github.com',
      /^blog\/(?!index|archives|tags|categories|authors)[^/]+\.html$/,
      'https://sunng.info/',
    ),
    fields: { title: '#content > header .entry-title', date: '#content > .post-info .published' },
  },
  'instagram-api-members': {
    open: published('TiagoGrosso/instagram-graph-api-lib/docs', /^classes\/[^/]+\.html$/),
    items: 'section.tsd-member',
    fields: { name: 'h3 > span', signature: '.tsd-signature', source: '.tsd-sources li > a' },
  },
  'lisez-posts': {
    open: published('lisez/ghost-blog', /^(?:page\/\d+\/)?index\.html$/),
    items: 'article.post',
    fields: { title: '.post-title', summary: '.post-excerpt', date: '.post-date' },
  },
  'constructorio-members': {
    open: published(
      'Constructor-io/constructorio-client-android/docs',
      /^library\/io\.constructor\.core\/-[^/]+\/index\.html$/,
    ),
    items: '.table-row',
    fields: { name: '.inline-flex > div > a', summary: '.brief' },
  },
  'dominic-posts': {
    open: published('AppleCEO/AppleCEO.github.io', /^(?:page\/\d+\/)?index\.html$/),
    items: '.post-preview',
    fields: { title: '.post-title', date: '.post-meta' },
  },
  'dominic-post': {
    open: published('AppleCEO/AppleCEO.github.io', /^\d+\/\d+\/\d+\/[^/]+\/index\.html$/),
    fields: { title: '.post-heading h1', date: '.post-heading .meta' },
  },
};
