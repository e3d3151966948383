import { lazyPackage } from '../../util/lazy.js';
import { withLineFeeds } from './tokenizer.js';
import { COMMENT, checkDepth, DOCUMENT, TreeNode } from './tree.js';

const htmlparser2 = lazyPackage<typeof import('htmlparser2')>('htmlparser2');

/** Parses XML leniently, as real feeds need. A DTD's entities are never expanded or fetched. */
export function parseXml(text: string, url: string): TreeNode {
  const root = new TreeNode(DOCUMENT, '');
  let parent = root;
  let depth = 0;
  const parser = new (htmlparser2().Parser)(
    {
      onopentag(name, attributes): void {
        checkDepth(++depth, url);
        const attrs = Object.entries(attributes).map(([name, value]) => ({ name, value }));
        const element = TreeNode.element(name, attrs, '');
        parent.insert(element);
        parent = element;
      },
      onclosetag(): void {
        depth--;
        parent = parent.parentNode ?? root;
      },
      ontext(data): void {
        if (parent !== root) parent.insertText(data);
      },
      oncomment(data): void {
        parent.insert(new TreeNode(COMMENT, '', data));
      },
    },
    { xmlMode: true },
  );
  parser.end(withLineFeeds(text));
  return root;
}
