/** What to follow and read on a site that needs a browser. */
export interface Site {
  /** On a page that lists others. */
  links: { details: string; next?: string };
  /** On a detail page: a selector for each field's text. */
  fields: Record<string, string>;
  /** What a crawler that needs telling should wait for on a detail page. */
  ready: string;
}

export const SHOP: Site = {
  links: { details: 'a.product', next: 'a.next' },
  fields: { title: 'h1', price: '.price', description: '.description' },
  ready: '.price',
};

export const DOCSIFY: Site = {
  links: { details: '.sidebar-nav a' },
  fields: { title: 'article h1', summary: 'article .summary' },
  ready: 'article .summary',
};
