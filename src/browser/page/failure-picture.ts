import { join } from 'node:path';
import type { Page } from 'playwright';
import { digest } from '../../core/fingerprint.js';
import { ignoreFailure, within } from '../chromium/timeout.js';

const PICTURE_MS = 5000;

/** A path in `folder`, with a name made of the URL's harmless characters. */
export function failureFile(url: string, folder: string, extension: string): string {
  const { hostname, pathname } = new URL(url);
  const name = `${hostname}${pathname}`
    .replace(/[^a-z0-9]+/gi, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 80);
  return join(folder, `${name}-${digest(url).slice(0, 8)}.${extension}`);
}

/** Saves a picture, and gives its path. Undefined when none could be taken. */
export async function pictureOfFailure(page: Page, url: string, folder: string): Promise<string | undefined> {
  const path = failureFile(url, folder, 'png');
  const picture = await within(page.screenshot({ path, timeout: PICTURE_MS }), PICTURE_MS).catch(ignoreFailure);
  return picture && path;
}
