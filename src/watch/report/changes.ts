import { number } from '../../terminal/wording.js';
import { describeCounts, distinctTexts, nameOf, shorten, textOf, wordDiff } from '../describe.js';
import { valueIn } from '../history/differences.js';
import { countOf, type ItemChange } from '../history/records.js';
import { amountOf, type ReportData, type RunChanges, type Series } from './gather.js';
import { html, link, type Markup, time } from './markup.js';
import { sparkline } from './plots.js';

const MOST_FIELDS_SHOWN = 8;
const LONGEST_VALUE_SHOWN = 200;
const LABELS = { added: 'Added', changed: 'Changed', removed: 'Removed' };

/** The latest changes in full view, and earlier runs' folded. */
export function changesSection({ changed, series }: ReportData, until: number): Markup {
  const [latest, ...earlier] = changed;
  if (!latest) return html`<h2>What changed</h2><p class="note">No changes are stored.</p>`;
  const lineOf = (key: string, field: string): Markup | undefined => {
    const found = series.find((other: Series) => other.key === key && other.field === field);
    return found && sparkline(found, until);
  };
  const options = Object.entries(LABELS).map(([type, label]) => html`<option value="${type}">${label}</option>`);
  const folded = earlier.map((run) => {
    return html`<details class="run"><summary>${heading(run)}</summary>${list(run)}</details>`;
  });
  return html`<div class="bar"><h2>What changed</h2>
<div id="filter" role="search" hidden>
<input type="search" aria-label="Filter the changes" placeholder="Filter by name or value">
<select aria-label="Kind of change"><option value="">All</option>${options}</select>
</div></div>
<p id="matches" class="note" role="status"></p>
<div class="run"><h3>${heading(latest)}</h3>${list(latest, lineOf)}</div>
${folded}`;
}

type LineOf = (key: string, field: string) => Markup | undefined;

function heading({ run }: RunChanges): Markup {
  return html`${time(run.at)} <span class="note">${describeCounts(run)}</span>`;
}

function list({ run, changes }: RunChanges, lineOf?: LineOf): Markup {
  const rest = countOf(run) - changes.length;
  return html`<ul class="changes card">${changes.map((change) => entry(change, lineOf))}</ul>
${rest > 0 && html`<p class="note">And ${number(rest)} more, which <code>reprise changes --items</code> lists.</p>`}`;
}

function entry(change: ItemChange, lineOf?: LineOf): Markup {
  const { type, key, url, before, after } = change;
  const name = nameOf(change);
  const item = after ?? before;
  const rows =
    type === 'changed'
      ? change.fields.map((field) => row(field, html`${difference(change, field)}${lineOf?.(key, field)}`))
      : change.fields
          .map((field) => [field, textOf(valueIn(item, field))] as const)
          .filter(([, text]) => text !== key && text !== name)
          .slice(0, MOST_FIELDS_SHOWN)
          .map(([field, text]) => row(field, html`<span>${shorten(text, LONGEST_VALUE_SHOWN)}</span>`));
  const title = link(/^https?:\/\//.test(key) ? key : url, shorten(name ?? key, LONGEST_VALUE_SHOWN));
  return html`<li data-type="${type}"><span class="tag ${type}">${LABELS[type]}</span>
<div class="item">${title} ${name && html`<small>${shorten(key, LONGEST_VALUE_SHOWN)}</small>`}</div>
<dl>${rows}</dl></li>`;
}

function row(field: string, value: Markup): Markup {
  return html`<dt>${shorten(field)}</dt> <dd>${value}</dd> `;
}

function difference(change: ItemChange, field: string): Markup {
  const [before, after] = [valueIn(change.before, field), valueIn(change.after, field)];
  const parts = wordDiff(before, after)?.map(({ kind, text }) => {
    return kind === 'same' ? text : kind === 'added' ? html`<ins>${text}</ins>` : html`<del>${text}</del>`;
  });
  if (parts) return html`<span class="diff">${parts}</span>`;
  const [old, now] = distinctTexts(before, after);
  return html`<span><del>${old}</del> → <ins>${now}</ins>${share(amountOf(before), amountOf(after))}</span>`;
}

function share(before: number | undefined, after: number | undefined): Markup | undefined {
  if (!before || after === undefined) return undefined;
  const percent = Math.round((100 * (after - before)) / Math.abs(before));
  return percent === 0
    ? undefined
    : html` <span class="share">${percent < 0 ? '▼' : '▲'} ${number(Math.abs(percent))}%</span>`;
}
