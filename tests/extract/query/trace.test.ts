import { expect, test } from '@playwright/test';
import { answerIn, Content, model, sameAnswers } from '../../../src/extract/index.js';

const url = 'https://shop.example/';
const page = (text) => new Content({ text, url });

function traced(text, read) {
  const traces = [];
  read(new Content({ text, url, onQuery: (trace) => traces.push(trace) }));
  return traces;
}

test('compares the values that were read, and not the containers around them', () => {
  const traces = traced('<li><b>a</b></li><li><b>b</b></li>', (content) => {
    for (const row of content.css('li')) row.css('b::text').get();
  });
  expect(sameAnswers(traces, page('<li class=x><b>a</b>!</li><li><b>b</b></li><p>ad</p>'))).toBe(true);
  expect(sameAnswers(traces, page('<li><b>a</b></li><li><b>c</b></li>'))).toBe(false);
  expect(sameAnswers(traces, page('<li><b>a</b></li><li><b>b</b></li><li></li>'))).toBe(false);
  expect(sameAnswers(traces, page('<li><b>a</b><b>b</b></li><li></li>'))).toBe(false);
});

test('replays a model without its extractors', () => {
  let calls = 0;
  const Item = model({ n: { query: 'b::text', extractor: () => ++calls } });
  const traces = traced('<li><b>1</b></li>', (content) => content.extractAll(Item, 'li'));
  expect(sameAnswers(traces, page('<li><b>1</b><b>unread</b></li>'))).toBe(true);
  expect(sameAnswers(traces, page('<li><b>2</b></li>'))).toBe(false);
  expect(calls).toBe(1);
});

test('says which reads found something', () => {
  const traces = traced('<h1></h1><a href=x>a</a>', (content) => [
    content.css('h1::text').get(),
    content.css('p').length,
    content.links('a'),
    content.markdown(),
  ]);
  expect(traces.map(({ found }) => found)).toEqual([false, false, true, true]);
  expect(traces[0].query).toBe('css("h1::text").get()');
});

test('a JSON answer stands as it was read, and a document that is not JSON differs', () => {
  const traces = traced('{"a":[1,2],"b":1}', (content) => content.jmespath('a').pop());
  expect(sameAnswers(traces, page('{"a":[1,2],"b":2}'))).toBe(true);
  expect(sameAnswers(traces, page('<p>'))).toBe(false);
});

test('a read can be stored, and made again on a later document', () => {
  const traces = traced('<li><b>a</b></li><nav>menu</nav>', (content) => {
    for (const row of content.css('li')) row.xpath('.//b/text()').getAll();
    content.markdown(undefined, { remove: ['nav'] });
  });
  const reads = structuredClone(traces.map(({ read }) => read));
  const later = page('<li><b>z</b></li><nav>menu</nav>');
  expect(reads.map((read) => answerIn(later, read))).toEqual([
    '1',
    '["z"]',
    expect.stringMatching(/^"[-* ]*\*\*z\*\*"$/),
  ]);
});
