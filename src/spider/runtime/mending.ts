import { relative } from 'node:path';
import { redact } from '../../core/url.js';
import { exportOfStore } from '../../exports/paths.js';
import { shellWord } from '../../util/text.js';
import type { SpiderSettings } from '../settings.js';
import type { CrawlHooks } from './crawl-hooks.js';

const STATE_SETTINGS = ['name', 'stateDir', 'redisUrl'] as const;

/** The arguments with which `reprise mend` finds a crawl's sample: in its state, or else in the file `besideExport`. */
export function mendArguments(
  name: string,
  { stateDir, redisUrl }: SpiderSettings,
  { command, overrides = {} }: CrawlHooks,
  besideExport: string | undefined,
): string {
  const setting = (key: string, value: string | undefined): string[] =>
    value ? ['-s', `${key}=${redact(value)}`] : [];
  const subject = (): string[] => {
    // Only the spider's file has its client, headers and middlewares.
    if (besideExport) return [command?.file ?? [], relative('.', exportOfStore(besideExport))].flat();
    if (command?.file) return [command.file, ...STATE_SETTINGS.flatMap((key) => setting(key, overrides[key]))];
    return redisUrl ? [name, ...setting('redisUrl', redisUrl)] : [stateDir ?? name];
  };
  return [...subject(), ...(command?.flags ?? [])].map(shellWord).join(' ');
}
