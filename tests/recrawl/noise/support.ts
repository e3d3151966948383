import { randomBytes } from 'node:crypto';
import { Spider } from '../../../src/index.js';

export const token = () => randomBytes(16).toString('hex');

/** A route whose body is made for each request. */
export const made =
  (make: (request, response) => string, type = 'text/html') =>
  (request, response) => {
    const body = make(request, response);
    if (!response.headersSent) response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' });
    response.end(body);
  };

export const json = (make: (request, response) => unknown) =>
  made((request, response) => JSON.stringify(make(request, response)), 'application/json');

/** A script that writes what the body of an async function returns into the price. */
export const setsPrice = (script: string) =>
  `<script>const get = (...args) => fetch(...args).then((answer) => answer.json());
  (async () => { ${script} })().then((text) => { document.querySelector('.price').textContent = text; });</script>`;

export class Prices extends Spider {
  override conditionalRequests = true;

  override *parse(response) {
    yield { path: new URL(response.url).pathname, price: response.css('.price::text').get() };
    yield* response.followAll('a.item');
  }
}

export const prices = (items) => items.map(({ path, price }) => `${path} ${price}`).sort();
