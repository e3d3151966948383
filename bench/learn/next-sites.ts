import { type Layout, published } from './sources.js';

/** Sites that are not shops. The queries are model-labelled, without sight of the learner. */
export const NEXT_SITES: Record<string, Layout> = {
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
};
