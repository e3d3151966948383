import { expect, test } from '@playwright/test';
import { convert, LIMITS } from '../../../src/extract/documents/conversion.js';
import { joinPages } from '../../../src/extract/documents/pdf-pages.js';
import { BrowserClient, HttpResponse } from '../../../src/index.js';
import { test as withSite } from '../../http/site.js';
import { docx, lockedOfficeFile, lockedPdf, pdf, pptx, xlsx } from './samples.js';

const read = (body, type = 'application/octet-stream', path = '/get') =>
  new HttpResponse({
    url: `https://library.example${path}`,
    status: 200,
    headers: { 'content-type': type },
    body,
  }).readDocument();

withSite('reads a PDF that Chromium printed', async ({ site }) => {
  const { origin } = await site({
    '/': `<h1>Kettle manual</h1><p>Fill it with cold water, close the lid and press the switch.</p>
      <h2>Care</h2><p>Descale it every month, or more often where the water is hard.</p>`,
  });
  const client = new BrowserClient();
  const { results } = await client.fetch(origin, { actions: [(page) => page.pdf()] }).finally(() => client.close());
  expect({ ...(await read(results[0])) }).toEqual({
    title: 'Kettle manual',
    markdown: expect.stringMatching(/^# Kettle manual\n\nFill it.*switch\.\n\n## Care\n\nDescale it/),
    text: expect.stringMatching(/^Kettle manual\n\nFill it/),
    html: expect.stringContaining('<h2>Care</h2>'),
  });
});

test('knows a document by its bytes, whatever it is served as', async () => {
  for (const type of ['application/octet-stream', 'text/html'])
    expect(await read(docx('Terms', 'Pay soon.'), type)).toMatchObject({ markdown: '# Terms\n\nPay soon.' });
  expect(await read('<title>Formats</title><p>It starts with %PDF-1.4</p>', 'text/html', '/a.pdf')).toMatchObject({
    title: 'Formats',
  });
  expect(await read('# Notes\n\nBoil', 'text/markdown')).toMatchObject({ title: 'Notes', text: 'Notes\n\nBoil' });
  await expect(read('GIF89a', 'image/gif')).rejects.toThrow('neither a page nor a document');
});

test('reads each slide under its title', async () => {
  const slides = pptx([
    ['Spring', 'Sow the beans.'],
    ['Autumn', 'Pick them.'],
  ]);
  const { title, text } = await read(slides);
  expect({ title, text }).toEqual({ title: 'Spring', text: 'Spring\n\nSow the beans.\n\nAutumn\n\nPick them.' });
});

test('reads each sheet as a table under its name', async () => {
  const workbook = xlsx({
    Prices: [
      ['Item', 'Price'],
      ['Pot | lid', 12.5],
    ],
    Stock: [
      ['Item', 'Left'],
      ['Urn', 3],
    ],
  });
  expect(await read(workbook)).toMatchObject({
    title: 'Prices',
    markdown: [
      '## Prices\n\n| Item | Price |\n| --- | --- |\n| Pot \\| lid | 12.5 |',
      '## Stock\n\n| Item | Left |\n| --- | --- |\n| Urn | 3 |',
    ].join('\n\n'),
  });
});

test('text that looks like a tag stays text', async () => {
  for (const body of [
    pdf([['Write <img src=x onerror=a> here.']]),
    docx('Tags', 'Write &lt;img src=x onerror=a> here.'),
  ])
    expect((await read(body)).html).toContain('Write &lt;img src=x onerror=a&gt; here.');
});

test('keeps the few words of a page that is mostly a picture, and is named after its file', async () => {
  const { title, text } = await read(
    pdf([['Our new kettle is here.', '[picture]']]),
    'application/pdf',
    '/Spring%20sale.pdf',
  );
  expect({ title, text }).toEqual({ title: 'Spring sale.pdf', text: 'Our new kettle is here.' });
});

test('leaves out running headers and page numbers, and no heading that differs', async () => {
  const pages = [1, 2, 3].map((n) => ['Acme handbook', `# Step ${n}`, `Turn the dial to mark ${n}.`, `Page ${n} of 3`]);
  const steps = [1, 2, 3].map((n) => `# Step ${n}\n\nTurn the dial to mark ${n}.`);
  expect(await read(pdf(pages))).toMatchObject({ title: 'Step 1', markdown: ['Acme handbook', ...steps].join('\n\n') });
});

test("ranks a PDF's numbered headings alike on every page, and takes no list or running title for one", () => {
  const pages = ['# Rules\n\n## 1. Boats\n\n### 1.1. Sails', '### Rules\n\n# 1.2. Oars', 'Rules\n\n### •Ash •Oak'];
  expect(joinPages(pages).trim()).toBe('# Rules\n\n## 1. Boats\n\n### 1.1. Sails\n\n### 1.2. Oars\n\n- Ash\n- Oak');
});

test('says why a document cannot be read', async () => {
  await expect(read(pdf([['[picture]']]))).rejects.toThrow('no text');
  await expect(read(pptx([['', 'scan.png']]))).rejects.toThrow('no text');
  for (const locked of [lockedPdf, lockedOfficeFile]) await expect(read(locked)).rejects.toThrow('locked');
  await expect(read(pdf([['Cut']]).subarray(0, 200))).rejects.toThrow('damaged');
  for (const empty of [docx('', ''), pptx([['', '']]), xlsx({ Prices: [], Stock: [] })]) {
    await expect(read(empty)).rejects.toThrow('no text');
    await expect(read(empty.subarray(0, 300))).rejects.toThrow('damaged');
  }
  await expect(read('', 'application/pdf')).rejects.toThrow('damaged');
});

test('refuses a document past a limit', async () => {
  const long = pdf(Array.from({ length: 3000 }, (_, page) => [`Page ${page} has these words.`]));
  const within = (limits) => convert('a.pdf', long, true, { ...LIMITS, ...limits });
  await expect(within({ mebibytes: 0.1 })).rejects.toThrow('larger than the limit of 0.1 MiB');
  await expect(within({ seconds: 0 })).rejects.toThrow('limit of 0 s');
  await expect(within({ memoryMebibytes: 1 })).rejects.toThrow('memory than the limit of 1 MiB');
});
