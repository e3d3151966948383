import { resolve } from 'node:path';
import { usageError } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import type { Failure } from '../../engine/parts.js';
import type { ExportPipeline } from '../../exports/export-pipeline.js';
import { JsonLinesPipeline, MarkdownPipeline, SqlitePipeline } from '../../exports/exports.js';
import { toJson } from '../../items/values.js';
import type { CrawlHooks } from '../../spider/runtime/crawl-hooks.js';
import { runInTerminal } from '../../spider/runtime/terminal-run.js';
import type { SpiderOptions } from '../../spider/settings.js';
import type { Spider } from '../../spider/spider.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { changeExport, type WatchFlags, watchSettings } from '../flags/watch-flags.js';
import { DONE, FAILED, PARTIAL } from './exit-status.js';
import { formatOf, isFolder, isSqlite } from './formats.js';
import { jsonLine, type Print } from './standard-output.js';

export interface OutputFlags extends WatchFlags {
  include?: string[];
  exclude?: string[];
  force?: boolean;
  strict?: boolean;
}

/** Runs a crawl with its items and failures going where the flags say, and gives the exit status. */
export async function crawlToOutputs(
  spider: Spider,
  hooks: CrawlHooks,
  flags: OutputFlags,
  print: Print,
): Promise<number> {
  const items = itemHooks(flags, print);
  const watching = watchSettings(spider, flags, hooks.overrides);
  const exportChanges = await changeExport(flags);
  const failures = await openFailureList(flags);
  try {
    const { stats } = await runInTerminal(spider, {
      ...hooks,
      ...items,
      exportChanges,
      overrides: { ...hooks.overrides, ...watching, ...settingsOf(flags, hooks.overrides) },
      ...(failures && failureHooks(failures)),
    });
    const partial = flags.strict ? PARTIAL : DONE;
    return { complete: DONE, partial, stopped: INTERRUPTED_STATUS, failed: FAILED }[stats.outcome ?? 'failed'];
  } finally {
    await failures?.closeSpider();
  }
}

/** Patterns add to those that `-s` gives. */
function settingsOf({ force, include, exclude }: OutputFlags, given: SpiderOptions = {}): SpiderOptions {
  return {
    ...(force && { runChecks: false }),
    ...(include && { includeUrls: [...(given.includeUrls ?? []), ...include] }),
    ...(exclude && { excludeUrls: [...(given.excludeUrls ?? []), ...exclude] }),
  };
}

function itemHooks({ output, key }: OutputFlags, print: Print): CrawlHooks {
  const Format = output === undefined ? undefined : formatOf(output);
  if (output === undefined || output === '-') {
    // An item that JSON cannot hold fails alone, in a pipeline. A write that fails ends the crawl with its page not done.
    return { lastPipelines: [new StandardOutput()], deliver: (line) => print(line as string) };
  }
  if (isFolder(output)) return { lastPipelines: [new MarkdownPipeline(output)] };
  if (!Format)
    throw usageError(
      `Cannot tell the format of ${output}. End its name in .jsonl, .json, .csv or .sqlite, or in / for a folder of Markdown.`,
    );
  return { lastPipelines: [key && isSqlite(output) ? new SqlitePipeline(output, { key }) : new Format(output)] };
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

async function openFailureList({ failures, output }: OutputFlags): Promise<ExportPipeline | undefined> {
  if (failures === undefined) return undefined;
  if (output && resolve(output) === resolve(failures)) throw usageError('-o and --failures need different files.');
  const list = new (formatOf(failures) ?? JsonLinesPipeline)(failures, { append: false });
  await list.openSpider();
  return list;
}
