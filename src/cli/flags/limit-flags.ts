import { usageError } from '../../core/errors.js';
import type { SpiderOptions } from '../../spider/settings.js';

export interface LimitFlags {
  maxPages?: string;
  maxPagesPerSite?: string;
  depth?: string;
}

export function limitsOf({ maxPages, maxPagesPerSite, depth }: LimitFlags): SpiderOptions {
  return {
    ...(maxPages !== undefined && { maxRequests: wholeNumber('--max-pages', maxPages, 1) }),
    ...(maxPagesPerSite !== undefined && {
      maxRequestsPerSite: wholeNumber('--max-pages-per-site', maxPagesPerSite, 1),
    }),
    ...(depth !== undefined && { maxDepth: wholeNumber('--depth', depth, 0) }),
  };
}

export function wholeNumber(flag: string, text: string, least: number): number {
  if (/^\d{1,15}$/.test(text.trim()) && Number(text) >= least) return Number(text);
  throw usageError(`${flag} needs a whole number, ${least} or more, but got "${text}".`);
}
