import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locate } from '../../fixtures/servers/programs.js';
import { HttpClient, HttpResponse } from '../../src/index.js';
import { requireDebianPackage } from '../harness/debian.js';
import { RealSite } from '../sites/index.js';

export interface Source {
  urls: string[];
  load(url: string): Promise<HttpResponse | undefined>;
  close?(): Promise<void>;
}

/** Pages of one kind, with queries that say what is right. A pattern takes its first group from the element's text. */
export interface Layout {
  open(size: number): Source | Promise<Source>;
  items?: string;
  fields: Record<string, string | [query: string, pattern: RegExp]>;
}

type Package = Parameters<typeof requireDebianPackage>[0];

function manual(name: Package | 'postgresql-doc-15', files: RegExp): Layout['open'] {
  return () => {
    const root = name === 'postgresql-doc-15' ? locate(name) : dirname(requireDebianPackage(name));
    const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => files.test(path));
    return {
      urls: paths.sort().map((path) => `http://manual.example/${path}`),
      async load(url) {
        const file = join(root, new URL(url).pathname);
        if (!file.endsWith('.html') || !existsSync(file)) return undefined;
        return new HttpResponse({
          url,
          status: 200,
          headers: { 'content-type': 'text/html' },
          body: readFileSync(file),
        });
      },
    };
  };
}

function shop(name: string): Layout['open'] {
  return async (size) => {
    const site = await RealSite.start(name, size);
    const client = new HttpClient();
    return {
      urls: site.expectedItems().map(({ url }) => url),
      load: (url) => client.fetch(url),
      close: () => client.close().then(() => site.close()),
    };
  };
}

const AFTER_DASH = /^.*? [—-] (.*)$/;
const BEFORE_PILCROW = /^(.*?)¶$/;
const row = (label: string): string => `tr:has(> th:contains("${label}")) > td`;

export const LAYOUTS: Record<string, Layout> = {
  django: { open: shop('django'), fields: { title: 'h1', price: '.price', about: '.description' } },
  dokuwiki: { open: shop('dokuwiki'), fields: { title: '.page h1', price: '.page strong', about: '.page em' } },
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
};
