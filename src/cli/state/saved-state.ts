import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Store } from '../../core/contracts/store.js';
import { SetupError } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import { ExportPipeline } from '../../exports/export-pipeline.js';
import { exportOfStore, storesOfExport } from '../../exports/paths.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { defaultStateDir, stateName } from '../../spider/runtime/state-dir.js';
import { withScheme } from '../../spider/seeds/url-list/urls.js';
import { type SpiderSettings, settingShape } from '../../spider/settings.js';
import { StateFile } from '../../storage/sqlite/state-file.js';
import { parseCrawlSettings } from '../flags/setting-flags.js';
import { typedUrl } from '../flags/values.js';
import { SPIDER_FILE } from '../installations.js';
import { loadSpider } from '../project/load-spider.js';
import { nameOfCrawl, nameOfList } from './crawl-names.js';

const MOST_NAMES_TOLD = 10;

/** A spider's state, open for reading. */
export interface SavedState {
  store: Store;
  name: string;
  /** Where it is, for messages. */
  place: string;
  /** The spider's, if its file was named. */
  settings?: SpiderSettings;
  close(): void;
}

export type Subjects = [string, ...string[]];

/** Takes no lock, so it works while a crawl runs. The subjects are a spider's file, name or folder, start URLs or their list. */
export async function withSavedState<T>(
  subjects: Subjects,
  flags: string[] | undefined,
  use: (state: SavedState) => Promise<T>,
  { readsExports = false } = {},
): Promise<T> {
  const state = await openSavedState(subjects, flags, readsExports);
  try {
    return await use(state);
  } finally {
    state.close();
  }
}

export function noHistory({ place }: SavedState): SetupError {
  return new SetupError(`No item history is stored in ${place}. Run the spider with --key, or set "itemKey", first.`);
}

/** `readsExports` is for what a crawl also keeps beside each export: the spider's own, or one named after its file. */
async function openSavedState(
  subjects: Subjects,
  flags: string[] | undefined,
  readsExports: boolean,
): Promise<SavedState> {
  const [subject] = subjects;
  if (SPIDER_FILE.test(subject) && statSync(subject, { throwIfNoEntry: false })?.isFile()) {
    const { spider, overrides } = (await loadSpider(subject, flags))();
    const settings = spider.resolveSettings({ overrides });
    const { redisUrl, stateDir } = settings;
    const name = stateName(spider, settings);
    if (redisUrl) return { ...(await inRedis(redisUrl, [name])), settings };
    const folder = stateDir ?? defaultStateDir(name);
    const own = settings.pipelines.flatMap((pipeline) => ExportPipeline.anchorOf(pipeline) ?? []);
    const beside = readsExports ? besideFirstOf([...subjects.slice(1), ...own]) : undefined;
    if (readsExports && !beside && !hasState(folder))
      throw new SetupError(`There is no saved state for ${subject}. If it ran with -o, name its export after it.`);
    return { ...(beside ?? inFolder(folder, name)), settings };
  }
  const {
    stateDir,
    redisUrl,
    name = nameOfList(subject) ?? subject,
  } = parseCrawlSettings(flags, settingShape).settings;
  const crawled = subjects.every(withScheme) ? [nameOfCrawl(subjects.map(typedUrl))] : [];
  if (redisUrl) return inRedis(redisUrl, [name, ...crawled]);
  const named = defaultStateDir(name);
  const found = stateDir ?? [named, subject, ...crawled.map(defaultStateDir)].find(hasState);
  if (found) return inFolder(found, found === name ? basename(resolve(found)) : name);
  const beside = besideFirstOf([subject]);
  if (beside) return beside;
  const entries = existsSync(dirname(named)) ? readdirSync(dirname(named)) : [];
  const known = entries.filter((entry) => hasState(join(dirname(named), entry))).slice(0, MOST_NAMES_TOLD);
  const hint =
    known.length > 0
      ? `There is state for: ${known.join(', ')}.`
      : 'Run it with "conditionalRequests" or "itemKey" first.';
  throw new SetupError(`There is no spider file or saved state for "${subject}". ${hint}`);
}

function hasState(folder: string): boolean {
  return existsSync(join(folder, 'state.sqlite'));
}

function besideFirstOf(exports: readonly string[]): SavedState | undefined {
  const [file] = exports.flatMap(storesOfExport);
  return file ? inFolder(dirname(file), relative('.', exportOfStore(file)), basename(file)) : undefined;
}

function inFolder(folder: string, name: string, file?: string): SavedState {
  const store = StateFile.openReadOnly(folder, file);
  return { store, name: redact(name), place: file ? name : folder, close: () => store.close() };
}

async function inRedis(redisUrl: string, names: [string, ...string[]]): Promise<SavedState> {
  const [{ loadPeers }, { Server }, { RedisStore, keyBaseOf }] = await Promise.all([
    import('../../storage/redis/peers.js'),
    import('../../storage/redis/server.js'),
    import('../../storage/redis/redis-store.js'),
  ]);
  const server = new Server(await loadPeers(), redisUrl);
  try {
    await server.connect(createLogger(names[0], 'warn'));
    const place = `Redis at ${server.endpoint}`;
    for (const name of names) {
      const store = new RedisStore(server, keyBaseOf(name));
      if (!(await store.exists())) continue;
      await store.checkFormat();
      return { store, name, place, close: () => server.close() };
    }
    throw new SetupError(`There is no saved state for "${names[0]}" in ${place}.`);
  } catch (error) {
    server.close();
    throw error;
  }
}
