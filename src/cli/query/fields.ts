import { usageError } from '../../core/errors.js';
import type { HttpResponse } from '../../core/response.js';
import { redact } from '../../core/url.js';
import { type FieldDefinition, type Model, model, type Query, type Selection } from '../../extract/index.js';
import { extractEach } from '../../extract/query/extract.js';
import { splitAssignment } from '../flags/setting-flags.js';
import { typedQuery } from './queries.js';

/** What the `--field` flags ask for. */
export interface Fields {
  model: Model<Record<string, unknown>>;
  /** In order. Those that the model lacks hold the page's URL. */
  names: readonly string[];
}

export function fieldsOf(flags: readonly string[]): Fields {
  const names: string[] = [];
  const definitions: [string, FieldDefinition][] = [];
  for (const flag of flags) {
    const [written, query] = splitAssignment(flag);
    const name = written.replace(/\[\]$/, '');
    // A bracket means that the "=" belongs to a query such as a[rel=next].
    if (!name || !query || name.includes('[')) {
      throw usageError(`--field "${flag}" needs a name and a query, as in --field 'title=h1::text'.`);
    }
    if (names.includes(name)) throw usageError(`--field "${name}" is given twice.`);
    names.push(name);
    if (query.trim() === '@url') continue;
    definitions.push([name, { query: typedQuery(`--field ${name}`, query), multiple: name !== written }]);
  }
  return { names, model: model(Object.fromEntries(definitions)) };
}

/** A record for each of `rows`, or one for the whole page. */
export function recordsOf(
  response: HttpResponse,
  { model, names }: Fields,
  rows: Selection | undefined,
): Record<string, unknown>[] {
  const url = redact(response.url);
  return (rows ? extractEach(model, rows) : [response.extract(model)]).map((record) =>
    Object.fromEntries(names.map((name) => [name, Object.hasOwn(model.fields, name) ? record[name] : url])),
  );
}

export function matchesOf(scope: HttpResponse | Selection, { language, source }: Query): Selection {
  return language === 'xpath' ? scope.xpath(source) : scope.css(source);
}
