import { findBrowser } from '../../browser/chromium/executable.js';
import { launchBrowser } from '../../browser/chromium/launch.js';
import { messageOf, SetupError } from '../../core/errors.js';
import { duration } from '../../core/wording.js';
import { print, textLines } from '../output/standard-output.js';

/** A browser that is found may still lack a library or crash on its first page, so this one is really used. */
export async function doctor(): Promise<void> {
  await print(textLines([`Node.js  ${process.versions.node} on ${process.platform} ${process.arch}`]));
  const { path, source } = await findBrowser();
  await print(textLines([`Browser  ${path} (found through ${source})`]));
  const startedAt = performance.now();
  const { browser, close, isSandboxed } = await launchBrowser({ executablePath: path }, true);
  try {
    const page = await browser.newPage();
    await page.setContent('<body><script>document.body.append(document.createElement("main"))</script>');
    await page.locator('main').waitFor({ state: 'attached' });
  } catch (cause) {
    throw new SetupError(`The browser started, but could not run a page's script. ${messageOf(cause)}`, { cause });
  } finally {
    await close();
  }
  const took = duration((performance.now() - startedAt) / 1000);
  await print(textLines([`Version  ${browser.version()}, which started and rendered a page in ${took}`]));
  await print(textLines([`Sandbox  ${isSandboxed ? 'on' : `off, ${whyNoSandbox()}`}`]));
}

function whyNoSandbox(): string {
  return process.getuid?.() === 0
    ? 'as it cannot start under root. For sites that you do not trust, crawl as an ordinary user.'
    : "as it cannot start here. It needs user namespaces, or Debian's package chromium-sandbox.";
}
