// The shop that docs/tutorial.md crawls. Start it with: node practice-shop.js [PORT]
import { createHash, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PER_LISTING = 3;
const SURCHARGES = { small: 0, medium: 5, large: 12 };
const INVOICES = ['1001', '1002', '1003'];
const PASSWORD = 'kettle';

const products = [
  { id: 1, name: 'Copper kettle', price: 40, stock: { count: 12 } },
  { id: 2, name: 'Walnut tray', price: 25, stock: { count: 3 } },
  { id: 3, name: 'Linen basket', price: 18, stock: { count: 30 } },
  { id: 4, name: 'Enamel jug', price: 22, stock: { count: 8 } },
  // Its page throws, for the tutorial's step on empty fields.
  { id: 5, name: 'Slate clock', price: 55, stock: null },
];
const sessions = new Set();

/** Runs in the browser. */
async function drawPage() {
  const load = async (path) => (await fetch(`/api${path}`)).json();
  const show = (selector, value) => Object.assign(document.querySelector(selector), { textContent: value });
  const main = document.querySelector('main');
  const data = await load(location.pathname);

  if (data.products) {
    const links = data.products.map(({ id, name }) => `<li><a class="product" href="/product/${id}">${name}</a>`);
    const next = data.next ? `<a class="next" href="${data.next}">Next</a>` : '';
    main.innerHTML = `<h1>For the home</h1><ul>${links.join('')}</ul>${next}`;
    return;
  }
  const options = data.sizes.map((size) => `<option>${size}`).join('');
  main.innerHTML = `<h1>${data.name}</h1><select id="size">${options}</select><p class="price">${data.price}</p>
    <p class="stock"></p><p>Products that you have viewed: <b class="viewed"></b></p>`;
  main.onchange = async ({ target }) => show('.price', (await load(`${location.pathname}?size=${target.value}`)).price);
  const viewed = Number((await cookieStore.get('viewed'))?.value ?? 0) + 1;
  await cookieStore.set('viewed', viewed);
  show('.viewed', viewed);
  show('.stock', `${data.stock.count} in stock`);
}

const html = (body) => ({
  type: 'text/html',
  body: `<!doctype html><title>The Practice Shop</title><nav><a href="/account">Account</a></nav><main>${body}</main>`,
});
const json = (value) => ({ type: 'application/json', body: JSON.stringify(value) });
const redirect = (location, headers) => ({ status: 303, headers: { location, ...headers } });
const NOT_FOUND = { status: 404, ...html('Not found') };

function dataOf(path, size) {
  const product = products.find(({ id }) => path === `/product/${id}`);
  if (product) {
    return { ...product, price: `$${product.price + (SURCHARGES[size] ?? 0)}.00`, sizes: Object.keys(SURCHARGES) };
  }
  const listed = (some) => some.map(({ id, name }) => ({ id, name }));
  if (path === '/') return { products: listed(products.slice(0, PER_LISTING)), next: '/page/2' };
  if (path === '/page/2') return { products: listed(products.slice(PER_LISTING)) };
}

async function logIn(request) {
  if (request.method !== 'POST' || new URLSearchParams(await text(request)).get('password') !== PASSWORD) {
    return html('<form method="post"><input name="password" type="password"><button>Log in</button></form>');
  }
  const session = randomUUID();
  sessions.add(session);
  return redirect('/account', { 'set-cookie': `session=${session}; HttpOnly` });
}

function account(request, path) {
  if (!sessions.has(request.headers.cookie?.match(/session=([\w-]+)/)?.[1])) return redirect('/login');
  const link = (number) => `<a class="invoice" href="/account/${number}.txt">${number}</a>`;
  if (path === '/account') return html(INVOICES.map(link).join(' '));
  const number = INVOICES.find((each) => path === `/account/${each}.txt`);
  return number ? { type: 'text/plain', body: `Invoice ${number}\n` } : NOT_FOUND;
}

function answer(request) {
  const { pathname: path, searchParams } = new URL(`http://shop${request.url}`);
  if (path === '/login') return logIn(request);
  if (path.startsWith('/account')) return account(request, path);
  if (path === '/sale' && request.method === 'POST') {
    products[0].price = 32;
    return { type: 'text/plain', body: 'The kettle is on sale.\n' };
  }
  const data = dataOf(path.replace(/^\/api/, ''), searchParams.get('size'));
  if (!data) return NOT_FOUND;
  const page = path.startsWith('/api/') ? json(data) : html(`<script>(${drawPage})()</script>`);
  const etag = `"${createHash('sha1').update(page.body).digest('hex')}"`;
  const headers = { etag, 'cache-control': 'no-cache' };
  return request.headers['if-none-match'] === etag ? { status: 304, headers } : { ...page, headers };
}

const server = createServer(async (request, response) => {
  const { status = 200, type, headers, body } = await answer(request);
  console.log(`${status} ${request.method} ${request.url}`);
  response.writeHead(status, { ...(type && { 'content-type': `${type}; charset=utf-8` }), ...headers }).end(body);
});
server.listen(Number(process.argv[2] ?? 4000), '127.0.0.1', () => {
  console.log(`The shop is at http://127.0.0.1:${server.address().port}/ until you press Ctrl-C.`);
});
