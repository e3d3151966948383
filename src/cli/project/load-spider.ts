import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, SetupError, usageError } from '../../core/errors.js';
import { defaultClient, isDefaultClient } from '../../spider/default-client.js';
import { CRAWL } from '../../spider/runtime/crawl-hooks.js';
import type { SpiderOptions } from '../../spider/settings.js';
import type { Spider } from '../../spider/spider.js';
import { moduleLoader } from '../../util/module-loader.js';
import { parseCrawlSettings } from '../flags/setting-flags.js';
import { PACKAGE_NAME, SPIDER_FILE } from '../installations.js';
import { claimStandardOutput } from '../output/standard-output.js';
import { keepImportsForPages } from './page-imports.js';

export interface LoadedSpider {
  /** A new one each time, unless the file exports an instance. */
  spider: Spider;
  /** The `-s` flags. They are laid over the spider as it starts, since its constructor may not pass them on. */
  overrides: SpiderOptions;
}

/** Gives the call that readies a run of a file's default export, which is a spider or its class. */
export async function loadSpider(file: string, flags: readonly string[] = []): Promise<() => LoadedSpider> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    const hint = /^https?:\/\//i.test(file) ? ' To crawl a URL, use "reprise crawl".' : '';
    throw usageError(`There is no file ${file}.${hint}`);
  }
  if (!SPIDER_FILE.test(file)) throw usageError(`${file} is not a .ts or .js file.`);
  claimStandardOutput();
  const exported = Object(await importDefault(file));
  const isInstance = CRAWL in exported;
  if (!isInstance && !(CRAWL in Object(exported.prototype))) {
    throw usageError(`${file} has no spider as its default export. Write "export default class extends Spider".`);
  }
  const type: typeof Spider = isInstance ? exported.constructor : exported;
  const { settings, options } = parseCrawlSettings(flags, type.settingShape);
  const [option] = Object.keys(options);
  return () => {
    const spider: Spider = isInstance ? exported : new type({ ...settings });
    if (option === undefined) return { spider, overrides: settings };
    if (!isDefaultClient(spider.client))
      throw usageError(
        `"${option}" is an option of the client, which ${file} makes itself. Give it there: new BrowserClient({ ${option} }).`,
      );
    return { spider, overrides: { ...settings, client: defaultClient(options) } };
  };
}

/** With the compiled spider kept, a later run does not load the compiler. It may hold passwords, as its source may. */
function privateCacheFolder(): string | false {
  try {
    const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'reprise');
    mkdirSync(folder, { recursive: true });
    chmodSync(folder, 0o700);
    return folder;
  } catch {
    return false;
  }
}

async function importDefault(file: string, fsCache = privateCacheFolder()): Promise<unknown> {
  const path = resolve(file);
  const jiti = moduleLoader(path, {
    // The copy that is running, also for a spider that has none installed beside it.
    virtualModules: { [PACKAGE_NAME]: await import('../../index.js') },
    fsCache,
    transformOptions: { babel: { plugins: [keepImportsForPages] } },
  });
  try {
    return await jiti.import(path, { default: true });
  } catch (error) {
    // The run must start on a full disk too, or nobody is told of it.
    if (fsCache && /^(ENOSPC|EDQUOT|EFBIG)$/.test(Object(error).code)) return importDefault(file, false);
    const [problem = ''] = messageOf(error).split('\nRequire stack:');
    if (!/^(ParseError|Cannot find (module|package))/.test(problem)) throw error;
    throw new SetupError(`Cannot load ${file}. ${problem.replace(/\s*\n\s*/g, ' ').trim()}`, { cause: error });
  }
}
