import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startNginx } from '../../fixtures/servers/index.js';
import { type Check, compare } from './compare.js';
import { buildSite, type Generator } from './generators.js';
import { MANUAL } from './manual.js';

const REPRISE = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** The Markdown of each file that `reprise crawl URL -o docs/` writes, by the name of its page. */
async function crawl(root: string): Promise<[page: string, markdown: string][]> {
  const server = await startNginx({ root });
  const cwd = mkdtempSync(join(tmpdir(), 'doc-sites-'));
  try {
    const { stderr } = await promisify(execFile)(process.execPath, [REPRISE, 'crawl', server.url, '-o', 'docs/'], {
      cwd,
    });
    // On a busy machine it may warn that a page was read before its diagrams were drawn.
    for (const line of stderr.split('\n')) if (line.startsWith('{"level":40')) console.error(JSON.parse(line).msg);
    const files = readdirSync(join(cwd, 'docs'), { recursive: true, encoding: 'utf8' });
    return files
      .filter((file) => file.endsWith('.md'))
      .map((file) => [
        /^[a-z]*/.exec(file)?.[0] ?? '',
        readFileSync(join(cwd, 'docs', file), 'utf8').replace(/^---\n.*?\n---\n/s, ''),
      ]);
  } finally {
    await server.stop();
    rmSync(cwd, { recursive: true });
  }
}

/** Prints how much of the manual comes through each generator and a crawl. Gives whether all of it did. */
export async function scoreDocSites(generators: [name: string, Generator][]): Promise<boolean> {
  const table: Record<string, Record<string, string>> = {};
  let isWhole = true;
  for (const [name, generator] of generators) {
    const files = await crawl(buildSite(name, generator));
    const checks: Check[] = [...MANUAL].flatMap(([page, source]) =>
      compare(source, files.find(([file]) => file === page)?.[1] ?? '', generator.drawsOnly),
    );
    const pages = files
      .map(([page]) => page)
      .sort()
      .join();
    checks.push({ kind: 'one file a page', what: pages, passed: pages === [...MANUAL.keys()].sort().join() });
    for (const kind of [...new Set(checks.map(({ kind }) => kind)), 'all']) {
      const own = checks.filter((check) => kind === 'all' || check.kind === kind);
      table[kind] = { ...table[kind], [name]: `${own.filter(({ passed }) => passed).length} of ${own.length}` };
    }
    for (const { kind, what } of checks.filter(({ passed }) => !passed)) {
      console.error(`${name} fails on ${kind}: ${JSON.stringify(what)}`);
      isWhole = false;
    }
  }
  console.table(table);
  return isWhole;
}
