import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SITES: Record<string, Layout> = {
  'midcamp-sessions': {
    open: published('MidCamp/2016.midcamp.org', /^sessions\/(?:friday|saturday|session-submissions)\.html$/),
    items: 'table.views-table > tbody > tr',
    fields: {
      title: '.views-field-title',
      track: '.views-field-field-track',
      speakers: '.views-field-field-speakers',
      room: '.views-field-field-room',
    },
  },
  'midcamp-session': {
    open: published('MidCamp/2016.midcamp.org', /^session\/[^/?]+\.html$/),
    fields: {
      title: '#page-title',
      track: '.field-name-field-track .field-item',
      length: '.field-name-field-length .field-item',
      beginners: '.field-name-field-beginners .field-item',
    },
  },
  'canorus-messages': {
    open: published('BackupTheBerlios/canorus-devel-maillist', /^\d+-\w+\/date\.html$/),
    items: 'ul > li:has(> i)',
    fields: { subject: 'a[href]', author: 'i' },
  },
  'canorus-message': {
    open: published('BackupTheBerlios/canorus-devel-maillist', /^\d+-\w+\/\d+\.html$/),
    fields: { subject: 'h1', author: 'body > b:first-of-type', date: 'body > i:first-of-type' },
  },
  'cdar-seminars': {
    open: published('berkeley-econ/cdar-site', /^topics\/(?:fall|spring)-\d+\.html$/),
    items: '#main .views-row',
    fields: { title: '.node > h2', summary: '.field-name-body' },
  },
  'cdar-paper': {
    open: published('berkeley-econ/cdar-site', /^publications\/[^/?]+\.html$/),
    fields: {
      title: 'h1.title',
      author: '.field-name-field-openberkeley-pubs-author .field-item',
      date: '.field-name-field-openberkeley-pubs-pdate .field-item',
      type: '.field-name-field-openberkeley-pubs-type .field-item',
    },
  },
  'openenergymonitor-topics': {
    open: published('openenergymonitor/forum-archive', /^forum\/[^/]+\.html$/),
    items: 'table[id^="forum-topic"] > tbody > tr:has(> td.replies)',
    fields: { title: 'td.title > a', replies: 'td.replies', author: ['td.created', /by (.*)$/] },
  },
  'openenergymonitor-topic': {
    open: published('openenergymonitor/forum-archive', /^node\/\d+\.html$/),
    fields: {
      title: '.node h3.title',
      author: ['.node span.submitted', /^Submitted by (.*) on /],
      date: ['.node span.submitted', / on (\w+, .*)$/],
      forum: '.breadcrumb > a:nth-of-type(3)',
    },
  },
  'cartochaco-dataset': {
    open: published('EarthJournalismNetwork/cartochaco', /^datasets\/[^/]+\/index\.html$/),
    fields: { title: '.post-header h1.title', licence: '.license-name', source: '.source-name' },
  },
  'phila-releases': {
    open: published(
      'CityOfPhiladelphia/static-beta.phila.gov',
      /^press-releases\/page\/\d+\/index\.html$/,
      'https://beta.phila.gov/',
    ),
    items: 'main > article',
    fields: { title: 'h2', date: '.entry-date > strong', department: '.category' },
  },
  'phila-release': {
    open: published(
      'CityOfPhiladelphia/static-beta.phila.gov',
      /^press-releases\/(?!page\/)[^/]+\/[^/]+\/index\.html$/,
      'https://beta.phila.gov/',
    ),
    fields: {
      title: 'h1.entry-title',
      date: ['.entry-content', /^For Immediate Release: (\w+ \d+, \d{4})/],
      department: '.entry-content > strong:contains("Published By") + a',
    },
  },
  'alamofire-members': {
    open: published('Alamofire/Alamofire/docs', /^(?:Classes|Structs|Protocols)\/[^/]+\.html$/),
    items: 'li.item',
    fields: { name: 'a.token', summary: '.abstract > p', declaration: '.declaration pre' },
  },
  'bckwon-papers': {
    open: published('bckwon/bckwon.github.io', /^publication\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: '.pub-list-item',
    fields: { title: '.pub-title', authors: '.li-cite-author', venue: '.pub-venue' },
  },
  'bckwon-paper': {
    open: published('bckwon/bckwon.github.io', /^publication\/[^/]+\/index\.html$/),
    fields: {
      title: 'main h1',
      date: 'main .mt-4 span.mr-1',
      type: '.pub-metadata-block .text-xs:contains("Type") + div',
      venue: '.pub-metadata-block .text-xs:contains("Publication") + div',
    },
  },
  'moca-speakers': {
    open: published(
      'Metro-Olografix/moca2016.github.io',
      /^speakers\/(?:page\/\d+\/)?index\.html$/,
      'https://moca2016.olografix.org/',
    ),
    items: 'main .team-item',
    fields: { name: '.team-content .name', talk: '.team-content .pos' },
  },
  'awesome-wiki-edits': {
    open: published(
      'awesomeWM/awesome-www-backup-old',
      /^wiki\/Special:Contributions\/(?:Anrxc|Atragor|Bioe007|Calmar|Cedlemo|Farhaven|Garoth|Jd|Koniu|Psychon)\.html$/,
    ),
    items: '#mw-content-text > ul > li:has(.mw-contributions-title)',
    fields: {
      page: '.mw-contributions-title',
      date: '.mw-changeslist-date',
      change: '[class^="mw-plusminus"]',
      comment: '.comment',
    },
  },
  'reiskoch-tag': {
    open: published('Der-Reiskoch/der-reiskoch-public-en', /^tags\/[^/]+\/index\.html$/),
    items: 'article.summary-item',
    fields: { title: '.summary-title', date: '.summary-meta time', summary: '.summary-excerpt' },
  },
  'reiskoch-recipe': {
    open: published('Der-Reiskoch/der-reiskoch-public-en', /^recipes\/thai\/[^/]+\/index\.html$/),
    fields: { title: 'h1.post-title', subtitle: '.post-subtitle', date: '.post-meta time' },
  },
  'uniwa-event': {
    open: published('listenwhatisaid/UniPa.gr', /^event\/[^/]+\/index\.html$/),
    fields: {
      title: '.tribe-events-single-event-title',
      start: '.tribe-events-schedule .tribe-event-date-start',
      venue: '.tribe-venue',
      category: '.tribe-events-event-categories',
    },
  },
  'pyconfr-talk': {
    open: published('AFPy/pyconfr-2013', /^schedule\/presentation\/\d+\/index\.html$/),
    fields: {
      title: '.span9 > h2',
      speaker: '.span9 > h2 + h4 > a',
      level: '.span9 > dl > dt:contains("Audience level") + dd',
      description: '.span9 > .description',
    },
  },
  'pyconau-talk': {
    open: published('pyconau/2017-archive', /^schedule\/presentation\/\d+\/index\.html$/),
    fields: {
      title: '.page-content > h2:first-of-type',
      speaker: '.page-content > h2:contains("Presented by") ~ h3',
      abstract: '.page-content > .abstract',
    },
  },
  'milliongold-posts': {
    open: published('100milliongold/100milliongold.github.io', /^(?:page\/\d+\/)?index\.html$/),
    items: '.card-content.article',
    fields: { title: 'h1.title', date: '.article-meta time' },
  },
  'milliongold-post': {
    open: published('100milliongold/100milliongold.github.io', /^\d+\/\d+\/\d+\/[^/]+\/index\.html$/),
    fields: { title: '.article > h1.title', date: '.article-meta time', tag: '.article > .level .level-start a.-link' },
  },
  'ftpserver-type': {
    open: published(
      'FubarDevelopment/FtpServer/docs',
      /^api\/[^/]+(?:Handler|Feature|Provider|Options|Exception|Context|Entry|Service)\.html$/,
    ),
    fields: {
      title: 'article > h1',
      summary: 'article > .level0.summary',
      namespace: 'article > h6:contains("Namespace") > a',
      assembly: ['article > h6:contains("Assembly")', /^Assembly: (.*)$/],
    },
  },
  'ogm-topics': {
    open: published('OpenGlobalMind/forum.openglobalmind.com', /^c\/.+\/\d+(?:@page=\d+)?\.html$/),
    items: 'tr.topic-list-item',
    fields: { title: 'a.title', replies: 'td.replies', views: 'td.views', activity: 'td:last-child' },
  },
  'ogm-posts': {
    open: published('OpenGlobalMind/forum.openglobalmind.com', /^t\/[^/]+\/\d+\.html$/),
    items: '.crawler-post:has(.creator)',
    fields: { author: '.creator a', date: 'time.post-time', text: '.post' },
  },
  'ubucon-wiki': {
    open: published('ubuntu-Deutschland-eV/wiki.ubucon.de', /^doku\.php\/[^/?]+\.html$/),
    fields: {
      id: '.pageId > span',
      title: '.page h1',
      modified: ['.docInfo', /geändert: ([\d/]+ [\d:]+)/],
      editor: '.docInfo > bdi:nth-of-type(2)',
    },
  },
  'trompa-reference': {
    open: published('trompamusic/trompamusic.github.io', /^bibcite\/reference\/\d+\.html$/),
    fields: {
      title: '.breadcrumb li:last-child',
      author: '.field--name-author .field__item',
      year: '.field--name-bibcite-year .field__item',
      abstract: '.field--name-bibcite-abst-e .field__item',
    },
  },
  'strategienavigator-methods': {
    open: published('Strategienavigator/Strategienavigator-backend/docs', /^classes\/[^/]+\.html$/),
    items: 'article.phpdocumentor-element.-method',
    fields: {
      name: 'h4',
      line: '.phpdocumentor-element-found-in__line',
      summary: '.phpdocumentor-summary',
      signature: '.phpdocumentor-signature',
    },
  },
  'digitalhps-person': {
    open: published(
      'digitalhps/digitalhps.org',
      /^node\/(?:5\d|6[1-35-9]|7[0-57-9]|8[0-24-9]|9[1-9]|10[1-9]|11[0-6])\.html$/,
    ),
    fields: {
      name: 'h1.page-title',
      institution: '.node-people .field-name-field-institution .field-item',
      project: '.node-people .field-name-field-projects .field-item',
    },
  },
  'wnc-indicator': {
    open: published('nemac/wncforestreportcard', /^browse\/[^/]+\/[^/@]+\.html$/),
    fields: { title: '#page-title', date: 'article > footer.submitted > span:first-of-type' },
  },
};
