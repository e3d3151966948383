import type { JSONValue } from '@jmespath-community/jmespath';
import { parseExactJson, stringifyJson } from '../../util/json.js';
import { lazy, lazyPackage, remembering } from '../../util/lazy.js';
import { messageOf } from '../../util/text.js';
import { withoutMarkers } from '../dom/text.js';
import { invalidQuery, type Query, show } from './query.js';

type Library = typeof import('@jmespath-community/jmespath');
type Interpreter = Library['TreeInterpreter'];
type Expression = Parameters<Interpreter['visit']>[0];
type Numeric = number | bigint;

const library = lazyPackage<Library>('@jmespath-community/jmespath');
const STRING_OR_LONG_LITERAL = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`\s*(-?\d{16,})\s*`/g;

// The library's lexer would round a long integer.
const compile = remembering((source) =>
  library().compile(
    source.replace(STRING_OR_LONG_LITERAL, (whole, digits) => (digits ? `to_number('${digits}')` : whole)),
  ),
);

function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'number' || typeof value === 'bigint';
}

function compare(first: Numeric, second: Numeric): number {
  return Number(first > second) - Number(first < second);
}

/** The library knows no `bigint`, and would leave one out of a comparison in silence. */
const interpreter = lazy(() => {
  const Base = library().TreeInterpreter.constructor as new () => Interpreter;
  const literal = (value: unknown): Expression & { type: 'Literal' } => ({
    type: 'Literal',
    value: value as JSONValue,
  });

  return new (class extends Base {
    override visit(node: Expression, value: JSONValue): ReturnType<Interpreter['visit']> {
      if (node.type === 'Function') {
        const values = node.children.map((child) => this.visit(child, value));
        return (this.#exactCall(node.name, values) ??
          super.visit({ ...node, children: values.map(literal) }, value)) as JSONValue;
      }
      if (node.type !== 'Comparator') return super.visit(node, value);
      const sides = [this.visit(node.left, value), this.visit(node.right, value)] as unknown[];
      const [left, right] = sides.every(isNumeric) ? [compare(...(sides as [Numeric, Numeric])), 0] : sides;
      return super.visit({ ...node, left: literal(left), right: literal(right) }, value);
    }

    #exactCall(name: string, [subject, key]: unknown[]): unknown {
      if (name === 'to_string' && subject !== undefined && typeof subject !== 'string') return stringifyJson(subject);
      if (name === 'to_number' && /^-?[1-9]\d{15,}$/.test(String(subject))) return parseExactJson(String(subject));
      if (name === 'type' && typeof subject === 'bigint') return 'number';
      if (!/^(?:sort|min|max)(?:_by)?$/.test(name) || !Array.isArray(subject)) return undefined;
      const keyed = subject.map((item) => ({ item, key: key ? this.visit(key as Expression, item) : item }));
      if (!keyed.some(({ key }) => typeof key === 'bigint') || !keyed.every(({ key }) => isNumeric(key)))
        return undefined;
      const sorted = keyed.sort((first, second) => compare(first.key, second.key)).map(({ item }) => item);
      return name.startsWith('sort') ? sorted : sorted.at(name.startsWith('min') ? 0 : -1);
    }
  })();
});

export function searchJson(query: Query, data: unknown): unknown {
  try {
    return interpreter().search(compile(query.source), data as JSONValue);
  } catch (cause) {
    throw invalidQuery(query, cause);
  }
}

/** `what` names the text in the error. */
export function parseJson(text: string, what: string): unknown {
  try {
    return parseExactJson(withoutMarkers(text));
  } catch (cause) {
    throw new SyntaxError(`${what} is not JSON (${messageOf(cause)}). It reads ${show(text)}.`, { cause });
  }
}
