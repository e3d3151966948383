import { expect } from '@playwright/test';
import { tagged, test } from '../project.js';

test('the shell runs piped lines in turn, on a page that is still alive', async ({ project, site }) => {
  const shop = await site({
    '/': tagged(`<h1>Kettle</h1><script>null.price</script>
      <button onclick="fetch('/price').then((r) => r.text()).then((price) => this.append(price))"></button>`),
    '/price': tagged('20', 'text/plain'),
    '/next': tagged('<h1>Toaster</h1>'),
  });
  const { child, ended } = project.start('shell', shop.origin);

  child.stdin.end(`response.css('h1::text').get()
    await page.click('button')
    (await refresh()).css('button::text')
    missing
    await fetch('/next')
    [response.extract(model({
      name: 'h1::text' })), await page.textContent('h1')]\n`);

  const { status, stdout, stderr } = await ended;
  expect(stdout.trim().split('\n')).toEqual([
    "'Kettle'",
    "Selection [ '20' ]",
    expect.stringContaining('ReferenceError: missing is not defined'),
    `<response 200 ${shop.origin}/next>`,
    "[ { name: 'Toaster' }, 'Toaster' ]",
  ]);
  expect(stderr).toContain("TypeError: Cannot read properties of null (reading 'price')");
  expect(status).toBe(0);
});

test('.exit leaves the shell while its input is still open', async ({ project, site }) => {
  const shop = await site({ '/data.json': tagged('{"price":20}', 'application/json') });
  const { child, ended } = project.start('shell', `${shop.origin}/data.json`);

  child.stdin.write('response.json().price\n.exit\n');

  expect(await ended).toMatchObject({ status: 0, stdout: '20\n' });
});
