import { digest } from '../../core/fingerprint.js';
import type { HttpResponse } from '../../core/response.js';
import { redact } from '../../core/url.js';
import { markdownOf } from '../../extract/formats/markdown.js';
import { chunks, type Product, type Selection } from '../../extract/index.js';
import { joined, mainContentWithFrames, withContentFrames } from '../../server/operations/frames.js';
import { gathers } from './action-flags.js';
import type { ItemPlan } from './plan.js';
import { type Fields, matchesOf, recordsOf } from './queries.js';
import { joinedMarkdown, joinedRecords, stepsOf } from './steps.js';

type Item = Record<string, unknown>;

/** Told, for each flag as it was typed, whether its query matched on the page. */
export type NoteMatch = (flag: string, hasMatched: boolean) => void;

export function pageItems(response: HttpResponse, plan: ItemPlan, note: NoteMatch = () => {}): Item[] {
  if (plan.product) return productItems(response, plan, note);
  if (plan.fields) return fieldItems(response, plan, plan.fields, note);
  const steps = stepsOf(response).map((step) =>
    plan.mainContent ? mainContentWithFrames(step, { remove: plan.remove }) : wholeText(step, plan, note),
  );
  const markdown = joinedMarkdown(steps.map((step) => step.markdown));
  return markdownItems(response, plan, { title: steps[0]?.title ?? '', markdown });
}

/** One item for a page's or a document's text, or one for each of its chunks. */
export function markdownItems(
  response: HttpResponse,
  plan: ItemPlan,
  { title, markdown }: { title: string; markdown: string },
): Item[] {
  const url = redact(response.url);
  if (!plan.chunks) return [{ url, title, markdown }];
  return chunks(markdown).map(({ id, ...chunk }) => ({ id: `${digest(url).slice(0, 12)}-${id}`, url, ...chunk }));
}

function productItems(response: HttpResponse, plan: ItemPlan, note: NoteMatch): Item[] {
  const found = response.product();
  note('--product', found !== undefined);
  if (!found) return [];
  const { variants = [], ...product } = found;
  const [own] = plan.fields ? fieldItems(response, plan, plan.fields, note) : [];
  const url = redact(response.url);
  // A product that declares no variant is its own only one.
  if (!plan.variants || variants.length === 0) return [{ url, ...product, ...own }];
  const { brand, images } = product;
  const shared: Product = { ...(brand && { brand }), ...(images && { images }) };
  return variants.map(({ url: variantUrl = url, ...variant }) => ({
    url: redact(variantUrl),
    name: product.name,
    ...variant,
    ...shared,
    ...own,
  }));
}

function fieldItems(response: HttpResponse, plan: ItemPlan, fields: Fields, note: NoteMatch): Item[] {
  const { items } = plan;
  const records = items
    ? recordsOf(response, fields, gathered(response, plan) ?? matchesOf(response, items))
    : joinedRecords(stepsOf(response).flatMap((step) => recordsOf(step, fields, undefined)));
  if (items) note(`--items "${items.source}"`, records.length > 0);
  for (const [name, { query }] of records.length > 0 ? Object.entries(fields.model.fields) : []) {
    const hasMatched = records.some((record) => [record[name] ?? []].flat().length > 0);
    note(`--field "${name}=${query.source}"`, hasMatched);
  }
  return records;
}

/** The matches of --items from every step of --paginate and --scroll. */
function gathered(response: HttpResponse, { items, actions = {} }: ItemPlan): Selection | undefined {
  return items && gathers(actions) && response.collected.length > 0 ? response.collected : undefined;
}

function wholeText(response: HttpResponse, plan: ItemPlan, note: NoteMatch): { title: string; markdown: string } {
  const { items, remove } = plan;
  const rows = gathered(response, plan);
  const markdown = joined(
    rows
      ? Array.from(rows, (row) => markdownOf(row.readable(remove)))
      : withContentFrames(response).map((part) => part.markdown(items, { remove })),
  );
  if (items) note(`--items "${items.source}"`, markdown !== '');
  return { title: response.css('title:not(svg title)::text').get() ?? '', markdown };
}
