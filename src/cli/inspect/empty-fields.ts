import { isTraversal, parse, type Selector, stringify } from 'css-what';
import { likelyMeant } from '../../core/options.js';
import type { HttpResponse } from '../../core/response.js';
import { troublesOf } from '../../core/response-status.js';
import { counted } from '../../core/wording.js';
import { css, type Query, type Selection } from '../../extract/index.js';
import { isFilled } from '../../items/values.js';
import { type Fields, matchesOf } from '../query/queries.js';

/** Lines that say which queries gave nothing, and why that may be. None when every field was filled. */
export function explainEmptyFields(
  response: HttpResponse,
  { items, fields }: { items?: Query; fields?: Fields },
  records: readonly Record<string, unknown>[],
): string[] {
  const rows = items && matchesOf(response, items);
  if (items && rows?.length === 0)
    return [`--items "${items.source}" ${whyEmpty(items, response, undefined)}`, ...stateOf(response)];
  const lines = Object.entries(fields?.model.fields ?? {}).flatMap(([name, { query }]) => {
    const empty = records.filter((record) => ![record[name]].flat().some(isFilled)).length;
    const flag = `--field "${name}=${query.source}"`;
    if (empty === 0) return [];
    if (empty < records.length) return `${flag} is empty in ${empty} of ${counted(records.length, 'item')}.`;
    return `${flag} ${whyEmpty(query, response, rows)}`;
  });
  return lines.length > 0 ? [...lines, ...stateOf(response)] : [];
}

function whyEmpty(query: Query, response: HttpResponse, rows: Selection | undefined): string {
  const scope = rows ?? response;
  const found = matchesOf(scope, query);
  if (found.length > 0 && !found.getAll().some(isFilled))
    return `matched ${counted(found.length, 'element')}, but with no text.`;
  if (rows && matchesOf(response, query).length > 0) return 'matched nothing inside --items, but does outside.';
  const frame = response.frames.find((candidate) => matchesOf(candidate, query).length > 0);
  if (frame) return `matched nothing in the page, but does in its frame ${frame.url}. See response.frames.`;
  return ['matched nothing.', ...(query.language === 'css' ? whereItEnds(query, scope) : [])].join(' ');
}

/** Follows a selector part by part, to the first that leaves no match. */
function whereItEnds({ source }: Query, scope: HttpResponse | Selection): string[] {
  const [tokens = [], ...others] = parse(source);
  if (others.length > 0) return [];
  let reached: string[] = [];
  for (const [index, token] of tokens.entries()) {
    if (isTraversal(token)) continue;
    const start = stringify([tokens.slice(0, index + 1)]);
    const { length } = matchesOf(scope, css(start));
    if (length === 0) return [...reached, ...similarName(token, scope)];
    reached = [`Its start, "${start}", matches ${counted(length, 'element')}.`];
  }
  return [];
}

function similarName(token: Selector, scope: HttpResponse | Selection): string[] {
  if (token.type !== 'attribute' || (token.name !== 'class' && token.name !== 'id')) return [];
  const { name, value } = token;
  const names = new Set(
    scope
      .css(`[${name}]::attr(${name})`)
      .getAll()
      .flatMap((list) => list.split(/\s+/)),
  );
  if (names.has(value)) return [];
  const meant = likelyMeant(value, [...names]) ?? [...names].find((known) => known.includes(value));
  return meant ? [`Did you mean "${name === 'id' ? '#' : '.'}${meant}"?`] : [];
}

function stateOf(response: HttpResponse): string[] {
  const troubles = troublesOf(response);
  if (troubles.length > 0) return ['The page had errors:', ...troubles.map((trouble) => `  ${trouble}`)];
  if (!response.rendered) return [`It came over plain HTTP, as ${response.headers['content-type'] ?? 'no type'}.`];
  return ['The page had no errors or failed requests. For content that comes late, try --wait.'];
}
