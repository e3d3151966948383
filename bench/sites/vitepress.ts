import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startHost } from '../../fixtures/servers/host.js';
import { installPackages } from '../../scripts/setup/packages.js';
import { run } from '../../scripts/setup/run.js';
import type { Site } from '../contenders/shared/sites.js';
import { appFolder, packageCommand } from './install.js';

const EDITED_CHAPTER = 2;

export const VITEPRESS: Site = {
  links: { details: '.vp-doc li a' },
  fields: { title: 'title', summary: '.summary' },
  ready: '.summary',
};

export interface Manual {
  url: string;
  expectedItems(): { url: string; title: string; summary: string }[];
  /** Serves a build with other theme code, in which one chapter is edited. */
  redeploy(): void;
  close(): Promise<void>;
}

/** A manual of generated chapters, built by VitePress with its stock theme, behind nginx. */
export async function startVitePress(pages: number): Promise<Manual> {
  const chapters = Array.from({ length: pages - 1 }, (_, index) => index + 1);
  const builds = [1, 2].map((release) => build(chapters, release));
  const host = await startHost({ server: 'nginx' });
  let release = 0;
  let served: string[] = [];
  const deploy = (): void => {
    const folder = builds[release++] as string;
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
      statSync(join(folder, file)).isFile(),
    );
    for (const file of served.filter((old) => !files.includes(old))) host.delete(`/${file}`);
    for (const file of files) host.put(`/${file}`, readFileSync(join(folder, file)));
    served = files;
  };
  deploy();
  return {
    url: host.url,
    expectedItems: () =>
      chapters.map((chapter) => ({
        url: `${host.url}guide/chapter-${chapter}.html`,
        title: `Chapter ${chapter} | VitePress`,
        summary: summaryOf(chapter, release),
      })),
    redeploy: deploy,
    close: () => host.close(),
  };
}

function summaryOf(chapter: number, release: number): string {
  return `What widget ${chapter} is for${release > 1 && chapter === EDITED_CHAPTER ? ', as of this release' : ''}.`;
}

/** Chapters differ in what they hold, as a real manual's do. */
function chapterOf(chapter: number, release: number): string {
  const parts = [
    `\`\`\`js\nconst widget = await client.read(${chapter});\n\`\`\``,
    '| Field | Type |\n| --- | --- |\n| `id` | integer |',
    '::: warning\nA widget that is **in use** cannot be deleted.\n:::',
    '1. Open it.\n2. Read it.',
    '::: details Why\nWidgets are _shared_.\n:::',
  ];
  const sections = parts.flatMap((part, index) => (chapter % (index + 1) === 0 ? [`## Part ${index + 1}`, part] : []));
  return [`# Chapter ${chapter}`, `<p class="summary">${summaryOf(chapter, release)}</p>`, ...sections].join('\n\n');
}

function build(chapters: number[], release: number): string {
  const folder = join(appFolder('vitepress'), `build/${chapters.length}-chapters-release-${release}`);
  const site = join(folder, '.vitepress/dist');
  if (existsSync(join(site, 'hashmap.json'))) return site;
  installPackages(appFolder('..'));
  rmSync(folder, { recursive: true, force: true });
  const sources = [
    [
      'index.md',
      `# Widgets\n\n${chapters.map((chapter) => `- [Chapter ${chapter}](guide/chapter-${chapter})`).join('\n')}`,
    ],
    [
      '.vitepress/theme/index.js',
      `import theme from 'vitepress/theme';\nglobalThis.release = ${release};\nexport default theme;`,
    ],
    ...chapters.map((chapter) => [`guide/chapter-${chapter}.md`, chapterOf(chapter, release)]),
  ] as [string, string][];
  for (const [path, text] of sources) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  if (!run(packageCommand('vitepress'), ['build'], { cwd: folder }))
    throw new Error(`"vitepress build" failed in ${folder}.`);
  return site;
}
