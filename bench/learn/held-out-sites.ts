import { type Layout, published } from './sources.js';

/** The queries are model-labelled, without sight of the learner. */
export const HELD_OUT_SITES: Record<string, Layout> = {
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
};
