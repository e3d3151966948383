import type { ReadLimits, Row, Snapshot } from './types.js';

/** Turns the DOM into HTML as a person sees it: with open shadow roots in place, slots filled, and forms as they stand. */
export function createReader() {
  const NEVER_SHOWN = /^(head|script|style|template|noscript|link|meta|option|optgroup|source|area|input)$/;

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

  /** Whether a form control no longer shows what its markup says. A password is kept out of the HTML. */
  function hasChanged(control: Element): boolean {
    if (control instanceof HTMLTextAreaElement) return control.value !== control.defaultValue;
    if (control instanceof HTMLSelectElement) {
      const options = [...control.options];
      const hasDefault = control.multiple || options.some((option) => option.defaultSelected);
      return hasDefault
        ? options.some((option) => option.selected !== option.defaultSelected)
        : control.selectedIndex > 0;
    }
    if (!(control instanceof HTMLInputElement) || control.type === 'password' || control.type === 'file') return false;
    const isCheckable = control.type === 'checkbox' || control.type === 'radio';
    if (isCheckable) return control.checked !== control.defaultChecked;
    if (control.value === control.defaultValue) return false;
    // The browser itself drops or rounds a value that does not suit the type, and the markup's is then worth more.
    const untouched = document.createElement('input');
    for (const name of ['type', 'multiple', 'min', 'max', 'step', 'value']) {
      const value = control.getAttribute(name);
      if (value !== null) untouched.setAttribute(name, value);
    }
    return control.value !== untouched.value;
  }

  function writeState(control: Element, copy: Element): void {
    if (control instanceof HTMLSelectElement) {
      [...(copy as HTMLSelectElement).options].forEach((option, index) => {
        option.toggleAttribute('selected', control.options[index]?.selected === true);
      });
    } else if (control instanceof HTMLInputElement) {
      if (control.checked !== control.defaultChecked) copy.toggleAttribute('checked', control.checked);
      else copy.setAttribute('value', control.value);
    } else copy.textContent = (control as HTMLTextAreaElement).value;
  }

  /** The copy lives in a document that runs nothing and loads nothing. `originals` gets its elements' in order. */
  function flatten(node: Node, inert: Document, originals: Element[]): Node {
    if (node instanceof Element) originals.push(node);
    if (!(node instanceof Element) || node instanceof HTMLTemplateElement) return inert.importNode(node, true);
    const copy = inert.importNode(node, false);
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    let children = assigned.length > 0 ? assigned : [...node.childNodes];
    if (node.shadowRoot) {
      // What no slot shows is of no use as text, but an element may still hold data.
      const unslotted = children.filter((child) => child instanceof Element && !child.assignedSlot);
      children = [...node.shadowRoot.childNodes, ...unslotted];
    }
    const parent = copy.shadowRoot ? inert.createElement(node.localName) : copy;
    if (parent !== copy) for (const { name, value } of node.attributes) parent.setAttribute(name, value);
    for (const child of children) parent.appendChild(flatten(child, inert, originals));
    if (hasChanged(node)) writeState(node, parent);
    return parent;
  }

  function serialise(element: Element, hasShadow: boolean): { html: string; elements: Element[] } {
    const controls = [element, ...element.querySelectorAll('input, select, textarea')];
    if (!hasShadow && !controls.some(hasChanged))
      return { html: element.outerHTML, elements: [element, ...element.querySelectorAll('*')] };
    const elements: Element[] = [];
    const copy = flatten(element, document.implementation.createHTMLDocument(), elements) as Element;
    return { html: copy.outerHTML, elements };
  }

  const isVisible = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });
  const hasOwnText = ({ childNodes }: Element): boolean =>
    [...childNodes].some((node) => node.nodeType === node.TEXT_NODE && node.nodeValue?.trim());

  function isHidden(element: Element): boolean {
    if (isVisible(element)) return false;
    const { display, visibility } = getComputedStyle(element);
    // What a shadow root leaves out has no computed style at all.
    if (display === 'none' || display === '') return true;
    if (visibility === 'visible' || [...element.querySelectorAll('*')].some(isVisible)) return false;
    // Pages keep content invisible until it is scrolled to or has faded in.
    let top = element;
    while (top.parentElement && getComputedStyle(top.parentElement).visibility !== 'visible') top = top.parentElement;
    return element.getBoundingClientRect().top < window.innerHeight / 2 && top.getAnimations().length === 0;
  }

  /** The outermost of them. A page that shows no text at all has yet to unveil itself, and then none counts. */
  function hiddenAmong(elements: Element[]): Snapshot['hiddenElements'] {
    const indexes: number[] = [];
    let outer: Element | undefined;
    elements.forEach((element, index) => {
      if (index === 0 || element === document.body || outer?.contains(element) || !isHidden(element)) return;
      outer = element;
      if (!NEVER_SHOWN.test(element.localName)) indexes.push(index);
    });
    const showsText = (element: Element): boolean =>
      (hasOwnText(element) || element.shadowRoot !== null) && isVisible(element);
    return indexes.length > 0 && elements.some(showsText) ? { indexes, among: elements.length } : undefined;
  }

  return {
    page({ maxLength, maxBodySize, maxDepth }: ReadLimits): Snapshot {
      const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      if ((load?.decodedBodySize ?? 0) > maxBodySize) return { html: '', excess: 'body' };
      const { roots, isTooDeep } = survey(document, maxDepth);
      if (isTooDeep) return { html: '', excess: 'depth' };
      const { doctype, documentElement } = document;
      const root = documentElement ? serialise(documentElement, roots.length > 0) : { html: '', elements: [] };
      const html = `${doctype ? `<!DOCTYPE ${doctype.name}>` : ''}${root.html}`;
      if (html.length > maxLength) return { html: '', excess: 'length' };
      // In a frame that is not shown itself, nothing has a style.
      const hiddenElements = documentElement?.checkVisibility() ? hiddenAmong(root.elements) : undefined;
      return { html, encoding: document.characterSet, hiddenElements };
    },

    /** The selector's matches, those in open shadow roots included. */
    matches(selector: string): Row[] {
      const { roots } = survey(document, Number.POSITIVE_INFINITY);
      const elements = [document, ...roots].flatMap((root) => [...root.querySelectorAll(selector)]);
      const twins = new Map<string, number>();
      return elements.map((element) => {
        const { html } = serialise(element, roots.length > 0);
        const content = html.replace(/ (style|class|tabindex|aria-(?!rowindex|posinset|label)[\w-]+)="[^"]*"/g, '');
        // Rows that look alike and are there at once are different rows.
        twins.set(content, (twins.get(content) ?? 0) + 1);
        return { html, baseUrl: document.baseURI, identity: `${twins.get(content)} ${content}` };
      });
    },
  };
}
