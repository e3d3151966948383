import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, type Route } from '../http/site.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A page with an ETag, which answers 304 when it can. */
export const tagged =
  (body: string, type = 'text/html'): Route =>
  (response, request) => {
    const etag = `"${Buffer.from(body).toString('base64')}"`;
    if (request.headers['if-none-match'] === etag) response.writeHead(304, { etag }).end();
    else response.writeHead(200, { etag, 'content-type': type }).end(body);
  };

/** A user's folder outside the checkout, with a temporary folder of its own. Commands run from the build in dist/. */
export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), 'cli-'));
  readonly temp = join(this.folder, 'tmp');
  env: Record<string, string> = { TMPDIR: this.temp, XDG_CACHE_HOME: join(this.folder, 'cache') };
  readonly #children: ChildProcessWithoutNullStreams[] = [];

  constructor() {
    mkdirSync(this.temp);
  }

  write(name: string, text: string) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  install() {
    mkdirSync(join(this.folder, 'node_modules'));
    symlinkSync(ROOT, join(this.folder, 'node_modules/reprise-crawler'));
  }

  /** Starts a program in a process group of its own, as a shell does. */
  spawn(program: string, ...args: string[]) {
    const { FORCE_COLOR: _forced, NO_COLOR: _off, ...env } = process.env;
    const child = spawn(program, args, { cwd: this.folder, env: { ...env, ...this.env }, detached: true });
    this.#children.push(child);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
    return {
      child,
      output,
      ended,
      signalGroup: (signal: NodeJS.Signals) => process.kill(-(child.pid as number), signal),
    };
  }

  start(...args: string[]) {
    return this.spawn(process.execPath, MAIN, ...args);
  }

  reprise(...args: string[]) {
    return this.start(...args).ended;
  }

  /** The processes that were given a path in the temporary folder, whoever their parent now is. Linux only. */
  processes() {
    return readdirSync('/proc').filter((pid) => {
      try {
        return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(this.temp);
      } catch {
        return false;
      }
    });
  }

  remove() {
    for (const child of this.#children) child.kill('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const test = base.extend<{ project: Project }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  project: async ({}, use) => {
    const project = new Project();
    await use(project);
    project.remove();
  },
});

/** The source of a spider that needs no browser. */
export const plainSpider = (urls: string[], body = 'parse(response) { return { url: response.url }; }') => `
  import { HttpClient, Spider } from 'reprise-crawler';
  export default class Shop extends Spider {
    startUrls = ${JSON.stringify(urls)};
    client = new HttpClient();
    ${body}
  }`;
