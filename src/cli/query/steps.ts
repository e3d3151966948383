import { isDeepStrictEqual } from 'node:util';
import type { HttpResponse } from '../../core/response.js';
import { groupBy } from '../../util/maps.js';
import { commonEnds } from '../../util/text.js';

type Item = Record<string, unknown>;

/** The page at each step of --paginate that the next replaced, and as the last left it. */
export function stepsOf(response: HttpResponse): HttpResponse[] {
  const { replacedStates = [] } = response.renderReport;
  const earlier = replacedStates.map((state) => response.with({ ...state, frames: [] }));
  return [...earlier, response];
}

/** The last step's Markdown, with the blocks that only earlier steps had in their place before it. */
export function joinedMarkdown(steps: string[]): string {
  if (steps.length === 1) return steps[0] as string;
  const blocks = steps.map(blocksOf);
  const last = blocks.at(-1) ?? [];
  let place = last.length;
  const earlier = blocks.slice(0, -1).flatMap((own, index) => {
    const next = blocks[index + 1] ?? [];
    const { start, end } = commonEnds(own, next);
    place = Math.min(place, start);
    // A list or a table that has grown is in the next step whole.
    return own.slice(start, own.length - end).filter((block, at) => !next[start + at]?.startsWith(`${block}\n`));
  });
  return [...last.slice(0, place), ...earlier, ...last.slice(place)].join('\n\n');
}

function blocksOf(markdown: string): string[] {
  return markdown.match(/^(`{3,}).*\n[\s\S]*?^\1$|.+(?:\n.+)*/gm) ?? [];
}

/** Steps that agree in their single values give one record, with the matches of them all in its lists. */
export function joinedRecords(steps: Item[]): Item[] {
  const groups = groupBy(steps, (step) => JSON.stringify(Object.values(step).filter((value) => !Array.isArray(value))));
  return Array.from(groups.values(), (records) =>
    Object.fromEntries(
      Object.entries(records[0] ?? {}).map(([name, value]) => [
        name,
        Array.isArray(value) ? joinedLists(records.map((record) => record[name] as unknown[])) : value,
      ]),
    ),
  );
}

function joinedLists(lists: unknown[][]): unknown[] {
  return lists.filter((list, index) => !isDeepStrictEqual(list, lists[index + 1]?.slice(0, list.length))).flat();
}
