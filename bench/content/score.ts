import { Content } from '../../src/extract/index.js';
import { devPages, mean, meanScores, type Page, wordF1, wordsOf } from './wcxb.js';

/** Gives a page's main content, as text or as HTML. */
type Extractor = (page: Page) => Promise<{ text?: string; html?: string | null }>;

/** Each is loaded only when it runs, and before it is timed. */
export const EXTRACTORS: Record<string, () => Promise<Extractor>> = {
  async reprise() {
    return async ({ url, html }) => ({ text: new Content({ url, text: html }).mainContent().text });
  },
  async readability() {
    const [{ Readability }, { parseHTML }] = await Promise.all([import('@mozilla/readability'), import('linkedom')]);
    return async ({ html }) => ({ html: new Readability(parseHTML(html).document).parse()?.content });
  },
  async defuddle() {
    const [{ Defuddle }, { parseHTML }] = await Promise.all([import('defuddle/node'), import('linkedom')]);
    // By default it would ask other sites for what a page lacks.
    return async ({ url, html }) => ({
      html: (await Defuddle(parseHTML(html).document, url, { useAsync: false })).content,
    });
  },
};

interface Score {
  type: string;
  f1: number;
  milliseconds: number;
}

async function score(extract: Extractor, page: Page): Promise<Score> {
  const before = process.cpuUsage();
  const found = await extract(page).catch((error: Error) => console.error(`Page ${page.id}: ${error.message}`));
  const { user, system } = process.cpuUsage(before);
  const text = found?.text ?? new Content({ url: page.url, text: found?.html ?? '' }).css('body::text').get();
  const f1 = wordF1(wordsOf(text ?? ''), wordsOf(page.expected));
  return { type: page.type, f1, milliseconds: (user + system) / 1000 };
}

/** Prints each extractor's word F1 and CPU time on a copy of WCXB. They take each page in turn, so a busy spell hits all. */
export async function scoreContent(
  folder: string,
  { only: names = Object.keys(EXTRACTORS), size }: { only?: string[]; size?: number },
): Promise<void> {
  const runs = await Promise.all(
    names.map(async (name) => ({ name, extract: await EXTRACTORS[name](), scores: [] as Score[] })),
  );
  for (const page of devPages(folder, size))
    for (const { extract, scores } of runs) scores.push(await score(extract, page));
  const rows = runs.map(({ name, scores }) => [
    name,
    {
      pages: scores.length,
      'CPU ms a page': mean(
        scores.map(({ milliseconds }) => milliseconds),
        1,
      ),
      ...meanScores(scores),
    },
  ]);
  console.table(Object.fromEntries(rows));
  console.log('The dev split of WCXB, by Murrough Foley (CC BY 4.0). Reprise was trained on these pages.');
  console.log('For its score on sites that it has not seen: npx jiti bench/content/cross-validate.ts DIR');
}
