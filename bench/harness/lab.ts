import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { Delivery } from '../contenders/shared/job.js';
import { pythonWith, SCRAPY } from './conda.js';
import { watchPeakMemory } from './memory.js';

const SOURCES = fileURLToPath(new URL('../contenders', import.meta.url));
const BUILD = fileURLToPath(new URL('../build', import.meta.url));
/** `BENCH_DIST` names another build's `dist/`, to measure an older commit with the same contenders. */
const DIST = process.env.BENCH_DIST ?? fileURLToPath(new URL('../../dist', import.meta.url));
const REPRISE = pathToFileURL(join(DIST, 'index.js')).href;
const LONGEST_RUN_MS = 60 * 60 * 1000;

export interface Measurement<Result = Delivery> {
  result: Result;
  /** From before the process is started until it has ended. */
  seconds: number;
  peakBytes: number | undefined;
}

/** Runs the programs in `contenders/` as plain JavaScript, each in a process and a working folder of its own. */
export class Lab {
  readonly #browser: string;
  readonly #folder = mkdtempSync(join(tmpdir(), 'reprise-bench-'));
  readonly #children = new Set<ChildProcess>();

  static async open(browser: string): Promise<Lab> {
    await build({
      entryPoints: readdirSync(SOURCES)
        .filter((name) => name.endsWith('.ts'))
        .map((name) => join(SOURCES, name)),
      outdir: BUILD,
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
      target: 'node20',
      plugins: [
        {
          name: 'reprise-from-dist',
          setup: ({ onResolve }) =>
            onResolve({ filter: /^reprise-crawler$/ }, () => ({ path: REPRISE, external: true })),
        },
      ],
    });
    return new Lab(browser);
  }

  private constructor(browser: string) {
    this.#browser = browser;
    process.on('exit', () => {
      for (const child of this.#children) child.kill();
      rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
    });
  }

  /** A new empty folder, removed when the benchmark ends. */
  newFolder(): string {
    return mkdtempSync(join(this.#folder, 'run-'));
  }

  /** Runs `contenders/<program>.ts`, which gets `job` from `readJob()` and answers through `deliver()`, or a `.py` file. */
  async measure<Result = Delivery>(
    program: string,
    job: object,
    onStart?: (child: ChildProcess) => void,
  ): Promise<Measurement<Result>> {
    const cwd = this.newFolder();
    writeFileSync(join(cwd, 'job.json'), JSON.stringify({ browser: this.#browser, ...job }));

    const [interpreter, file] = program.endsWith('.py')
      ? [pythonWith(SCRAPY), join(SOURCES, program)]
      : [process.execPath, join(BUILD, `${program}.js`)];
    const start = performance.now();
    const child = spawn(interpreter, [file], {
      cwd,
      // Node.js reads extra certificates as it starts, which takes time, and no site here uses TLS.
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, REPRISE_BROWSER: this.#browser },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: LONGEST_RUN_MS,
    });
    this.#children.add(child);
    let log = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        log = (log + chunk).slice(-4000);
      });
    }
    const stopWatching = watchPeakMemory(child.pid as number);
    onStart?.(child);

    const [code, signal] = await once(child, 'close');
    const seconds = (performance.now() - start) / 1000;
    const peakBytes = stopWatching();
    this.#children.delete(child);
    if (code !== 0) throw new Error(`${program} ended with ${signal ?? `status ${code}`}:\n${log}`);
    return { result: JSON.parse(readFileSync(join(cwd, 'result.json'), 'utf8')), seconds, peakBytes };
  }
}
