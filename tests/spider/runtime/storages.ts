import { mergeTests } from '@playwright/test';
import type { SpiderOptions } from '../../../src/index.js';
import { test } from '../../frontier/support.js';
import { test as withSite } from '../../http/site.js';

export const STORAGES = ['memory', 'resume', 'redisUrl'] as const;

/** `storage` gives the settings for one of the three frontiers. */
export const withStorage = mergeTests(test, withSite).extend<{
  storage(kind: (typeof STORAGES)[number]): Promise<SpiderOptions>;
}>({
  storage: ({ redis }, use, info) =>
    use(async (kind) => ({
      name: 'shop',
      logLevel: 'silent',
      obeyRobots: false,
      stateDir: info.outputPath('state'),
      resume: kind === 'resume',
      redisUrl: kind === 'redisUrl' ? (await redis()).url : undefined,
    })),
});
