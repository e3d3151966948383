import { type Layout, published } from './sources.js';

/** Sites that are not shops. The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SITES: Record<string, Layout> = {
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
};
