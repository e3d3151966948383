import { HttpClient, Spider } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { listeningLogger, page, texts } from '../support.js';

class Priced extends Spider {
  conditionalRequests = true;
  replayItems = true;
  client = new HttpClient();
  pagesSeen = new Set();
  connection = new AbortController();
  display;

  constructor(options, currency = '$') {
    super(options);
    this.display = { currency };
  }

  parse(response) {
    this.pagesSeen.add(response.url);
    return { text: this.display.currency + response.css('h1::text').get() };
  }
}

test('a changed field or constructor argument makes records stale, and the log names it', async ({ site }, info) => {
  const { url } = await site({ '/': page('5') });
  const { logger, text } = listeningLogger();
  const options = { startUrls: [url], stateDir: info.outputPath('state'), logger };
  const run = async (spider) => [...texts(await spider.collect()), spider.stats.notModifiedCount];
  await run(new Priced(options));
  expect(await run(new Priced(options))).toEqual(['$5', 1]);
  expect(text()).not.toContain('changed since');

  const spider = new Priced(options, '€');
  expect(await run(spider)).toEqual(['€5', 0]);
  expect(text()).toContain(`The spider's "display" changed since the last run`);
  // What its own crawl put into a field is no change.
  expect(await run(spider)).toEqual(['€5', 1]);
  spider.display.currency = '$';
  expect(await run(spider)).toEqual(['$5', 0]);
});
