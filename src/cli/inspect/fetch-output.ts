import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, SetupError, usageError } from '../../core/errors.js';
import { toJson } from '../../items/values.js';
import { formatOf } from '../output/formats.js';
import { jsonLine, type Print } from '../output/standard-output.js';

export function isFile(output: string | undefined): output is string {
  return output !== undefined && output !== '-';
}

/** Where `fetch` puts a page. */
export function textWriter(output: string | undefined, print: Print): Print {
  if (!isFile(output)) return print;
  return async (content) => {
    try {
      await mkdir(dirname(output), { recursive: true });
      await writeFile(output, content);
    } catch (cause) {
      throw new SetupError(`Cannot write ${output}: ${messageOf(cause)}.`, { cause });
    }
  };
}

/** Where `fetch` puts items. */
export function itemWriter(output: string | undefined, print: Print): (items: readonly unknown[]) => Promise<void> {
  if (!isFile(output)) return (items) => print(items.map((item) => jsonLine(toJson(item))).join(''));
  const Format = formatOf(output);
  if (!Format) throw usageError(`Cannot tell the format of ${output}. End its name in .jsonl, .json, .csv or .sqlite.`);
  return async (items) => {
    const file = new Format(output, { append: false });
    await file.openSpider();
    for (const item of items) await file.processItem(item);
    await file.closeSpider();
  };
}
