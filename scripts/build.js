// Builds dist/: type declarations by tsc, and the code as a few bundles. Loading the library file by file would weigh
// on a small unchanged re-crawl. The folder is not emptied first, because tests may be running from it.
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { build, transform } from 'esbuild';
import { rollup } from 'rollup';
import { ROOT, run } from './setup/run.js';

const SOURCE = join(ROOT, 'src');
const DIST = join(ROOT, 'dist');
const ENTRIES = ['index', 'cli/main', 'testing/index'];

if (!run(process.execPath, ['node_modules/typescript/bin/tsc', '--emitDeclarationOnly'])) process.exit(1);

// esbuild only strips the types. Its own bundles rename classes, or else inject helpers into code that runs in pages.
const typeScript = {
  name: 'typescript',
  resolveId: (id, importer) => (importer ? join(importer, '..', id.replace(/\.js$/, '.ts')) : id),
  load: (id) =>
    transform(readFileSync(id, 'utf8'), {
      loader: 'ts',
      target: 'es2023',
      sourcemap: true,
      sourcefile: id,
      tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true, useDefineForClassFields: true } },
    }),
};

const ZOD = join(SOURCE, 'core/zod.ts');

const usedPartOfZod = {
  name: 'zod',
  async load(id) {
    if (id !== ZOD) return undefined;
    const { outputFiles } = await build({
      entryPoints: [ZOD],
      absWorkingDir: ROOT,
      bundle: true,
      format: 'esm',
      write: false,
      legalComments: 'none',
      // zod keeps its configuration in a global, and this copy must not meddle with a user's own.
      define: { globalThis: 'ownGlobals' },
      banner: { js: 'const ownGlobals = {};' },
    });
    return outputFiles[0].text;
  },
  banner: ({ moduleIds }) =>
    moduleIds.includes(ZOD) ? `/*! From zod.\n${readFileSync(join(ROOT, 'node_modules/zod/LICENSE'), 'utf8')}*/` : '',
};

const bundle = await rollup({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, join(SOURCE, `${entry}.ts`)])),
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  plugins: [usedPartOfZod, typeScript],
  // Code that runs in pages is used as text, where what looks dead may not be.
  treeshake: false,
});
const { output } = await bundle.write({
  dir: DIST,
  sourcemap: true,
  hoistTransitiveImports: false,
  // One folder down, like every source file that finds the package from its own URL.
  chunkFileNames: 'chunks/[name].js',
  manualChunks: { zod: [ZOD], library: [join(SOURCE, 'index.ts')] },
});

// npm does this as it installs, but a project from `reprise new` links to the checkout as it is.
chmodSync(join(DIST, 'cli/main.js'), 0o755);

// What deleted sources and earlier builds left behind would be packed.
const written = new Set(output.map(({ fileName }) => join(DIST, fileName)));
for (const file of readdirSync(DIST, { recursive: true })) {
  const isStaleCode = /\.js(\.map)?$/.test(file) && !written.has(join(DIST, file));
  const isStaleType = file.endsWith('.d.ts') && !existsSync(join(SOURCE, file.replace(/\.d\.ts$/, '.ts')));
  if (isStaleCode || isStaleType) rmSync(join(DIST, file));
}
