import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installPackages } from '../../scripts/setup/packages.js';
import { run } from '../../scripts/setup/run.js';
import { boldLabels, type Dialect, MANUAL, translate } from './manual.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const PACKAGES = join(HERE, 'node_modules');
const MKDOCS = 'mkdocs-material=9.7.6';

/** A site generator with its stock theme. Scripts and fonts come from the site itself, never from a CDN. */
export interface Generator {
  dialect: Dialect;
  /** What its pages serve only as a drawing, so that no crawler can give the source. */
  drawsOnly: ('formula' | 'diagram')[];
  /** By path, beside the manual's pages in `docs/`. */
  files: Record<string, string>;
  /** Writes the site to `site/` in the folder. */
  build(folder: string): void;
}

function runIn(folder: string, command: string, ...args: string[]): void {
  if (!run(command, args, { cwd: folder })) throw new Error(`"${command} ${args.join(' ')}" failed in ${folder}.`);
}

const indented = (text: string): string => text.replace(/^(?=.)/gm, '    ');
const names = [...MANUAL.keys()];

const docusaurus: Generator = {
  dialect: {
    tabs: (tabs) =>
      `<Tabs>\n${tabs.map(({ label, body }) => `<TabItem value="${label}">\n\n${body}\n\n</TabItem>\n`).join('')}</Tabs>`,
    alert: (kind, body) => `:::${kind === 'caution' ? 'danger' : kind}\n\n${body}\n\n:::`,
  },
  drawsOnly: ['diagram'],
  files: {
    'package.json': '{}',
    'src/theme/MDXComponents.js': `import Components from '@theme-original/MDXComponents';
      import TabItem from '@theme/TabItem';
      import Tabs from '@theme/Tabs';
      export default { ...Components, Tabs, TabItem };`,
    'docusaurus.config.mjs': `import katex from 'rehype-katex';
      import math from 'remark-math';
      export default {
        title: 'Harbour tools', url: 'http://127.0.0.1', baseUrl: '/', trailingSlash: true,
        markdown: { mermaid: true }, themes: ['@docusaurus/theme-mermaid'],
        themeConfig: { navbar: { title: 'Harbour tools' }, footer: { copyright: 'Copyright the harbour master' } },
        presets: [['classic', {
          blog: false,
          docs: { routeBasePath: '/', remarkPlugins: [math], rehypePlugins: [katex] },
          theme: { customCss: ${JSON.stringify(join(PACKAGES, 'katex/dist/katex.min.css'))} },
        }]],
      };`,
  },
  build: (folder) => runIn(folder, join(PACKAGES, '.bin/docusaurus'), 'build', '--no-minify', '--out-dir', 'site'),
};

const vitepress: Generator = {
  dialect: {
    // Its only tabs are groups of code blocks.
    tabs: (tabs) =>
      tabs.every(({ body }) => body.startsWith('```'))
        ? `::: code-group\n\n${tabs.map(({ label, body }) => body.replace('\n', ` [${label}]\n`)).join('\n\n')}\n\n:::`
        : boldLabels(tabs),
    alert: (kind, body) => `::: ${{ note: 'info', caution: 'danger' }[kind] ?? kind}\n${body}\n:::`,
    details: (summary, body) => `::: details ${summary}\n${body}\n:::`,
  },
  drawsOnly: ['formula'],
  files: {
    'docs/.vitepress/config.mjs': `import footnotes from 'markdown-it-footnote';
      import tasks from 'markdown-it-task-lists';
      export default {
        title: 'Harbour tools', outDir: '../site',
        markdown: { math: true, lineNumbers: true, config: (parser) => parser.use(footnotes).use(tasks) },
        themeConfig: { sidebar: ${JSON.stringify(names.map((text) => ({ text, link: `/${text.replace('index', '')}` })))} },
      };`,
  },
  build: (folder) => runIn(folder, join(PACKAGES, '.bin/vitepress'), 'build', 'docs'),
};

const mkdocsMaterial: Generator = {
  dialect: {
    tabs: (tabs) => tabs.map(({ label, body }) => `=== "${label}"\n\n${indented(body)}`).join('\n\n'),
    alert: (kind, body) => `!!! ${kind === 'caution' ? 'danger' : kind}\n\n${indented(body)}`,
    details: (summary, body) => `??? question "${summary}"\n\n${indented(body)}`,
    indent: '    ',
  },
  drawsOnly: [],
  files: {
    'mkdocs.yml': `site_name: Harbour tools
theme: { name: material, font: false, features: [content.code.copy, navigation.footer, navigation.top] }
extra_javascript: [mermaid.min.js, mathjax/tex-mml-chtml.js]
markdown_extensions:
  - admonition
  - footnotes
  - toc: { permalink: true }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight: { pygments_lang_class: true, linenums: true }
  - pymdownx.tabbed: { alternate_style: true }
  - pymdownx.tasklist: { custom_checkbox: true }
  - pymdownx.superfences:
      custom_fences:
        - { name: mermaid, class: mermaid, format: !!python/name:pymdownx.superfences.fence_code_format '' }
`,
  },
  build(folder) {
    // Debian 12 has version 8, from 2022.
    const python = join(HERE, 'build', MKDOCS);
    if (!existsSync(join(python, 'bin/mkdocs')))
      runIn(HERE, 'micromamba', 'create', '--yes', '--quiet', '--prefix', python, '--channel', 'conda-forge', MKDOCS);
    cpSync(join(PACKAGES, 'mermaid/dist/mermaid.min.js'), join(folder, 'docs/mermaid.min.js'));
    cpSync(join(PACKAGES, 'mathjax-full/es5'), join(folder, 'docs/mathjax'), { recursive: true });
    runIn(folder, join(python, 'bin/mkdocs'), 'build', '--quiet');
  },
};

export const GENERATORS: Record<string, Generator> = { docusaurus, vitepress, 'mkdocs-material': mkdocsMaterial };

/** Gives the folder of the built site. A site that was built from the same files is not built again. */
export function buildSite(name: string, { dialect, files, build }: Generator): string {
  const pages = [...MANUAL].map(([page, text]) => [`docs/${page}.md`, translate(text, dialect)]);
  const sources = Object.entries<string>({ ...Object.fromEntries(pages), ...files });
  const folder = join(HERE, 'build', name);
  const stamp = join(folder, `built-${createHash('sha256').update(JSON.stringify(sources)).digest('hex')}`);
  if (!existsSync(stamp)) {
    installPackages(HERE);
    rmSync(folder, { recursive: true, force: true });
    for (const [path, text] of sources) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    build(folder);
    writeFileSync(stamp, '');
  }
  return join(folder, 'site');
}
