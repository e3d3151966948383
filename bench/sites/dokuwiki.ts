import { chmodSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { apacheBasics } from '../../fixtures/servers/apache.js';
import { type Daemon, startDaemon } from '../../fixtures/servers/daemon.js';
import { requireDebianPackage } from '../harness/debian.js';
import type { App } from './app.js';

const MODULES = ['mpm_prefork', 'authz_core', 'dir', 'mime'];
const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages sessions tmp'.split(' ');

/** Debian's DokuWiki under Apache, with its default template and a wiki page for each listing and product. */
export const dokuWiki: App = {
  selectors: {
    links: { details: '.page li a', next: '.page p a' },
    fields: { title: '.page h1', price: '.page strong', description: '.page em' },
    ready: '.page strong',
  },
  startPath: 'doku.php?id=listing-1',
  productPath: (id) => `doku.php?id=product-${id}`,
  start,
  saveListing(folder, { number, title, products, next }) {
    savePage(folder, `listing-${number}`, title, [links(products), next ? `[[listing-${next}|Next]]` : '']);
  },
  saveProduct(folder, { id, name, price, description, related }) {
    savePage(folder, `product-${id}`, name, [`//${description}//`, `**${price}**`, links(related)]);
  },
};

function links(products: { id: number; name: string }[]): string {
  return products.map(({ id, name }) => `  * [[product-${id}|${name}]]`).join('\n');
}

function savePage(folder: string, id: string, title: string, paragraphs: string[]): void {
  writeFileSync(join(folder, 'pages', `${id}.txt`), [`====== ${title} ======`, ...paragraphs].join('\n\n'));
}

function start(): Promise<Daemon> {
  const php = requireDebianPackage('libapache2-mod-php8.2');
  const root = dirname(requireDebianPackage('dokuwiki'));
  return startDaemon('apache2', (place) => {
    const { folder } = place;
    for (const name of DATA_FOLDERS) {
      mkdirSync(join(folder, name), { recursive: true });
      // Started by root, Apache's workers become another user.
      chmodSync(join(folder, name), 0o777);
    }
    const files = {
      'prepend.php': `<?php define('DOKU_CONF', __DIR__ . '/');`,
      'local.php': `<?php $conf['title'] = 'Home goods'; $conf['savedir'] = __DIR__; $conf['updatecheck'] = 0;`,
      'apache.conf': `${apacheBasics(place, MODULES)}
LoadModule php_module ${php}
DocumentRoot "${root}"
<Directory />
  AllowOverride None
</Directory>
AddHandler application/x-httpd-php .php
php_admin_value auto_prepend_file "${join(folder, 'prepend.php')}"
php_admin_value session.save_path "${join(folder, 'sessions')}"
`,
    };
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(folder, name), text);
      // The URLs of DokuWiki's scripts follow the age of its configuration, which a restart should not change.
      utimesSync(join(folder, name), 1, 1);
    }
    return ['-d', folder, '-f', join(folder, 'apache.conf'), '-D', 'FOREGROUND'];
  });
}
