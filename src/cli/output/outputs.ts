import { resolve } from 'node:path';
import { usageError } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import type { Failure } from '../../engine/parts.js';
import type { ExportPipeline } from '../../exports/export-pipeline.js';
import { JsonLinesPipeline, MarkdownPipeline, SqlitePipeline } from '../../exports/exports.js';
import { refuseUrl } from '../../exports/paths.js';
import { toJson } from '../../items/values.js';
import type { CrawlHooks } from '../../spider/runtime/crawl-hooks.js';
import { runInTerminal } from '../../spider/runtime/terminal-run.js';
import type { SpiderOptions } from '../../spider/settings.js';
import type { Spider } from '../../spider/spider.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { type WatchFlags, watchSettings } from '../flags/watch-flags.js';
import { DONE, FAILED, PARTIAL } from './exit-status.js';
import { formatOf, isFolder, itemWriter } from './formats.js';
import { isFile, jsonLine, print } from './standard-output.js';

export interface OutputFlags extends WatchFlags {
  force?: boolean;
  strict?: boolean;
}

/** For before a schedule starts, as its first run may be hours away. */
export function checkOutputFlags(spider: Partial<Spider>, flags: OutputFlags, overrides: SpiderOptions): void {
  checkPathsDiffer(flags);
  itemHooks(flags);
  watchSettings(spider, flags, overrides);
}

/** Runs a crawl with its items and failures going where the flags say, and gives the exit status. */
export async function crawlToOutputs(spider: Spider, hooks: CrawlHooks, flags: OutputFlags): Promise<number> {
  const items = itemHooks(flags);
  const watching = watchSettings(spider, flags, hooks.overrides);
  const exportChanges = flags.changes === undefined ? undefined : itemWriter(flags.changes, { append: true });
  const failures = failureList(flags);
  let hasOpened = false;
  const open = async (): Promise<void> => {
    // Adding nothing refuses a bad path before the first request.
    await exportChanges?.([]);
    await failures?.openSpider();
    hasOpened = true;
  };
  try {
    const { stats, wasInterrupted } = await runInTerminal(spider, {
      ...hooks,
      ...items,
      open,
      exportChanges,
      overrides: { ...hooks.overrides, ...watching, ...(flags.force && { runChecks: false }) },
      ...(failures && failureHooks(failures)),
    });
    if (wasInterrupted && stats.outcome !== 'failed') return INTERRUPTED_STATUS;
    const partial = flags.strict ? PARTIAL : DONE;
    return { complete: DONE, partial, stopped: INTERRUPTED_STATUS, failed: FAILED }[stats.outcome ?? 'failed'];
  } finally {
    if (hasOpened) await failures?.closeSpider();
  }
}

/** Each file or folder that a run writes, with the flag that names it. */
export function writtenPaths({ output = [], failures, changes }: WatchFlags): [flag: string, path: string][] {
  const all = [...output.map((path) => ['-o', path]), ['--failures', failures], ['--changes', changes]];
  return all.filter((pair): pair is [string, string] => isFile(pair[1]));
}

function checkPathsDiffer(flags: OutputFlags): void {
  const flagOf = new Map<string, string>();
  for (const [flag, path] of writtenPaths(flags)) {
    const earlier = flagOf.get(resolve(path));
    if (earlier) throw usageError(`${earlier} and ${flag} need different files.`);
    flagOf.set(resolve(path), flag);
  }
}

function itemHooks({ output = ['-'], key }: OutputFlags): CrawlHooks {
  const exports = output.filter(isFile).map((path) => exportTo(path, key));
  if (!output.includes('-')) return { lastPipelines: exports };
  // An item that JSON cannot hold fails alone, in a pipeline. A write that fails ends the crawl with its page not done.
  return { lastPipelines: [...exports, new StandardOutput()], deliver: (line) => print(line as string) };
}

function exportTo(path: string, key: string[] | undefined): ExportPipeline {
  refuseUrl(path, 'file');
  if (isFolder(path)) return new MarkdownPipeline(path);
  const Format = formatOf(path);
  if (Format) return key && Format === SqlitePipeline ? new SqlitePipeline(path, { key }) : new Format(path);
  throw usageError(
    `Cannot tell the format of ${path}. End its name in .jsonl, .json, .csv or .sqlite, or in / for a folder of Markdown.`,
  );
}

class StandardOutput {
  processItem(item: unknown): string {
    return jsonLine(toJson(item));
  }
}

function failureHooks(list: ExportPipeline): CrawlHooks {
  const write = ({ url, method, kind, status, reason }: Failure): void => {
    list.processItem({ url: redact(url), method, kind, status: status ?? null, reason: redact(reason) });
  };
  // A link in a site's footer is yielded by every page.
  const listed = new Set<string>();
  return {
    onFailure: write,
    onRefusedLink(link): void {
      const key = `${link.method} ${link.url}`;
      if (!listed.has(key)) write(link);
      listed.add(key);
    },
  };
}

function failureList({ failures }: OutputFlags): ExportPipeline | undefined {
  if (failures === undefined) return undefined;
  return new (formatOf(failures) ?? JsonLinesPipeline)(failures, { append: false });
}
