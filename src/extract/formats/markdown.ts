import type TurndownService from 'turndown';
import { lazy, lazyPackage } from '../../util/lazy.js';
import { checkRoomForCopy, checkRoomForMarkdown } from '../dom/memory-limit.js';
import { collapseSpace, detached } from '../dom/text.js';
import type { TreeNode } from '../dom/tree.js';
import type { Match } from '../query/match.js';
import { markdownSource } from './markdown-source.js';
import { readableCopy } from './readable-copy.js';

const turndown = lazyPackage<typeof TurndownService>('turndown');

function fenced(code: string, language: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `\n\n${fence}${language}\n${code.replace(/^\n+/, '').trimEnd()}\n${fence}\n\n`;
}

const converter = lazy(() => {
  const service = new (turndown())({ headingStyle: 'atx', hr: '---', emDelimiter: '*' });
  const escapeMarkdown = service.escape.bind(service);
  // An underscore within a word is no emphasis, and a search must find snake_case. Text must not become a tag.
  service.escape = (text) =>
    escapeMarkdown(text)
      .replace(/(?<=[\p{L}\d])\\_(?=[\p{L}\d])/gu, '_')
      .replace(/<(?=[a-z/!?])/gi, '\\<');

  const rule = (filter: TurndownService.Filter, replacement: TurndownService.ReplacementFunction): void => {
    service.addRule(String(filter), { filter, replacement });
  };
  rule(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'], (content, node) => {
    return `\n\n${'#'.repeat(Number(node.nodeName[1]))} ${collapseSpace(content)}\n\n`;
  });
  rule('a', (content, node) => {
    const href = node
      .getAttribute('href')
      ?.replace(/[\\()<>]/g, '\\$&')
      .replaceAll(' ', '%20');
    return content.trim() ? `[${content}](${href})` : '';
  });
  rule('img', (_content, node) => {
    const source = node
      .getAttribute('src')
      ?.replace(/[\\()<>]/g, '\\$&')
      .replaceAll(' ', '%20');
    return `![${service.escape(node.getAttribute('alt') ?? '')}](${source})`;
  });
  // A struck-out price must not read as the present one.
  rule(['del', 's', 'strike'] as TurndownService.Filter, (content) => (content.trim() ? `~~${content}~~` : ''));
  // A formula's backslashes and underscores are TeX's, but it must not become a tag either.
  rule(
    'var',
    (_content, node) =>
      `$${(node.textContent ?? '')
        .replace(/<(?=\S)/g, '< ')
        .replace(/\](?=[(:[])/g, '] ')
        .replaceAll('$', '\\$')}$`,
  );
  rule('pre', (_content, node) => fenced(node.textContent ?? '', node.getAttribute('language') ?? ''));
  rule('ul', (content, node) => (node.parentNode?.nodeName === 'LI' ? content : `\n\n${content}\n\n`));
  rule('li', (content, node) => {
    const marker = `${node.getAttribute('marker')} `;
    return `\n${marker}${content.trim().replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)}\n`;
  });
  rule('td', (content) => ` ${collapseSpace(content).replaceAll('|', '\\|')} |`);
  rule('tr', (content, node) => {
    const columns = Number(node.getAttribute('columns'));
    return `|${content}\n${columns > 0 ? `|${' --- |'.repeat(columns)}\n` : ''}`;
  });
  return service;
});

/** Converts what `readableCopy` gives. */
export function markdownOf(copy: TreeNode): string {
  checkRoomForMarkdown(copy);
  return detached(converter().turndown(markdownSource(copy)));
}

export function toMarkdown(matches: Match[], removed?: ReadonlySet<TreeNode>): string {
  if (matches[0]) checkRoomForCopy(matches[0].node.tree);
  return markdownOf(readableCopy(matches, removed));
}
