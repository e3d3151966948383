import { parseDocument } from '../../src/extract/dom/parse.js';
import { blockFeatures } from '../../src/extract/main-content/features.js';
import { outlineOf } from '../../src/extract/main-content/main-content.js';
import { PageFacts } from '../../src/extract/main-content/page-facts.js';
import type { Example } from './boosting.js';
import { labelBlocks } from './labels.js';
import type { Page } from './wcxb.js';

/** What a page teaches: one example for each of its blocks. */
export function examplesOf({ html, url, expected }: Page): Example[] {
  const tree = parseDocument({ text: html, url });
  const outline = outlineOf(tree);
  const labels = labelBlocks(outline.blocks, expected);
  return blockFeatures(outline, new PageFacts(tree).kind).map((row, index) => ({ row, ...labels[index] }));
}
