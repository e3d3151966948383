import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Browser, TestInfo } from '@playwright/test';
import { ignoreFailure } from '../browser/chromium/timeout.js';
import { failureFile } from '../browser/page/failure-files.js';
import type { Step } from '../core/contracts/download.js';
import { type HttpResponse, isHtml } from '../core/response.js';
import { troublesOf } from '../core/response-status.js';
import { redact } from '../core/url.js';
import { Gate } from './gate.js';
import { GatedBrowser } from './gated-browser.js';

const MOST_PAGES = 20;
/** All pictures together must leave the runner time to end the test. */
const DRAWING_MS = 15_000;

/** The latest pages of a test's crawls, to be attached to its report should it fail. */
export class SeenPages {
  readonly #pages: { url: string; response: HttpResponse; gate: Gate }[] = [];

  step(gate: Gate): Step {
    return async ({ request }, next) => {
      const download = await next();
      if (download.kind === 'response' && download.response.status > 0) {
        // Without its observer, so that reading it here does not count as the callback's.
        this.#pages.push({ url: request.url, response: download.response.with({ observer: undefined }), gate });
        if (this.#pages.length > MOST_PAGES) this.#pages.shift();
      }
      return download;
    };
  }

  async attachTo(info: TestInfo, openBrowser: () => Promise<Browser>): Promise<void> {
    const endsAt = performance.now() + DRAWING_MS;
    for (const [index, { url, response, gate }] of this.#pages.entries()) {
      const title = `page ${index + 1}, ${redact(url)}`;
      const file = (extension: string): string =>
        info.outputPath(`${index + 1}-${basename(failureFile(url, '', extension))}`);
      const type = response.headers['content-type'] ?? 'text/plain';
      const isPage = response.rendered || isHtml(type);
      const path = file(isPage ? 'html' : 'txt');
      writeFileSync(path, isPage ? response.text : response.body);
      await info.attach(`${title}: ${isPage ? 'HTML' : 'body'}`, { path, contentType: isPage ? 'text/html' : type });

      const errors = troublesOf(response).join('\n');
      if (errors) await info.attach(`${title}: errors`, { body: redact(errors), contentType: 'text/plain' });

      const timeout = endsAt - performance.now();
      // A page that failed has had its picture taken.
      if (!response.rendered || response.screenshotPath || timeout <= 0) continue;
      const picture = await draw(response, { gate, openBrowser, path: file('png'), timeout }).catch(ignoreFailure);
      if (picture) await info.attach(`${title}: picture`, { path: file('png') });
    }
  }
}

/**
 * Draws the HTML that the callback got, with its styles and no scripts. A picture taken during the crawl would slow
 * every test that passes, and keep its pages running for longer than a real crawl does.
 */
async function draw(
  { url, text }: HttpResponse,
  { gate, openBrowser, path, timeout }: { gate: Gate; openBrowser(): Promise<Browser>; path: string; timeout: number },
): Promise<Buffer> {
  const quietGate = new Gate({ allowNetwork: gate.isOpen, player: gate.player, warn: () => {} });
  const browser = new GatedBrowser(openBrowser, quietGate, () => true);
  const context = await browser.newContext();
  try {
    const page = await context.newPage();
    const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': "script-src 'none'" };
    let isServed = false;
    await page.route('**', (route) => {
      if (!route.request().isNavigationRequest()) return route.continue();
      // Frames and refreshes would ask the site for pages again.
      if (isServed) return route.fulfill({ status: 204 });
      isServed = true;
      return route.fulfill({ headers, body: text });
    });
    // A style sheet that never comes leaves a page that is still worth seeing.
    await page.goto(url, { timeout: timeout / 3 }).catch(ignoreFailure);
    return await page.screenshot({ path, timeout: timeout / 3 });
  } finally {
    await context.close();
    await browser.release();
  }
}
