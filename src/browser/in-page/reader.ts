import type { ReadLimits, Row, Snapshot } from './types.js';

export interface Reader {
  page(limits: ReadLimits): Snapshot;
  matches(selector: string): Row[];
}

/** Turns the DOM into HTML as a person sees it: with open shadow roots in place, and slots filled. */
export function createReader(): Reader {
  /** Walks without recursion, so that it can refuse a page too deep for anything else. */
  function survey(top: Element | Document, maxDepth: number): { roots: ShadowRoot[]; isTooDeep: boolean } {
    const roots: ShadowRoot[] = [];
    const starts: [ParentNode, number][] = [[top, 0]];
    const enter = (element: Element, depth: number): void => {
      if (!element.shadowRoot) return;
      roots.push(element.shadowRoot);
      starts.push([element.shadowRoot, depth]);
    };
    if (top instanceof Element) enter(top, 0);
    for (const [start, startDepth] of starts) {
      let depth = startDepth + 1;
      for (let element = start.firstElementChild; element; ) {
        if (depth > maxDepth) return { roots, isTooDeep: true };
        enter(element, depth);
        let next = element.firstElementChild;
        if (next) depth++;
        for (let up: Element | null = element; !next && up && up !== start; up = up.parentElement) {
          next = up.nextElementSibling;
          if (!next) depth--;
        }
        element = next;
      }
    }
    return { roots, isTooDeep: false };
  }

  /** The copy lives in a document that runs nothing and loads nothing. */
  function flatten(node: Node, inert: Document): Node {
    if (!(node instanceof Element) || node instanceof HTMLTemplateElement) return inert.importNode(node, true);
    const copy = inert.importNode(node, false);
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    let children = assigned.length > 0 ? assigned : [...node.childNodes];
    if (node.shadowRoot) {
      children = [...node.shadowRoot.childNodes, ...children.filter((child) => !(child as Element).assignedSlot)];
    }
    const parent = copy.shadowRoot ? inert.createElement(node.localName) : copy;
    if (parent !== copy) for (const { name, value } of node.attributes) parent.setAttribute(name, value);
    for (const child of children) parent.appendChild(flatten(child, inert));
    return parent;
  }

  const htmlOf = (element: Element, hasShadow: boolean): string =>
    (hasShadow ? (flatten(element, document.implementation.createHTMLDocument()) as Element) : element).outerHTML;

  return {
    page({ maxLength, maxBodySize, maxDepth }) {
      const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      if ((load?.decodedBodySize ?? 0) > maxBodySize) return { html: '', excess: 'body' };
      const { roots, isTooDeep } = survey(document, maxDepth);
      if (isTooDeep) return { html: '', excess: 'depth' };
      const { doctype, documentElement } = document;
      const html = `${doctype ? `<!DOCTYPE ${doctype.name}>` : ''}${documentElement ? htmlOf(documentElement, roots.length > 0) : ''}`;
      return html.length > maxLength ? { html: '', excess: 'length' } : { html };
    },

    matches(selector) {
      const { roots } = survey(document, Number.POSITIVE_INFINITY);
      const elements = [document, ...roots].flatMap((root) => [...root.querySelectorAll(selector)]);
      const twins = new Map<string, number>();
      return elements.map((element) => {
        const html = htmlOf(element, roots.length > 0);
        const content = html.replace(/ (style|class|tabindex|aria-(?!rowindex|posinset|label)[\w-]+)="[^"]*"/g, '');
        // Rows that look alike and are there at once are different rows.
        twins.set(content, (twins.get(content) ?? 0) + 1);
        return { html, identity: `${twins.get(content)} ${content}` };
      });
    },
  };
}
