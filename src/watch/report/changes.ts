import { number } from '../../core/wording.js';
import { countOf, type ItemChange } from '../../items/history/records.js';
import { describeCounts, nameOf } from '../describe.js';
import { difference, fieldRow, itemTitle, TYPE_LABELS, valueRows } from './fields.js';
import type { ReportData, RunChanges } from './gather.js';
import { html, type Markup, time } from './markup.js';
import { sparkline } from './plots.js';

/** The latest changes in full view, and earlier runs' folded. */
export function changesSection({ changed, items, period }: ReportData): Markup {
  const [latest, ...earlier] = changed;
  if (!latest) return html`<p class="note">No changes are stored.</p>`;
  const lineOf = (key: string, field: string): Markup | undefined => {
    const series = items.get(key)?.series(period.since) ?? [];
    const found = series.find((other) => other.field === field);
    return found && sparkline(found, period.until);
  };
  const folded = earlier.map((run) => {
    return html`<details class="run"><summary>${heading(run)}</summary>${list(run)}</details>`;
  });
  return html`<div class="run"><h3>${heading(latest)}</h3>${list(latest, lineOf)}</div>${folded}`;
}

type LineOf = (key: string, field: string) => Markup | undefined;

function heading({ run }: RunChanges): Markup {
  return html`${time(run.at)} <span class="note">${describeCounts(run)}</span>`;
}

function list({ run, changes }: RunChanges, lineOf?: LineOf): Markup {
  const rest = countOf(run) - changes.length;
  return html`<ul class="changes card">${changes.map((change) => entry(change, lineOf))}</ul>
${rest > 0 && html`<p class="note">And ${number(rest)} more, which the filter finds and <code>reprise changes --items</code> lists.</p>`}`;
}

function entry(change: ItemChange, lineOf?: LineOf): Markup {
  const { type, key, url, before, after } = change;
  const name = nameOf(change);
  const rows =
    type === 'changed'
      ? change.fields.map((field) => fieldRow(field, html`${difference(change, field)}${lineOf?.(key, field)}`))
      : valueRows(after ?? before ?? {}, [key, name]);
  return html`<li><span class="tag ${type}">${TYPE_LABELS[type]}</span> ${itemTitle(key, url, name)} <dl>${rows}</dl></li>`;
}
