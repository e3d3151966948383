// Posts are collected at every step, so those that the page drops again are kept.
import { BrowserClient, Spider, type SpiderResponse, scrollToEnd } from 'reprise-crawler';

export default class Timeline extends Spider {
  startUrls = ['https://social.example/'];
  client = new BrowserClient({ actions: [scrollToEnd({ collect: '.post' })] });

  *parse(response: SpiderResponse) {
    for (const post of response.collected) yield { text: post.css('p::text').get() };
  }
}
