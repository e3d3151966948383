// Measures the CPU time of mainContent() on the PostgreSQL manual, and on its pages at ten times their size:
// npx jiti bench/content/markdown-time.ts [FOLDER...], each FOLDER being another built checkout to compare with.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { POSTGRESQL_DOCS } from '../../fixtures/servers/index.js';

const EVERY_NTH_PAGE = 20;
const ROUNDS = 3;

const files = readdirSync(POSTGRESQL_DOCS).filter((file) => file.endsWith('.html'));
const pages = files
  .filter((_, index) => index % EVERY_NTH_PAGE === 0)
  .map((file) => readFileSync(join(POSTGRESQL_DOCS, file), 'utf8'));
const sizes = {
  'ms a page': pages,
  'ms at ten times the size': pages.map((page) =>
    page.replace(/(?<=<body[^>]*>).*(?=<\/body>)/s, (body) => body.repeat(10)),
  ),
};

const table: Record<string, Record<string, number>> = {};
for (let round = 0; round < ROUNDS; round++) {
  for (const folder of ['.', ...process.argv.slice(2)]) {
    const { HttpResponse } = await import(pathToFileURL(resolve(folder, 'dist/index.js')).href);
    for (const [size, bodies] of Object.entries(sizes)) {
      const before = process.cpuUsage();
      for (const body of bodies) new HttpResponse({ url: 'https://docs.example/', status: 200, body }).mainContent();
      const { user, system } = process.cpuUsage(before);
      const milliseconds = Math.round((user + system) / bodies.length / 100) / 10;
      table[folder] = { ...table[folder], [size]: Math.min(milliseconds, table[folder]?.[size] ?? milliseconds) };
    }
  }
}
console.table(table);
console.log(`The least of ${ROUNDS} rounds over ${pages.length} pages, parsing included.`);
