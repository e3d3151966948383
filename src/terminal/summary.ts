import type { Stats } from '../core/stats.js';
import { counted, duration, number, paint, printable } from '../core/wording.js';
import type { CommonFailure } from './failure-tally.js';
import { queued, skipped } from './progress.js';

export interface Summary {
  stats: Stats;
  canResume: boolean;
  failures: CommonFailure[];
  /** What kept pages from being skipped, and the setting that mends it. */
  advice: string[];
}

const MOST_FIELDS_NAMED = 10;
const ENDINGS = {
  complete: { words: 'Finished in', colour: 'green' },
  partial: { words: 'Finished in', colour: 'yellow' },
  stopped: { words: 'Stopped after', colour: 'yellow' },
  failed: { words: 'Failed after', colour: 'red' },
} as const;

export function headline({ stats }: Summary): string {
  const { outcome = 'stopped', pagesSucceeded } = stats;
  const ending = outcome === 'failed' && pagesSucceeded === 0 ? 'No request succeeded in' : ENDINGS[outcome].words;
  const work = `${counted(stats.requestsFinished, 'page')}, ${counted(stats.itemsScraped, 'item')}`;
  return `${ending} ${duration(stats.elapsed)}: ${work}.`;
}

/** A field that no item has filled most often has a query that matches nothing. */
export function emptyFields({ fields }: Stats): string[] {
  const names = Object.keys(fields).filter((name) => fields[name] === 0);
  return names.slice(0, MOST_FIELDS_NAMED).map((name) => printable(`The field "${name}" was never filled.`));
}

/** The summary as a terminal shows it. */
export function formatSummary(summary: Summary, width: number): string {
  const { stats, canResume, failures, advice } = summary;
  const wasStopped = stats.outcome === 'stopped';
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
    ...emptyFields(stats),
    ...(wasStopped ? [] : stats.problems.map(printable)),
    ...advice.map(printable),
    wasStopped && `${counted(queued(stats), 'page')} still queued. ${rest}`,
  ].filter((line): line is string => Boolean(line));
  const { colour } = ENDINGS[stats.outcome ?? 'stopped'];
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
