// Each run adds the prices that have changed. In a crontab:
// 0 6 * * * cd ~/monitor && npx reprise run price-monitor.ts -o prices.csv
import { ChangedItemsPipeline, type GoneDetails, type Request, Spider, type SpiderResponse } from 'reprise-crawler';

export default class Prices extends Spider {
  name = 'prices';
  startUrls = ['https://shop.example/'];
  conditionalRequests = true;
  pipelines = [new ChangedItemsPipeline({ key: 'url', fields: ['price'] })];

  parse(response: SpiderResponse) {
    return response.followAll('a.product', { callback: this.parseProduct });
  }

  parseProduct(response: SpiderResponse) {
    return { url: response.url, price: response.css('.price::text').get() };
  }

  *onGone(_request: Request, { items }: GoneDetails) {
    for (const { url } of items as { url: string }[]) yield { url, price: null };
  }
}
