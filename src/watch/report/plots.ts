import { counted, number } from '../../terminal/wording.js';
import { describeCounts, shorten } from '../describe.js';
import { countOf, type RunRecord } from '../history/records.js';
import type { Series } from './gather.js';
import { html, type Markup, time, timeText } from './markup.js';

const MOST_BARS = 90;
/** So that a few runs do not become blocks. */
const FEWEST_SLOTS = 12;
const LOWEST_BAR = 2;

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

/** A value holds until it changes, so the line is made of steps. It runs on a little, to show the last one. */
function steps({ points }: Series, until: number): string {
  const amounts = points.map(({ amount }) => amount);
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const start = points[0]?.at ?? until;
  const x = (at: number): number => rounded((92 * (at - start)) / (until - start || 1));
  const y = (amount: number): number => rounded(high === low ? 50 : 85 - (75 * (amount - low)) / (high - low));
  const moves = points.map(({ at, amount }, index) => (index === 0 ? `M0 ${y(amount)}` : `H${x(at)}V${y(amount)}`));
  return `${moves.join('')}H100`;
}

function labelOf({ field, points }: Series): string {
  return `${field}: ${points.map(({ text }) => text).join(', ')}`;
}

export function sparkline(series: Series, until: number): Markup {
  return drawing('spark', labelOf(series), html`<path class="line" d="${steps(series, until)}"/>`);
}

export function seriesPlot(series: Series, until: number): Markup {
  const { name, field, points } = series;
  const sorted = points.toSorted((a, b) => a.amount - b.amount);
  const path = steps(series, until);
  return html`<figure class="card">
<figcaption><strong>${shorten(name)}</strong><span class="ends"><span>${field}</span><b>${points.at(-1)?.text}</b></span></figcaption>
${drawing('trend', labelOf(series), html`<path class="area" d="${path}V100H0Z"/><path class="line" d="${path}"/>`)}
<div class="ends"><span>${sorted[0]?.text} to ${sorted.at(-1)?.text}</span><span>${number(points.length)} versions</span></div>
</figure>`;
}
