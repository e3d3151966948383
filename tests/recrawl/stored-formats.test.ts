import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { jsonLines, test } from '../cli/project.js';
import { serveSampleSite } from './samples/state-format-1/site.js';

const sample = (name: string) => readFileSync(new URL(`samples/state-format-1/${name}`, import.meta.url));

test('a state file of format 1 still skips its unchanged pages, and sees a change', async ({ project }) => {
  project.write('shop.mjs', sample('shop.mjs').toString());
  mkdirSync(join(project.folder, 'state'));
  writeFileSync(join(project.folder, 'state/state.sqlite'), gunzipSync(sample('state.sqlite.gz')));
  const { pages, close } = await serveSampleSite();
  const run = async () => {
    const items = jsonLines((await project.reprise('run', 'shop.mjs')).stdout);
    const notes = jsonLines((await project.reprise('changes', 'shop.mjs', '--json')).stdout);
    return { items, notes: notes.map(({ finding, rendered }) => `${finding}${rendered ? ', rendered' : ''}`).sort() };
  };

  try {
    expect((await project.reprise('changes', 'shop.mjs')).stdout).toContain('3 new');
    // Each page is of a kind of its own, and so is due for the daily audit.
    expect(await run()).toEqual({ items: [], notes: Array(3).fill('unchanged, rendered') });
    expect(await run()).toEqual({ items: [], notes: ['unchanged', 'unchanged', 'unchanged'] });

    pages['/api/kettle'] = '18';
    pages['/'] += '<!-- no effect -->';
    expect(await run()).toEqual({
      items: [{ url: 'http://127.0.11.1:27011/kettle', text: '18' }],
      notes: ['changed, rendered', 'unchanged', 'unchanged, rendered'],
    });
  } finally {
    close();
  }
});
