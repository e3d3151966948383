import type { Page } from 'playwright';
import { type Action, click, type HttpResponse, waitFor } from '../../index.js';
import { formatOf, type PictureOptions, type ScrapeOptions } from './requests.js';

const DEFAULT_TIMEOUT_MS = 30_000;

/** The caller's pause, then its actions, then the picture that its formats ask for. */
function stepsOf(options: ScrapeOptions): ScrapeOptions['actions'] {
  const picture = formatOf(options, 'screenshot');
  const pause = options.waitFor > 0 ? [{ type: 'wait' as const, milliseconds: options.waitFor }] : [];
  return [...pause, ...options.actions, ...(picture ? [picture] : [])];
}

export function actionsOf(options: ScrapeOptions): Action[] {
  return stepsOf(options).map(toAction);
}

/** By default, pauses do not use up the time that a page gets to load. */
export function timeoutOf(options: ScrapeOptions): number {
  const pauses = stepsOf(options).map((step) => (step.type === 'wait' ? (step.milliseconds ?? 0) : 0));
  return options.timeout ?? pauses.reduce((sum, pause) => sum + pause, DEFAULT_TIMEOUT_MS);
}

export function takesPictures(options: ScrapeOptions): boolean {
  return stepsOf(options).some(({ type }) => type === 'screenshot');
}

/** As `data:` URLs, in the order they were taken. A file or an error page has none, as no action runs on it. */
export function picturesOf({ results }: HttpResponse): string[] {
  return results.filter((result) => typeof result === 'string');
}

function toAction(step: ScrapeOptions['actions'][number]): Action {
  switch (step.type) {
    case 'wait':
      if (step.selector) return waitFor(step.selector, { timeout: step.milliseconds });
      return settled('wait', (page) => page.waitForTimeout(step.milliseconds ?? 0));
    case 'click':
      return click(step.selector);
    case 'write':
      return settled('write', (page) => page.keyboard.type(step.text));
    case 'press':
      return settled('press', (page) => page.keyboard.press(step.key));
    case 'scroll':
      return settled('scroll', (page) => scroll(page, step.direction === 'up' ? -1 : 1, step.selector));
    case 'screenshot':
      return settled('screenshot', (page) => takePicture(page, step));
  }
}

/** Lets the page finish what the step before set off. An action that fails is reported by its function's name. */
function settled(name: string, act: (page: Page) => Promise<unknown>): Action {
  const action: Action = async (page, { settle }) => {
    await settle();
    return act(page);
  };
  return Object.defineProperty(action, 'name', { value: name });
}

/** By one screen of the page or of the element. An element that cannot scroll is brought into view. */
async function scroll(page: Page, screens: number, selector: string | undefined): Promise<void> {
  if (selector === undefined)
    return page.evaluate((by) => scrollBy({ top: by * innerHeight, behavior: 'instant' }), screens);
  const element = page.locator(selector).first();
  await element.scrollIntoViewIfNeeded();
  await element.evaluate((box, by) => box.scrollBy({ top: by * box.clientHeight, behavior: 'instant' }), screens);
}

async function takePicture(page: Page, { fullPage, quality, viewport }: PictureOptions): Promise<string> {
  if (viewport) await page.setViewportSize(viewport);
  const type = quality === undefined ? 'png' : 'jpeg';
  const bytes = await page.screenshot({ type, fullPage, quality });
  return `data:image/${type};base64,${bytes.toString('base64')}`;
}
