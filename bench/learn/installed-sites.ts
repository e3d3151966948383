import { type Layout, manual, served } from './sources.js';

const AFTER_DASH = /^.*? [—-] (.*)$/;
const BEFORE_PILCROW = /^(.*?) ?¶$/;
const row = (label: string): string => `tr:has(> th:contains("${label}")) > td`;
const ALLEGRO = manual('allegro5-doc', /^(?!index|getting)\w+\.html$/);
const EXIFTOOL = manual('libimage-exiftool-perl', /^(?!index)\w+\.html$/);
const FREETYPE = manual('freetype2-doc', /^ft2-(?!index|toc)/);
const GROOVY = manual('groovy-doc', /^groovy\/(?:lang|util|sql)\/[A-Z]\w+\.html$/);
const HADDOCK = manual('libghc-aeson-doc', /^Data-/);
const LDOC = manual('lua-penlight-dev', /^libraries\/pl\.\w+\.html$/);
const LIBXML = manual('libxml2-doc', /^libxml-(?!lib\.)/);
const PYGAME = manual('python-pygame-doc', /^ref\/\w+\.html$/);
const TOMCAT = manual('tomcat10-docs', /^config\/(?!index|runtime)[\w-]+\.html$/);
const cell = (column: number): string => `td:nth-child(${column})`;
const SCALADOC = manual('scala-doc', /^scala\/(?:util|io|concurrent)\/[A-Z]\w+\.html$/);
const AFTER_COLON = /^.*?: ?(.*)$/;
const defined = (term: string): string => `dt:contains("${term}") + dd`;
const CRYSTAL = manual('crystal-doc', /^Crystal\/Macros\/\w+\.html$/);
const GNUSTEP = manual(
  'gnustep-base-doc',
  /^NS(?:Af|Bu|Cal|Er|Ho|In[dv]|JS|Loca|Ma|Nu|Pi|Pro|Sca|So|Ta|Un|UU)\w+\.html$/,
);
const GPSBABEL = manual('gpsbabel-doc', /^fmt_/);
const NETWOX = manual('netwox-doc', /^\d+\.html$/);
const PLPLOT = manual('plplot-doc', /^pl(?!plot|slabelfunc|\w+fortran)[a-z]\w+\.html$/);

