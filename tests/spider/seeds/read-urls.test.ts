import { truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { readUrls } from '../../../src/spider/seeds/read-urls.js';

const A = 'https://shop.example/a';
const B = 'https://shop.example/b';

function save(content: string | Buffer, name = 'list.csv') {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

async function read(content: string | Buffer, { name = 'list.csv', ...options } = {} as Record<string, string>) {
  const bad: number[] = [];
  const requests = await readUrls(save(content, name), { ...options, onBadRow: ({ line }) => bad.push(line) });
  return { urls: requests.map(({ url }) => url), meta: requests.map(({ meta }) => meta), bad };
}

const table = `name,URL\nCafé,${A}\nPot,${B}\n`;
for (const [form, content] of Object.entries({
  'a byte order mark': `\ufeff${table}`,
  'UTF-16 and tabs': Buffer.from(`\ufeff${table.replaceAll(',', '\t')}`, 'utf16le'),
  'semicolons and CRLF': table.replaceAll(',', ';').replaceAll('\n', '\r\n'),
  'a sep= line': `sep=;\n${table.replaceAll(',', ';')}`,
  'a title and blank rows': `Links, from shop.example\n,\n\n${table.replace('Pot', ',\n\nPot')}`,
  'spaces and quotes': `name , URL\n"Café", " ${A} "\nPot ,\u00a0${B} `,
})) {
  test(`reads a table saved with ${form}`, async () => {
    const meta = [
      { name: 'Café', URL: A },
      { name: 'Pot', URL: B },
    ];
    expect(await read(content)).toEqual({ urls: [A, B], meta, bad: [] });
  });
}

test('keeps the commas and semicolons of a plain list', async () => {
  const even = [`${A}/@1,2;3`, `${B}/@4,5;6`];
  expect((await read(even.join('\n'), { name: 'list.txt' })).urls).toEqual(even);
  expect((await read(['url', ...even].join('\n'))).urls).toEqual(even);
  expect((await read([...even, A].join('\n'))).urls).toEqual([...even, A]);
  expect((await read(`${A}?ids=1,2\n${B}?ids=3,4`)).urls).toEqual([`${A}?ids=1,2`, `${B}?ids=3,4`]);
});

test('reads a table with no header, and asks where it could be a plain list', async () => {
  expect(await read(`Kettle,${A}\nPot,${B}`)).toMatchObject({ urls: [A, B], meta: [{ 1: 'Kettle' }, { 1: 'Pot' }] });
  await expect(read(`${A},Kettle\n${B},Pot`)).rejects.toThrow(/line 1 could end the URL.*"column"/);
  expect((await read(`${A},Kettle\n${B},Pot`, { column: '1' })).urls).toEqual([A, B]);
});

test('adds a missing scheme and skips comments', async () => {
  const { urls, bad } = await read('# shops\nshop.example/a\n//shop.example/b\nlocalhost:8080/c\nme@shop.example');
  expect(urls).toEqual([A, B, 'http://localhost:8080/c']);
  expect(bad).toEqual([5]);
});

test('reports each bad row by its line and goes on', async () => {
  const lines = [
    'name,url',
    'a,n/a',
    `"two\nlines",${A}`,
    '',
    'b,',
    `"open,${A}`,
    `5" disk,${B}`,
    `c,${A},x`,
    `"d",${B}`,
  ];
  expect(await read(lines.join('\r\n'))).toMatchObject({ urls: [A, B, B], bad: [2, 6, 7, 9] });
});

test('reports a URL that is not in UTF-8', async () => {
  expect(await read(Buffer.from(`${A}\n${B}/é`, 'latin1'))).toMatchObject({ urls: [A], bad: [2] });
});

test('asks for the column when several hold URLs', async () => {
  const content = `Product,Image\n${A},${B}`;
  await expect(read(content)).rejects.toThrow(/ambiguous: the columns "Product", "Image".*"column"/);
  await expect(read(content, { column: 'page' })).rejects.toThrow('Its columns are "Product", "Image"');
  expect((await read(content, { column: 'IMAGE' })).urls).toEqual([B]);
  expect((await read(`image,url\n${A},${B}`)).urls).toEqual([B]);
});

test('refuses a file that is missing, binary, without URLs or too large', async () => {
  await expect(readUrls(test.info().outputPath('none.txt'))).rejects.toThrow('no such file');
  await expect(read('PK\x03\x04\0\0')).rejects.toThrow('not a text file');
  await expect(read('name,price\nPot,3')).rejects.toThrow('has no URLs');
  const large = save('');
  truncateSync(large, 64 * 2 ** 20 + 1);
  await expect(readUrls(large)).rejects.toThrow('limit of 64 MiB');
});

test('refuses a table whose values or headings are not in UTF-8', async () => {
  const tables = [`name,url\nPot,${A}\nCaf\xe9 \x80,${B}`, `Gr\xf6\xdfe;url\n5;${A}`, `name,url\n\x96\x7b,${A}`];
  for (const [index, line] of [3, 1, 2].entries()) {
    await expect(read(Buffer.from(tables[index], 'latin1'))).rejects.toThrow(
      `list.csv, line ${line}: the text is not UTF-8`,
    );
  }
  expect((await read(`name,url\n\ufffd,${A}`)).meta).toEqual([{ name: '\ufffd', url: A }]);
});
