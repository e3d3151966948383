import type { JSONValue } from '@jmespath-community/jmespath';
import { messageOf, usageError } from '../../core/errors.js';
import { parsePrice } from '../../extract/index.js';
import type { ItemChange } from '../../items/history/records.js';
import { toJson } from '../../items/values.js';
import { lazy, lazyPackage } from '../../util/lazy.js';

type Library = typeof import('@jmespath-community/jmespath');
type Interpreter = Library['TreeInterpreter'];
type Expression = Parameters<Interpreter['visit']>[0];

const PARTS_OF_A_CHANGE: string[] = ['type', 'key', 'url', 'before', 'after', 'fields'] satisfies (keyof ItemChange)[];

const library = lazyPackage<Library>('@jmespath-community/jmespath');

/** JMESPath orders only numbers, so a price that was crawled as text would never be lower, and no alert ever sent. */
const interpreter = lazy(() => {
  const Base = library().TreeInterpreter.constructor as new () => Interpreter;
  return new (class extends Base {
    override visit(node: Expression, value: JSONValue): ReturnType<Interpreter['visit']> {
      if (node.type !== 'Comparator' || node.name === 'EQ' || node.name === 'NE') return super.visit(node, value);
      const side = (operand: Expression): Expression & { type: 'Literal' } => ({
        type: 'Literal',
        value: numberIn(this.visit(operand, value)),
      });
      return super.visit({ ...node, left: side(node.left), right: side(node.right) }, value);
    }
  })();
});

function numberIn(value: unknown): number | null {
  if (typeof value !== 'string') return typeof value === 'number' ? value : null;
  return /^\d{4}-\d\d-\d\d/.test(value) ? Date.parse(value) : (parsePrice(value)?.amount ?? null);
}

export interface Condition {
  when(change: ItemChange): boolean;
  /** The fields of items that it reads. */
  itemFields: string[];
}

/** Whether a JMESPath holds for a change. Throws at once for one that is malformed, or that reads what no change has. */
export function conditionOf(source: string): Condition {
  let expression: Expression;
  try {
    library().compile(source);
    // Negation applies JMESPath's own rule of truth, by which an empty list is false and 0 is true.
    expression = library().compile(`!(${source})`);
  } catch (error) {
    throw usageError(
      `The condition "${source}" is not a JMESPath (${messageOf(error)}). ` +
        "A number goes in backticks, as in 'after.price < `20`'.",
    );
  }
  const paths = pathsIn(expression);
  const [unknown] = paths.find(([name]) => !PARTS_OF_A_CHANGE.includes(name)) ?? [];
  if (unknown !== undefined) {
    throw usageError(
      `The condition "${source}" reads "${unknown}", but a change has only ${PARTS_OF_A_CHANGE.join(', ')}. ` +
        `A field of the item is written as after.${unknown}, and a text goes in single quotes.`,
    );
  }
  return {
    when: (change) => !interpreter().search(expression, JSON.parse(toJson(change))),
    itemFields: paths.flatMap(([, field]) => field ?? []),
  };
}

/** The first two names of each path that starts at the change itself. */
function pathsIn(node: Expression): [part: string, field?: string][] {
  if (node.type === 'Field') return [[node.name]];
  if (node.type === 'NotExpression') return pathsIn(node.child);
  if (node.type === 'Function') return node.children.flatMap(pathsIn);
  if (node.type === 'Subexpression' && node.left.type === 'Field' && node.right.type === 'Field')
    return [[node.left.name, node.right.name]];
  if (!('left' in node)) return [];
  // Elsewhere the right side reads what the left has given.
  const isOperator = ['Comparator', 'AndExpression', 'OrExpression', 'Arithmetic'].includes(node.type);
  return (isOperator ? [node.left, node.right] : [node.left]).flatMap(pathsIn);
}
