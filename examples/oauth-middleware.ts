import { HttpClient, type Middleware, Spider, type SpiderResponse } from 'reprise-crawler';

/** Sends a bearer token to one origin, and gets a new one when that origin answers 401. */
export function oauth(origin: string, credentials: { client_id: string; client_secret: string }): Middleware {
  let token: Promise<string> | undefined;

  async function newToken(): Promise<string> {
    const body = new URLSearchParams({ grant_type: 'client_credentials', ...credentials });
    const answer = await fetch(`${origin}/oauth/token`, { method: 'POST', body, signal: AbortSignal.timeout(30_000) });
    if (!answer.ok) throw new Error(`The token endpoint answered ${answer.status}.`);
    return ((await answer.json()) as { access_token: string }).access_token;
  }

  /** Requests that fail together share one refresh. A refresh that fails is not kept. */
  function tokenOtherThan(stale?: Promise<string>): Promise<string> {
    if (token && token !== stale) return token;
    token = newToken();
    token.catch(() => {
      token = undefined;
    });
    return token;
  }

  return {
    name: 'oauth',
    async fetch(request, next) {
      if (new URL(request.url).origin !== origin) return next(request);
      const send = async (bearer: Promise<string>) =>
        next(request.replace({ headers: { ...request.headers, authorization: `Bearer ${await bearer}` } }));
      const used = tokenOtherThan();
      const response = await send(used);
      return response.status === 401 ? send(tokenOtherThan(used)) : response;
    },
  };
}

export class Invoices extends Spider {
  client = new HttpClient();
  startUrls = ['https://api.example/invoices'];
  middlewares = [oauth('https://api.example', { client_id: 'reports', client_secret: process.env.SECRET ?? '' })];

  *parse(response: SpiderResponse) {
    const { invoices, next } = response.json<{ invoices: object[]; next?: string }>();
    yield* invoices;
    yield response.follow(next);
  }
}
