import type { Stats } from '../core/stats.js';
import type { CommonFailure } from './failure-tally.js';
import { queued, skipped } from './progress.js';
import { counted, duration, number, paint, printable } from './wording.js';

export interface Summary {
  stats: Stats;
  /** A signal ended the crawl. */
  wasStopped: boolean;
  /** Every request failed or was refused. */
  allFailed: boolean;
  canResume: boolean;
  failures: CommonFailure[];
  /** What kept pages from being skipped, and the setting that mends it. */
  advice: string[];
}

export function headline({ stats, wasStopped, allFailed }: Summary): string {
  const ending = wasStopped ? 'Stopped after' : allFailed ? 'No request succeeded in' : 'Finished in';
  const work = `${counted(stats.requestsFinished, 'page')}, ${counted(stats.itemsScraped, 'item')}`;
  return `${ending} ${duration(stats.elapsed)}: ${work}.`;
}

/** The summary as a terminal shows it. */
export function formatSummary(summary: Summary, width: number): string {
  const { stats, wasStopped, allFailed, canResume, failures, advice } = summary;
  const troubles = listed({
    failed: stats.requestsFailed,
    'forbidden by robots.txt': stats.requestsDisallowed,
    'read before settling': stats.pagesUnsettled,
    'with a callback error': stats.callbackErrors,
  });
  const pages = listed({
    rendered: stats.pagesRendered,
    skipped: skipped(stats),
    'held back by limits or scope': stats.requestsDropped,
  });
  const changes = listed({ ...stats.changes });
  const rest = canResume ? 'Run it again to go on.' : 'With "resume" set, a stopped crawl can go on where it was.';
  const details = [
    (pages || troubles) && `Pages: ${[pages, troubles].filter(Boolean).join(', ')}.`,
    changes && `Changes: ${changes}.`,
    stats.itemsDropped > 0 && `${counted(stats.itemsDropped, 'item')} dropped.`,
    stats.pipelineErrors > 0 && `${counted(stats.pipelineErrors, 'pipeline error')}.`,
    ...failures.map(describeFailure),
    ...advice.map(printable),
    wasStopped && `${counted(queued(stats), 'page')} still queued. ${rest}`,
  ].filter((line): line is string => Boolean(line));
  const colour = allFailed ? 'red' : wasStopped || troubles || stats.pipelineErrors > 0 ? 'yellow' : 'green';
  const lines = [paint(colour, wrap(headline(summary), '', width)), ...details.map((line) => wrap(line, '  ', width))];
  return `${lines.join('\n')}\n`;
}

function describeFailure({ count, reason, example }: CommonFailure): string {
  const where = reason.includes(example) ? '' : ` (${count > 1 ? 'first: ' : ''}${example})`;
  return `${number(count)} x ${reason}${where}`;
}

function listed(counts: Record<string, number>): string {
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return present.map(([label, count]) => `${number(count)} ${label}`).join(', ');
}

/** Breaks at spaces only, so that a URL can still be copied. */
function wrap(text: string, indent: string, width: number): string {
  const [first = '', ...words] = text.split(' ');
  const lines = [indent + first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (longer.length <= width) lines[lines.length - 1] = longer;
    else lines.push(`${indent}  ${word}`);
  }
  return lines.join('\n');
}
