import { type Layout, published } from './sources.js';

/** Sites that are not shops. The queries are model-labelled, without sight of the learner. */
export const FRESH_SITES: Record<string, Layout> = {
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
};
