import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { findBrowser } from '../scripts/setup/browser.js';
import { Lab } from './harness/lab.js';
import { loadResults, type Result, saveResult, table } from './harness/results.js';
import type { Scenario } from './harness/scenario.js';
import { SCENARIOS } from './scenarios/index.js';

interface Options {
  only?: string[];
  size?: number;
  runs?: number;
  report?: boolean;
}

interface Plan {
  name: string;
  scenario: Scenario;
  contenders: string[];
  size: number;
  runs: number;
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}

function everyContender({ contenders, extras = [] }: Scenario): string[] {
  return [...contenders, ...extras];
}

function makePlans(names: string[], { only, size, runs, report }: Options): Plan[] {
  const plans = names.map((name) => {
    const scenario =
      SCENARIOS.get(name) ??
      program.error(`Unknown scenario "${name}". There are: ${[...SCENARIOS.keys()].join(', ')}.`);
    const usual = report ? everyContender(scenario) : scenario.contenders;
    const contenders = only ? everyContender(scenario).filter((contender) => only.includes(contender)) : usual;
    return { name, scenario, contenders, size: size ?? scenario.size[0], runs: runs ?? scenario.runs ?? 3 };
  });
  const known = new Set(plans.flatMap(({ scenario }) => everyContender(scenario)));
  const unknown = only?.find((contender) => !known.has(contender));
  if (unknown !== undefined) program.error(`Unknown contender "${unknown}". There are: ${[...known].join(', ')}.`);
  return plans.filter(({ contenders }) => contenders.length > 0);
}

/** Prints each contender's latest runs. */
function printTable({ name, scenario, contenders, size, runs }: Plan, results: Result[]): void {
  const relevant = results.filter((result) => result.scenario === name && result.size === size);
  const rows = contenders
    .map((contender) => [contender, relevant.filter((result) => result.contender === contender).slice(-runs)] as const)
    .filter(([, latest]) => latest.length > 0);
  console.log(rows.length > 0 ? table(scenario, size, new Map(rows)) : `No results for ${name} at size ${size}.\n`);
}

function outputOf(command: string, ...args: string[]): string {
  return spawnSync(command, args, { encoding: 'utf8' }).stdout?.trim() || 'unknown';
}

async function measure(plans: Plan[]): Promise<void> {
  const browser = (await findBrowser()) ?? program.error('No browser is installed. Run: node scripts/setup.js');
  const lab = await Lab.open(browser);
  const commit = outputOf('git', 'describe', '--always', '--dirty');
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node.js ${process.versions.node}, ${outputOf(browser, '--version')}`;

  for (const plan of plans) {
    const results: Result[] = [];
    const trial = await plan.scenario.open(plan.size, lab);
    // In turn, so that a slow spell of the machine falls on every contender alike.
    for (let run = 1; run <= plan.runs; run++) {
      for (const contender of plan.contenders) {
        const result: Result = {
          scenario: plan.name,
          size: plan.size,
          contender,
          date: new Date().toISOString(),
          commit,
          machine,
        };
        try {
          result.outcome = await trial.run(contender);
        } catch (error) {
          result.failure = (error as Error).message;
          process.exitCode = 1;
        }
        console.error(
          `${plan.name}, ${contender}, run ${run}: ${result.failure ?? `${result.outcome?.seconds.toFixed(2)} s`}`,
        );
        results.push(result);
        saveResult(result);
      }
    }
    await trial.close();
    printTable(plan, results);
  }
}

/** npm runs a script in the package's folder, wherever it was called from. */
function givenPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}

async function measureLearning([folder]: string[], options: Options): Promise<void> {
  const { scoreLearner } = await import('./learn/score.js');
  await scoreLearner(folder && givenPath(folder), options).catch(({ message }) => program.error(message));
}

async function measureContent([folder]: string[], options: Options): Promise<void> {
  if (folder === undefined) program.error('Give the folder of a copy of WCXB: npm run bench -- content DIR');
  const { EXTRACTORS, scoreContent } = await import('./content/score.js');
  const known = Object.keys(EXTRACTORS);
  const unknown = options.only?.find((name) => !known.includes(name));
  if (unknown !== undefined) program.error(`Unknown contender "${unknown}". There are: ${known.join(', ')}.`);
  await scoreContent(givenPath(folder), options).catch(({ message }) => program.error(message));
}

async function measureDocSites({ only }: Options): Promise<void> {
  const [{ GENERATORS }, { scoreDocSites }] = await Promise.all([
    import('./doc-sites/generators.js'),
    import('./doc-sites/score.js'),
  ]);
  const known = Object.keys(GENERATORS);
  const unknown = only?.find((name) => !known.includes(name));
  if (unknown !== undefined) program.error(`Unknown generator "${unknown}". There are: ${known.join(', ')}.`);
  const chosen = Object.entries(GENERATORS).filter(([name]) => only?.includes(name) ?? true);
  if (!(await scoreDocSites(chosen).catch(({ message }) => program.error(message)))) process.exitCode = 1;
}

const listing = [...SCENARIOS].map(
  ([name, scenario]) =>
    `  ${name}: ${scenario.title} (${scenario.size.join(' ')})\n    ${everyContender(scenario).join(', ')}`,
);

program
  .name('npm run bench --')
  .argument(
    '[scenarios...]',
    'default: all; or "learn [DIR]", which scores learn and mend, also on the public data sets in DIR; or "doc-sites", which checks the Markdown of a manual; or "content DIR", which scores mainContent() on a copy of WCXB',
  )
  .option('--only <contenders>', 'names, with commas between', (text) => text.split(','))
  .option('--size <number>', "in place of each scenario's own", positiveInteger)
  .option('--runs <number>', 'of each contender (default: 3)', positiveInteger)
  .option('--report', 'run nothing; print the latest runs in bench/results.jsonl')
  .addHelpText(
    'after',
    `\nScenarios and their contenders:\n${listing.join('\n')}\n\nExample:\n  npm run bench -- shop --only reprise --runs 1`,
  )
  .parse();

// Servers and contenders are stopped by exit handlers, which a signal alone would not run.
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));

const options = program.opts<Options>();
if (program.args[0] === 'content') await measureContent(program.args.slice(1), options);
else if (program.args[0] === 'learn') await measureLearning(program.args.slice(1), options);
else if (program.args[0] === 'doc-sites') await measureDocSites(options);
else {
  const plans = makePlans(program.args.length > 0 ? program.args : [...SCENARIOS.keys()], options);
  if (options.report) for (const plan of plans) printTable(plan, loadResults());
  else await measure(plans);
}
