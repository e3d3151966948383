// Usage: jiti scripts/check-imports.ts [source folder]
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

/** A part may import only itself and the parts before it. */
const PARTS = [
  'util',
  'extract',
  'core',
  'storage',
  'http',
  'browser',
  'frontier',
  'middleware',
  'download',
  'run',
  'items',
  'recrawl',
  'pipelines',
  'exports',
  'engine',
  'terminal',
  'watch',
  'spider',
  'testing',
  'index.ts',
  'server',
  // It hands the public exports to the spiders that it loads.
  'cli',
];

/** Parts that are built as a user's program would be: of the rest, they may import only `index.ts`. */
const ON_PUBLIC_INTERFACE = ['server'];

/** It names the type of every stored value, whichever part stores it. */
const LIST_OF_FORMATS = 'storage/spaces.ts';

/** Libraries that only these parts may load. Their types are free to all. */
const CONFINED = [
  { library: /^(playwright(-core)?|@playwright\/test)(\/|$)/, parts: ['browser', 'testing'] },
  { library: /^undici(\/|$)/, parts: ['http'] },
];

// TypeScript 7 has no stable parser interface. Biome keeps the source regular enough for patterns.
const COMMENT_LINE = /^\s*(\/\/|\/\*|\*\s).*$/gm;
const STATEMENT = /^(?:import|export)\s+(?<type>type\s)?(?:[\w$\s{},*]+?\sfrom\s+)?'(?<specifier>[^']+)'/gm;
const CALL =
  /(?<type>typeof )?\b(?:import|require|createRequire\([^)]*\))\(\s*'(?<specifier>[^']+)'\s*\)(?<member>\.[A-Z])?/g;
const LAZY_PACKAGE = /(?<!function )\blazyPackage(?:<[\s\S]*?>)?\(\s*'(?<specifier>[^']+)',?\s*\)/g;

interface Import {
  /** A package, or a file by its path in the source folder. */
  target: string;
  isLocal: boolean;
  isTypeOnly: boolean;
}

function readImports(folder: string, file: string): Import[] {
  const source = readFileSync(join(folder, file), 'utf8').replace(COMMENT_LINE, '');
  const matches = [STATEMENT, CALL, LAZY_PACKAGE].flatMap((pattern) => [...source.matchAll(pattern)]);
  return matches.map(({ 0: text, groups = {} }) => {
    const { specifier = '', type, member } = groups;
    const isLocal = specifier.startsWith('.');
    return {
      target: isLocal ? posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts') : specifier,
      isLocal,
      isTypeOnly: Boolean(type || (member && text.startsWith('import'))),
    };
  });
}

function partOf(file: string): string {
  return file.split('/')[0] as string;
}

function* misplacedImports(file: string, imports: Import[]): Generator<string> {
  const part = partOf(file);
  if (!PARTS.includes(part)) {
    yield `${file} is in none of the known parts. Move it, or give "${part}" its place in scripts/check-imports.ts.`;
    return;
  }
  for (const { target, isLocal, isTypeOnly } of imports) {
    if (isLocal && !(isTypeOnly && file === LIST_OF_FORMATS) && PARTS.indexOf(partOf(target)) > PARTS.indexOf(part)) {
      yield `${file} imports ${target}, but ${partOf(target)} comes after ${part}.`;
    }
    if (isLocal && ON_PUBLIC_INTERFACE.includes(part) && ![part, 'index.ts'].includes(partOf(target))) {
      yield `${file} imports ${target}, but ${part} may use only the public interface, index.ts.`;
    }
    const allowed = CONFINED.find(({ library }) => library.test(target))?.parts;
    if (allowed && !isTypeOnly && !allowed.includes(part)) {
      yield `${file} loads ${target}, which only ${allowed.join(' and ')} may. For types, write "import type".`;
    }
  }
}

/** Types are erased, so two that name each other, as a request and its response do, make no circle. */
function* circles(graph: Map<string, Import[]>): Generator<string> {
  const finished = new Set<string>();
  function* visit(file: string, trail: string[]): Generator<string> {
    if (trail.includes(file)) {
      yield `Imports go in a circle: ${[...trail.slice(trail.indexOf(file)), file].join(' → ')}`;
    } else if (!finished.has(file)) {
      for (const { target, isLocal, isTypeOnly } of graph.get(file) ?? []) {
        if (isLocal && !isTypeOnly) yield* visit(target, [...trail, file]);
      }
      finished.add(file);
    }
  }
  for (const file of graph.keys()) yield* visit(file, []);
}

const folder = process.argv[2] ?? 'src';
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll(sep, '/'))
  .sort();
const graph = new Map(files.map((file) => [file, readImports(folder, file)]));
const problems = new Set([
  ...[...graph].flatMap(([file, imports]) => [...misplacedImports(file, imports)]),
  ...circles(graph),
]);

for (const problem of problems) console.error(problem);
console.log(`Checked the imports of ${files.length} files. Problems: ${problems.size}.`);
process.exitCode = problems.size > 0 ? 1 : 0;
