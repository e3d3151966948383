import { gzipSync } from 'node:zlib';
import { counted, number } from '../../core/wording.js';
import { shorten } from '../../util/text.js';
import { nameOf, textOf } from '../describe.js';
import { shownValue } from './amounts.js';
import { itemTitle, TYPE_LABELS, valueRows } from './fields.js';
import type { ReportData } from './gather.js';
import { type PackedItems, searchForm } from './in-page.js';
import { html, Markup, time } from './markup.js';
import { seriesPlot } from './plots.js';
import { LONGEST_VALUE, type Timeline } from './timeline.js';

const ITEMS_IN_A_BLOCK = 250;
/** Shared among the items, to give the length at which their values are cut. */
const CHARACTERS_FOR_A_FIELD = 5_000_000;

function longestValue({ items }: ReportData): number {
  return Math.min(LONGEST_VALUE, Math.max(100, Math.floor(CHARACTERS_FOR_A_FIELD / items.size / 100) * 100));
}

/** The filter, and the place for what it finds. Without scripts it stays hidden. */
export function searchSection(data: ReportData): Markup {
  const { items, leftOut, period } = data;
  const longest = longestValue(data);
  const isCut = [...items.values()].some(({ item }) =>
    Object.values(item).some((value) => textOf(value).length > longest),
  );
  const limits = [
    leftOut.items && html`To stay small, this page has only the ${counted(items.size, 'item')} that changed last. `,
    leftOut.earlierChanges && html`Changes up to ${time(period.since)} are left out. `,
    isCut && html`Only the first ${number(longest)} characters of a value are shown and searched. `,
  ];
  const options = Object.entries(TYPE_LABELS).map(([type, label]) => html`<option value="${type}">${label}</option>`);
  return html`<div class="bar"><h2>What changed</h2>
<div id="filter" role="search" hidden>
<input type="search" aria-label="Filter the items" placeholder="Find any item" autocomplete="off">
<select aria-label="Last change" autocomplete="off"><option value="">All</option>${options}</select>
</div></div>
<p id="matches" class="note" role="status"></p>
<div id="found" hidden><ul class="changes card"></ul><button type="button">Show more</button>
${limits.some(Boolean) && html`<p class="note">${limits}<code>reprise history --json</code> has every item in full.</p>`}</div>`;
}

/**
 * Every item with its history, as compressed text that the browser need not look at until the filter is used. Laid out
 * as elements, 100,000 items would take it minutes.
 */
export function packedItems(data: ReportData): Markup {
  const items = [...data.items.values()];
  const longest = longestValue(data);
  const pack = (lines: unknown[]): string => gzipSync(JSON.stringify(lines)).toString('base64');
  const packed: PackedItems = {
    index: pack(items.map((timeline) => indexEntry(timeline, longest))),
    blockSize: ITEMS_IN_A_BLOCK,
    blocks: [],
  };
  for (let start = 0; start < items.length; start += ITEMS_IN_A_BLOCK) {
    const block = items.slice(start, start + ITEMS_IN_A_BLOCK);
    packed.blocks.push(pack(block.map((timeline) => entry(timeline, data, longest).source)));
  }
  return html`<script id="items" type="application/json">${new Markup(JSON.stringify(packed))}</script>`;
}

/** The type of the last change, the name, and all else that the item is found by, a line each. */
function indexEntry({ key, item, last, pastValues }: Timeline, longest: number): string {
  const name = nameOf({ key, after: item }) ?? key;
  const values = Object.keys(item).flatMap((field) => [textOf(item[field]), shownValue(item, field)]);
  const others = new Set([key, ...values, ...pastValues].filter((text) => text !== name));
  const texts = [name, [...others].map((text) => shorten(text, longest)).join(' ')];
  return [last?.type ?? '', ...texts.map(searchForm)].join('\n');
}

function entry(timeline: Timeline, { period }: ReportData, longest: number): Markup {
  const { key, url, item, last, rows, rowsLeftOut } = timeline;
  const name = nameOf({ key, after: item });
  const plots = timeline.series(period.since).map((series) => seriesPlot(series, period.until));
  const earlier =
    rowsLeftOut > 0 &&
    html`<p class="note">And ${counted(rowsLeftOut, 'earlier version')}, which <code>reprise history</code> lists.</p>`;
  const versions = rows.length > 0 ? rows : html`<p class="note">Unchanged since ${time(period.since)}.</p>`;
  return html`<li><span class="tag ${last?.type ?? 'same'}">${last ? TYPE_LABELS[last.type] : 'Same'}</span> ${itemTitle(key, url, name)}
<dl>${valueRows(item, [key, name], longest)}</dl>
<div class="history">${plots.length > 0 && html`<div class="trends">${plots}</div>`}${versions}${earlier}</div></li>`;
}
