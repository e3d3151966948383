import type { TreeNode } from '../../dom/tree.js';

export type AlertKind = 'note' | 'tip' | 'important' | 'warning' | 'caution';

export interface Formula {
  tex: string;
  isDisplay: boolean;
}

/** What an element stands for, where HTML has no tag for it or every generator writes it otherwise. */
export type Part =
  | { kind: 'code'; language: string | undefined }
  | { kind: 'signature' }
  | ({ kind: 'formula' } & Formula)
  | { kind: 'diagram'; source: string | undefined; labels: string[] }
  | { kind: 'alert'; alert: AlertKind; title: TreeNode | undefined }
  /** `content` is what the element stands for besides, such as a code block. */
  | { kind: 'panel'; label: TreeNode; content: Part | undefined }
  | { kind: 'task'; isDone: boolean }
  | { kind: 'footnote' }
  /** `link` is the element itself, or lies within it. */
  | { kind: 'reference'; note: TreeNode; link: TreeNode }
  /** What only serves another part: a copy button, line numbers, a tab, the drawing of a formula. */
  | { kind: 'control' };

export type Parts = Map<TreeNode, Part>;

export const CONTROL: Part = { kind: 'control' };
