import { hash } from 'node:crypto';
import { counted, duration, number } from '../../terminal/wording.js';
import { describeCounts } from '../describe.js';
import { countOf, type RunRecord } from '../history/records.js';
import { changesSection } from './changes.js';
import { setUpFilter } from './filter.js';
import type { ReportData } from './gather.js';
import { html, link, Markup, time } from './markup.js';
import { runsPlot, seriesPlot } from './plots.js';
import { STYLE } from './style.js';

const MOST_PLOTS = 6;
const MOST_RUNS_LISTED = 200;
const MOST_RUNS_WITH_FAILURES = 10;

/** The report as one page that needs nothing else. Its policy lets no other script run, and nothing load. */
export function reportPage(data: ReportData): string {
  const { spider, runs, series } = data;
  const script = `(${setUpFilter})();`;
  const allowed = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;
  const policy = `default-src 'none'; img-src data:; style-src ${allowed(STYLE)}; script-src ${allowed(script)}`;
  const until = runs.at(-1)?.at ?? Date.now();
  const plots = series.slice(0, MOST_PLOTS).map((one) => seriesPlot(one, until));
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
${changesSection(data, until)}
${plots.length > 0 && html`<h2>Numbers over time</h2><div class="trends">${plots}</div>`}
${failures(runs)}
${reasons(data)}
${runs.length > 0 && runTable(runs)}
<footer>Written by Reprise on ${time(Date.now())}. Times are in UTC.</footer>
</main>
<script>${new Markup(script)}</script>
</body>
</html>
`.source;
}

function summary({ spider, runs }: ReportData): Markup {
  const last = runs.at(-1);
  const accepted = runs.findLast(({ outcome }) => outcome !== 'failed');
  const warning =
    last?.outcome === 'failed' ? 'The last run failed, so nothing was taken from it.' : 'The last run was partial.';
  const tile = (kind: string, count: number, label: string): Markup => {
    return html`<div class="card ${kind}"><b>${number(count)}</b> ${label}</div>`;
  };
  const tiles =
    accepted &&
    html`<div class="tiles">${(['changed', 'added', 'removed'] as const).map((type) => tile(type, accepted[type], type))}
${tile('', accepted.items, accepted.items === 1 ? 'item watched' : 'items watched')}</div>`;
  return html`<header>
<h1>${spider}: ${headline(accepted)}</h1>
${accepted && html`<p class="note">In the run of ${time(accepted.at)} UTC. The history has ${counted(runs.length, 'run')}.</p>`}
${last && last.outcome !== 'complete' && html`<p class="card alert ${last.outcome}"><strong>${warning}</strong> ${last.problems.join(' ')}</p>`}
</header>
${tiles}`;
}

function headline(run: RunRecord | undefined): string {
  if (!run) return 'no items are watched yet';
  if (run.isFirst) return `now watching ${counted(run.items, 'item')}`;
  return countOf(run) === 0 ? 'no changes' : counted(countOf(run), 'change');
}

type Cell = Markup | string;

/** It can scroll sideways, so the keyboard must be able to reach it. */
function table(label: string, headings: string[], rows: Cell[][], kind = ''): Markup {
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<div class="card table ${kind}" role="region" aria-label="${label}" tabindex="0"><table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${body}</tbody>
</table></div>`;
}

function failures(runs: readonly RunRecord[]): Markup | false {
  const rows = runs.toReversed().flatMap(({ at, outcome, problems, failures }): Cell[][] => {
    const lines = [...new Set(failures.map(({ reason }) => reason))].map((reason) => {
      const [first, ...others] = failures.filter((failure) => failure.reason === reason).map(({ url }) => link(url));
      const rest = others.map((other) => html`<div>${other}</div>`);
      const folded = rest.length > 0 && html`<details><summary>More pages</summary>${rest}</details>`;
      return html`<div>${reason}<div class="pages">${first}${folded}</div></div>`;
    });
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
