import type { Nodes } from 'mdast';
import { readMarkdown } from '../../fixtures/read-markdown.js';
import type { Generator } from './generators.js';
import { boldLabels, type Tab, translate } from './manual.js';

/** Something in a page's source, and whether the crawl's file has it. */
export interface Check {
  kind: string;
  what: string;
  passed: boolean;
}

function nodesIn(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(nodesIn) : [])];
}

/** Generators make quotation marks typographic. */
function textOf(node: Nodes): string {
  const gap = /^(?:paragraph|heading|tableCell|strong|emphasis|link)$/.test(node.type) ? '' : ' ';
  const text = 'children' in node ? node.children.map(textOf).join(gap) : 'value' in node ? node.value : '';
  const shown = node.type === 'inlineMath' ? 'formula' : text;
  return shown.replaceAll('’', "'").replace(/\s+/g, ' ');
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** The kind of feature that a node is, and all that must be the same in its copy. */
function featureOf(node: Nodes, all: Nodes[], drawsOnly: Generator['drawsOnly']): [string, string] | undefined {
  const text = textOf(node).trim();
  switch (node.type) {
    case 'heading':
      return ['headings', `${'#'.repeat(node.depth)} ${text}`];
    case 'code':
      return [node.lang === 'mermaid' ? 'diagrams' : 'code', `${node.lang}\n${node.value}`];
    case 'blockquote':
      return [text.startsWith('[!') ? 'alerts' : 'prose', `> ${text}`];
    case 'table':
      return ['tables', node.children.map((row) => row.children.map(textOf).join(' | ')).join('\n')];
    case 'listItem':
      return typeof node.checked === 'boolean' ? ['tasks', `${node.checked} ${text}`] : ['prose', `- ${text}`];
    case 'paragraph':
      return text.startsWith('[!') ? undefined : ['prose', text];
    case 'footnoteReference': {
      const note = all.find((other) => other.type === 'footnoteDefinition' && other.identifier === node.identifier);
      return ['footnotes', note ? textOf(note).trim() : ''];
    }
    case 'math':
    case 'inlineMath':
      // TeX that is made from MathML has its own spaces and braces.
      return [
        'formulas',
        `${node.type} ${drawsOnly.includes('formula') ? node.value.replace(/[\s{}]/g, '') : node.value}`,
      ];
    default:
      return undefined;
  }
}

/** Compares a page's source with the Markdown that a crawl made of it. */
export function compare(source: string, markdown: string, drawsOnly: Generator['drawsOnly']): Check[] {
  const labelled: (Tab & { kind: string })[] = [];
  const note = (kind: string, tabs: Tab[]): string => {
    labelled.push(...tabs.map((tab) => ({ ...tab, kind })));
    return boldLabels(tabs);
  };
  const plain = translate(source, {
    tabs: (tabs) => note('tabs', tabs),
    details: (label, body) => note('folded parts', [{ label, body }]),
  });
  const [wanted, found] = [plain, markdown].map((text) => nodesIn(readMarkdown(text)));
  const foundText = textOf(found[0]);
  const unmatched = found.map((node) => featureOf(node, found, drawsOnly)?.join(' '));

  const checks = wanted.flatMap((node): Check[] => {
    const feature = featureOf(node, wanted, drawsOnly);
    if (!feature) return [];
    const [kind, what] = feature;
    if (kind === 'diagrams' && drawsOnly.includes('diagram')) {
      const labels = what.match(/(?<=[[|]|: )\w[\w ]*/g) ?? [];
      return [{ kind, what, passed: labels.every((label) => foundText.includes(label)) }];
    }
    const index = unmatched.indexOf(feature.join(' '));
    if (index >= 0) unmatched[index] = undefined;
    return [{ kind, what, passed: index >= 0 }];
  });
  for (const { kind, label, body } of labelled)
    checks.push({ kind, what: label, passed: foundText.includes(`${label} ${textOf(readMarkdown(body))}`) });

  // A menu, a skip link or a table of contents uses words more often than the source does.
  const spare = wordsOf(textOf(wanted[0]));
  const stray = wordsOf(foundText).filter((word) => !spare.includes(word) || !spare.splice(spare.indexOf(word), 1));
  return [...checks, { kind: 'nothing stray', what: stray.join(' '), passed: stray.length === 0 }];
}
