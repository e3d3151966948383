import { BrowserClient } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';

const BROKEN = `<script src="/gone.js"></script>
  <script>for (const _ of [1, 2]) setTimeout(() => null.price, 10)</script>
  <script>fetch('/api/price').then(({ ok }) => { if (!ok) throw new RangeError('no price'); })</script>
  <script>try { throw new Error('caught'); } catch {} console.error('only logged')</script>`;

test('a response lists the errors of its own page, once each', async ({ site }) => {
  const shop = await site({
    '/broken': BROKEN,
    '/sound': '<h1>Kettle</h1>',
    '/text': "<script>throw 'a text'</script>",
  });
  const client = new BrowserClient({ contexts: 1 });
  try {
    const { pageErrors, renderReport } = await client.fetch(`${shop.url}/broken`);

    expect(pageErrors.map(({ kind, message }) => `${kind}: ${message}`).sort()).toEqual([
      'exception: RangeError: no price',
      "exception: TypeError: Cannot read properties of null (reading 'price')",
      `script: The script ${shop.url}/gone.js did not load (status 404).`,
    ]);
    expect(renderReport.failedRequests).toEqual([`GET ${shop.url}/api/price failed (status 404).`]);
    expect((await client.fetch(`${shop.url}/sound`)).pageErrors).toEqual([]);
    expect((await client.fetch(`${shop.url}/text`)).pageErrors).toMatchObject([{ message: 'a text' }]);
  } finally {
    await client.close();
  }
});
