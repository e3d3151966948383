// A page is read once it has settled. Content behind a timer of over 15 s needs a wait.
import { BrowserClient, type FetchOptions, Spider, type SpiderResponse, waitFor } from 'reprise-crawler';

class WaitForReviews extends BrowserClient {
  fetch(url: string, options: FetchOptions = {}) {
    return super.fetch(url, { ...options, actions: [waitFor('.review'), ...(options.actions ?? [])] });
  }
}

export default class Reviews extends Spider {
  startUrls = ['https://shop.example/reviews'];
  client = new WaitForReviews();

  parse(response: SpiderResponse) {
    return { reviews: response.css('.review::text').getAll() };
  }
}
