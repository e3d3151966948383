import { createRequire } from 'node:module';
import type { BrowserType } from 'playwright';

/** Through `require`: an `import` would first scan Playwright's megabytes of CommonJS for their exports. */
export function loadChromium(): BrowserType {
  return (createRequire(import.meta.url)('playwright') as typeof import('playwright')).chromium;
}
