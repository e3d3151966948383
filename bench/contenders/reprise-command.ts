import { deliver, readJob } from './shared/job.js';

export interface CommandResult {
  status: number;
}

process.argv.push(...readJob<{ args: string[] }>().args);
await import(new URL('../../dist/cli/main.js', import.meta.url).href);
deliver<CommandResult>({ status: Number(process.exitCode) });
process.exitCode = 0;
