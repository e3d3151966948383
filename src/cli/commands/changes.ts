import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import { type ChangeReport, readChangeReport, type VisitNote } from '../../recrawl/history/records.js';
import { defaultStateDir, stateName } from '../../spider/runtime/state-dir.js';
import { withScheme } from '../../spider/seeds/url-list/urls.js';
import { type SpiderOptions, settingShape } from '../../spider/settings.js';
import { StateFile } from '../../storage/sqlite/state-file.js';
import { number } from '../../terminal/wording.js';
import { DONE } from '../exit-status.js';
import { SPIDER_FILE } from '../installations.js';
import { loadSpider } from '../load-spider.js';
import { parseSettings } from '../setting-flags.js';
import { claimStandardOutput, jsonLine, type Print, textLines } from '../standard-output.js';
import { nameOfCrawl, typedUrl } from '../urls.js';

const MOST_NAMES_TOLD = 10;

export async function changes(
  subjects: [string, ...string[]],
  flags: { json?: boolean; set?: string[] },
): Promise<number> {
  const print = claimStandardOutput();
  const stateDir = await stateDirOf(subjects, flags.set);
  const state = StateFile.openReadOnly(stateDir);
  try {
    const report = await readChangeReport(state);
    if (!report) throw new SetupError(`No run with "conditionalRequests" is stored in ${stateDir}.`);
    await (flags.json ? printJson : printText)(report, print);
    return DONE;
  } finally {
    state.close();
  }
}

async function stateDirOf(subjects: [string, ...string[]], flags: string[] | undefined): Promise<string> {
  const [subject] = subjects;
  if (SPIDER_FILE.test(subject) && statSync(subject, { throwIfNoEntry: false })?.isFile()) {
    const { spider, overrides } = await loadSpider(subject, flags);
    const settings = spider.resolveSettings({ overrides });
    if (settings.redisUrl) throw new SetupError('This spider keeps its state in Redis, which "changes" cannot read.');
    return settings.stateDir ?? defaultStateDir(stateName(spider, settings));
  }
  const { stateDir, name }: SpiderOptions = parseSettings(flags, settingShape);
  if (stateDir) return stateDir;
  const named = defaultStateDir(name ?? subject);
  const crawled = subjects.every(withScheme) ? [defaultStateDir(nameOfCrawl(subjects.map(typedUrl)))] : [];
  const found = [named, subject, ...crawled].find((folder) => existsSync(join(folder, 'state.sqlite')));
  if (found) return found;
  const known = existsSync(dirname(named)) ? readdirSync(dirname(named)).slice(0, MOST_NAMES_TOLD) : [];
  const hint =
    known.length > 0 ? `There is state for: ${known.join(', ')}.` : 'Run it with "conditionalRequests" first.';
  throw new SetupError(`There is no spider file or saved state for "${subject}". ${hint}`);
}

async function printJson({ pages }: ChangeReport, print: Print): Promise<void> {
  for await (const { url, finding, rendered = false, reason } of pages) {
    await print(jsonLine(JSON.stringify({ url: redact(url), finding, rendered, reason: reason && redact(reason) })));
  }
}

async function printText({ startedAt, pages }: ChangeReport, print: Print): Promise<void> {
  const lines: Record<VisitNote['finding'], string[]> = {
    new: [],
    changed: [],
    gone: [],
    failed: [],
    refused: [],
    unchanged: [],
    'seen before': [],
  };
  const counts = new Map<string, number>(['new', 'changed', 'gone', 'unchanged'].map((finding) => [finding, 0]));
  for await (const page of pages) {
    counts.set(page.finding, (counts.get(page.finding) ?? 0) + 1);
    const wasSkipped = (page.finding === 'unchanged' || page.finding === 'seen before') && !page.reason;
    if (!wasSkipped) lines[page.finding].push(`${page.finding.padEnd(9)}  ${page.url}${why(page)}`);
  }
  const totals = [...counts].map(([finding, count]) => `${number(count)} ${finding}`).join(', ');
  const heading = `The run of ${startedAt.toISOString().replace(/\.\d+/, '')}: ${totals}.`;
  await print(textLines([heading, ...Object.values(lines).flatMap((group) => group.sort())]));
}

function why({ finding, reason, rendered }: VisitNote): string {
  if (!reason) return '';
  const wasRead = finding === 'new' || finding === 'changed' || finding === 'unchanged';
  return wasRead ? `  (${rendered ? 'rendered' : 'fetched'}: ${reason})` : `  (${reason})`;
}
