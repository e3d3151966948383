import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, SetupError, usageError } from '../../core/errors.js';
import { typedUrl } from '../flags/values.js';
import { PACKAGE_NAME } from '../installations.js';
import { DONE } from '../output/exit-status.js';
import { claimStandardOutput, textLines } from '../output/standard-output.js';
import { projectFiles } from '../project/project-files.js';

const RUNNER = '@playwright/test';

export async function newProject(path: string, href: string | undefined): Promise<number> {
  const print = claimStandardOutput();
  const folder = resolve(path);
  const name = basename(folder);
  if (/^https?:\/\//i.test(path)) throw usageError('The name comes first, as in "reprise new shop URL".');
  if (path.trim() === '' || !/^[a-z0-9][\w.-]*$/i.test(name))
    throw usageError(`"${path}" cannot name a project. Use letters, digits, ".", "_" and "-", as in "my-shop".`);
  const url = href === undefined ? undefined : typedUrl(href);
  if (existsSync(folder) && !(statSync(folder).isDirectory() && readdirSync(folder).every((file) => file === '.git')))
    throw usageError(`${path} is already there, and is not an empty folder. Choose another name.`);

  const manifest = fileURLToPath(new URL('../../package.json', import.meta.url));
  const library = { [PACKAGE_NAME]: dirname(manifest) };
  // The very copies that the library loads: the runner refuses to be loaded twice.
  const tools = { [RUNNER]: neededFolderOf(RUNNER), '@types/node': neededFolderOf('@types/node') };
  // The library does not need the compiler, so it may not be there to link to.
  const compiler = folderOf('typescript');
  const linked = { ...tools, ...(compiler && { typescript: compiler }) };
  const { typescript } = JSON.parse(readFileSync(manifest, 'utf8')).devDependencies as { typescript: string };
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
    `npm run typecheck    # checks their types${compiler ? '' : ', once "npm install" has brought TypeScript'}`,
  ];
  await print(textLines([`Made ${path}. It runs with nothing to install.`, '', ...steps.map((step) => `  ${step}`)]));
  return DONE;
}

function asFiles(folders: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(folders).map(([dependency, folder]) => [dependency, `file:${folder}`]));
}

function folderOf(dependency: string): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve(`${dependency}/package.json`));
  } catch {
    return undefined;
  }
}

function neededFolderOf(dependency: string): string {
  const folder = folderOf(dependency);
  if (!folder) throw new SetupError(`A new project needs ${dependency}. Install it beside ${PACKAGE_NAME}.`);
  return folder;
}

/** What `npm install` makes of a `file:` dependency. Running it would also build a linked checkout again. */
function link(modules: string, dependency: string, target: string): void {
  const place = join(modules, dependency);
  mkdirSync(dirname(place), { recursive: true });
  symlinkSync(target, place, 'junction');
  const { bin = {} } = JSON.parse(readFileSync(join(target, 'package.json'), 'utf8')) as {
    bin?: Record<string, string>;
  };
  const commands = join(modules, '.bin');
  for (const [command, file] of Object.entries(bin))
    symlinkSync(relative(commands, join(place, file)), join(commands, command));
}
