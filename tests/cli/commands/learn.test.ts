import { expect } from '@playwright/test';
import { jsonLines, MAIN, test } from '../project.js';

const card = (name: string, price: string) =>
  `<div class="card"><h2>${name}</h2><dl><dt>Delivery</dt><dd>€4,99</dd><dt>Today's price</dt><dd>${price}</dd></dl></div>`;
/** The cards are written by a script, so only a browser sees them. */
const listing = (cards: string[], pager = '') =>
  `<meta charset="utf-8"><main></main>${pager}<script>document.querySelector('main').innerHTML = ${JSON.stringify(cards.join(''))}</script>`;

test('prints a crawl that can be pasted into a shell, or only its queries', async ({ site, project }) => {
  const shop = await site({
    '/': listing([card('Kettle', '€19,99'), card('Mug', '€4,99')], '<a class="next" href="/2">→</a>'),
    '/2': listing([card('Pan', '€31,00')]),
  });

  const { stdout, status } = await project.reprise('learn', shop.origin, 'name=Kettle', 'price=19.99');
  const [command, , heading, row] = stdout.split('\n');
  expect([status, heading, row]).toEqual([0, 'This page gives 2 rows:', '{"name":"Kettle","price":"€19,99"}']);

  const crawl = await project.spawn('sh', '-c', command.replace('reprise', `"${process.execPath}" "${MAIN}"`)).ended;
  expect(jsonLines(crawl.stdout).map(({ price }) => price)).toEqual(['€19,99', '€4,99', '€31,00']);

  const json = await project.reprise('learn', shop.origin, 'name=Kettle', '--json');
  expect(JSON.parse(json.stdout)).toEqual({ items: '.card', follow: 'a.next', fields: { name: 'h2::text' } });
});

test('says what is wrong with an example', async ({ site, project }) => {
  const shop = await site({ '/': '<h1>Blue kettle</h1>' });

  expect(await project.reprise('learn', shop.origin, 'Blue kettle')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs a name and a value'),
  });
  expect(await project.reprise('learn', shop.origin, 'name=Blue ketle')).toEqual({
    status: 1,
    stdout: '',
    stderr: `reprise: The example of "name", "Blue ketle", is not on ${shop.origin}/. The nearest text is "Blue kettle".\n`,
  });
});

test('says so if the queries could be checked on no other page', async ({ site, project }) => {
  const shop = await site({ '/p/1': '<h1>Kettle</h1><a href="/p/2">Mug</a>' });

  expect(await project.reprise('learn', `${shop.origin}/p/1`, 'name=Kettle', '--json', '--no-browser')).toEqual({
    status: 0,
    stdout: '{"fields":{"name":"h1::text"}}\n',
    stderr: expect.stringContaining('checked on this page alone: no other like it could be loaded.'),
  });
});

test('says that a page is nested too deep, without a stack', async ({ site, project }) => {
  const shop = await site({ '/': `${'<div>'.repeat(2000)}Kettle` });

  expect(await project.reprise('learn', shop.origin, 'name=Kettle', '--no-browser')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^reprise: .*nest more than 1024 deep.*\n$/),
  });
});

test('says what its first rows do not show', async ({ site, project }) => {
  const cards = ['Kettle', 'Mug', 'Pan', 'Rug'].map(
    (name, id) => `<li><h2>${name}</h2>${id < 3 ? `<b>$${id}.99</b>` : ''}`,
  );
  const shop = await site({ '/': cards.join('') });

  const { stderr } = await project.reprise('learn', shop.origin, 'name=Kettle', 'price=0.99', '--no-browser');
  expect(stderr).toMatch(/"price" is empty in 1 of 4 rows.*No link to a next page/s);
});
