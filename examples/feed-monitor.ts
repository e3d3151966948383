// Each run reads the feed, and renders only the articles that no earlier run has.
import { Spider, type SpiderResponse } from 'reprise-crawler';

export default class News extends Spider {
  name = 'news';
  startUrls = ['https://news.example/feed.xml'];
  skipSeen = true;

  parse(response: SpiderResponse) {
    return response.followAll(response.xpath('//item/link/text()').getAll(), { callback: this.parseArticle });
  }

  parseArticle(response: SpiderResponse) {
    return { url: response.url, markdown: response.markdown('article') };
  }
}
