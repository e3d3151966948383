import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { MAIN, ROOT, tagged, test } from '../cli/project.js';
import { answer } from '../http/site.js';

const SPIDER = `import { Spider, type SpiderResponse } from 'reprise-crawler';
  export default class Shop extends Spider {
    name = 'shop';
    conditionalRequests = true;
    resume = true;
    *parse(response: SpiderResponse) {
      const price: string | undefined = response.css('b::text').get();
      if (price) yield { url: response.url, price, text: response.markdown() };
      yield* response.followAll('a');
    }
  }`;
const PRODUCT = `<h1>Kettle</h1><b></b><script>
  fetch('/price').then((answer) => answer.text()).then((price) => document.querySelector('b').append(price))</script>`;

for (const version of ['oldest', 'newest']) {
  test(`on the ${version} Node.js, a spider crawls, re-crawls and tells what changed`, async ({
    site,
    project,
    startProxy,
  }) => {
    const node = join(ROOT, `node_modules/.cache/node-${version}/bin/node`);
    test.skip(!existsSync(node), 'Run: node scripts/setup/nodes.js');
    const reprise = async (...args: string[]) => {
      const { status, stdout, stderr } = await project.spawn(node, MAIN, ...args).ended;
      expect([status, stderr]).toEqual([0, expect.not.stringMatching(/Warning: |"level":(50|60)/)]);
      return stdout;
    };
    const shop = await site({
      '/': answer(
        200,
        { 'content-type': 'text/html', 'content-encoding': 'gzip' },
        gzipSync('<a href="/kettle">Kettle</a>'),
      ),
      '/kettle': tagged(PRODUCT),
      '/price': tagged('20', 'text/plain'),
      '/hook': answer(204),
    });
    // Under a name of its own it counts as a public site, so the browser goes through the guard.
    const start = `${shop.origin.replace('127.0.0.1', 'shop.test')}/`;
    project.env.http_proxy = (await startProxy()).url;
    project.write('shop.ts', SPIDER.replace('name =', `startUrls = ['${start}']; name =`));
    const run = ['run', 'shop.ts', '--webhook', `${shop.origin}/hook`, '-o', 'items.csv'];

    await reprise(...run);
    expect(project.read('items.csv')).toContain(`${start}kettle,20,"# Kettle`);
    shop.routes['/price'] = tagged('18', 'text/plain');
    await reprise(...run);
    expect(await reprise('changes', 'shop', '--items')).toContain('price: 20 → 18');
    expect(shop.requests.filter(({ url }) => url === '/hook')).toHaveLength(1);
  });
}
