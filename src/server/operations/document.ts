import type { HttpResponse, MainContent, Product } from '../../index.js';
import { CallError, messageOf, withoutPassword } from './call-error.js';
import { joined, mainContentWithFrames, withContentFrames, withFrames } from './frames.js';
import { picturesOf } from './page-actions.js';
import { formatOf, type ScrapeOptions } from './requests.js';

/** A page as callers get it. The shape is Firecrawl's. */
export interface Document {
  markdown?: string;
  html?: string;
  rawHtml?: string;
  links?: string[];
  screenshot?: string;
  actions?: { screenshots: string[] };
  product?: ProductProfile;
  changeTracking?: ChangeTracking;
  warning?: string;
  metadata: {
    title: string;
    description?: string;
    language?: string;
    /** As it was asked for. */
    sourceURL: string;
    /** After redirects. */
    url: string;
    statusCode: number;
    contentType?: string;
  };
}

export interface ChangeTracking {
  changeStatus: 'new' | 'same' | 'changed';
  previousScrapeAt: string | null;
  diff?: { text: string };
}

interface ProductProfile {
  title: string;
  url: string;
  brand?: string;
  variants: {
    sku?: string;
    title?: string;
    price?: { amount: number; currency?: string };
    availability: { inStock: boolean; text?: string };
  }[];
}

/** Each is worked out only if a format asks for it. */
interface Content {
  about: Pick<Document['metadata'], 'title' | 'description' | 'language'>;
  markdown(): string;
  html(): string;
}

const IN_STOCK = ['InStock', 'LimitedAvailability', 'OnlineOnly', 'InStoreOnly'];
/** Text that is not prose, and that is given as it is. */
const DATA_TYPE = /^text\/(?!plain|(x-)?markdown)|^[^;]*[/+](json|xml|javascript)\s*(;|$)/i;

export function isPage({ rendered, headers }: HttpResponse): boolean {
  return rendered || /^(text\/html|application\/xhtml)/i.test(headers['content-type'] ?? '');
}

/** The page's own and its frames', each once. */
export function linksOf(response: HttpResponse): string[] {
  if (!isPage(response)) return [];
  const links = withFrames(response).flatMap((part) => part.css('a[href], area[href]').links());
  return [...new Set(links)].filter((link) => /^https?:/.test(link));
}

export function titleOf(page: HttpResponse): string {
  return page.css('title:not(svg title)::text').get()?.trim() || (page.css('h1 ::text').get()?.trim() ?? '');
}

export async function documentOf(response: HttpResponse, sourceUrl: string, options: ScrapeOptions): Promise<Document> {
  const wants = (type: Parameters<typeof formatOf>[1]): true | undefined => formatOf(options, type) && true;
  const content = isPage(response) ? pageContent(response, options) : await fileContent(response);
  const pictures = picturesOf(response);
  const screenshot = wants('screenshot') && pictures.pop();
  const product = wants('product') && isPage(response) ? response.product() : undefined;
  const url = withoutPassword(response.url);
  const { busy, failedLoad } = response.renderReport;
  const warnings = [
    !response.settled && `The page was read while it was still waiting for ${busy}.`,
    failedLoad && `The page may lack content: ${failedLoad}`,
    wants('screenshot') && !screenshot && 'No screenshot is taken of a file or an error page.',
    wants('product') && !product && 'The page sells no product.',
  ];
  return {
    // Changes are those of the Markdown, so tracking them brings it along.
    markdown: (wants('markdown') ?? wants('changeTracking')) && content.markdown(),
    html: wants('html') && content.html(),
    rawHtml: wants('rawHtml') && (isPage(response) ? response.text : content.html()),
    links: wants('links') && linksOf(response),
    screenshot,
    actions: pictures.length > 0 ? { screenshots: pictures } : undefined,
    product: product && profileOf(product, url),
    warning: warnings.filter(Boolean).join(' ') || undefined,
    metadata: {
      ...content.about,
      sourceURL: withoutPassword(sourceUrl),
      url,
      statusCode: response.status,
      contentType: response.headers['content-type'],
    },
  };
}

function pageContent(
  page: HttpResponse,
  { onlyMainContent, includeTags, excludeTags: remove }: ScrapeOptions,
): Content {
  const about = {
    title: titleOf(page),
    description: page.css('meta[name="description" i]::attr(content)').get(),
    language: page.css('html::attr(lang)').get(),
  };
  if (includeTags.length > 0 || !onlyMainContent) {
    const query = includeTags.join(', ') || undefined;
    const parts = withContentFrames(page);
    return {
      about,
      markdown: () => joined(parts.map((part) => part.markdown(query, { remove }))),
      html: () => joined(parts.map((part) => part.cleanHtml(query, { remove }))),
    };
  }
  let main: MainContent | undefined;
  const read = (): MainContent => (main ??= mainContentWithFrames(page, { remove }));
  return { about, markdown: () => read().markdown, html: () => read().html };
}

async function fileContent(file: HttpResponse): Promise<Content> {
  if (DATA_TYPE.test(file.headers['content-type'] ?? '') || !file.isSuccess || file.body.length === 0) {
    const html = (): string => `<pre>${file.text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</pre>`;
    return { about: { title: '' }, markdown: () => file.text, html };
  }
  try {
    const { title, markdown, html } = await file.readDocument();
    return { about: { title }, markdown: () => markdown, html: () => html };
  } catch (error) {
    throw new CallError('SCRAPE_FAILED', messageOf(error));
  }
}

function profileOf(product: Product, url: string): ProductProfile {
  const variants = product.variants?.length ? product.variants : [product];
  return {
    title: product.name ?? '',
    url,
    brand: product.brand,
    variants: variants.map(({ sku, name, price, currency, availability }) => ({
      sku,
      title: name,
      price: price === undefined ? undefined : { amount: price, currency },
      // A shop that says nothing of its stock offers what it has priced.
      availability: {
        inStock: availability ? IN_STOCK.includes(availability) : price !== undefined,
        text: availability,
      },
    })),
  };
}
