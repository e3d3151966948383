import { MAX_URL_LENGTH, redact, urlProblem } from '../../../core/url.js';

const END_OF_HOST = String.raw`(:\d+)?([/?#]|$)`;
const LOCAL_HOST = new RegExp(String.raw`^(localhost|\d{1,3}(\.\d{1,3}){3}|\[[\da-f:]+\])${END_OF_HOST}`, 'i');
const NAMED_HOST = new RegExp(String.raw`^([\p{L}\d_-]+\.)+(\p{L}{2,}|xn--[a-z\d-]+)\.?${END_OF_HOST}`, 'iu');

/** The cell as an absolute URL, if it looks like one. Local servers seldom have a certificate; others do. */
export function withScheme(cell: string): string | undefined {
  if (/^https?:\/\//i.test(cell)) return cell;
  if (cell.length > MAX_URL_LENGTH) return undefined;
  const rest = cell.replace(/^\/\//, '');
  if (LOCAL_HOST.test(rest)) return `http://${rest}`;
  return NAMED_HOST.test(rest) ? `https://${rest}` : undefined;
}

export function readUrl(cell: string, alone: boolean): { url: string } | { problem: string } {
  if (cell === '') return { problem: 'The row has no URL.' };
  const url = withScheme(cell);
  const shown = JSON.stringify(redact(cell).slice(0, 200));
  if (url === undefined) return { problem: `${shown} is not a URL.` };
  if (url.includes('\ufffd')) return { problem: `${shown} is not in UTF-8. Save the file as UTF-8.` };
  if (/[\t\n]|\shttps?:\/\//i.test(url) || (alone && /\s/.test(url))) {
    return { problem: `${shown} is more than one URL. Give each its own row, and write a space as %20.` };
  }
  const problem = urlProblem(url);
  if (problem) return { problem };
  return /[,;"]/.test(new URL(url).hostname) ? { problem: `${shown} has no valid host name.` } : { url };
}
