// Which of a page's frames count as the page, for the server and for `reprise crawl` alike.
import type { HttpResponse, MainContent, MarkdownOptions } from '../../index.js';

/** A page's links may lie in any of its frames. */
export function withFrames(page: HttpResponse): HttpResponse[] {
  return [page, ...page.frames.filter((frame) => frame.isSuccess)];
}

/** Hidden frames, overlays and other sites' frames have no place in a page's text. */
export function withContentFrames(page: HttpResponse): HttpResponse[] {
  return withFrames(page).filter(({ renderReport }) => !renderReport.isAside);
}

/** The page's own and its frames'. A frame with less text than the page around it is a widget or an advertisement. */
export function mainContentWithFrames(page: HttpResponse, options: MarkdownOptions): MainContent {
  const own = page.mainContent(options);
  const frames = withContentFrames(page).slice(1);
  const framed = frames.map((frame) => frame.mainContent(options)).filter(({ text }) => text.length > own.text.length);
  const whole = (form: 'markdown' | 'text' | 'html'): string => joined([own, ...framed].map((part) => part[form]));
  return { ...own, markdown: whole('markdown'), text: whole('text'), html: whole('html') };
}

export function joined(texts: readonly string[]): string {
  return texts.filter(Boolean).join('\n\n');
}