/** Debian's manuals and applications, on which the learner's misses have been studied. The queries are model-labelled. */
export const INSTALLED_SITES: Record<string, Layout> = {
  django: { open: served('django'), fields: { title: 'h1', price: '.price', about: '.description' } },
  dokuwiki: { open: served('dokuwiki'), fields: { title: '.page h1', price: '.page strong', about: '.page em' } },
  'postgresql-commands': {
    open: manual('postgresql-doc-15', /^sql-(?:alter|create|drop)/),
    fields: { name: '.refnamediv .refentrytitle', purpose: ['.refnamediv p', AFTER_DASH], usage: 'pre.synopsis' },
  },
  'postgresql-columns': {
    open: manual('postgresql-doc-15', /^(?:catalog|view)-pg/),
    items: 'tbody tr:has(.column_definition)',
    fields: { name: '.structfield', kind: '.type', meaning: '.column_definition + p' },
  },
  'python-modules': {
    open: manual('python3.11-doc', /^library\/[a-z]+\.html$/),
    fields: {
      title: ['h1', BEFORE_PILCROW],
      module: 'h1 code',
      following: '.sphinxsidebar h4:contains("Next topic") + p',
    },
  },
  'python-index': {
    open: manual('python3.11-doc', /^py-modindex/),
    items: '.modindextable tr:has(code)',
    fields: { module: 'code', summary: 'td:last-child > em' },
  },
  'apache-modules': {
    open: manual('apache2-doc', /^en\/mod\/mod_/),
    fields: {
      title: 'h1',
      summary: `.module ${row('Description')}`,
      status: `.module ${row('Status')}`,
      file: `.module ${row('File')}`,
    },
  },
  'apache-directives': {
    open: manual('apache2-doc', /^en\/mod\/mod_/),
    items: '.directive-section',
    fields: { summary: row('Description'), usage: row('Syntax'), where: row('Context') },
  },
  git: {
    open: manual('git-doc', /^git-[a-z-]+\.html$/),
    fields: { title: 'h1', purpose: ['#header p', AFTER_DASH], usage: '#_synopsis + div pre' },
  },
  'gtk-doc-pages': {
    open: manual('libglib2.0-doc', /^G[A-Z]\w+\.html$/),
    fields: { name: '.refentrytitle', purpose: ['.refnamediv p', AFTER_DASH] },
  },
  'gtk-doc-functions': {
    open: manual('libglib2.0-doc', /^G[A-Z]\w+\.html$/),
    items: 'tr:has(> .function_name)',
    fields: { name: '.function_name a', returns: '.function_type' },
  },
  'javadoc-classes': {
    open: manual('libcommons-lang3-java-doc', /^org\/apache\/commons\/lang3\/(?:[a-z]+\/)?[A-Z]\w+\.html$/),
    fields: { title: 'h1', package: '.sub-title a', added: '.class-description dt:contains("Since") + dd' },
  },
  'javadoc-methods': {
    open: manual('libcommons-lang3-java-doc', /^org\/apache\/commons\/lang3\/(?:[a-z]+\/)?[A-Z]\w+\.html$/),
    items: '.method-details .detail',
    fields: { name: 'h3', returns: '.return-type', signature: '.member-signature' },
  },
  doxygen: {
    open: manual('libeigen3-doc', /^classEigen_1_1[A-Za-z]+\.html$/),
    items: 'tr[class^=memitem]:has(.memItemRight)',
    fields: { returns: '.memItemLeft', member: '.memItemRight' },
  },
  sqlite: {
    open: manual('sqlite3-doc', /^c3ref\/(?!\w+list|intro)/),
    fields: { title: '.nosearch > h2', declaration: 'blockquote pre' },
  },
  cmake: {
    open: manual('cmake-doc', /^command\//),
    fields: { name: ['h1', BEFORE_PILCROW], preceding: '.sphinxsidebar h4:contains("Previous topic") + p' },
  },
  'qt-classes': {
    open: manual('qtbase5-doc-html', /^q(?!t)[a-z]+\.html$/),
    fields: { title: 'h1', header: 'td:contains("Header:") + td', parent: 'td:contains("Inherits:") + td' },
  },
  'cppreference-pages': {
    open: manual('cppreference-doc-en-html', /^cpp\/algorithm\/\w+\.html$/),
    fields: { title: 'h1', header: '.t-dcl-begin .t-dsc-header code' },
  },
  'cppreference-parameters': {
    open: manual('cppreference-doc-en-html', /^cpp\/algorithm\/\w+\.html$/),
    items: 'tr.t-par',
    fields: { name: 'td:first-child', meaning: 'td:nth-child(3)' },
  },
  gimp: {
    open: manual('gimp-help-en', /^gimp-filter-/),
    fields: {
      title: '.titlepage .title',
      chapter: '.navheader tr + tr th',
      following: '.navfooter tr + tr td:last-child',
    },
  },
  'gi-docgen-pages': {
    open: manual('libgtk-4-doc', /^method\./),
    fields: { title: 'h1', declaration: '.c-decl pre', summary: '.description .docblock p' },
  },
  'gi-docgen-methods': {
    open: manual('libgtk-4-doc', /^class\./),
    items: '.methods > .docblock > div:has(> h6)',
    fields: { name: 'h6', summary: '.docblock p' },
  },
  'erlang-modules': {
    open: manual('erlang-doc', /^[a-z_]+\.html$/),
    fields: { name: '.module-body', summary: '.module-summary-body' },
  },
  'erlang-functions': {
    open: manual('erlang-doc', /^[a-z_]+\.html$/),
    items: 'article.func',
    fields: { signature: '.func-head .title-name', since: '.func-head .since' },
  },
  texinfo: {
    open: manual('octave-doc', /^[A-Z][a-z][\w-]+\.html$/),
    fields: { following: '.header a[rel=next]', chapter: '.header a[rel=up]' },
  },
  publican: {
    open: manual('debian-handbook', /^sect\./),
    fields: { title: '.titlepage .title', following: ['.docnav:not(.top) .next', /^Next(.*)/] },
  },
  'exim-options': {
    open: manual('exim4-doc-html', /^ch-/),
    items: 'tr:has(> td:first-child > .docbook_option):has(> td:contains("Default:"))',
    fields: {
      name: '.docbook_option',
      kind: 'td:contains("Type:") .docbook_emphasis',
      usual: 'td:contains("Default:") .docbook_emphasis',
    },
  },
  'sqlite-releases': {
    open: manual('sqlite3-doc', /^releaselog\/3_/),
    fields: { version: ['h2', /Release (\S+)/], day: ['h2', / On (\S+)/] },
  },
  'sqlite-dates': {
    open: manual('sqlite3-doc', /^chronology\.html$/),
    items: '#chrontab tbody tr',
    fields: { day: 'td', version: 'td + td' },
  },
  'apache-index': {
    open: manual('apache2-doc', /^(?:en|de|fr|es)\/mod\/index\.html$/),
    items: '.section dt',
    fields: { module: 'a', summary: ':scope + dd' },
  },
  'django-releases': {
    open: manual('python-django-doc', /^releases\/\d/),
    fields: { title: ['#yui-main h1', BEFORE_PILCROW], day: 'h1 + p > em' },
  },
  'cmake-policies': {
    open: manual('cmake-doc', /^policy\//),
    fields: { name: ['h1', BEFORE_PILCROW], added: 'h1 + .versionadded' },
  },
  'postgresql-errors': {
    open: manual('postgresql-doc-15', /^errcodes-appendix/),
    items: 'tr:has(> td > .symbol)',
    fields: { code: '.literal', name: '.symbol' },
  },
  'allegro-pages': {
    open: ALLEGRO,
    fields: {
      title: 'h1.title',
      header: ['.content pre', /^#include <(.*?)>/],
      version: ['.timestamp', /version ([\d.]+)/],
    },
  },
  'docbook-parameters': {
    open: manual('docbook-xsl-doc-html', /^fo\/\w+(?:\.\w+)+\.html$/),
    fields: {
      name: '.refnamediv .refentrytitle',
      purpose: ['.refnamediv p', /^.*? — (.*)$/],
      section: '.navheader tr + tr th',
    },
  },
  'docbook-contents': {
    open: manual('docbook-xsl-doc-html', /^(?:fo|html|manpages)\/(?!index)\w+\.html$/),
    items: '.toc dt:has(> .refentrytitle)',
    fields: { name: '.refentrytitle', purpose: ['.refpurpose', /^— (.*)$/] },
  },
  'exiftool-pages': {
    open: EXIFTOOL,
    fields: { title: 'h2', revised: ['i:contains("Last revised")', /^Last revised (.*)$/] },
  },
  'exiftool-tags': {
    open: EXIFTOOL,
    items: 'table.inner tr:has(> td + td.c)',
    fields: { name: 'td:has(+ td.c)', writable: 'td.c' },
  },
  'freetype-pages': {
    open: FREETYPE,
    fields: {
      title: ['h1', BEFORE_PILCROW],
      chapter: 'article > p:first-of-type > a:nth-of-type(3)',
      summary: '#synopsis + p',
    },
  },
  'freetype-fields': {
    open: FREETYPE,
    items: 'table.fields tr',
    fields: { name: '.val', description: '.desc' },
  },
  'groovydoc-classes': {
    open: GROOVY,
    fields: { title: 'h2.title', package: '.subTitle strong', since: '.description dt:contains("Since:") + dd' },
  },
  'groovydoc-methods': {
    open: GROOVY,
    items: 'table[summary^="Methods Summary"] tr:has(> td)',
    fields: { name: 'td:nth-child(3) strong', returns: 'td:nth-child(2)' },
  },
  'groovydoc-packages': {
    open: manual('groovy-doc', /^groovy\/.*package-summary\.html$/),
    items: '.summary tr:has(> .colOne)',
    fields: { name: '.colOne', description: '.colOne + td' },
  },
  'haddock-modules': {
    open: HADDOCK,
    fields: {
      module: '#module-header .caption',
      safety: '.info th:contains("Safe Haskell") + td',
      license: '.info th:contains("License") + td',
    },
  },
  'haddock-definitions': {
    open: HADDOCK,
    items: '#interface > .top',
    fields: { name: '.def', declaration: ['p.src', /^(.*?) ?(?:Source )?#$/] },
  },
  'ldoc-modules': {
    open: LDOC,
    fields: { module: '#content h1 code', summary: '#content h1 + p' },
  },
  'ldoc-functions': {
    open: LDOC,
    items: '.function_list tr',
    fields: { name: '.name', summary: '.summary' },
  },
  'ldoc-parameters': {
    open: LDOC,
    items: 'dl.function li:has(> .parameter)',
    fields: { name: '.parameter', type: ':scope > .types' },
  },
  'libxml-modules': {
    open: LIBXML,
    fields: {
      module: ['h2', /^Module (\S+) from/],
      description: 'table.navigation ~ p',
      next: 'table.navigation th:has(+ td > a[accesskey=n]) a',
    },
  },
  'libxml-parameters': {
    open: LIBXML,
    items: '.variablelist tr',
    fields: { name: '.term tt', description: 'td + td' },
  },
  'proftpd-modules': {
    open: manual('proftpd-doc', /^(?:contrib|modules)\/mod_/),
    fields: { module: 'center h2 code', copyright: 'font i:contains("Copyright")' },
  },
  'pygame-modules': {
    open: PYGAME,
    fields: { module: ['dt.title', /^(.*?)¶?$/], summary: 'dt.title + dd > .line-block .summaryline' },
  },
  'pygame-functions': {
    open: PYGAME,
    items: 'table.toc tr',
    fields: { name: 'a.toc', summary: 'td:last-child' },
  },
  'pygame-definitions': {
    open: PYGAME,
    items: 'dl.py',
    fields: { name: '.descname', summary: ':scope > dd > .line-block .summaryline' },
  },
  'slurm-guides': {
    open: manual('slurm-wlm-doc', /^(?!configurator|s(?!ched|el|ite))\w+\.html$/),
    fields: { title: '.content h1', modified: ['.content p:contains("Last modified")', /Last modified (.*)$/] },
  },
  'slurm-commands': {
    open: manual('slurm-wlm-doc', /^man_index\.html$/),
    items: '.content tr',
    fields: { name: 'a', description: 'td + td' },
  },
  'tomcat-pages': {
    open: TOMCAT,
    fields: { title: '#content h2', version: ['.versionInfo', /Version ([\d.]+)/] },
  },
  'tomcat-attributes': {
    open: TOMCAT,
    items: '.defaultTable:has(th:contains("Attribute")) tr:has(> td)',
    fields: { name: '.attributeName', description: 'td + td' },
  },
  'rustdoc-functions': {
    open: manual('rust-doc', /^(?!arch|intrinsics|simd|os)[a-z_]+\/fn\./),
    fields: { name: 'h1 .fn', declaration: '.item-decl pre', since: '.main-heading .since' },
  },
  'ant-tasks': {
    open: manual('ant-doc', /^Tasks\/(?!(?:ccm|clearcase|common|conditions|ejb|sos|vss)\.)\w+\.html$/),
    fields: { name: 'h2', summary: 'h3:contains("Description") ~ p' },
  },
  'yard-classes': {
    open: manual('yard-doc', /^YARD\/.*\.html$/),
    fields: { name: ['h1', /^\w+: (\S+)/], parent: '.inheritName', file: 'dt:contains("Defined in:") + dd' },
  },
  'ntpsec-drivers': {
    open: manual('ntpsec-doc', /^driver_(?!howto)/),
    fields: { title: 'h1', synopsis: '#_synopsis + div pre' },
  },
  'rustdoc-structs': {
    open: manual('rust-doc', /^(?:fs|io|net|process|sync|thread|time)\/struct\./),
    fields: { name: 'h1 .struct', summary: '.top-doc > .docblock > p', since: '.main-heading .since' },
  },
  'postfix-manuals': {
    open: manual('postfix-doc', /^postfix-manuals\.html$/),
    items: 'h2 + ul > li',
    fields: { name: 'a', summary: [':scope', /.*\(\d\), (.*)/] },
  },
  'ant-attributes': {
    open: manual(
      'ant-doc',
      /^Tasks\/(?!(?:ccm|clearcase|ejb|javac|javah|recorder|rexec|rmic|sos|telnet|vss|wljspc)\.)\w+\.html$/,
    ),
    items: 'table.attr tr:has(> td)',
    fields: { name: 'td', description: 'td:nth-child(2)' },
  },
  'yard-methods': {
    open: manual('yard-doc', /^YARD\/.*\.html$/),
    items: 'ul.summary > li',
    fields: { name: '.summary_signature strong', summary: '.summary_desc' },
  },
  'prolog-predicates': {
    open: manual('swi-prolog-doc', /^[a-z]+\.html$/),
    items: 'dt.pubdef, dt.multidef',
    fields: { name: 'strong', parameters: 'var' },
  },
  'boost-reference': {
    open: manual('libboost1.74-doc', /^boost\/algorithm\/\w+\.html$/),
    fields: { title: '.refentrytitle', purpose: ['.refnamediv p', / — (.*)/], header: '.synopsis .comment a' },
  },
  'fpdoc-routines': {
    open: manual('fp-docs-3.2.2', /^sysutils\/(?![te]|index)\w+\.html$/),
    fields: { name: 'h1', summary: 'h1 + p', file: ['p:contains("Source position:")', /: (\S+) line/] },
  },
  'odoc-modules': {
    open: manual('libocamlgraph-ocaml-doc', /^ocamlgraph\/Graph\/\w+\/index\.html$/),
    fields: { name: 'h1 code', summary: 'h1 + p' },
  },
  'prolog-sections': {
    open: manual('swi-prolog-doc', /^[a-z]+\.html$/),
    fields: { number: '.sec-nr', title: '.sec-title' },
  },
  'rustdoc-items': {
    open: manual('rust-doc', /^[a-z_]+\/index\.html$/),
    items: '.item-row:has(> .module-item)',
    fields: { name: '.item-left > a', summary: '.item-right' },
  },
  'debian-packages': {
    open: manual('debian-reference-en', /^ch\d+\.en\.html$/),
    items: 'table:has(> thead th:contains("popcon")) > tbody > tr',
    fields: { name: 'td', popularity: 'td:nth-child(2)', size: 'td:nth-child(3)' },
  },
  'fpdoc-index': {
    open: manual('fp-docs-3.2.2', /^\w+\/index-5\.html$/),
    items: 'h1 + table tr',
    fields: { name: 'a', summary: '.cmt' },
  },
  'gap-bibliography': {
    open: manual('gap-doc', /^chapBib\.html$/),
    items: 'p.BibEntry',
    fields: { author: '.BibAuthor', title: '.BibTitle', year: '.BibYear' },
  },
  'mkdocs-options': {
    open: manual('mkdocs-doc', /^user-guide\/cli\.html$/),
    items: '[role=main] tbody tr',
    fields: { name: 'td', kind: 'td:nth-child(2)', description: 'td:nth-child(3)' },
  },
  'csound-opcodes': {
    open: manual(
      'csound-doc',
      /^(?!arraysfft|functional|index|loris\.|pt04|py\.|stringconvert|udpserver|vectorial)[a-z][a-z0-9]+\.html$/,
    ),
    fields: {
      name: '.refentrytitle',
      purpose: ['.refnamediv p', AFTER_DASH],
      following: '.navfooter tr + tr td:last-child',
    },
  },
  'grass-modules': {
    open: manual('grass-doc', /^(?!r\.li\.(?:daemon|html))[rvi]\.[a-z.]+\.html$/),
    fields: { name: '#name b', keyword: 'h2:contains("KEYWORDS") + a', usage: '#synopsis' },
  },
  'tcllib-packages': {
    open: manual('tcllib', /^[a-z]\w+\.html$/),
    fields: { purpose: ['#name p', AFTER_DASH], category: '#category p', copyright: '#copyright p' },
  },
  'mpich-routines': {
    open: manual('mpich-doc', /^www3\/MPI_[A-Z][a-z]\w+\.html$/),
    fields: { name: 'h1', declaration: 'h2:contains("Synopsis") + pre' },
  },
  'shorewall-articles': {
    open: manual('shorewall-doc', /^(?!index|Documentation_Index|template)[\w-]+\.html$/),
    fields: { title: '.titlepage .title', author: 'h3.author', copyright: '.copyright' },
  },
  'maxima-sections': {
    open: manual('maxima-doc', /^maxima_\d+\.html$/),
    fields: { title: 'h2, h3, h4', following: '.header a[rel=next]', parent: '.header a[rel=up]' },
  },
  'junit-classes': {
    open: manual('junit-doc', /^junit\/\w+\/[A-Z][\w.]+\.html$/),
    fields: { title: 'h2.title', package: '.subTitle', declaration: '.description pre' },
  },
  'mod-perl-modules': {
    open: manual('libapache2-mod-perl2-doc', /^(?:APR|Apache2|ModPerl)\/(?!SizeLimit)\w+\.html$/),
    fields: { purpose: ['#NAME + p', /^.*? --? (.*)$/], usage: '#Synopsis + pre, #SYNOPSIS + pre' },
  },
  'cups-manuals': {
    open: manual('cups-server-common', /^help\/man-/),
    fields: { title: 'h1', purpose: ['body', /Name ?.*? - (.*?) ?(?:Synopsis|Description)/] },
  },
  'edoc-modules': {
    open: manual('erlang-proper-doc', /^proper\w*\.html$/),
    fields: { name: ['h1', /^Module (.*)$/], authors: ['p:has(> b:contains("Authors:"))', /^Authors: (.*)$/] },
  },
  'rdoc-classes': {
    open: manual('ruby-benchmark-ips-doc', /^Benchmark.*\.html$/),
    fields: { title: 'main > h1', summary: '.description > p', parent: '#parent-class-section .link' },
  },
  'nim-routines': {
    open: manual(
      'nim-doc',
      /^(?:base64|cstrutils|decode_helpers|digitsutils|dollars|effecttraits|endians|exitprocs|lenientops|logic)\.html$/,
    ),
    items: '[id="12"] dl.item > div',
    fields: { name: 'dt .Identifier', signature: 'dt pre' },
  },
  'grass-topics': {
    open: manual('grass-doc', /^topic_/),
    items: 'table tr',
    fields: { name: 'td a', summary: 'td + td' },
  },
  'csound-pitches': {
    open: manual('csound-doc', /^MiscPitch\.html$/),
    items: 'table.table > tbody > tr',
    fields: { note: 'td', frequency: 'td:nth-child(2)', midi: 'td:nth-child(4)' },
  },
  'graphviz-attributes': {
    open: manual('graphviz-doc', /^attrs\.html$/),
    items: 'table:has(th:contains("Used By")) tr:has(> td)',
    fields: { name: 'td', kind: 'td:nth-child(3)', initial: 'td:nth-child(4)' },
  },
  'edoc-functions': {
    open: manual('erlang-proper-doc', /^proper\w*\.html$/),
    items: 'table[summary="function index"] tr',
    fields: { name: 'td', summary: 'td + td' },
  },
  'rdoc-methods': {
    open: manual('ruby-benchmark-ips-doc', /^Benchmark.*\.html$/),
    items: '.method-section .method-detail',
    fields: { name: '.method-name', parameters: '.method-args' },
  },
  'junit-methods': {
    open: manual('junit-doc', /^junit\/\w+\/[A-Z][\w.]+\.html$/),
    items: 'h3:contains("Method Summary") + table tr:has(> td)',
    fields: { name: '.memberNameLink', returns: '.colFirst', summary: '.block' },
  },
  'cups-parameters': {
    open: manual('cups-server-common', /^help\/api-admin\.html$/),
    items: 'h4.parameters + table.list tr',
    fields: { name: 'th', meaning: 'td' },
  },
  'tcllib-commands': {
    open: manual('tcllib', /^(?:aes|base64|blowfish|cksum|crc32|csv|des|jpeg|md4|md5|png|rc4|sha1|uri)\.html$/),
    items: '.doctools_syntax > li',
    fields: { command: '.cmd', usage: 'a' },
  },
  'grass-flags': {
    open: manual('grass-doc', /^r\.[a-z]+\.html$/),
    items: '#flags dt',
    fields: { flag: 'b', meaning: ':scope + dd' },
  },
  'graphviz-formats': {
    open: manual('graphviz-doc', /^output\.html$/),
    items: 'table:has(th:contains("Command-line")) tr:has(> td)',
    fields: { parameter: 'td', format: 'td + td' },
  },
  'scaladoc-classes': {
    open: SCALADOC,
    fields: { name: '#definition h1', package: '#owner', kind: '#signature .kind' },
  },
  'libvirt-manuals': {
    open: manual('libvirt-doc', /^manpages\/(?:virt|libvirt)[\w-]+\.html$/),
    fields: { name: 'main > h1', purpose: 'p.subtitle', section: 'dd.manual-section' },
  },
  'pydoctor-members': {
    open: manual('twisted-doc', /^twisted\.python\.[a-z]+\.html$/),
    items: 'table.children tr',
    fields: { kind: cell(1), name: cell(2), summary: cell(3) },
  },
  'racket-bibliographies': {
    open: manual('racket-doc', /^(?!data|redex)[\w-]+\/doc-bibliography\.html$/),
    items: '.RBibliography > tbody > tr',
    fields: { key: cell(1), entry: '.bibentry' },
  },
  'libvirt-key-codes': {
    open: manual('libvirt-doc', /^manpages\/virkeycode-/),
    items: 'section li',
    fields: { code: 'p', key: ['p + p', /^Key name (.*)/] },
  },
  'gnustep-classes': {
    open: GNUSTEP,
    fields: {
      title: 'h1',
      header: 'blockquote.declared dd',
      copyright: ['p:has(> b:contains("Copyright:"))', AFTER_COLON],
    },
  },
  'gnustep-methods': {
    open: GNUSTEP,
    items: 'div.method',
    fields: { name: 'h3', availability: ['.availability', AFTER_COLON], about: '.desc' },
  },
  'awesome-modules': {
    open: manual('awesome-doc', /^classes\//),
    fields: {
      name: '#content h1 code',
      summary: '#content h1 + p',
      author: ['#content li:has(> strong:contains("Author"))', AFTER_COLON],
    },
  },
  'crystal-types': {
    open: CRYSTAL,
    fields: { title: 'h1.type-name', parent: '.superclass:nth-child(2)', overview: 'h2:contains("Overview") + p' },
  },
  'crystal-methods': {
    open: CRYSTAL,
    items: '.entry-summary',
    fields: { name: '.signature strong', summary: '.summary' },
  },
  'gpsbabel-formats': {
    open: GPSBABEL,
    fields: { title: 'h2.title', following: '.navfooter tr:last-child td:last-child' },
  },
  'gpsbabel-options': {
    open: GPSBABEL,
    items: '.section > .section:has(> .titlepage h3 > .option)',
    fields: { name: 'h3 .option', summary: '.titlepage + p' },
  },
  'netwox-tools': { open: NETWOX, fields: { title: 'center h3', about: 'h3:contains("Description:") + pre' } },
  'netwox-parameters': {
    open: NETWOX,
    items: 'tr:has(tt)',
    fields: { name: cell(1), meaning: cell(2), example: cell(3) },
  },
  'plplot-functions': {
    open: PLPLOT,
    fields: { name: '.sect1 .title .function', purpose: ['.sect1 .title', AFTER_COLON] },
  },
  'berkeley-db-methods': {
    open: manual('db5.3-doc', /^(?:db|env)[gs]et_\w+\.html$/),
    fields: { name: 'h2.title', usage: '.titlepage + pre', handle: '.sect2:has(h3:contains("Class")) > p' },
  },
  'berkeley-db-handles': {
    open: manual('db5.3-doc', /^(?:db|dbc|env|lock|lsn|memp|mutex|rep|seq|txn)\.html$/),
    items: '.navtable tr:has(> td + td)',
    fields: { name: cell(1), summary: cell(2) },
  },
  'pike-methods': {
    open: manual('pike8.0-doc', /^ex\/predef_3A_3A\/GTK2\/Widget\/(?!index)[a-z]\w+\.html$/),
    fields: { name: '.homogen--name', usage: '.head--type + dd', about: defined('Description') },
  },
  'htdig-programs': {
    open: manual('htdig-doc', /^(?:ht(?:dig|dump|fuzzy|load|merge|notify|purge|stat)|rundig)\.html$/),
    fields: {
      name: 'h1',
      usage: 'dl:has(h2:contains("Synopsis")) > dd + dd',
      about: 'dl:has(h2:contains("Description")) > dd + dd',
    },
  },
  'pgbackrest-options': {
    open: manual('pgbackrest-doc', /^configuration\.html$/),
    items: '.section2',
    fields: { name: '.section2-title .id', summary: '.section-body-text', usage: 'pre' },
  },
  's6-programs': {
    open: manual('s6-doc', /^s6-(?!fdholder-errorcodes|svscan-|ftrig-listen\.|svlisten\.)[\w-]+\.html$/),
    fields: { title: 'h1', about: 'h1 + p', usage: 'h2:contains("Interface") + pre' },
  },
  'yorick-sections': {
    open: manual('yorick-doc', /^[A-Z][a-z][\w-]+\.html$/),
    fields: { title: '#content :is(h1, h2, h3, h4)', parent: '.header a[rel=up]', following: '.header a[rel=next]' },
  },
  'dita-concepts': {
    open: manual('dita-ot-doc', /^about_/),
    fields: { title: 'h1', summary: '.shortdesc', parent: '.parentlink a' },
  },
  'checkstyle-checks': {
    open: manual('checkstyle-doc', /checks\/(?:coding|naming)\/\w+Check\.html$/),
    fields: { name: '.typeNameLabel', package: '.header .subTitle a', since: `.description ${defined('Since:')}` },
  },
  'checkstyle-packages': {
    open: manual('checkstyle-doc', /checks\/(?:coding|design|header|metrics|modifier|sizes)\/package-summary\.html$/),
    items: '.typeSummary tr:has(td)',
    fields: { name: 'th', summary: 'td' },
  },
  'allegro4-contents': {
    open: manual('allegro4-doc', /^alleg0[0-3]\d\.html$/),
    items: 'h1 + ul > li',
    fields: { name: 'a', summary: [':scope', /^.*? — (.*)$/] },
  },
  'plplot-parameters': { open: PLPLOT, items: '.variablelist > dt', fields: { name: '.parameter', kind: '.literal' } },
  'cc65-guides': {
    open: manual('cc65-doc', /^(?!index)[\w-]+\.html$/),
    fields: { title: 'h1', authors: 'h1 + h2', summary: 'body > em' },
  },
};
