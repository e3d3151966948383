import { remembering } from '../../util/lazy.js';
import { ATTRIBUTE, COMMENT, ELEMENT, inDocumentOrder, TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import type { Match } from './match.js';
import { AXES } from './xpath-axes.js';
import { type Context, type Expression, library, nodeSet, type ParsedStep } from './xpath-library.js';

// The library parses queries and supplies their operators and functions. Paths and unions are walked here, because
// its node sets take quadratic time. Only our own parsed expressions are changed, never the library.

type Parsed = ReturnType<ReturnType<typeof library>['parse']>;
type Step = (from: TreeNode[], context: Context) => TreeNode[];

const NUMBER_FUNCTIONS = /^(?:count|sum|number|string-length|floor|ceiling|round)$/;
const ARITHMETIC = ['Plus', 'Minus', 'Multiply', 'Div', 'Mod', 'UnaryMinus'] as const;

/** The parser wraps every literal, call and bracket in a path of no steps. */
function unwrapped(expression: Expression): Expression {
  const { filter, filterPredicates, locationPath } = expression;
  return filter && !filterPredicates?.length && !locationPath ? unwrapped(filter) : expression;
}

function operands({ lhs, rhs, filter, arguments: given = [] }: Expression): Expression[] {
  return [lhs, rhs, filter, ...given].filter((operand) => operand != null);
}

function readsPosition(expression: Expression): boolean {
  const { functionName } = expression;
  return functionName === 'position' || functionName === 'last' || operands(expression).some(readsPosition);
}

function isPositional(predicate: Expression): boolean {
  const inner = unwrapped(predicate);
  return (
    inner instanceof library().XNumber ||
    ARITHMETIC.some((name) => inner instanceof library()[`${name}Operation`]) ||
    NUMBER_FUNCTIONS.test((inner as Expression).functionName ?? '') ||
    readsPosition(inner)
  );
}

function holds(predicate: Expression, context: Context, node: TreeNode, position: number, size: number): boolean {
  context.contextNode = node;
  context.contextPosition = position;
  context.contextSize = size;
  const value = predicate.evaluate(context);
  const isNumber: boolean = value instanceof library().XNumber;
  return isNumber ? value.numberValue() === position : value.booleanValue();
}

function filtered(nodes: TreeNode[], predicates: Expression[], context: Context): TreeNode[] {
  return predicates.reduce(
    (kept, predicate) => kept.filter((node, index) => holds(predicate, context, node, index + 1, kept.length)),
    nodes,
  );
}

/** Names match as the document writes them, so no namespace has to be registered and a default one hides nothing. */
function compileNodeTest(
  { type, name = '', prefix }: ParsedStep['nodeTest'],
  axis: string,
): (node: TreeNode) => boolean {
  const { NodeTest } = library();
  const principal = axis === 'attribute' ? ATTRIBUTE : ELEMENT;
  const lowerName = name.toLowerCase();
  switch (type) {
    case NodeTest.NAMETESTQNAME:
      return (node) => node.nodeType === principal && node.queryName === (node.tree.isXml ? name : lowerName);
    case NodeTest.NAMETESTPREFIXANY:
      return (node) => node.nodeType === principal && node.nodeName.startsWith(`${prefix}:`);
    case NodeTest.NAMETESTANY:
      return (node) => node.nodeType === principal;
    case NodeTest.TEXT:
      return (node) => node.nodeType === TEXT;
    case NodeTest.COMMENT:
      return (node) => node.nodeType === COMMENT;
    case NodeTest.NODE:
      return () => true;
    default:
      throw new Error('processing instructions cannot be selected');
  }
}

/** `oneIsEnough` marks the last step of a path that is only asked whether it matches. */
function compileStep({ axis, nodeTest, predicates }: ParsedStep, oneIsEnough: boolean): Step {
  const axisName = library().Step.STEPNAMES[axis] ?? 'given';
  const walk = AXES[axisName];
  if (!walk) throw new Error(`the ${axisName} axis is not supported`);
  const test = compileNodeTest(nodeTest, axisName);
  for (const predicate of predicates) adapt(predicate, true);

  const firstPositional = predicates.findIndex(isPositional);
  const conditions = firstPositional < 0 ? predicates : predicates.slice(0, firstPositional);
  const passes = (node: TreeNode, context: Context): boolean =>
    test(node) && conditions.every((condition) => holds(condition, context, node, 1, 1));

  if (firstPositional < 0) {
    // Walks from many nodes overlap. With starts taken in order, the rest of a walk that meets an earlier one is known.
    const overlaps = !['self', 'child', 'attribute'].includes(axisName);
    return (from, context) => {
      const starts = axisName === 'preceding' ? from.slice(-1) : from;
      const seen = overlaps && starts.length > 1 ? new Set<TreeNode>() : undefined;
      const found: TreeNode[] = [];
      const visit = (node: TreeNode): boolean => {
        if (seen?.has(node)) return false;
        seen?.add(node);
        if (passes(node, context)) found.push(node);
        return !oneIsEnough || found.length === 0;
      };
      for (const start of starts) walk(start, visit);
      return inDocumentOrder(found);
    };
  }

  const positional = predicates.slice(firstPositional);
  const index = unwrapped(positional[0] as Expression);
  const isLiteral: boolean = index instanceof library().XNumber;
  return (from, context) => {
    // following-sibling::tr[1] needs one row, not the rest of the table.
    const needed = isLiteral ? index.evaluate(context).numberValue() : Number.POSITIVE_INFINITY;
    const found = new Set<TreeNode>();
    for (const start of from) {
      const nodes: TreeNode[] = [];
      walk(start, (node) => !passes(node, context) || nodes.push(node) < needed);
      for (const node of filtered(nodes, positional, context)) found.add(node);
    }
    return inDocumentOrder([...found]);
  };
}

function nodesOf(expression: Expression, context: Context): TreeNode[] {
  const { nodes } = expression.evaluate(context);
  if (!nodes) throw new Error('a step, a predicate or a union needs nodes, but got a plain value');
  return inDocumentOrder(nodes);
}

/** The steps of a path that starts with `//`, read as if its context node were all that the document holds. */
function confinedSteps(parsed: ParsedStep[], steps: Step[]): Step[] | undefined {
  const { STEPNAMES } = library().Step;
  const [first, second] = parsed;
  const [descend, choose, ...rest] = steps;
  if (!first || !second || !descend || !choose || STEPNAMES[first.axis] !== 'descendant-or-self') return undefined;
  if (STEPNAMES[second.axis] !== 'child') return steps;
  // Its predicates are adapted already, which a second time changes nothing.
  const chooseSelf = compileStep({ ...second, axis: library().Step.SELF }, false);
  return [(from, context) => [...chooseSelf(from, context), ...choose(descend(from, context), context)], ...rest];
}

function adaptPath(path: Expression, asBoolean: boolean, isConfined: boolean): void {
  const { filter, locationPath } = path;
  const predicates = path.filterPredicates ?? [];
  for (const predicate of predicates) adapt(predicate, true);
  const steps = (locationPath?.steps ?? []).map((step, index, all) =>
    compileStep(step, asBoolean && index === all.length - 1),
  );
  const confined = isConfined && locationPath?.absolute ? confinedSteps(locationPath.steps, steps) : undefined;
  const run = (start: TreeNode[], context: Context): TreeNode[] =>
    (confined ?? steps).reduce((nodes, step) => step(nodes, context), filtered(start, predicates, context));

  // An absolute path within a predicate has the same answer for every node.
  const answers = new WeakMap<Tree, TreeNode[]>();
  path.evaluate = (outer) => {
    const context = outer.clone();
    if (filter) return nodeSet(run(nodesOf(filter, outer), context));
    if (confined || !locationPath?.absolute) return nodeSet(run([outer.contextNode], context));
    const { tree } = outer.contextNode;
    const nodes = answers.get(tree) ?? run([tree.root], context);
    answers.set(tree, nodes);
    return nodeSet(nodes);
  };
}

function adapt(wrapped: Expression, asBoolean: boolean, isConfined = false): void {
  const expression = unwrapped(wrapped);
  // The library's wrapper would copy our nodes into a set of its own, which cannot order them.
  if (expression !== wrapped) wrapped.evaluate = (context) => expression.evaluate(context);
  const is = (name: 'PathExpr' | 'BarOperation' | 'VariableReference'): boolean =>
    expression instanceof library()[name];
  if (is('VariableReference')) throw new Error('variables are not supported');
  const parts = operands(expression);
  const takesBooleans =
    expression.functionName === 'not' ||
    expression instanceof library().AndOperation ||
    expression instanceof library().OrOperation;
  for (const part of parts) adapt(part, takesBooleans, isConfined);
  if (is('PathExpr')) adaptPath(expression, asBoolean, isConfined);
  if (is('BarOperation')) {
    expression.evaluate = (context) => nodeSet(inDocumentOrder(parts.flatMap((part) => nodesOf(part, context))));
  }
}

function compiled(source: string, isConfined: boolean): Parsed {
  const parsed = library().parse(source);
  adapt(parsed.expression.expression, false, isConfined);
  return parsed;
}

const compile = remembering((source) => compiled(source, false));
const compileConfined = remembering((source) => compiled(source, true));

/**
 * What an XPath query gives with `scope` as its context node. A number, string or boolean is one match.
 * With `isConfined`, a `//` that starts a path outside a predicate searches `scope` alone.
 */
export function selectXpath(source: string, scope: TreeNode, isConfined = false): Match[] {
  const result = (isConfined ? compileConfined : compile)(source).evaluate({ node: scope });
  if (!result.nodes) return [{ node: scope, value: result.stringValue() }];
  return inDocumentOrder(result.nodes).map((node) => ({ node }));
}
