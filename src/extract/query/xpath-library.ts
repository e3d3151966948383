import { lazy, lazyPackage } from '../../util/lazy.js';
import type { TreeNode } from '../dom/tree.js';

// The parts of the xpath package that it exports but does not declare.

export interface Context {
  contextNode: TreeNode;
  contextPosition: number;
  contextSize: number;
  clone(): Context;
}

export interface Value {
  nodes?: TreeNode[];
  stringValue(): string;
  numberValue(): number;
  booleanValue(): boolean;
}

export interface ParsedStep {
  axis: number;
  nodeTest: { type: number; name?: string; prefix?: string | null };
  predicates: Expression[];
}

export interface Expression {
  evaluate(context: Context): Value;
  lhs?: Expression;
  rhs?: Expression;
  functionName?: string;
  arguments?: Expression[];
  filter?: Expression;
  filterPredicates?: Expression[];
  locationPath?: { absolute: boolean; steps: ParsedStep[] };
}

type ExpressionClass = 'PathExpr' | 'BarOperation' | 'XNumber' | 'VariableReference' | `${Operator}Operation`;
type Operator = 'And' | 'Or' | 'Plus' | 'Minus' | 'Multiply' | 'Div' | 'Mod' | 'UnaryMinus';

interface Library extends Record<ExpressionClass, new () => object> {
  parse(source: string): { expression: { expression: Expression }; evaluate(options: { node: TreeNode }): Value };
  XNodeSet: new () => Value;
  Step: { SELF: number; STEPNAMES: Record<number, string> };
  NodeTest: Record<'NAMETESTANY' | 'NAMETESTPREFIXANY' | 'NAMETESTQNAME' | 'COMMENT' | 'TEXT' | 'NODE', number>;
}

export const library = lazyPackage<Library>('xpath');

/** A node set that is already in order, where the library's own would compare every pair of nodes. */
const orderedNodeSet = lazy(
  () =>
    class extends library().XNodeSet {
      /** How the library tells a subclass. */
      static readonly superclass = library().XNodeSet.prototype;
      declare nodes: TreeNode[];
      declare size: number;

      first(): TreeNode | null {
        return this.nodes[0] ?? null;
      }

      toArray(): TreeNode[] {
        return this.nodes.slice();
      }
    },
);

export function nodeSet(nodes: TreeNode[]): Value {
  const set = new (orderedNodeSet())();
  set.nodes = nodes;
  set.size = nodes.length;
  return set;
}
