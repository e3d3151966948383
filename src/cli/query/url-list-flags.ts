import { resolve } from 'node:path';
import type { Logger } from '../../core/contracts/logger.js';
import { usageError } from '../../core/errors.js';
import { fingerprint } from '../../core/fingerprint.js';
import { type Meta, Request } from '../../core/request.js';
import { type ReadUrlsOptions, readList, readUrls, requestsIn } from '../../spider/seeds/read-urls.js';
import { groupBy } from '../../util/maps.js';
import { type OutputFlags, writtenPaths } from '../output/outputs.js';

const STANDARD_INPUT = 'standard input';

export interface UrlListFlags extends OutputFlags {
  urls?: string;
  column?: string;
  keep?: string[];
}

/** The cells that `--keep` asks for, of each row that lists the URL. */
export type KeptCells = { rows?: Meta[] };

/** It can be read only once, however often the crawl is repeated. */
let piped: Promise<Buffer> | undefined;

/** The start requests that `--urls` gives. */
export async function listedRequests(flags: UrlListFlags, logger: Logger): Promise<Request[]> {
  const { urls, column, keep, output, failures } = flags;
  if (urls === undefined) {
    if (column !== undefined || keep) throw usageError(`${keep ? '--keep' : '--column'} needs --urls.`);
    return [];
  }
  for (const [flag, path] of writtenPaths({ output, failures })) {
    if (path && urls !== '-' && resolve(path) === resolve(urls))
      throw usageError(`${flag} would replace the list that --urls reads.`);
  }
  const options: ReadUrlsOptions = {
    column: /^\d+$/.test(column ?? '') ? Number(column) : column,
    onBadRow: ({ message }) => logger.warn(message),
  };
  const listed = urls === '-' ? requestsIn(await readPiped(), STANDARD_INPUT, options) : await readUrls(urls, options);
  // No item holds the other cells, so a change in them must not make a stored page stale.
  return keep ? withKeptCells(listed, keep) : listed.map(({ url }) => new Request(url));
}

function readPiped(): Promise<Buffer> {
  piped ??= readList(process.stdin, STANDARD_INPUT);
  return piped;
}

/** Rows that list the same page share its request, as all but the first would be dropped as duplicates. */
function withKeptCells(listed: readonly Request[], keep: readonly string[]): Request[] {
  const [first] = listed;
  if (!first) return [];
  const columns = keep.map((name) => headingOf(name, Object.keys(first.meta)));
  return Array.from(groupBy(listed, (request) => fingerprint(request)).values(), (requests) => {
    const rows = requests.map(({ meta }) => Object.fromEntries(columns.map((name) => [name, meta[name]])));
    return new Request((requests[0] as Request).url, { meta: { rows } satisfies KeptCells });
  });
}

function headingOf(typed: string, headings: readonly string[]): string {
  const name = typed.trim();
  const heading = headings.includes(name) ? name : headings.find((each) => each.toLowerCase() === name.toLowerCase());
  if (heading !== undefined) return heading;
  const known = headings.map((each) => `"${each}"`).join(', ');
  throw usageError(`--keep "${typed}": the list has ${known ? `no such column, only ${known}` : 'no columns'}.`);
}
