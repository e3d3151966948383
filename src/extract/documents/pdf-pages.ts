const PAGE_NUMBER = /^(?:#+ )?[-–*\s]*(?:page )?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?[-–*\s]*$/i;
const PAGE_LABEL = /\bpage \d+(?: of \d+)?/gi;
/** A row of a table or a code fence may well open many pages. */
const STRUCTURE = /^(?:\||```)/;
const FEWEST_RUNNING_LINES = 3;
/** The converter takes any short line that stands alone for a subheading, even a sentence. */
const FALSE_HEADING = /^#{2,6} (?=.*[.,;]$)(?=.*\p{L} \p{L})/gmu;
const BULLETS_AS_HEADING = /^#{2,6} (•.*)/gm;
const NUMBERED_HEADING = /^#{1,6} (?=(\d\d?(?:\.\d\d?){0,4})\.? )/gm;

/** Takes page numbers, and the lines that repeat there, from one edge of each page. Such a line's first stays, as text. */
function trimEdge(pages: string[][], edge: 0 | -1): void {
  const removeFrom = (lines: string[]): void => {
    do lines.splice(edge, 1);
    while (lines.at(edge) === '');
  };
  const offsets = pages.map((lines, index) => {
    const line = lines.at(edge) ?? '';
    return PAGE_NUMBER.test(line) ? Number(/\d+/.exec(line)) - index : undefined;
  });
  for (const [index, offset] of offsets.entries()) {
    // A page's number is one more than the last page's, which a total or a year is not.
    const isInStep = offset !== undefined && [offsets[index - 1], offsets[index + 1]].includes(offset);
    if (isInStep) removeFrom(pages[index] as string[]);
  }
  const pagesByLine = new Map<string, string[][]>();
  for (const lines of pages) {
    const line = lines.at(edge)?.replace(PAGE_LABEL, '').replace(/^#+ /, '');
    if (line && !STRUCTURE.test(line) && !pagesByLine.get(line)?.push(lines)) pagesByLine.set(line, [lines]);
  }
  for (const [first = [], ...later] of pagesByLine.values()) {
    if (later.length + 1 < FEWEST_RUNNING_LINES) continue;
    later.forEach(removeFrom);
    first.splice(edge, 1, (first.at(edge) as string).replace(/^#{2,} /, ''));
  }
}

/**
 * Outside its code blocks, the converter writes a page's text as it is, where a reader may see a tag or a fence.
 * It ranks headings by the type on their own page, so their numbers are a better guide.
 */
function tidied(page: string, hasNumberedSections: boolean): string {
  // It sometimes goes on with the next paragraph on the line of a closing fence.
  const parts = page.replace(/^``` /gm, '```\n\n').split(/^```$/m);
  if (parts.length % 2 === 0) parts.push(`${parts.pop()}\n`, '');
  const escaped = (prose: string): string =>
    prose
      .replace(/<\/?(?:u|su[bp])>|(?<!\\)\\*<(?=[a-z/!?])/gi, escapeTag)
      .replace(/^ {0,3}(?=~~~|```|\$\$)/gm, '\\')
      .replace(BULLETS_AS_HEADING, (_, items: string) => items.replace(/ ?• ?/g, '\n- ').trim())
      .replace(FALSE_HEADING, '')
      .replace(NUMBERED_HEADING, (marks, number: string) =>
        hasNumberedSections ? `#${'#'.repeat(number.split('.').length)} ` : marks,
      );
  return parts.map((part, index) => (index % 2 === 0 ? escaped(part) : part)).join('```');
}

/** Of the converter's own tags, raised and lowered text is kept, and underlining is not. */
function escapeTag(found: string): string {
  if (found.endsWith('>')) return /su[bp]/i.test(found) ? found : '';
  return found.replace(/./g, '\\$&');
}

/** A PDF's pages as one text, without their running headers, footers and numbers. */
export function joinPages(markdownPages: string[]): string {
  const hasNumberedSections = markdownPages.some((page) => /^#+ \d\d?\.1\.? /m.test(page));
  const pages = markdownPages.map((page) => tidied(page, hasNumberedSections).trim().split('\n'));
  trimEdge(pages, 0);
  trimEdge(pages, -1);
  const texts = pages.map((lines) => lines.join('\n')).filter(Boolean);
  const goesOn = (text: string, index: number): boolean =>
    /^\p{Ll}/u.test(text) && /(?:^|\n)[^#\n][^\n]*[\p{Ll},]$/u.test(texts[index - 1] ?? '');
  return texts.map((text, index) => (goesOn(text, index) ? ' ' : '\n\n') + text).join('');
}
