export interface ProjectPlan {
  name: string;
  /** Without one, the project gets a sample site to crawl. */
  url: string | undefined;
  /** As `package.json` has them. */
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

/** The text of each file of a new project. */
export function projectFiles(plan: ProjectPlan): Record<string, string> {
  return {
    'package.json': json(manifest(plan)),
    'tsconfig.json': json({ compilerOptions: COMPILER_OPTIONS }),
    '.gitignore': 'node_modules/\ntest-results/\n.reprise/\n',
    'spider.ts': spider(plan),
    'spider.test.ts': test(plan),
    ...(plan.url === undefined && { 'sample-site.ts': SAMPLE_SITE }),
  };
}

const COMPILER_OPTIONS = { target: 'es2023', module: 'nodenext', strict: true, noEmit: true, skipLibCheck: true };

function manifest({ name, dependencies, devDependencies }: ProjectPlan): object {
  return {
    name: name.toLowerCase(),
    private: true,
    type: 'module',
    scripts: { start: 'reprise run spider.ts', test: 'playwright test', typecheck: 'tsc' },
    dependencies,
    devDependencies,
  };
}

function spider({ name, url }: ProjectPlan): string {
  const sample = `import { serveSampleSite } from './sample-site.js';

// Put your site's URL here, and delete sample-site.ts.
const START_URL = await serveSampleSite();
`;
  return `import { Spider, type SpiderResponse } from 'reprise-crawler';
${url === undefined ? sample : `\nconst START_URL = ${quoted(url)};\n`}
export default class ${classNameOf(name)} extends Spider {
  name = ${quoted(name)};
  startUrls = [START_URL];
  maxRequests = 20; // Take this out once the items look right.

  // Try queries with: npx reprise shell URL
  *parse(response: SpiderResponse) {
    yield { url: response.url, title: response.css('h1::text').get() ?? response.css('title::text').get() };
    // Links can go to another method too, such as this.parseProduct.
    yield* response.followAll('a[rel=next]', { callback: this.parse });
  }
}
`;
}

function test({ name }: ProjectPlan): string {
  return `import { expect, test } from 'reprise-crawler/test';
import ${classNameOf(name)} from './spider.js';

test('reads the title of each page', async ({ site, crawl }) => {
  const { url } = await site({
    '/': '<h1>First</h1><a rel="next" href="/2">Next</a>',
    '/2': '<h1></h1><script>document.querySelector("h1").textContent = "Second"</script>',
  });

  const { items } = await crawl(${classNameOf(name)}, { startUrls: [url] });

  expect(items).toEqual([
    { url: \`\${url}/\`, title: 'First' },
    { url: \`\${url}/2\`, title: 'Second' },
  ]);
});
`;
}

const SAMPLE_SITE = `import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const PAGES: Record<string, string> = {
  '/': '<h1>Kettles</h1><a rel="next" href="/2">Next</a>',
  '/2': '<h1></h1><script>document.querySelector("h1").textContent = "Toasters"</script>',
};

/** Serves two pages on this machine for as long as the process lives, and gives the URL of the first. */
export async function serveSampleSite(): Promise<string> {
  const server = createServer((request, response) => {
    const page = PAGES[request.url ?? '/'];
    response.writeHead(page ? 200 : 404, { 'content-type': 'text/html' }).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return \`http://127.0.0.1:\${(server.address() as AddressInfo).port}/\`;
}
`;

/** It never equals a name that the files import. */
function classNameOf(name: string): string {
  const words = name.replace(/spider$/i, '').split(/[^a-z0-9]+/i);
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  return `${/^[A-Z]/.test(joined) ? '' : 'My'}${joined}Spider`;
}

function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
