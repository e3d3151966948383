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
