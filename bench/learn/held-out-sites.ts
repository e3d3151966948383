import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SITES: Record<string, Layout> = {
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
