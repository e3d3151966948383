/** The little of Babel's syntax tree that is used here. */
interface SyntaxNode {
  type: string;
  [part: string]: unknown;
}
interface Call extends SyntaxNode {
  callee: SyntaxNode;
  arguments: SyntaxNode[];
}
interface Babel {
  types: {
    cloneNode(node: Call): Call;
    traverseFast(root: SyntaxNode, visit: (node: SyntaxNode) => void): void;
  };
  template: { expression: { ast(code: string): SyntaxNode } };
}

/**
 * A Babel plugin. jiti turns `import()` into a call of its own `jitiImport`, which does not travel with a function
 * that is sent to a page. Which functions will be sent is not known, so each call gets both forms and chooses as it runs.
 */
export function keepImportsForPages({ types, template }: Babel): { pre(file: { ast: SyntaxNode }): void } {
  return {
    pre({ ast }): void {
      const calls: Call[] = [];
      types.traverseFast(ast, (node) => {
        if (node.type === 'CallExpression' && (node as Call).callee.type === 'Import') calls.push(node as Call);
      });
      // Inner calls first, so that the copies of an outer one hold both forms too.
      for (const call of calls.reverse()) {
        const choice = {
          type: 'ConditionalExpression',
          test: template.expression.ast("typeof jitiImport === 'function'"),
          consequent: types.cloneNode(call),
          // As a plain name it is printed the same, and jiti passes it by.
          alternate: { ...types.cloneNode(call), callee: { type: 'Identifier', name: 'import' } },
        };
        Object.assign(call, choice);
      }
    },
  };
}
