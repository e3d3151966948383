import { hash } from 'node:crypto';
import { counted, duration, number } from '../../core/wording.js';
import { countOf, type RunRecord } from '../../items/history/records.js';
import { describeCounts, nameOf } from '../describe.js';
import { amountIn, percentChange } from './amounts.js';
import { changesSection } from './changes.js';
import type { ReportData } from './gather.js';
import { searchForm, setUpSearch } from './in-page.js';
import { html, link, Markup, time } from './markup.js';
import { runsPlot, seriesPlot } from './plots.js';
import { packedItems, searchSection } from './search.js';
import { STYLE } from './style.js';

const MOST_PLOTS = 6;
const MOST_CAUSES_AT_THE_TOP = 3;
const MOST_RUNS_LISTED = 200;
const MOST_RUNS_WITH_FAILURES = 10;

/** The report as one page that needs nothing else. Its policy lets no other script run, and nothing load. */
export function reportPage(data: ReportData): string {
  const { spider, runs } = data;
  const script = `(${setUpSearch})(${searchForm});`;
  const allowed = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;
  const policy = `default-src 'none'; img-src data:; style-src ${allowed(STYLE)}; script-src ${allowed(script)}`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${spider}: what changed</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<main>
${summary(data)}
${runs.length > 0 && runsPlot(runs)}
${searchSection(data)}
<div id="overview">
${changesSection(data)}
${trends(data)}
</div>
${failures(runs)}
${reasons(data)}
${runs.length > 0 && runTable(runs)}
<footer>Written by Reprise on ${time(Date.now())}. Times are in UTC.</footer>
</main>
${packedItems(data)}
<script>${new Markup(script)}</script>
</body>
</html>
`.source;
}

/** The top says whether the last run was good, when it was, and why not. */
function summary({ spider, runs }: ReportData): Markup {
  const last = runs.at(-1);
  const accepted = runs.findLast(({ outcome }) => outcome !== 'failed');
  const tile = (kind: string, count: number, label: string): Markup => {
    return html`<div class="card ${kind}"><b>${number(count)}</b> ${label}</div>`;
  };
  const older =
    accepted !== last &&
    accepted &&
    html`<p class="note older">The figures below are from the last good run, on ${time(accepted.at)} UTC.</p>`;
  const tiles =
    accepted &&
    html`<div class="tiles">${(['changed', 'added', 'removed'] as const).map((type) => tile(type, accepted[type], type))}
${tile('', accepted.items, accepted.items === 1 ? 'item watched' : 'items watched')}</div>`;
  const verdict = last?.outcome === 'failed' ? 'failed, so nothing was taken from it' : `was ${last?.outcome}`;
  return html`<header>
<h1>${spider}: ${headline(runs, accepted)}</h1>
${last && html`<p class="note">The last run, on ${time(last.at)} UTC, ${verdict}. The history has ${counted(runs.length, 'run')}.</p>`}
${last && last.outcome !== 'complete' && html`<div class="card alert ${last.outcome}"><p>${last.problems.join(' ')}</p>${causes(last).slice(0, MOST_CAUSES_AT_THE_TOP)}</div>`}
${older}
</header>
${tiles}`;
}

function headline(runs: readonly RunRecord[], accepted: RunRecord | undefined): string {
  const failed = runs.length - 1 - (accepted ? runs.indexOf(accepted) : -1);
  if (failed > 0) return `the last ${failed > 1 ? counted(failed, 'run') : 'run'} failed`;
  if (!accepted) return 'no items are watched yet';
  if (accepted.isFirst) return `now watching ${counted(accepted.items, 'item')}`;
  return countOf(accepted) === 0 ? 'no changes' : counted(countOf(accepted), 'change');
}

/** The numbers that changed last and, among those of one run, by the greatest share. */
function trends({ changed, items, period }: ReportData): Markup | false {
  const plots = new Map<string, Markup>();
  for (const { changes } of changed) {
    const moves = changes.flatMap((change) =>
      change.fields.flatMap((field) => {
        const percent = percentChange(amountIn(change.before, field), amountIn(change.after, field));
        return percent ? [{ change, field, size: Math.abs(percent) }] : [];
      }),
    );
    for (const { change, field } of moves.sort((a, b) => b.size - a.size)) {
      const { key } = change;
      const all = plots.size < MOST_PLOTS ? items.get(key)?.series(period.since) : undefined;
      const series = all?.find((other) => other.field === field);
      if (series) plots.set(JSON.stringify([key, field]), seriesPlot(series, period.until, nameOf(change) ?? key));
    }
  }
  return plots.size > 0 && html`<h2>Numbers over time</h2><div class="trends">${[...plots.values()]}</div>`;
}

type Cell = Markup | string;

/** It can scroll sideways, so the keyboard must be able to reach it. */
function table(label: string, headings: string[], rows: Cell[][], kind = ''): Markup {
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<div class="card table ${kind}" role="region" aria-label="${label}" tabindex="0"><table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${body}</tbody>
</table></div>`;
}

/** Each reason for which pages failed in a run, with those pages. */
function causes({ failures }: RunRecord): Markup[] {
  return [...new Set(failures.map(({ reason }) => reason))].map((reason) => {
    const [first, ...others] = failures.filter((failure) => failure.reason === reason).map(({ url }) => link(url));
    const rest = others.map((other) => html`<div>${other}</div>`);
    const folded = rest.length > 0 && html`<details><summary>More pages</summary>${rest}</details>`;
    return html`<div>${reason}<div class="pages">${first}${folded}</div></div>`;
  });
}

function failures(runs: readonly RunRecord[]): Markup | false {
  const rows = runs.toReversed().flatMap((run): Cell[][] => {
    const { at, outcome, problems } = run;
    const lines = causes(run);
    if (outcome === 'failed') lines.unshift(html`<div><strong>The run failed.</strong> ${problems.join(' ')}</div>`);
    return lines.length > 0 ? [[time(at), html`${lines}`]] : [];
  });
  const shown = table('Failures', ['Run', 'What went wrong'], rows.slice(0, MOST_RUNS_WITH_FAILURES), 'failures');
  return rows.length > 0 && html`<h2>Latest failures</h2>${shown}`;
}

function reasons({ reasons }: ReportData): Markup | false {
  const title = 'Why pages were rendered or fetched';
  const rows = reasons.map(({ count, reason, example }) => [
    number(count),
    html`${reason}<br><small>${link(example)}</small>`,
  ]);
  return rows.length > 0 && html`<h2>${title}</h2>${table(title, ['Pages', 'Reason, for one of them'], rows)}`;
}

function runTable(runs: readonly RunRecord[]): Markup {
  const headings = ['Run', 'Outcome', 'Changes', 'Items', 'Pages', 'Rendered', 'Skipped', 'Failed', 'Took'];
  const rows = runs.slice(-MOST_RUNS_LISTED).map((run) => {
    const { total, rendered, skipped, failed } = run.pages;
    const outcome = html`<span class="tag ${run.outcome}">${run.outcome}</span>`;
    const counts = [run.items, total, rendered, skipped, failed].map(number);
    return [
      time(run.at),
      outcome,
      run.outcome === 'failed' ? '' : describeCounts(run),
      ...counts,
      duration(run.seconds),
    ];
  });
  const label = rows.length < runs.length ? `The last ${counted(rows.length, 'run')}` : `All runs (${rows.length})`;
  return html`<h2>Runs</h2><details><summary>${label}</summary>${table('Runs', headings, rows.reverse(), 'runs')}</details>`;
}
