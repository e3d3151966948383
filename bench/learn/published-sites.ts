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
  'sfdevs-events': {
    open: published('sfdevs/sfdevs.github.io', /^events\/(?:page\/[2-9]\/)?index\.html$/, 'https://sfdevs.com/'),
    items: 'article.event-line',
    fields: { title: 'h2', date: 'header .text-muted' },
  },
  'sfdevs-event': {
    open: published('sfdevs/sfdevs.github.io', /^events\/[^/]+\/index\.html$/, 'https://sfdevs.com/'),
    fields: { title: 'main header h1', date: 'main header .text-muted' },
  },
  'pku-seminars': {
    open: published('pkuprobability/pkuprobability.github.io', /^events\/(?:page\/\d+\/)?index\.html$/),
    items: '.article-sort-item:not(.year)',
    fields: { title: '.article-sort-item-title', date: 'time' },
  },
  'pku-seminar': {
    open: published('pkuprobability/pkuprobability.github.io', /^events\/\w{1,4}\.html$/),
    fields: { title: 'h1.post-title', date: '.post-meta-date time', category: 'a.post-meta-categories' },
  },
  'bsides-talks': {
    open: published('bsidesorlando/2015', /^speakers\/(?:page\/\d+\/)?index\.html$/, 'https://2015.bsidesorlando.org/'),
    items: 'main article',
    fields: { title: '.entry-title', date: '.entry-time', bio: 'h2:contains("Bio") + p' },
  },
  'bsides-talk': {
    open: published('bsidesorlando/2015', /^[^/-]+(?:-[^/-]+){3,}\/index\.html$/, 'https://2015.bsidesorlando.org/'),
    fields: {
      title: 'h1.entry-title',
      date: '.entry-time',
      category: '.entry-categories a',
      bio: 'h2:contains("Bio") + p',
    },
  },
  'geeks-episodes': {
    open: published(
      'geeksinprogress/geeksinprogress.github.io',
      /^episodes\/(?:page\/[2-9]\/)?index\.html$/,
      'http://geeksinprogress.com/',
    ),
    items: 'article.card',
    fields: { title: 'h3', date: 'time', summary: 'p' },
  },
  'geeks-episode': {
    open: published(
      'geeksinprogress/geeksinprogress.github.io',
      /^episodes\/[^/]+\/index\.html$/,
      'http://geeksinprogress.com/',
    ),
    fields: { title: '.post__title', date: '.post__date time', notes: '.post-content' },
  },
  'chroju-posts': {
    open: published('chroju/chroju.github.io', /^page\/(?!1\/)\d+\/index\.html$/, 'https://chroju.github.io/'),
    items: '.article-content > article',
    fields: { title: 'h2', date: '.post-footer time', summary: 'h2 + div' },
  },
  'chroju-post': {
    open: published(
      'chroju/chroju.github.io',
      /^blog\/\d+\/\d+\/\d+\/[^/]+\/index\.html$/,
      'https://chroju.github.io/',
    ),
    fields: { title: 'h1.post-title', date: '#content > time' },
  },
  'kinogran-event': {
    open: published('kinaklub/kinogran', /^node\/(?:29|3[2-8])\.html$/),
    fields: { title: 'h1.title', posted: '.post > .date', start: ['.event-start', /^Start: ?(.*)$/] },
  },
  'drupalaton-attendees': {
    open: published('Drupalaton/drupalaton-2014', /^attendees\w*\.html$/),
    items: '.view-attendees .views-row',
    fields: {
      firstName: '.name > span:first-child',
      lastName: '.name > span:nth-child(2)',
      organization: '.organization',
    },
  },
  'interaction-speakers': {
    open: published('IxDA/interaction11_flat', /^ppl\w+\.html$/),
    items: '.b9:has(h3)',
    fields: { name: 'h3', talk: 'h5' },
  },
  'sbgn-file': {
    open: published('sbgn/old-sbgn-wiki-archive/wgetMirror/www.sbgn.org', /^Image:[^/]+\.html$/),
    fields: {
      name: 'h1.pagetitle',
      uploaded: '.filehistory tr:nth-child(2) > td:nth-child(2)',
      user: '.filehistory tr:nth-child(2) > td:nth-child(3) > a:first-child',
      size: '.filehistory tr:nth-child(2) > .mw-imagepage-filesize',
    },
  },
  'dospassos-items': {
    open: published('amandavisconti/digitaldospassos', /^items\/browse\/\d\.html$/),
    items: '.item.hentry',
    fields: { title: 'h2', description: '.item-description' },
  },
  'dospassos-item': {
    open: published('amandavisconti/digitaldospassos', /^items\/show\/\d+\.html$/),
    fields: { title: '#content > h1', newsreel: '#collection .element-text', citation: '#item-citation .element-text' },
  },
  'nltk-classes': {
    open: published('nltk/nltk.github.com', /^api\/nltk\.(?:parse|tag|tokenize|stem)\.[a-z_]+\.html$/),
    items: 'dl.py.class',
    fields: { name: 'dt .descname', bases: ['dt + dd > p:first-child', /^Bases: (.*)$/] },
  },
  'market-manager-functions': {
    open: published('Fl4m3Ph03n1x/market_manager/docs', /^[A-Z][\w.]+\.html$/),
    items: '.functions-list > .detail',
    fields: { signature: '.signature', spec: '.specs pre', summary: '.docstring > p' },
  },
  'market-manager-module': {
    open: published('Fl4m3Ph03n1x/market_manager/docs', /^[A-Z][\w.]+\.html$/),
    fields: { name: 'h1:has(.app-vsn) > span', summary: '#moduledoc > p' },
  },
  'beanvalidation-posts': {
    open: published(
      'beanvalidation/beanvalidation.github.io',
      /^news\/page\/\d+\/index\.html$/,
      'http://beanvalidation.org/',
    ),
    items: 'article.blogpost',
    fields: {
      title: '.blog-title-caption > h2',
      author: '.blog-author-bar strong',
      date: ['.blog-author-bar', /(\d+ \w{3} \d{4})/],
    },
  },
  'beanvalidation-post': {
    open: published(
      'beanvalidation/beanvalidation.github.io',
      /^news\/\d+\/\d+\/\d+\/[^/]+\/index\.html$/,
      'http://beanvalidation.org/',
    ),
    fields: {
      title: '.blog-title-caption > h2',
      author: '.blog-author-bar strong',
      date: ['.blog-author-bar', /(\d+ \w{3} \d{4})/],
    },
  },
  'icpbees-posts': {
    open: published('billspat/icpbees.org', /^news\/page\/\d+\/index\.html$/),
    items: '#content > section.post',
    fields: { title: '.entry-title', author: '.author', date: 'time.published', summary: '.entry-content' },
  },
  'icpbees-post': {
    open: published('billspat/icpbees.org', /^[^/-]+(?:-[^/-]+){3,}\/index\.html$/),
    fields: { title: '#content .entry-title', author: '#content .author', date: '#content time.published' },
  },
  'damilab-researcher': {
    open: published('damilab/damilab.github.io', /^researcher\/[^/]+\/index\.html$/, 'https://damilab.github.io/'),
    fields: {
      koreanName: 'article > div > div:last-child > div:first-child > div:first-child > span',
      position: 'article > div > div:last-child > div:first-child > div:nth-child(2)',
      email: 'article a[href^="mailto:"]',
      degree: 'article div:not(:has(*)):contains("Degree") + div',
    },
  },
  'navan-posts': {
    open: published('declansheridan/navanbadmintonclub.com', /^news\/page\/\d+\.html$/),
    items: 'main li > article',
    fields: { title: 'h3', date: 'time', summary: '.prose' },
  },
  'navan-post': {
    open: published('declansheridan/navanbadmintonclub.com', /^news\/[^/]+\.html$/),
    fields: { title: 'article header h1', date: 'article header time' },
  },
  'bovem-methods': {
    open: published('ShogunPanda-archive/bovem/docs', /^Bovem\/.+\.html$/),
    items: '.method_details',
    fields: { name: '.signature > strong', summary: '.docstring .discussion > p', returns: 'ul.return .type' },
  },
  'bovem-class': {
    open: published('ShogunPanda-archive/bovem/docs', /^Bovem\/.+\.html$/),
    fields: {
      name: ['#content > h1', /^\w+: (\S+)/],
      parent: '.inheritName',
      file: '.box_info dt:contains("Defined in") + dd',
      overview: '#content > .docstring .discussion > p',
    },
  },
  'dropbox-php-methods': {
    open: published('Alorel/dropbox-v2-php/docs/master', /^Alorel\/Dropbox\/Options\/Builder\/.*Options\.html$/),
    items: '.method-item',
    fields: {
      name: 'h3 code > strong',
      description: '.method-description > p',
      returns: 'h4:contains("Return Value") + table td:first-child',
    },
  },
  'featuretrace-definitions': {
    open: published('VariantSync/FeatureTraceRecording/docs', /^[A-Z]\w+\.html$/),
    items: '#interface > .top',
    fields: { name: '.src > .def', description: '.top > .doc' },
  },
  'featuretrace-module': {
    open: published('VariantSync/FeatureTraceRecording/docs', /^[A-Z]\w+\.html$/),
    fields: {
      name: '#module-header > .caption',
      safety: '.info th:contains("Safe Haskell") + td',
      description: '#description .doc',
    },
  },
  'daroczig-talks': {
    open: published(
      'daroczig/daroczig.github.io',
      /^talks\/(?:page\/(?!1\/)\d+\/)?index\.html$/,
      'https://daroczig.github.io/',
    ),
    items: 'section.list > ul:not(.pagination) > li',
    fields: { title: '.title', date: '.date', language: ['.title ~ span:contains("presented")', /presented in (\w+)/] },
  },
  'hiro-talks': {
    open: published('hiromipaw/hiromipaw.github.io', /^talks\/(?:page\/[2-9]\/)?index\.html$/),
    items: '.body > section.container',
    fields: { title: 'h2', date: ['.meta', /(\d{4}-\d\d-\d\d)/] },
  },
  'hexo-settings': {
    open: published('hexojs/hexojs.github.io', /^docs\/(?:configuration|variables|front-matter)\.html$/),
    items: '.article-content tbody > tr:not(:has(td.code))',
    fields: { name: 'td:first-child', description: 'td:nth-child(2)' },
  },
  // News, blogs and journals
  'everyday-lean-list': {
    open: published('joejag/everydaylean.info', /^blog\/page\/\d+\/index\.html$/),
    items: 'article.et_pb_post',
    fields: { title: '.entry-title', author: '.post-meta .author', date: '.post-meta .published' },
  },
  'everyday-lean-post': {
    open: published('joejag/everydaylean.info', /^\d{4}\/\d\d\/(?!feed\/)[^/]+\/index\.html$/),
    fields: {
      title: 'h1.entry-title',
      author: '.et_post_meta_wrapper .author',
      date: '.et_post_meta_wrapper .published',
    },
  },
  'scorecast-post': {
    open: published('gameguy43/scorecast-online-site', /^201[3-9]\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.headline',
      author: '#title-main .post-byline a',
      date: ['#title-main .post-byline', / on (\w+ \d+, \d{4})/],
    },
  },
  'silk-road-list': {
    open: published(
      'Silk-Road-Business/Silk-Road-Business.github.io',
      /^insights\/(?:category\/[^/]+\/)?(?:page\/\d+\/)?index\.html$/,
    ),
    items: 'article.article-card',
    fields: { title: 'h3', category: '.article-card__meta .taxonomy-chip', date: 'time', summary: 'h3 + p' },
  },
  'silk-road-article': {
    open: published(
      'Silk-Road-Business/Silk-Road-Business.github.io',
      /^insights\/(?!tags\/|category\/)[^/]+\/index\.html$/,
    ),
    fields: {
      title: '.article-hero h1',
      category: '.article-meta-row .taxonomy-chip',
      date: '.article-meta-row time',
      summary: '.article-lead',
    },
  },
  'sundstrom-entry': {
    open: published('billsundstrom/bill.sundstrom.us', /^archives\/\d{6}\.html$/, 'http://bill.sundstrom.us/'),
    fields: { title: 'h3.title', date: 'h2.date', author: ['.posted', /^Posted by (.+?) at /] },
  },
  'prl-blog-list': {
    open: published('nuprl/nuprl.github.io-archive', /^blog\/index(?:-\d+)?\.html$/),
    items: 'article',
    fields: { title: 'header h2', date: '.date-and-tags time', tags: '.date-and-tags .tags' },
  },
  'prl-blog-post': {
    open: published('nuprl/nuprl.github.io-archive', /^blog\/\d{4}\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: { title: 'article > header h1', date: '.date-and-tags time', tags: '.date-and-tags .tags' },
  },
  'kulturne-politike-list': {
    open: published('kudaorg/zakulturnepolitike.net', /^blog\/index\d*\.html$/),
    items: '#content-area .node-teaser',
    fields: {
      title: 'h2.title',
      author: '.submitted .korisnik',
      date: ['.submitted', /(\d{4}-\d\d-\d\d \d\d:\d\d)/],
      category: '.terms li.first',
    },
  },
  'jdh-article': {
    open: published('chnm/jdh', /^\d-\d\/[^/]+\/index\.html$/),
    fields: {
      title: '#article > h1:first-of-type',
      authors: '#article h4.author-name',
      issue: ['.sidebar > h3', /^Table of Contents for (.+)$/],
    },
  },

  // Jobs
  'hiring-pakistan-jobs': {
    open: published('HiringPakistan/website', /^job-(?:category|location|type)\/[^/]+\/index\.html$/),
    items: 'article.job_listing',
    fields: { title: '.job-title', location: '.job-location', salary: '.job-salary', type: '.type-job' },
  },
  'hiring-pakistan-employer': {
    open: published('HiringPakistan/website', /^employer\/(?!(?:feed|astronomer|upwork)\/)[^/]+\/index\.html$/),
    fields: {
      name: '.employer-detail-header h1',
      category: '.employer-detail-header .job-category',
      location: '.employer-detail-header .employer-location',
      email: '.employer-detail-header .job-email',
    },
  },
  'joberman-list': {
    open: published('GraceEmenike/Nexton', /^job-(?:category|location|type)\/[^/]+\/index\.html$/),
    items: 'article.noo_job',
    fields: { title: '.loop-item-title', type: '.job-type', posted: '.job-date time > span:first-of-type' },
  },
  'joberman-job': {
    open: published('GraceEmenike/Nexton', /^jobs\/[^/]+\/index\.html$/),
    fields: {
      title: ['h1.page-title', /^(.+?)\s*(?:\d+ views?)?$/],
      type: '.noo-page-heading .job-type',
      posted: '.noo-page-heading [itemprop=datePosted]',
      category: '.noo-page-heading .job-category',
    },
  },

  // Events
  'mozilla-reps-event': {
    open: published('irvin/reps-portal-static-archive', /^e\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.event-single-title',
      venue: ['p:has(> .label:contains("Venue"))', /^Venue (.+)$/],
      city: ['p:has(> .label:contains("City"))', /^City (.+)$/],
      category: '.label:contains("Category") + a',
    },
  },
  'mozilla-reps-alumni': {
    open: published('irvin/reps-portal-static-archive', /^people\/alumni\/[^/]+\.html$/),
    items: '.dashboard-table tbody tr',
    fields: { name: 'td:nth-child(1)', start: 'td:nth-child(3)', end: 'td:nth-child(4)', country: 'td:nth-child(6)' },
  },
  'memphis-event': {
    open: published('NickPax/memphis-events', /^event\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.tribe-events-single-event-title',
      start: '.tribe-events-schedule .tribe-event-date-start',
      venue: 'dd.tribe-venue',
      price: '.tribe-events-schedule .tribe-events-cost',
    },
  },

  // Directories and wikis
  'plone-provider': {
    open: published('plone/plone.com-static', /^providers\/(?:basic|premium|sponsors)\/[^/@]+\.html$/),
    fields: {
      name: 'h1.documentFirstHeading',
      summary: '#content .documentDescription',
      location: '#content th:contains("Location") + td',
    },
  },
  'openehr-deployment': {
    open: published(
      'openEHR/openehr.org-django-site-static-archive',
      /^deployments\/provider_deployments_detail\/\d+\.html$/,
    ),
    fields: {
      title: '#Content h1',
      country: ['#Content p:has(> em:contains("Country:"))', /^Country: (.+)$/],
      vendor: ['#Content p:has(> em:contains("Vendor:"))', /^Vendor: (.+)$/],
      date: ['#Content p:has(> em:contains("Deployment date:"))', /^Deployment date: (.+)$/],
    },
  },
  'base48-project': {
    open: published('base48/old-wiki', /^(?!index\.|Project(?:List)?Sandbox)[^/:]+\.html$/),
    fields: {
      name: 'body:has(#mw-content-text span:contains("Founder:")) #firstHeading',
      founder: '#mw-content-text span:contains("Founder:") + div',
      status: '#mw-content-text .catlinks:has(span:contains("Founder:")) span:contains("Status:") + div',
      created: '#mw-content-text .catlinks:has(span:contains("Founder:")) span:contains("Created:") + div',
    },
  },
  'wikinotes-course': {
    open: published('dellsystem/wikinotes-static-archive/docs', /^[A-Z]{4}_\w+\/index\.html$/),
    fields: {
      name: 'h1 > span',
      credits: ['.item:has(> .header:contains("Credits"))', /^Credits (.+)$/],
      department: '.secondary.segment > .header',
    },
  },
  'wikinotes-notes': {
    open: published('dellsystem/wikinotes-static-archive/docs', /^[A-Z]{4}_\w+\/index\.html$/),
    items: 'table.celled tbody tr',
    fields: { title: 'h4', subject: 'h4 + p', semester: 'td:nth-child(2)' },
  },

  // Forums
  'php-users-topics': {
    open: published('php-users-jp/bbs', /^forum-\d+(?:-\d+)?\.html$/),
    items: 'tr:has(> td > .topicname)',
    fields: {
      title: '.topicname a',
      author: ['.author', /^— (.+)$/],
      replies: 'td:nth-child(3)',
      views: 'td:nth-child(4)',
    },
  },
  'php-users-topic': {
    open: published('php-users-jp/bbs', /^topic-\d+\.html$/),
    fields: {
      title: '#forumname',
      forum: '.locationbar a[href^="forum-"]',
      author: 'tr:nth-child(2) .posternamecontainer',
      date: ['tr:nth-child(2) .postdate', /^#\d+ (.+)$/],
    },
  },
  'centertao-discussions': {
    open: published('banjerluke/forumarchive.centertao.org', /^discussions\/p(?:1?\d|2[0-5])\.html$/),
    items: 'li.ItemDiscussion',
    fields: {
      title: '.Title a',
      views: '.ViewCount .Number',
      comments: '.CommentCount .Number',
      category: '.MItem.Category',
    },
  },
  'centertao-discussion': {
    open: published('banjerluke/forumarchive.centertao.org', /^discussion\/\d+\/(?!index\.)[^/]+\.html$/),
    fields: {
      title: '.PageTitle h1',
      author: '.DiscussionHeader .Username',
      date: '.DiscussionMeta .DateCreated time',
      category: '.DiscussionMeta .Category a',
    },
  },
  'eaglecraft-topics': {
    open: published('Sailoriae/EagleCraft_PhpBB_Final', /^viewforum\.php@f=\d+(?:&start=\d+)?\.html$/),
    items: 'tr:has(a.topictitle)',
    fields: {
      title: 'a.topictitle',
      author: '.forum-descriptions :is(.username, .username-coloured)',
      replies: '.forumtopics .statbubble > span',
      views: '.forumposts .statbubble > span',
    },
  },
  'eaglecraft-posts': {
    open: published('Sailoriae/EagleCraft_PhpBB_Final', /^viewtopic\.php@f=\d+&t=\d+\.html$/),
    items: '.vtouter[id^="p"]',
    fields: { subject: '.vtdatebar .vtsubject', author: '.vtusername', date: '.vtdate' },
  },

  // Recipes
  'kitchefs-recipe': {
    open: published('kitchefs/kitchefs.github.io/__sapper__/export', /^recipes\/[^/]+\/index\.html$/),
    fields: {
      name: '.item-name',
      serves: ['.badge:contains("Serves:")', /^Serves: (.+)$/],
      cook: ['.badge:contains("Cook Time:")', /^Cook Time: (.+)$/],
      total: ['.badge:contains("Total Time:")', /^Total Time: (.+)$/],
    },
  },
  'kellys-kitchen-recipe': {
    open: published('bradallenfisher/ikk', /^recipe\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.page-title',
      calories: '.field--name-field-calories-per-serving .field__item',
      servings: '.field--name-field-servings .field__item',
      ingredients: '.field--name-field-ingredients .field__item',
    },
  },
  'rcpbx-list': {
    open: published('dnilgis/rcpbx', /^[a-z]+-recipes\/index\.html$/),
    items: 'a.recipe-card',
    fields: { name: '.recipe-title', summary: '.recipe-tagline', details: '.recipe-meta' },
  },
  'rcpbx-recipe': {
    open: published('dnilgis/rcpbx', /^recipes\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1',
      category: '.breadcrumb a:nth-of-type(2)',
      cook: ['.meta-item:contains("Cook:")', /^Cook: ?(.+)$/],
      serves: '#servesVal',
    },
  },

  // Catalogues
  'aleph-canon-list': {
    open: published('arbaev/alephcanon', /^explore\/(?:genre|country)\/[^/]+\/index\.html$/),
    items: '.book-grid > li',
    fields: { title: '.title', author: '.author', year: '.year' },
  },
  'aleph-canon-book': {
    open: published('arbaev/alephcanon', /^books\/[^/]+\/index\.html$/),
    fields: {
      title: '.ident h1',
      author: '.ident .kicker',
      original: '.ident .orig',
      year: '.ident .meta > span:first-child:not(.dot)',
    },
  },
  'read-and-recommend-book': {
    open: published('josh-websites/read-and-recommend', /^books\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1',
      author: ['h1 + p', /^by (.+)$/],
      publisher: 'td.font-bold:contains("Publisher") + td',
      isbn: 'td.font-bold:contains("ISBN") + td',
    },
  },
  'ach-anthology-volume': {
    open: published('achorg/anthology-ch/docs', /^volumes\/vol\d+\/index\.html$/, 'https://anthology.ach.org/'),
    items: '.toc li',
    fields: { title: '.toc-link b', authors: '.has-text-grey', pages: '.has-text-blue' },
  },
  'ach-anthology-paper': {
    open: published('achorg/anthology-ch/docs', /^volumes\/vol\d+\/[^/]+\/index\.html$/, 'https://anthology.ach.org/'),
    fields: {
      title: 'h1.paper-title',
      doi: '.doi-link',
      keywords: ['.doi-box p:has(> b:contains("Keywords:"))', /^Keywords: (.+)$/],
      volume: '.hero .subtitle a',
    },
  },
  'archives-of-california-volume': {
    open: published('Aodhanm/archives-of-california', /^volumes\/ca-\d+\.html$/),
    fields: {
      title: 'h1',
      records: '.stat:contains("Records") b',
      span: '.stat:contains("Span") b',
      leaves: '.stat:contains("Leaves") b',
    },
  },
  'grc-publication': {
    open: published('grc-iit/grc-iit.github.io', /^publications\/[^/]+\/index\.html$/),
    fields: {
      title: 'article h1',
      authors: ['article p:has(> strong:contains("Authors:"))', /^Authors: (.+)$/],
      venue: ['article p:has(> strong:contains("Venue:"))', /^Venue: (.+)$/],
      abstract: 'h2:contains("Abstract") + p',
    },
  },

  // API manuals
  'astro-module': {
    open: published('Alexander-Ignatyev/astro-docs/doc', /^astro-[\d.]+\/Data-[^/]+\.html$/),
    fields: {
      name: '#module-header > .caption',
      copyright: '.info th:contains("Copyright") + td',
      safety: '.info th:contains("Safe Haskell") + td',
    },
  },
  'astro-declarations': {
    open: published('Alexander-Ignatyev/astro-docs/doc', /^astro-[\d.]+\/Data-[^/]+\.html$/),
    items: '#interface > .top',
    fields: { name: '.top > p.src > .def', description: '.top > .doc' },
  },
  'oplot-values': {
    open: published('sanette/oplot/docs', /^oplot\/Oplot\/.+\/index\.html$/),
    items: '.odoc-spec:has(> .spec.value)',
    fields: { name: '.spec .val', signature: '.spec > code', description: '.spec-doc' },
  },
  'guildenstern-procs': {
    open: published('olliNiinivaara/GuildenStern/docs', /^guildenstern\/[^/]+\.html$/),
    items: '.section[id="12"] > dl > div > div',
    fields: { name: 'dt pre > a:first-of-type', description: 'dd' },
  },
  'fest3d-procedure': {
    open: published('FEST3D/FEST3D.github.io', /^proc\/[^/]+\.html$/),
    fields: {
      name: '.breadcrumb li.active',
      file: '.breadcrumb a[href*="sourcefile/"]',
      signature: '#text > h2:first-of-type',
      summary: '#text > h2:first-of-type + p',
    },
  },
  'fest3d-variables': {
    open: published('FEST3D/FEST3D.github.io', /^module\/[^/]+\.html$/),
    items: '#text > section > table.varlist > tbody > tr',
    fields: { name: 'td > strong', type: 'td:first-child', description: 'td:last-child' },
  },
  'l2df-class': {
    open: published('atom-tm/l2df-engine/docs', /^classes\/[^/]+\.html$/),
    fields: {
      name: '.module-header h1 code',
      summary: '.module-header + p',
      author: ['#content > ul > li:has(> strong:contains("Author"))', /^Author: (.+)$/],
    },
  },
  'l2df-functions': {
    open: published('atom-tm/l2df-engine/docs', /^classes\/[^/]+\.html$/),
    items: 'table.function_list tr',
    fields: { name: 'td.name', summary: 'td.summary' },
  },
  'duxml-methods': {
    open: published('ludocracy/Duxml/doc', /^Duxml\/[^/]+\.html$/),
    items: '.method-section .method-detail',
    fields: { name: '.method-name', arguments: '.method-args', description: '.method-description > p:first-of-type' },
  },
  'redarx-member': {
    open: published('rxlabz/redarx/docs', /^redarx\/[^/]+\/[^/]+\.html$/),
    fields: {
      name: '.self-name',
      kind: 'h1 .kind',
      owner: '.navbar .breadcrumbs li:nth-child(3)',
      returns: '.multi-line-signature > .returntype',
    },
  },
  'cosmo-type': {
    open: published('cosmo-lang/cosmo/docs', /^Cosmo\/.+\.html$/),
    fields: {
      name: ['h1.type-name', /(\S+)$/],
      kind: 'h1.type-name .kind',
      superclass: '.superclass-hierarchy li:nth-child(2)',
      file: ['.main-content', /Defined in: (\S+\.cr)/],
    },
  },
  'siplib-member': {
    open: published('ims-research/C-Sharp-Sip-Lib/docs', /^html\/\d+\.htm$/),
    fields: {
      summary: '#mainBody:has(.CSharpCode) > .summary',
      namespace: '#mainBody b:contains("Namespace:") + a',
      syntax: '.CSharpCode pre',
    },
  },
  'turismo-component': {
    open: published('AlbaSS18/aplicacion-turismo-front/documentation', /^components\/[^/]+\.html$/),
    fields: {
      name: '.breadcrumb li:last-child',
      file: '#c-info > p.comment > code:contains("src/")',
      selector: 'td.col-md-3:contains("selector") + td',
    },
  },
  'turismo-methods': {
    open: published('AlbaSS18/aplicacion-turismo-front/documentation', /^(?:components|injectables)\/[^/]+\.html$/),
    items: 'h3#methods ~ table',
    fields: {
      name: ['.name > b', /(\S+)$/],
      source: '.io-line a.link-to-prism',
      description: '.io-description > p',
      returns: '.io-description > b:contains("Returns") + code',
    },
  },
  'geoloqi-discussions': {
    open: published('geoloqi/community.geoloqi.com', /^discussions\/p[1-7]\/index\.html$/),
    items: 'ul.Discussions > li.Item',
    fields: { title: 'a.Title', author: '.LastCommentBy a', date: '.LastCommentDate', category: 'a.Category' },
  },
  'geoloqi-discussion': {
    open: published('geoloqi/community.geoloqi.com', /^discussion\/\d+\/[^/]+\/index\.html$/),
    fields: {
      title: '.DiscussionTabs .SubTab',
      category: '.HeadingTabs li a',
      author: '.FirstComment .Author',
      date: '.FirstComment .DateCreated',
    },
  },
  'squarepenguin-threads': {
    open: published('SquarePenguin101/forums.squarepenguin.co.uk', /^forum-\d+-\d+\.html$/),
    items: '.threadlist li',
    fields: { title: 'a', replies: ['.replycount', /^\(([\d,]+) Repl/] },
  },
  'squarepenguin-posts': {
    open: published('SquarePenguin101/forums.squarepenguin.co.uk', /^thread-\d+\.html$/),
    items: '#content > .post',
    fields: { author: '.author h2', date: '.dateline', message: '.message' },
  },
  'avalanches-posts': {
    open: published('studioetc/theavalanches-forum-archive/archive/phpBB2', /^t\d+\/2004\w+\.html$/),
    items: 'table.forumline > tbody > tr:has(> td > span.name)',
    fields: {
      author: 'span.name b',
      date: ['td:nth-child(2) .postdetails', /^Posted: (.*? [ap]m)/],
      posts: ['span.name ~ .postdetails', /Posts: (\d+)/],
    },
  },
  'ucf-article': {
    open: published('UCF/UCF-News-Static-Archive/news.ucf.edu/output', /^index_page_article_id_\w+\.html$/),
    fields: { title: '#main_content > h2', date: '.article_info .date', contact: '#related li:has(> ul > li) > h4' },
  },
  'obrien-recipes': {
    open: published('sob/cookbook/build/site', /^page\/\d+\/index\.html$/),
    items: 'article.post',
    fields: { name: 'post-title a', date: 'time.post-date' },
  },
  'obrien-recipe': {
    open: published('sob/cookbook/build/site', /^recipes\/[^/]+\/index\.html$/),
    fields: { name: 'h1.post-title', date: '.post-meta time', tag: '.post-meta a' },
  },
  'open-cookbook-recipes': {
    open: published('the-open-cookbook/the-open-cookbook.github.io', /^page\/\d+\/index\.html$/),
    items: '.blog-feed-posts .entry',
    fields: { name: '.entry-title', tag: '.custom-opencookbook-tag a' },
  },
  'open-cookbook-recipe': {
    open: published('the-open-cookbook/the-open-cookbook.github.io', /^[^/]*(?:aip|paleo|fodmap)[^/]*\/index\.html$/),
    fields: {
      name: 'h1.entry-title',
      servings: ['#lt-recipe .servings', /^Servings ?: (.*)$/],
      time: ['#lt-recipe .total-time', /^Total ?: (.*)$/],
      summary: '#lt-recipe .recipe-summary',
    },
  },
  'pdxruby-events': {
    open: published('pdxruby/pdxruby.archive', /^events-page=\d+\.html$/),
    items: '#eventlist tr:has(td)',
    fields: { name: 'td:nth-child(1)', venue: 'td:nth-child(2)', date: 'td:nth-child(3)' },
  },
  'pdxruby-event': {
    open: published('pdxruby/pdxruby.archive', /^events\/\d+\.html$/),
    fields: {
      name: '#content > h2',
      organizer: '#content > h2 + p > a[href*="members/"]',
      start: 'abbr.dtstart',
      venue: '#content p a[href^="../locations/"]',
    },
  },
  'badcamp-sessions': {
    open: published('badcamp/badcamp2015', /^tracks\/[^/?]+\.html$/),
    items: 'main article.node-teaser',
    fields: { title: '.node-title', summary: '.body' },
  },
  'badcamp-session': {
    open: published('badcamp/badcamp2015', /^session\/[^/?]+\.html$/),
    fields: {
      title: '#page-title',
      track: '.field-name-field-session-track li',
      level: '.field-name-field-session-skill-level li',
      speaker: '.field-name-field-session-speaker a',
    },
  },
  'gunma-event': {
    open: published('chintai0217-max/aso-aso.com', /^events\/\d+\.html$/),
    fields: {
      name: 'h1',
      date: ['.detail-fact-strip > span:has(b:contains("開催日"))', /^開催日 ?(.*)$/],
      venue: ['.detail-fact-strip > span:has(b:contains("会場"))', /^会場 ?(.*)$/],
      summary: 'h2:contains("概要") + .detail-copy',
    },
  },
  'gunma-events': {
    open: published('chintai0217-max/aso-aso.com', /^areas\/(?!index)[^/]+\.html$/),
    items: 'a.hub-card[href*="/events/"]',
    fields: { name: 'strong', date: '.card-kicker--when .meta-item', venue: '.card-kicker--where .meta-item' },
  },
  'hirehub-jobs': {
    open: published('whatsondev/hirehub', /^job-(?:type|category|location)\/[^/]+\/index\.html$/),
    items: 'article.noo_job',
    fields: { title: '.loop-item-title', company: '.job-company', type: '.job-type', location: '.job-location' },
  },
  'hirehub-job': {
    open: published('whatsondev/hirehub', /^jobs\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.page-title > span',
      company: '.noo-page-heading .job-company',
      location: '.noo-page-heading .job-location',
      category: '.noo-page-heading .job-category',
    },
  },
  'aems-jobs': {
    open: published('syedsaifraza/aemshrweb', /^jobs\/(?:page\/\d+\/)?index\.html$/),
    items: 'article.jobboard-post-jobs',
    fields: { title: '.entry-title a', location: '.loop-locations', type: 'a.job-type' },
  },
  'aems-job': {
    open: published('syedsaifraza/aemshrweb', /^job\/[^/]+\/index\.html$/),
    fields: {
      title: '#cms-page-title h1',
      type: '#cms-page-title a.job-type',
      salary: ['#cms-page-title li:contains("Salary:")', /^Salary: ?(.*)$/],
      location: ['#cms-page-title li:contains("Location:")', /^Location: ?(.*)$/],
    },
  },
  'pittsburgh-wire-business': {
    open: published('drconnorrobertson/pittsburghwire', /^directory\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.profile-name',
      neighborhood: '.profile-neighborhood',
      category: '.info-label:contains("Category") + .info-value',
      phone: '.info-label:contains("Phone") + .info-value',
    },
  },
  'ev-installers': {
    open: published('azvoma/Claude-EV-Charger', /^directory\/page\/\d+\/index\.html$/),
    items: 'main a[href^="/directory/"]:has(p)',
    fields: {
      name: 'a > div > div:first-child > div:nth-child(2) > div:first-child',
      place: ['a > div > div:first-child > div:nth-child(2) > div:nth-child(2)', /^📍 (.*)$/],
      summary: 'p',
    },
  },
  'ev-installer': {
    open: published('azvoma/Claude-EV-Charger', /^directory\/[^/]+\/index\.html$/),
    fields: {
      name: 'main h1',
      phone: 'h2:contains("Contact Details") ~ div a[href^="tel:"]',
      website: 'h2:contains("Contact Details") ~ div:contains("🌐") a',
      rating: 'main div:has(> h1) + div > div:nth-child(2)',
    },
  },
  'medical-books': {
    open: published(
      'thangngoc89/medical-books',
      /^books\/(?:page\/\d+\/)?index\.html$/,
      'https://books.khoanguyen.me/',
    ),
    items: 'article.type-books',
    fields: {
      title: '.entry-title',
      author: ['.book-meta p:has(strong:contains("Author"))', /^Author ?: (.*)$/],
      year: ['.book-meta p:has(strong:contains("Year Published"))', /^Year Published ?: (.*)$/],
    },
  },
  'medical-book': {
    open: published('thangngoc89/medical-books', /^books\/(?!feed)[^/]+\/index\.html$/, 'https://books.khoanguyen.me/'),
    fields: { title: 'h1.entry-title', categories: 'article .entry-categories', tags: 'article .entry-tags' },
  },
  'digital-arts-corps-reports': {
    open: published('bensheldon/digitalartscorps.org-archive', /^taxonomy\/term\/\d{2}\.html$/),
    items: '#posts > .node',
    fields: {
      title: '.post-content-inner > a > h1',
      author: '.post-metadata a[href*="user/"]:not(:has(img))',
      date: '.metadata-date',
    },
  },
  'free-press-articles': {
    open: published('BrettMDickerson/freepressokc.github.io', /^author\/brett-dickerson\/page\/\d+\/index\.html$/),
    items: '.td-ss-main-content .td_module_wrap',
    fields: { title: '.entry-title', category: '.td-post-category', date: 'time' },
  },
  'free-press-article': {
    open: published('BrettMDickerson/freepressokc.github.io', /^(?:[^/-]+-){4,}[^/]+\/index\.html$/),
    fields: {
      title: '.td-post-title h1',
      category: '.td-post-header .entry-category',
      date: '.td-post-title time',
      views: '.td-post-title .td-post-views span',
    },
  },
  'news-literacy-article': {
    open: published('thenewsliteracyproject/thenewsliteracyproject.github.io', /^news\/nlp-news\/[^/?]+\.html$/),
    fields: { title: 'h1', summary: '#block-system-main .field-name-field-webtree-deck' },
  },
  'openplans-posts': {
    open: published('openplans/blog.openplans.org', /^page\/\d+\/index\.html$/, 'http://blog.openplans.org/'),
    items: '#content > article:has(.entry-title)',
    fields: { title: '.entry-title', date: 'time.entry-date', author: '.author a', category: '.cat-links a' },
  },
  'openplans-post': {
    open: published('openplans/blog.openplans.org', /^\d{4}\/\d\d\/[^/]+\/index\.html$/, 'http://blog.openplans.org/'),
    fields: {
      title: 'h1.entry-title',
      date: '.entry-header time',
      author: '.entry-header .author',
      category: 'footer.entry-meta a[href*="/category/"]',
    },
  },
  'certain-doubts-posts': {
    open: published('certaindoubts/certaindoubts.github.io', /^page\/\d+\/index\.html$/),
    items: 'article.post',
    fields: { title: '.entry-title', date: 'time.entry-date', author: '.by-author .author', category: '.cat-links a' },
  },
  'louise-posts': {
    open: published('mattpocock/frauleinlouise-static', /^page\/\d+\/index\.html$/),
    items: 'article.post',
    fields: { title: '.entry-title', date: '.entry-date', category: '.entry-cats a' },
  },
  'louise-post': {
    open: published('mattpocock/frauleinlouise-static', /^\d{4}\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.entry-title',
      date: '.entry-header .entry-date',
      category: '.entry-footer .entry-cats a',
      tag: '.entry-footer .entry-tags a',
    },
  },
  'text-perforation-posts': {
    open: published('dotimpact/text-perforation', /^page\/\d+\/index\.html$/),
    items: 'article.post',
    fields: { title: '.entry-header .entry-title', date: '.article-date time', tag: '.article-tag-list-link' },
  },
  'full-speed-post': {
    open: published('scottj/fs', /^archives\/\d{4}\/\d\d\/\d\d\/(?!index)[^/]+\.html$/),
    fields: { title: 'h3.title', date: ['h2.date', /^\[ ?(.*?) ?\]$/] },
  },
  'kempe-posts': {
    open: published('laurentkempe/techheadbrothers', /^blog\/\d+\/index\.html$/),
    items: 'article',
    fields: { title: 'h2', date: 'h2 + div > span', tag: 'h2 + div a[href^="/tags/"]' },
  },
  'kempe-post': {
    open: published('laurentkempe/techheadbrothers', /^\d{4}\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1',
      date: 'div.py-8 > h1 ~ div > p, .cover-image-container + div > div > p',
      tag: ':is(div.py-8 > h1 ~ div, .cover-image-container + div) a[href^="/tags/"]',
    },
  },
  'theodox-posts': {
    open: published('theodox/theodox.github.io', /^category\/blog\d*\.html$/, 'https://theodox.github.io/'),
    items: 'main > article',
    fields: { title: 'header h2', date: ['header p', /^Posted on (.*?) in /], tag: 'header a[href*="/tag/"]' },
  },
  'theodox-post': {
    open: published('theodox/theodox.github.io', /^20\d\d\/(?!index)[^/]+\.html$/, 'https://theodox.github.io/'),
    fields: { title: 'article header h1', date: ['article header p', /^Posted on (.*?) in /], tag: '.tag-cloud a' },
  },
  'joedicastro-posts': {
    open: published('joedicastro/joedicastro.github.io', /^category\/blog\d*\.html$/),
    items: 'article',
    fields: { title: 'header :is(h1, h2)', summary: '.entry-content p' },
  },
  'chen-bin-posts': {
    open: published('CTF-mingwang/redguardtoo.github.io', /^index-\d+\.html$/),
    items: 'div.post',
    fields: { title: 'h1.title', date: '.authordate time', tag: '.tags a.tag' },
  },
  'chen-bin-post': {
    open: published('CTF-mingwang/redguardtoo.github.io', /^posts\/[^/]+\.html$/),
    fields: { title: 'h1.entry-title', date: '.authordate time', tag: '.tags a.tag' },
  },
  'payjp-members': {
    open: published('payjp/payjp-android/docs', /^payjp-android\/[^/]+\/-[^/]+\/index\.html$/),
    items: '.tabs-section-body .table-row',
    fields: { name: '.inline-flex > div > a', signature: '.symbol', summary: '.brief' },
  },
  'srl-type': {
    open: published('BitPatty/SRLApiClient/docs', /^api\/SRLApiClient\.[^/]+\.html$/),
    fields: {
      name: ['article h1', /^(?:Class|Enum|Interface|Struct|Delegate) (.*)$/],
      summary: 'article:has(> h6) > .level0.summary',
      namespace: ['h6:contains("Namespace")', /^Namespace ?: (.*)$/],
      syntax: 'h5[id$="_syntax"] + .codewrapper code',
    },
  },
  'affilinet-methods': {
    open: published('affilinet/productdata-php-sdk/docs', /^class-Affilinet\.[^/]+\.html$/),
    items: 'table#methods tr[id]',
    fields: {
      name: 'td.name > div > code > a',
      summary: '.description.short',
      returns: ['td.attributes', /^(?:(?:abstract|final|public|protected|private|static)\b ?)+(.*)$/],
    },
  },
  'klimacamp-event': {
    open: published('klimacampimrheinland/klimacampimrheinland.github.io', /^events\/\d+\.html$/),
    fields: {
      title: '#main-content > h2',
      summary: 'p.abstract',
      day: '#details > p > a[href*="schedule"]',
      speaker: '#sidebar a[href*="speakers/"]:not(:has(img))',
    },
  },
  'brito-tagged-posts': {
    open: published('rbrito/rbrito.github.com/blog', /^tags\/[^/]+\/index\.html$/),
    items: '#content .archivepage',
    fields: { title: 'a', date: '.archivepagedate time' },
  },
  'brito-post': {
    open: published('rbrito/rbrito.github.com/blog', /^posts\/[^/]+\/index\.html$/),
    fields: { title: '.pageheader .title', edited: '.pagedate time', tag: '#pageinfo .tags a' },
  },
  'peiratikos-posts': {
    open: published(
      'stevenberg/peiratikos/public',
      /^categories\/media\/page\/\d+\/index\.html$/,
      'https://peiratikos.net/',
    ),
    items: '#content > .post',
    fields: {
      title: 'h2',
      date: '.postmeta a',
      author: ['.postmeta', / by (.*?)(?: —|$)/],
      category: '.postmeta a[rel~="category"]',
    },
  },
  'peiratikos-post': {
    open: published(
      'stevenberg/peiratikos/public',
      /^archives\/\d{4}\/\d\d\/\d\d\/[^/]+\/index\.html$/,
      'https://peiratikos.net/',
    ),
    fields: {
      title: '.singlepost > h2',
      date: '.singlepost > .postmeta a',
      author: ['.singlepost > .postmeta', / by (.*?)(?: —|$)/],
    },
  },
  'sweet-peonies-posts': {
    open: published('jackweinbender/sweetpeonies.com/docs', /^blog\/page\/\d+\/index\.html$/),
    items: '#content > article',
    fields: {
      title: '.entry-title',
      date: ['.entry-header .entry-meta', /^Posted on (.*?) by /],
      category: '.cat-links a',
    },
  },
  'veganyumyum-post': {
    open: published('VeganYumYum/veganyumyum.github.io', /^\d{4}\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: 'article.post > header h1',
      date: 'article.post > header time',
      category: 'article.post > footer .categories a',
      comments: ['#comments-title', /^(\d+) comment/],
    },
  },
  'artcat-month': {
    open: published('bhoggard/zine.artcat.com', /^\d{4}\/\d\d\/index\.html$/),
    items: '.entry-asset',
    fields: {
      title: '.zine-title',
      author: '.byline a[href*="contributor"]',
      date: ['.byline', /\| (\w+ \d+, \d{4})$/],
    },
  },
  'artcat-article': {
    open: published('bhoggard/zine.artcat.com', /^\d{4}\/\d\d\/[^/]+\.php\.html$/),
    fields: {
      title: '.zine-title',
      author: '.byline a[href*="contributor"]',
      section: '.byline a:not([href*="contributor"])',
      date: ['.byline', /\| (\w+ \d+, \d{4})$/],
    },
  },
  'enjoyable-recipes-list': {
    open: published(
      'shubhojyoti/enjoyablerecipes',
      /^recipe\/(?:page\/[2-9]\/)?index\.html$/,
      'https://www.enjoyable.recipes/',
    ),
    items: 'article.post',
    fields: { title: '.singletitle', description: '.description', date: 'time', diet: '.catmeta a' },
  },
  'enjoyable-recipes-recipe': {
    open: published('shubhojyoti/enjoyablerecipes', /^recipe\/[^/]+\/index\.html$/, 'https://www.enjoyable.recipes/'),
    fields: {
      title: '#maincontent .singletitle',
      description: '#maincontent .description',
      date: '#maincontent time',
      category: '.postextras span:contains("Filed under") + a',
    },
  },
  'nerdsummit-job': {
    open: published('NERDngo/nerdsummit2016', /^job-posting\/[^/]+\.html$/),
    fields: {
      position: '.field-name-field-position-title .field-item',
      title: '#page-title',
      remote: '.field-name-field-telecommute-allowed .field-item',
      track: '.field-name-field-session-track .field-item',
    },
  },
  'nerdsummit-session': {
    open: published('NERDngo/nerdsummit2016', /^nerdsummit-2015\/sessions\/[^/]+\.html$/),
    fields: {
      title: '#page-title',
      level: '.field-name-field-experience .field-item',
      track: '.field-name-field-session-track .field-item',
      room: '.field-name-field-timeslot-room .field-item',
    },
  },
  'cf-metadata-message': {
    open: published('cf-convention/mailing-list-archive/Data', /^\d+\.html$/),
    fields: { subject: '.head h1', author: ['#from', /^From: (.+?) </], date: ['#date', /^Date: (.+)$/] },
  },
  'iunknown-post': {
    open: published('jflam/www.iunknown.com', /^2006\/0[1-7]\/(?!index\.)[^/]+\.html$/, 'http://iunknown.com/'),
    fields: {
      title: '.post-item h3.title',
      date: '.post-item .meta .date',
      responses: ['.post-item .meta .comments', /^(\d+) Response/],
    },
  },
  'foodgoesinmouth-post': {
    open: published(
      'imakewebthings/foodgoesinmouth.com',
      /^\d{4}\/\d\d\/[^/]+\/index\.html$/,
      'http://foodgoesinmouth.com/',
    ),
    fields: { title: '#title h2', tag: '#title li a', comments: '#comments_header' },
  },
  'hackerdrinks-list': {
    open: published('hackerdrinks-sg/website', /^events\/(?:page\/[2-9]\/)?index\.html$/),
    items: '.list > ul:not(.pagination) > li',
    fields: { title: 'a', date: 'span' },
  },
  'hackerdrinks-event': {
    open: published('hackerdrinks-sg/website', /^events\/\d[^/]+\/index\.html$/),
    fields: {
      title: '#banner > h2',
      date: '#banner > h2:nth-of-type(2)',
      venue: '#venue_link',
      street: 'h2:has(#venue_link) + h2',
    },
  },
  'reactos-news-list': {
    open: published('ColinFinck/ColinFinck.github.io', /^project-news\/page\/(?!1\/)\d+\/index\.html$/),
    items: 'section.post',
    fields: { title: 'h2', author: '.author-category a', date: '.date-comments a', summary: '.intro' },
  },
  'reactos-news-article': {
    open: published('ColinFinck/ColinFinck.github.io', /^project-news\/[^/]+\/index\.html$/),
    fields: {
      title: '#heading-breadcrumbs h1',
      author: '#blog-post > p.text-muted a',
      date: ['#blog-post > p.text-muted', /(\w+ \d+, \d{4})$/],
    },
  },
  'corona-code-list': {
    open: published('coronalabs/code.coronalabs.com', /^code-groups\/[^/]+\.html$/),
    items: '.view-taxonomy-term .views-row',
    fields: {
      title: '.views-field-title h2',
      summary: '.views-field-body .field-content',
      votes: ['.views-field-created .field-content', /(-?\d+) Votes?/],
      date: ['.views-field-created .field-content', /submitted on ([\d/]+)/],
    },
  },
  'corona-code-entry': {
    open: published('coronalabs/code.coronalabs.com', /^code\/[^/]+\.html$/),
    fields: {
      title: 'h1.page-header',
      author: '.field-name-field-nickname .field-item',
      build: '.field-name-field-works-with-corona-build .field-item',
      votes: '.alternate-votes-display',
    },
  },
  'asmcommunity-board': {
    open: published('asmcommunity/asmcommunity.github.io', /^forums\/board\/\d+\/\d+\.html$/),
    items: 'table.listing tbody tr:has(td.replies)',
    fields: { title: 'td.name', replies: 'td.replies', updated: 'td.date' },
  },
  'asmcommunity-topic': {
    open: published('asmcommunity/asmcommunity.github.io', /^forums\/topic\/\d+\/index\.html$/),
    items: 'div.post',
    fields: { subject: '.subject', author: ['.meta', / by (.+)$/], date: ['.meta', /^Posted on (\S+ \S+)/] },
  },
  'forbidden-donut-discussions': {
    open: published('epixa/fdassault.com', /^discussions\/p\d+\/index\.html$/),
    items: '.Discussions > li.Item',
    fields: {
      title: 'a.Title',
      comments: ['.CommentCount', /^(\d+)/],
      date: '.LastCommentDate',
      category: 'a.Category',
    },
  },
  'forbidden-donut-comments': {
    open: published('epixa/fdassault.com', /^discussion\/\d+\/[^/]+\/index\.html$/),
    items: '.MessageList > li.Comment',
    fields: { author: '.Meta .Author', date: '.Meta .DateCreated', text: '.Message' },
  },
  'sallys-recipe': {
    open: published(
      'CAT-ID/ez',
      /^(?!herzhafte-rezepte|susse-rezepte|rezepte-a-z|zahlung-|uber-sally)[^/]+-[^/]+\.html$/,
    ),
    fields: {
      title: '.post-view .post-title',
      date: '.post-view .post-posed-date .value',
      preparation: '#zubereitungszeit',
      baking: '#backzeit',
    },
  },
  'roberts-recipe': {
    open: published('robertsfamilyrecipes/robertsfamilyrecipes.github.io/docs', /^recipes\/[^/]+\.html$/),
    fields: {
      title: 'article h2',
      serves: ['.info > div:contains("Serves")', /^Serves: (.+)$/],
      time: ['.info > div:contains("Cook Time")', /^Cook Time: (.+)$/],
      created: ['.sub-footer > div:contains("Created")', /^Created: (.+)$/],
    },
  },
  'robinsonraju-book-note': {
    open: published('robinsonraju/robinsonraju.github.io', /^Book-Notes\/[^/]+---[^/]+\.html$/),
    fields: { title: 'h1.article-title', date: '.content-meta > span:first-child', tag: '.page-header .tags a' },
  },
  'drupalcamp-utah-session': {
    open: published('drupalutah/archive', /^session\/[^/]+\.html$/),
    fields: {
      title: '#page-title',
      track: '.field-name-field-track .field-item',
      level: '.field-name-field-experience-level .field-item',
      speaker: '.field-name-field-speakers .field-item',
    },
  },
  'iunknown-old-post': {
    open: published('jflam/www.iunknown.com', /^0\d+\.html$/, 'http://iunknown.com/'),
    fields: { title: '.blogbody h3.title', date: 'h2.date', time: ['.blogbody .posted', /(\d\d:\d\d [AP]M)/] },
  },
  'modux-members': {
    open: published('CrispCode/modux/docs', /^class\/.+\.html$/),
    items: 'table.summary tbody tr',
    fields: { name: '[data-ice="name"]', signature: '[data-ice="signature"]', summary: '[data-ice="description"]' },
  },
  'modux-class': {
    open: published('CrispCode/modux/docs', /^class\/.+\.html$/),
    fields: { name: '.self-detail h1', file: '.import-path a', summary: '.self-detail > .description p' },
  },
  'magneticalc-members': {
    open: published('shredEngineer/MagnetiCalc/docs', /^magneticalc\.\w+\.\w+\.html$/),
    items: '#splitTables table.children tr',
    fields: { kind: 'td:first-child', name: 'td:nth-child(2) code', summary: 'td:nth-child(3)' },
  },
  'magneticalc-class': {
    open: published(
      'shredEngineer/MagnetiCalc/docs',
      /^magneticalc\.(?:QtWidgets2\.\w+|(?!QtWidgets2)\w+)\.\w+\.html$/,
    ),
    fields: {
      name: '.extrasDocstring .class-signature .py-defname',
      path: '.page-header h1',
      summary: '.moduleDocstring p',
    },
  },
  'pascli-class': {
    open: published('leandro-lprsoft/pascli/docs', /^Command\.\w+\.[TI]\w+\.html$/),
    fields: {
      name: ['h1.cio', /^\w+ (.+)$/],
      unit: '.unitlink',
      declaration: 'p.declaration',
      summary: 'p.declaration + h2.description + p, p.declaration + a + h2.description + p',
    },
  },
  'puremvc-methods': {
    open: published('PureMVC/puremvc-python-standard-framework/docs', /-class\.html$/),
    items: 'table.summary > tbody > tr:has(.summary-sig)',
    fields: { name: '.summary-sig-name', signature: '.summary-sig' },
  },
  'flixel-properties': {
    open: published('AdamAtomic/flixel/docs', /^org\/flixel\/(?:\w+\/)*Flx\w+\.html$/),
    items: '#summaryTableProperty tr:has(.summaryTableSignatureCol)',
    fields: { name: '.signatureLink', summary: '.summaryTableDescription', owner: 'td.summaryTableOwnerCol' },
  },
  'flixel-class': {
    open: published('AdamAtomic/flixel/docs', /^org\/flixel\/(?:\w+\/)*Flx\w+\.html$/),
    fields: {
      declaration: '.classHeaderTable .classSignature',
      package: '.classHeaderTableLabel:contains("Package") + td',
      inheritance: '.inheritanceList',
    },
  },
  'danzel-post': {
    open: published('danzel/localhost.geek.nz', /^\d{4}\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: { title: 'h1.entry-title', date: 'time.entry-date', category: 'footer.entry-meta a[rel~="category"]' },
  },
  'danzel-comments': {
    open: published('danzel/localhost.geek.nz', /^\d{4}\/\d\d\/\d\d\/[^/]+\/(?:comment-page-\d+\/)?index\.html$/),
    items: '.commentlist article.comment',
    fields: { author: '.comment-meta .fn', date: '.comment-meta time', text: '.comment-content' },
  },
  'crossfunctional-project': {
    open: published('CrossFunctional/crossfunctional.net', /^portfolio\/[^/]+\.html$/),
    fields: {
      title: '#content-title',
      url: '.field-name-field-project-url .field-item',
      client: '.field-name-field-project-client .field-item',
      description: '.field-name-field-project-description .field-item',
    },
  },
  'forgotten-chapters-exhibit': {
    open: published('cdil-bc/forgottenchapters', /^chapter-\d\/[^/]+\.html$/),
    fields: {
      title: '#node-sidebar-right .article-title',
      chapter: '#chapter_title',
      description: '#node-sidebar-right .field-name-body .field-item',
    },
  },
  'robshouse-post': {
    open: published('robertDouglass/robshouse.net', /^content\/[^/]+\.html$/),
    fields: {
      title: '#page-title',
      date: ['.node > div > .meta .created', /^on (.+)$/],
      tag: '.node .field-type-taxonomy-term-reference a',
    },
  },
  'cybertimes-job': {
    open: published('Varun7816/cyberdaily', /^jobs\/\d+\.html$/),
    fields: {
      title: 'main h1',
      company: 'main h1 + div',
      location: ['main .flex-wrap > span:contains("📍")', /^📍\s*(.+)$/u],
      posted: ['main .flex-wrap > span:contains("Posted")', /Posted:\s*(.+)$/],
    },
  },
  'ra-functions': {
    open: published('rabbitmq/ra/docs', /^ra(?:_\w+)?\.html$/),
    items: 'table[summary="function index"] tr',
    fields: { name: 'td:first-child a', summary: 'td:nth-child(2)' },
  },
  'sidecar-methods': {
    open: published('newclarity/sidecar/docs/api', /^class-Sidecar\w*\.html$/),
    items: '#methods > tbody > tr',
    fields: { name: 'td.name > div > code > a:first-child', modifiers: 'td.attributes', summary: '.description.short' },
  },
  'p2-methods': {
    open: published('schteppe/p2.js/docs', /^classes\/\w+\.html$/),
    items: '#methods .method.item',
    fields: { name: 'h3.name', returns: '.returns-inline .type', source: '.meta a code', summary: '.description' },
  },
  'p2-class': {
    open: published('schteppe/p2.js/docs', /^classes\/\w+\.html$/),
    fields: {
      name: ['#docs-main h1', /^(.+) Class$/],
      parent: '.box.meta .extends a',
      source: '.box.meta .foundat a',
      summary: '.box.intro p',
    },
  },
  'saaad-news': {
    open: published('saaadnet/saaadnet.github.io', /^news\/\d+\.html$/),
    fields: { title: '#block-system-main .views-field-title', date: '#block-system-main .formatted_date' },
  },
  'blogaddict-post': {
    open: published('sobeslavharovovich/www.blogaddict.de', /^a\/\d+-[^/]+\.html$/),
    fields: {
      title: '.serendipity_title',
      date: '.serendipity_date',
      visits: ['.serendipity_karmaVoting_visits', /(\d+) Klicks/],
    },
  },
  'seagl-talk': {
    open: published(
      'SeaGL/osem.seagl.org-static/github-pages',
      /^conferences\/seagl\d+\/program\/proposals\/\d+\.html$/,
    ),
    fields: {
      speaker: '.speakerinfo h4 a[href*="/users/"]',
      date: '#proposal-info > div > dt:contains("Date:") + dd',
      room: '#proposal-info > div > dt:contains("Room:") + dd',
      difficulty: '#proposal-info > div > dt:contains("Difficulty:") + dd',
    },
  },
  'seagl-programme': {
    open: published('SeaGL/osem.seagl.org-static/github-pages', /^conferences\/seagl\d+\/schedule\/events\.html$/),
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
    open: published(
      'cookingwithtina/cookingwithtina.github.io',
      /^category\/.+\/index\.html$/,
      'https://cookingwithtina.github.io/',
    ),
    items: 'main article.post',
    fields: {
      title: '.entry-title',
      category: '.post-first-category',
      date: 'time.published',
      summary: '.entry-summary',
    },
  },
  'tina-recipe': {
    open: published(
      'cookingwithtina/cookingwithtina.github.io',
      /^[^/]+\/index\.html$/,
      'https://cookingwithtina.github.io/',
    ),
    fields: {
      title: 'body.single-post h1.entry-title',
      date: 'body.single-post .entry-meta-header-after time.published',
      categories: ['body.single-post .cat-links-single', /^Posted in (.*)$/],
    },
  },
  'littlekitchen-list': {
    open: published('andrewthad/andrewthad.github.io', /^category\/.+\/index\.html$/, 'http://sweetlittlekitchen.com/'),
    items: 'main article.post',
    fields: {
      title: '.entry-title',
      date: '.entry-time',
      comments: '.entry-comments-link',
      categories: ['.entry-categories', /^Filed Under: (.*)$/],
    },
  },
  'littlekitchen-recipe': {
    open: published('andrewthad/andrewthad.github.io', /^[^/]+\/index\.html$/, 'http://sweetlittlekitchen.com/'),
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
  'geek-whisperers-list': {
    open: published('mbbroberg/geek-whisperers-static', /^page\/\d+\/index\.html$/),
    items: '#loop-container > .post',
    fields: { title: '.excerpt-title', date: '.excerpt-meta .date', category: '.excerpt-meta .category a' },
  },
  'geek-whisperers-episode': {
    open: published('mbbroberg/geek-whisperers-static', /^20\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: { title: 'h1.entry-title', date: '.entry-meta .date', category: '.entry-meta .category a' },
  },
  'savor-list': {
    open: published(
      'chrishiestand/savor-podcast',
      /^category\/podcast\/(?:page\/\d+\/)?index\.html$/,
      'http://savorpodcast.com/',
    ),
    items: '.blog_posts > .post',
    fields: { title: 'h3[id^="post-"]', date: 'h3 + small', tag: '.postmetadata a[href*="/tag/"]' },
  },
  'savor-episode': {
    open: published('chrishiestand/savor-podcast', /^[^/]+\/index\.html$/, 'http://savorpodcast.com/'),
    fields: { title: '.type-post > h2', date: ['.type-post .postmetadata small', /posted on (.*?, \d{4})/] },
  },
  'interaction10-proposal': {
    open: published('IxDA/interaction10_flat', /^proposals\/[^/]+\/[^/]+\/index\.html$/),
    fields: {
      title: 'h2.proposal-title',
      presenter: '.entry-content h4:contains("Presenter") + p',
      type: ['.entry-content h4:contains("Session Type")', /^Session Type: (.*)$/],
      biography: '.entry-content h4:contains("Biograph") + p',
    },
  },
  'drupalcamp-colorado-session': {
    open: published('DrupalCampColorado/2017.drupalcampcolorado.org/docs', /^session\/[^/]+\.html$/),
    fields: {
      title: '#content:has(.node-session) h1.page-title',
      speaker: '.session-speaker h4',
      time: '.session-details .time a',
      track: '.session-details .track .badge',
    },
  },
  'drupalcamp-colorado-attendee': {
    open: published('DrupalCampColorado/2017.drupalcampcolorado.org/docs', /^users\/[^/]+\.html$/),
    fields: {
      username: '#content:has(.profile) h1.page-title',
      organization: ['.profile li:has(> label:contains("Organization"))', /^Organization\s*(.*)$/],
      job: ['.profile li:has(> label:contains("Job title"))', /^Job title\s*(.*)$/],
      bio: '.profile .bio',
    },
  },
  'soundsoftware-list': {
    open: published('c4dm/soundsoftware.ac.uk', /^taxonomy\/term\/\d+\.html$/),
    items: '#content-area .node',
    fields: { title: 'h2.title', topic: '.terms li a' },
  },
  'fresh-and-delish-list': {
    open: published('freshanddelish/freshanddelish.github.io', /^tags\/[^/]+\/index\.html$/),
    items: 'main article',
    fields: { title: 'h1', summary: '.lh-copy > div' },
  },
  'fresh-and-delish-recipe': {
    open: published('freshanddelish/freshanddelish.github.io', /^20\d\d\/.+\/index\.html$/),
    fields: { title: '#hdr h1', date: ['#hdr h2', /^Published (.*)$/], tag: 'main h1:contains("Tags") + a' },
  },
  'bottle-imp-list': {
    open: published('dt10111/Bottle-Imp-Old-Static', /^category\/news\/(?:page\/\d+\/)?index\.html$/),
    items: 'main article',
    fields: { title: '.entry-title', date: 'time.published', author: '.author a', summary: '.entry-content > p' },
  },
  'bottle-imp-review': {
    open: published('dt10111/Bottle-Imp-Old-Static', /^music-reviews\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.entry-title',
      date: '.header-wrapper time.published',
      author: '.header-wrapper .author a',
      tag: '.entry-content .tags-links a',
    },
  },
  'networked-planet-list': {
    open: published('NetworkedPlanet/NetworkedPlanet.github.io', /^blog\/page\d+\/index\.html$/),
    items: '.col-md-6 > .media',
    fields: { title: '.media-heading', date: '.media-heading + small' },
  },
  'networked-planet-method': {
    open: published('NetworkedPlanet/NetworkedPlanet.github.io', /^support\/web3api_2\.1\/html\/M_[^/]+\.htm$/),
    fields: {
      title: '#nsrTitle',
      summary: '#mainBody div.summary',
      namespace: 'b:contains("Namespace:") + a',
      signature: '#syntaxCodeBlocks [codelanguage="CSharp"] pre',
    },
  },
  'sneaky-crab-topics': {
    open: published('BrailleBennett/Sneaky-Crab-Forums-Archive', /^forum\/main-forum\/[a-z-]+(?:\/page\d+)?\.html$/),
    items: 'tr.topic-item',
    fields: {
      title: 'a.topic-title',
      author: '.topic-info > a',
      responses: ['.posts-count', /^([\d,]+) /],
      lastPost: '.cell-lastpost .post-date',
    },
  },
  'sneaky-crab-posts': {
    open: published('BrailleBennett/Sneaky-Crab-Forums-Archive', /^forum\/main-forum\/[^/]+\/\d+-[a-z-]+\.html$/),
    items: 'li.b-post:not(.b-comment)',
    fields: {
      author: '.b-userinfo .author',
      date: '.b-post__timestamp time',
      joined: '.b-userinfo label:contains("Join Date") + span',
      text: '.js-post__content-text',
    },
  },
  'yunsoo-list': {
    open: published('2yunsoo/2yunsoo.github.io', /^(?:page\/\d+\/)?index\.html$/),
    items: 'article.article-summary',
    fields: { title: '.article-title', date: 'time', category: '.article-category-link', summary: '.article-excerpt' },
  },
  'yunsoo-post': {
    open: published('2yunsoo/2yunsoo.github.io', /^20\d\d\/.+\/index\.html$/),
    fields: {
      title: '#main h1.article-title',
      date: '#main .article-date time',
      category: '#main a.page-title-link',
      tag: '#main .article-tag a',
    },
  },
  'frandson-list': {
    open: published('mark80537/mark80537.github.io', /^recipes\/(?:page\/[2-9]\/)?index\.html$/),
    items: 'main section.grid > a',
    fields: {
      title: '.font-bold.text-xl',
      date: 'time',
      words: ['span:contains(" words")', /^(\d+) words$/],
      tag: 'span.rounded-md',
    },
  },
  'frandson-recipe': {
    open: published('mark80537/mark80537.github.io', /^recipes\/[^/]+\/index\.html$/),
    fields: {
      title: '#single_header h1',
      date: '#single_header time',
      readingTime: '#single_header [title="Reading time"]',
      tag: '#single_header span.rounded-md',
    },
  },
  'eightbar-list': {
    open: published('shawdm/eightbar-static', /^page\/\d+\/index\.html$/, 'https://eightbar.eu-gb.mybluemix.net/'),
    items: '#content > article',
    fields: { title: '.entry-title', date: 'time.entry-date', author: '.by-author .author', category: '.cat-links a' },
  },
  'eightbar-post': {
    open: published(
      'shawdm/eightbar-static',
      /^20\d\d\/\d\d\/\d\d\/[^/]+\/index\.html$/,
      'https://eightbar.eu-gb.mybluemix.net/',
    ),
    fields: {
      title: 'h1.entry-title',
      date: '.entry-header time.entry-date',
      author: '.entry-header .author',
      category: 'footer.entry-meta a[rel~="category"]',
    },
  },
  'pretired-post': {
    open: published('DazWilkin/DazWilkin.github.io', /^posts\/\d+\/index\.html$/),
    fields: {
      title: 'article > header h1',
      date: 'article > header time',
      words: ['article > header span:contains(" words")', /(\d+) words$/],
      tag: 'article ul.pa0 a[href*="/tags/"]',
    },
  },
  'entre-dev-y-ops-list': {
    open: published('EDyO/edyo.github.io', /^page\/(?!1\/)\d+\/index\.html$/, 'https://www.entredevyops.es/'),
    items: '.post-list article.post',
    fields: { title: '.post-title', date: '.post-date' },
  },
  'entre-dev-y-ops-episode': {
    open: published('EDyO/edyo.github.io', /^podcasts\/(?!index)[^/]+\.html$/, 'https://www.entredevyops.es/'),
    fields: { title: 'h1.post-title', date: '.post-header .post-date', words: '.post-header .word-count' },
  },
  'desousa-list': {
    open: published('socialmediator/dandesousa.github.com', /^index\d*\.html$/),
    items: 'div.article',
    fields: { title: 'h3', date: '.well a.more', author: '.well a.fn', tag: '.well a[href*="tag/"]' },
  },
  'desousa-post': {
    open: published('socialmediator/dandesousa.github.com', /^posts\/.+\/index\.html$/),
    fields: {
      title: '.page-header h1',
      date: '.page-header a.more',
      author: '.page-header a.fn',
      tag: '.page-header a[href*="tag/"]',
    },
  },
  'grandi-list': {
    open: published('andreagrandi/andreagrandi.github.io', /^page\/(?!1\/)\d+\/index\.html$/),
    items: '.article-list > article',
    fields: {
      title: '.article-title',
      date: '.article-time--published',
      category: '.article-category a',
      subtitle: '.article-subtitle',
    },
  },
  'grandi-post': {
    open: published('andreagrandi/andreagrandi.github.io', /^posts\/[^/]+\/index\.html$/),
    fields: {
      title: '.main-article .article-title',
      date: '.main-article .article-time--published',
      category: '.main-article .article-category a',
      tag: '.main-article .article-tags a',
    },
  },
  'hunter-list': {
    open: published('111hunter/111hunter.github.io', /^posts\/(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: 'article.archive-item',
    fields: { title: '.archive-item-link', date: '.archive-item-date' },
  },
  'hunter-post': {
    open: published('111hunter/111hunter.github.io', /^20[^/]+\/index\.html$/),
    fields: {
      title: 'h1.single-title',
      date: '.post-meta time',
      category: '.post-category a',
      updated: ['.post-info-mod span', /^更新于 (.*)$/],
    },
  },
  'crboy-list': {
    open: published('CrBoy/blog.crboy.net', /^(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: '.post-item',
    fields: {
      title: '.post-item-title',
      date: ['.post-item-meta', /^(\d{4}-\d\d-\d\d)/],
    },
  },
  'crboy-post': {
    open: published('CrBoy/blog.crboy.net', /^posts\/[^/]+\/index\.html$/),
    fields: {
      title: ['.post-title', /^(.*?)\s*(?:\d{4}-\d\d-\d\d \d\d:\d\d|\blabel\b|$)/],
      date: '.post-meta time',
      tag: '.post-meta a[href*="/tags/"]',
    },
  },
  'turecki-post': {
    open: published('t00/turecki.github.io', /^content\/[^/]+\.html$/),
    fields: {
      title: 'h1.page-title',
      date: ['ul.meta li:contains("Posted on")', /^Posted on:\s*(.*)$/],
      tag: '.field-name-taxonomy-vocabulary-1 a',
      attachment: '.field-name-upload .file a',
    },
  },
  'bitcoin-podcast-list': {
    open: published('acid-info/thebitcoinpodcast.com', /^category\/podcast\/(?:page\/\d+\/)?index\.html$/),
    items: '.featured-blog > .post',
    fields: { title: '.post-title', summary: '.post-title + p', age: '.post-info' },
  },
  'bitcoin-podcast-episode': {
    open: published('acid-info/thebitcoinpodcast.com', /^episode-\d+\/index\.html$/),
    fields: {
      title: 'h1.post-title',
      date: ['.post-content > .one-half.last', /^(\w+ \d+, \d{4})/],
      minutes: ['.post-content > .one-half.last', /(\d+) min/],
      guests: ['.post-content > strong:contains("Guest")', /^Guests?: (.*)$/],
    },
  },
  'deemable-list': {
    open: published('RayHollister/Deemable', /^page\/\d+\/index\.html$/),
    items: 'article.type-post',
    fields: {
      title: '.entry-title',
      author: '.entry-meta .author',
      date: 'time.published',
      category: '.post-category a',
    },
  },
  'deemable-post': {
    open: published('RayHollister/Deemable', /^20\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: 'body.single h1.entry-title',
      author: 'body.single .entry-meta .author',
      date: 'body.single time.published',
      tag: 'body.single footer.entry .tags a',
    },
  },
  'mixed-bag-list': {
    open: published('navpoint0/hemas-mixedbag', /^author\/hemanataraju\/page\/\d+\/index\.html$/),
    items: 'article.type-post',
    fields: { title: '.entry-title', category: '.entry-meta-categories a', tag: '.entry-meta-tags a' },
  },
  'mixed-bag-post': {
    open: published('navpoint0/hemas-mixedbag', /^[^/]+\/index\.html$/),
    fields: {
      title: '.single-post h1.entry-title',
      date: '.single-post .autor-fecha time.published',
      category: '.single-post .entry-meta-categories a',
      tag: '.single-post .entry-meta-tags a',
    },
  },
  'drawer-b-post': {
    open: published('drawerb/archive.drawerb.com', /^20\d\d\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: '#content > h2',
      date: ['#content > h2 + h4', /^Posted (.*?\d{4})/],
      author: ['#content > h2 + h4', / by (.*)$/],
      tag: '#content > .tagged a',
    },
  },
  'casa-de-cinema-post': {
    open: published('arthrfrts/casacinepoa', /^o-blog\/[^/]+\/[^/?]+\.html$/),
    fields: {
      title: '.colRight > h2',
      author: '.colRight > .node > .submitted em',
      date: ['.colRight > .node > .submitted', /em (\d+ de .*)$/],
    },
  },
  'herbarien-specimen': {
    open: published('laurauntner/herbarien-static', /^node\/4\d{4}\.html$/),
    fields: {
      name: '#center h1',
      barcode: '.required-fields > .field-name-field-kbarcode .field-item',
      family: '.required-fields > .field-name-field-family .field-item',
      author: '.required-fields > .field-name-field-author .field-item',
    },
  },
  'cariera-job': {
    open: published('volunteerinmorocco/organisationWebSite', /^job\/[^/]+\/index\.html$/),
    fields: {
      title: '.job-header h1',
      company: '.single-job-listing-company-name',
      type: '.job-header .job-type',
      location: '.single-job-overview-location .content > span',
    },
  },
  'cariera-company': {
    open: published('volunteerinmorocco/organisationWebSite', /^company\/[^/]+\/index\.html$/),
    fields: {
      name: 'h1.company-name',
      phone: '.company-details .company-phone a',
      jobs: '#company-job-listings .content-title a',
    },
  },
  'ibanez-list': {
    open: published(
      'AndyIbanez/andyibanez.github.io',
      /^posts\/(?:page\/(?!1\/)\d+\/)?index\.html$/,
      'https://www.andyibanez.com/',
    ),
    items: 'main article',
    fields: { title: 'h2.title', date: 'time.post-date' },
  },
  'ibanez-post': {
    open: published('AndyIbanez/andyibanez.github.io', /^posts\/[^/]+\/index\.html$/, 'https://www.andyibanez.com/'),
    fields: { title: 'article > h1.title', date: 'article time.post-date' },
  },
  'codality-list': {
    open: published('AdamNaj/adamnaj.github.io', /^(?:page\/(?!1\/)\d+\/)?index\.html$/),
    items: 'article.post-summary',
    fields: { title: '.post-title', date: 'time', readingTime: '.reading-time' },
  },
  'codality-post': {
    open: published('AdamNaj/adamnaj.github.io', /^20\d\d\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: 'h1.entry-title',
      date: '.entry-header time',
      readingTime: '.entry-header .reading-time',
      category: '.entry-header .category-badge',
    },
  },
  'delphier-post': {
    open: published('Delphier/delphier.github.io', /^posts\/20\d\d\/[^/]+\/index\.html$/, 'https://www.delphier.com/'),
    fields: {
      title: 'h1.post-title',
      date: '.post-time time',
      category: '.post-category a',
      tag: '.post-tags a[href*="/tags/"]',
    },
  },
  'pi-notes-list': {
    open: published('31415926535x/31415926535x.github.io', /^(?:page\/\d+\/)?index\.html$/),
    items: '.index-card',
    fields: {
      title: '.index-header',
      summary: '.index-excerpt',
      date: 'time',
      category: '.post-metas a[href^="/categories/"]',
    },
  },
  'pi-notes-post': {
    open: published('31415926535x/31415926535x.github.io', /^20\d\d\/\d\d\/\d\d\/[^/]+\/index\.html$/),
    fields: {
      title: '.post-content > h1',
      date: '#banner time',
      length: '#banner .post-meta:contains("字")',
      category: '.post-metas a[href^="/categories/"]',
    },
  },
  'both-and-episode': {
    open: published('bhwilkoff/BothAndPodcast', /^[^/]+\/index\.html$/),
    fields: { title: '.single-post article h1.entry-title', date: '.single-post article time.published' },
  },
  'express-book-topic': {
    open: published('hacksparrow/expressjs-book.com', /^forums\/topic\/[^/]+\/index\.html$/),
    fields: {
      title: '.bbp-breadcrumb-current',
      forum: '.bbp-breadcrumb-forum',
      author: '.bbp-body > .type-topic .bbp-reply-author .bbp-author-name',
      date: '.bbp-body > .bbp-reply-header:first-child .bbp-reply-post-date',
    },
  },
  'transmission-organization': {
    open: published('bensheldon/transmissionproject.org-archive', /^projects\/[^/?]+\.html$/),
    fields: {
      name: '#content .node h3.node-title',
      category: '#content .node .terms a',
      project: '.view-org-projects .views-row-1 .views-field-title h4',
      member: '.view-org-projects .views-row-1 .views-field-field-vistaname-value .field-content',
    },
  },
  'sonik-podcast': {
    open: published('osoaresalex/radio', /^podcast\/[^/]+\/index\.html$/),
    fields: {
      title: 'article h1.qt-title',
      genre: 'article .qt-tags a',
      date: ['article .qt-metas', /^(\w+ \d+, \d{4})/],
      artist: ['article .qt-metas', /\/ (.*)$/],
    },
  },
  'kencho-list': {
    open: published(
      'kencho51/kencho51.github.io',
      /^(?:page\/(?!1\/)\d+\/)?index\.html$/,
      'https://kencho51.github.io/',
    ),
    items: 'li.post-stub',
    fields: { title: '.post-stub-title', date: ['.post-stub-date', /^Published (.*)$/] },
  },
};
