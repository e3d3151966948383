import type MarkdownIt from 'markdown-it';
import { lazy, lazyPackage } from '../../util/lazy.js';

export type Token = ReturnType<MarkdownIt['parse']>[number];
type BlockRule = Parameters<MarkdownIt['block']['ruler']['push']>[1];

const markdownIt = lazyPackage<typeof MarkdownIt>('markdown-it');

/** Takes a display formula, or a file's front matter, for a code block, since its lines are no Markdown either. */
const verbatimBlock: BlockRule = (state, first, end, isOnlyAsking) => {
  const lineAt = (line: number): string => state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
  const mark = lineAt(first);
  if (mark !== '$$' && !(mark === '---' && first === 0 && /^[\w-]+:/.test(lineAt(1)))) return false;
  let last = first + 1;
  while (last < end && lineAt(last) !== mark) last++;
  if (last === end) return false;
  if (isOnlyAsking) return true;
  const content = state.getLines(first + 1, last, state.blkIndent, true);
  Object.assign(state.push('fence', 'code', 0), { content, map: [first, last + 1] });
  state.line = last + 1;
  return true;
};

/** Reads GitHub's dialect. A footnote's text stays a paragraph, where the stock rules would take it for a link's target. */
export const markdownReader = lazy(() => {
  const reader = new (markdownIt())({ html: true }).disable('reference');
  reader.block.ruler.before('table', 'verbatim', verbatimBlock, { alt: ['paragraph'] });
  return reader;
});

/** The blocks alone, each with its lines, which is far quicker than reading what is within them too. */
export function blockTokens(markdown: string): Token[] {
  const reader = markdownReader();
  const tokens: Token[] = [];
  reader.block.parse(markdown, reader, {}, tokens);
  return tokens;
}

/** The words of a heading, without their marks. */
export function plainWords(inlineMarkdown: string): string {
  const wordsOf = (token: Token): string => {
    if (token.children) return token.children.map(wordsOf).join('');
    if (token.type.endsWith('break')) return ' ';
    return token.type === 'html_inline' ? '' : token.content;
  };
  return markdownReader().parseInline(inlineMarkdown, {}).map(wordsOf).join('').trim();
}
