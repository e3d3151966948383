import { expect, test } from '@playwright/test';
import { Spider } from '../../src/index.js';

const refusalOf = (name: string) => () => new Spider({ [name]: 1 });

test('suggests the setting that a slip was meant to be', () => {
  const slips = { nmae: 'name', START_URLS: 'startUrls', startUrl: 'startUrls', maxdepht: 'maxDepth' };
  for (const [slip, meant] of Object.entries(slips)) expect(refusalOf(slip)).toThrow(`Did you mean "${meant}"?`);
});

test('suggests nothing for a setting that is near no known one', () => {
  for (const name of ['deleteGone', 'CONCURRENT_REQUESTS', 'proxy', 'x']) {
    expect(refusalOf(name)).toThrow(new TypeError(`Unknown setting "${name}".`));
  }
});
