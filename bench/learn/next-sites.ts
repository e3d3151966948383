import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const NEXT_SITES: Record<string, Layout> = {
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
};
