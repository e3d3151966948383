import { expect } from '@playwright/test';
import { plainSpider, test } from './project.js';

const MISTAKES: [command: string, message: string][] = [
  ['crwal', 'Did you mean crawl?'],
  ['run missing.ts', 'There is no file missing.ts'],
  ['run empty.ts', 'no spider as its default export'],
  ['run shop.ts -s concurency=2', 'Did you mean "concurrency"?'],
  ['run shop.ts -s concurrency=many', 'expected number'],
  ['run shop.ts -s timeout=5', 'new BrowserClient'],
  ['run shop.ts -o items.xlsx', '.jsonl, .json, .csv or .sqlite'],
  ['run shop.ts -o s3://bucket/a.csv', 's3://'],
  ['crawl --urls a.csv --failures a.csv', '--failures would replace the list'],
  ['run model.ts', 'Model field "title": unknown option "qery"'],
  ['run shop.ts --key url --every 30', 'not a time with a unit'],
  ['run shop.ts --key url --cron daily', '--cron "daily" cannot be used'],
  ['run shop.ts --cron @yearly -o items.xlsx', '.jsonl, .json, .csv or .sqlite'],
  ['crawl URL --cron @yearly --webhook http://127.0.0.1:9 --when price', 'is written as after.price'],
  ['run shop.ts --every 1h --changes c.csv', '--changes needs the field that identifies an item'],
  ['changes shop --items --since 03/04/2026', 'not a date such as'],
  ['crawl', 'nothing to crawl'],
  ['crawl URL --follow a[', '--follow: Invalid CSS query'],
  ['crawl URL --field name=//h1[', '--field name: Invalid XPath query'],
  ['crawl URL --field a[rel=next]', 'needs a name and a query'],
  ['crawl URL -s render=sometimes', '"always"|"auto"'],
  ['fetch URL --wait h1::text', 'must select an element'],
];

for (const [command, message] of MISTAKES) {
  test(`"${command}" gets one line and status 2 before any request`, async ({ site, project }) => {
    const { origin, requests } = await site({});
    project.write('shop.ts', plainSpider([origin]));
    project.write('model.ts', "import { model } from 'reprise-crawler'; model({ title: { qery: 'h1' } });");
    project.write('empty.ts', 'export const nothing = 1;');
    const { status, stdout, stderr } = await project.reprise(...command.replace('URL', origin).split(' '));
    expect({ status, stdout, requests }).toEqual({ status: 2, stdout: '', requests: [] });
    expect(stderr).toMatch(/^reprise: .*\n$/);
    expect(stderr).toContain(message);
  });
}

test('a spider that does not compile is named with its line', async ({ project }) => {
  project.write('shop.ts', '\nexport default class {');
  expect(await project.reprise('run', 'shop.ts')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^reprise: Cannot load shop.ts.*shop.ts:2:\d+\n$/),
  });
});

test('doctor starts the browser, or says how to get one', async ({ project }) => {
  expect(await project.reprise('doctor')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Version +\d+.*\nSandbox +(on|off, as)/),
  });
  project.env.REPRISE_BROWSER = 'no-such-browser';
  expect(await project.reprise('doctor')).toMatchObject({ status: 1, stderr: expect.stringContaining('Install one') });
});

test('a spider that waits for ever is reported', async ({ project }) => {
  project.write('shop.ts', plainSpider([], 'onOpen() { return new Promise(() => {}); }'));
  const { status, stderr } = await project.reprise('run', 'shop.ts');
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('awaits a promise') });
});
