import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { messageOf, SetupError, usageError } from '../../core/errors.js';
import { typedUrl } from '../flags/values.js';
import { manifestOf, OWN_MANIFEST, PACKAGE_NAME, readManifest } from '../installations.js';
import { print, textLines } from '../output/standard-output.js';
import { projectFiles } from '../project/project-files.js';

export async function newProject(path: string, href: string | undefined): Promise<void> {
  const folder = resolve(path);
  const name = basename(folder);
  if (/^https?:\/\//i.test(path)) throw usageError('The name comes first, as in "reprise new shop URL".');
  if (path.trim() === '' || !/^[a-z0-9][\w.-]*$/i.test(name))
    throw usageError(`"${path}" cannot name a project. Use letters, digits, ".", "_" and "-", as in "my-shop".`);
  const url = href === undefined ? undefined : typedUrl(href);
  if (existsSync(folder) && !(statSync(folder).isDirectory() && readdirSync(folder).every((file) => file === '.git')))
    throw usageError(`${path} is already there, and is not an empty folder. Choose another name.`);

  const library = { [PACKAGE_NAME]: dirname(OWN_MANIFEST) };
  // The library does not need the compiler, so it may not be there to link to.
  const hasCompiler = manifestOf('typescript', OWN_MANIFEST) !== undefined;
  // The very copies that the library loads: the test runner refuses to be loaded twice.
  const tools = ['@playwright/test', '@types/node', ...(hasCompiler ? ['typescript'] : [])];
  const linked = Object.fromEntries(tools.map((tool) => [tool, folderOf(tool)]));
  const typescript = readManifest(OWN_MANIFEST).devDependencies?.typescript as string;
  const files = projectFiles({
    name,
    url,
    dependencies: asFiles(library),
    devDependencies: { typescript, ...asFiles(linked) },
  });
  try {
    mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
    for (const [dependency, target] of Object.entries({ ...library, ...linked }))
      link(join(folder, 'node_modules'), dependency, target);
  } catch (error) {
    throw new SetupError(`Cannot make the project ${path}: ${messageOf(error)}.`, { cause: error });
  }
  const steps = [
    `cd ${path}`,
    'npm start            # runs spider.ts',
    'npm test             # runs spider.test.ts',
    `npm run typecheck    # checks their types${hasCompiler ? '' : ', once "npm install" has brought TypeScript'}`,
  ];
  await print(textLines([`Made ${path}. It runs with nothing to install.`, '', ...steps.map((step) => `  ${step}`)]));
}

function asFiles(folders: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(folders).map(([dependency, folder]) => [dependency, `file:${folder}`]));
}

function folderOf(dependency: string): string {
  const manifest = manifestOf(dependency, OWN_MANIFEST);
  if (!manifest) throw new SetupError(`A new project needs ${dependency}. Install it beside ${PACKAGE_NAME}.`);
  return dirname(manifest);
}

/** What `npm install` makes of a `file:` dependency. Running it would also build a linked checkout again. */
function link(modules: string, dependency: string, target: string): void {
  const place = join(modules, dependency);
  mkdirSync(dirname(place), { recursive: true });
  symlinkSync(target, place, 'junction');
  const { bin = {} } = readManifest(join(target, 'package.json'));
  const commands = join(modules, '.bin');
  for (const [command, file] of Object.entries(bin))
    symlinkSync(relative(commands, join(place, file)), join(commands, command));
}
