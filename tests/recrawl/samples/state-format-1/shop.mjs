// The stored pages hold a digest of this file, so it must stay as it is.
import { Spider } from 'reprise-crawler';

export default class Shop extends Spider {
  name = 'shop';
  stateDir = 'state';
  startUrls = ['http://127.0.11.1:27011/'];
  conditionalRequests = true;
  maxAge = Number.POSITIVE_INFINITY;

  *parse(response) {
    yield { url: response.url, text: response.css('h1::text').get() };
    yield* response.followAll('a');
  }
}
