#!/usr/bin/env node
import { CommanderError } from 'commander';
import { FAILED, reportError, USAGE } from './output/exit-status.js';
import { createProgram } from './program.js';

/** Time for a spider's own streams to finish. A timer or a connection that it left open must not hold up a nightly job. */
const GRACE_MS = 3000;

/** Node.js would otherwise leave without a word. */
function reportStall(): void {
  process.stderr.write('reprise: The crawl cannot go on, as it awaits a promise that nothing is left to settle.\n');
  process.exit(FAILED);
}

process.once('beforeExit', reportStall);
// Nobody is left to tell when standard error is closed, and `print` reports its own failures.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : USAGE;
  else process.exitCode = reportError(error);
}
process.off('beforeExit', reportStall);
setTimeout(() => process.stderr.write('', () => process.exit()), GRACE_MS).unref();
