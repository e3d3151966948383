import type { PageState } from '../../core/contracts/render-report.js';
import { HttpResponse } from '../../core/response.js';
import { commonEnds } from '../../util/text.js';

/** A count of the rows and a button's label may change while a list grows. */
const MOST_LINES_CHANGED = 3;

/** A page as it stood at each step of `paginate` whose text the next click took away. */
export class TurnedPages {
  readonly replaced: PageState[] = [];
  #last: { state: PageState; lines: string[] } | undefined;

  add(state: PageState): void {
    const lines = new HttpResponse({ ...state, status: 200, rendered: true }).markdown().split('\n').filter(Boolean);
    if (this.#last && !hasOnlyGrown(this.#last.lines, lines)) this.replaced.push(this.#last.state);
    this.#last = { state, lines };
  }
}

function hasOnlyGrown(before: string[], after: string[]): boolean {
  const { start, end } = commonEnds(before, after);
  const changed = new Set(before.slice(start, before.length - end));
  const standing = new Set(after.slice(start, after.length - end));
  const lost = [...changed].filter((line) => !standing.has(line)).length;
  if (changed.size === 0) return true;
  return after.length > before.length && lost <= MOST_LINES_CHANGED && changed.size - lost > lost * 2;
}
