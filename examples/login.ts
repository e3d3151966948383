// The session logs in once, and again whenever a page shows that it has expired.
import { BrowserClient, Spider, type SpiderResponse } from 'reprise-crawler';

export default class Orders extends Spider {
  startUrls = ['https://shop.example/orders'];
  client = new BrowserClient({
    sessions: {
      default: {
        login: async (page) => {
          await page.goto(new URL('/login', this.startUrls[0]).href);
          await page.fill('[name=password]', process.env.SHOP_PASSWORD ?? '');
          await page.click('button');
          await page.waitForURL('**/orders');
        },
        isLoggedOut: (response) => response.css('[name=password]').length > 0,
      },
    },
  });

  *parse(response: SpiderResponse) {
    for (const order of response.css('.order::text').getAll()) yield { order };
  }
}
