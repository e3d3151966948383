import { counted } from '../../core/wording.js';
import { countOf, type RunRecord } from '../../items/history/records.js';
import { shorten } from '../../util/text.js';
import { describeCounts } from '../describe.js';
import type { Amount } from './amounts.js';
import { html, type Markup, time, timeText } from './markup.js';
import type { Series } from './timeline.js';

const MOST_BARS = 90;
/** So that a few runs do not become blocks. */
const FEWEST_SLOTS = 12;
const LOWEST_BAR = 2;
/** A plot is at least this high, as a share of its values, so that a cent does not look like a cliff. */
const LEAST_SPAN = 0.2;
const MOST_VALUES_NAMED = 12;

/** The drawing stretches to its box. Labels stay outside it, so that they keep their size on a phone. */
function drawing(kind: string, label: string, shapes: Markup | Markup[]): Markup {
  return html`<svg class="${kind}" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${label}">${shapes}</svg>`;
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

/** A bar of changes for each run. The first run adds every item, and would dwarf the rest. */
export function runsPlot(allRuns: readonly RunRecord[]): Markup {
  const runs = allRuns.slice(-MOST_BARS);
  const most = Math.max(1, ...runs.map((run) => (run.isFirst ? 0 : countOf(run))));
  const slot = 100 / runs.length;
  const width = (0.7 * 100) / Math.max(runs.length, FEWEST_SLOTS);
  const bars = runs.map((run, index) => {
    let top = 100;
    const blocks = blocksOf(run, most).map(([kind, height]) => {
      top -= height;
      const left = rounded((index + 0.5) * slot - width / 2);
      return html`<rect class="${kind}" x="${left}" y="${rounded(top)}" width="${rounded(width)}" height="${rounded(height)}"/>`;
    });
    return html`<g><title>${timeText(run.at)}: ${run.outcome === 'failed' ? 'failed' : describeCounts(run)}</title>${blocks}</g>`;
  });
  const legend = ['changed', 'added', 'removed'];
  if (runs.some(({ isFirst }) => isFirst)) legend.push('first');
  if (runs.some(({ outcome }) => outcome === 'failed')) legend.push('failed');
  const names = legend.map((kind) => {
    return html`<span class="key ${kind}">${kind === 'first' || kind === 'failed' ? `${kind} run` : kind}</span>`;
  });
  const label = `The changes in each of the last ${counted(runs.length, 'run')}. The table of runs has the numbers.`;
  return html`<figure class="card">
<figcaption class="ends"><span>Up to ${counted(most, 'change')} a run</span><span class="legend">${names}</span></figcaption>
${drawing('bars', label, bars)}
<div class="ends">${[runs[0], runs.length > 1 ? runs.at(-1) : undefined].map((run) => run && time(run.at))}</div>
</figure>`;
}

function blocksOf(run: RunRecord, most: number): [kind: string, height: number][] {
  if (run.outcome === 'failed' || run.isFirst) return [[run.isFirst ? 'first' : 'failed', 100]];
  if (countOf(run) === 0) return [['first', LOWEST_BAR]];
  return (['changed', 'added', 'removed'] as const)
    .filter((type) => run[type] > 0)
    .map((type) => [type, Math.max(LOWEST_BAR, (run[type] / most) * (100 - 2 * LOWEST_BAR))]);
}

function amountsOf({ points }: Series): Amount[] {
  return points.flatMap(({ amount }) => amount ?? []);
}

/** A value holds until it changes, so the line is made of steps. It breaks where there was no value. */
function steps(series: Series, until: number): string {
  const { points } = series;
  const sizes = amountsOf(series).map(({ size }) => size);
  const [low, high] = [Math.min(...sizes), Math.max(...sizes)];
  const span = Math.max(high - low, LEAST_SPAN * Math.max(Math.abs(low), Math.abs(high)));
  const start = points[0]?.at ?? until;
  // The line runs on a little, to show the last step.
  const x = (at: number): number => rounded((92 * (at - start)) / (until - start || 1));
  const y = (size: number): number => rounded(50 - (80 * (size - (low + high) / 2)) / span);
  const moves = points.map(({ at, amount }, index) => {
    if (!points[index - 1]?.amount) return amount ? `M${x(at)} ${y(amount.size)}` : '';
    return `H${x(at)}${amount ? `V${y(amount.size)}` : ''}`;
  });
  return moves.join('') + (points.at(-1)?.amount ? 'H100' : '');
}

function textOf({ amount, isRemoval }: Series['points'][number]): string {
  return amount?.text ?? (isRemoval ? 'removed' : 'no value');
}

function line(kind: string, series: Series, until: number): Markup {
  const values = series.points.slice(-MOST_VALUES_NAMED).map(textOf);
  const label = `${series.field}: ${series.points.length > values.length ? '…, ' : ''}${values.join(', ')}`;
  return drawing(kind, label, html`<path class="line" d="${steps(series, until)}"/>`);
}

export function sparkline(series: Series, until: number): Markup {
  return line('spark', series, until);
}

export function seriesPlot(series: Series, until: number, name?: string): Markup {
  const { field, points } = series;
  const [first, last] = [points[0], points.at(-1)];
  const sorted = amountsOf(series).sort((a, b) => a.size - b.size);
  const title = name && html`<strong><bdi>${shorten(name)}</bdi></strong>`;
  const range = html`low <bdi>${sorted[0]?.text}</bdi>, high <bdi>${sorted.at(-1)?.text}</bdi>`;
  return html`<figure class="card">
<figcaption>${title} <span class="ends"><span>${shorten(field)}</span> <b><bdi>${first && textOf(first)}</bdi> → <bdi>${last && textOf(last)}</bdi></b></span></figcaption>
${line('trend', series, until)}
<div class="ends">${time(first?.at ?? until)} ${time(until)}</div>
<div class="ends"><span>${range}</span> <span>${counted(sorted.length, 'value')}</span></div>
</figure>`;
}
