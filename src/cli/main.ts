#!/usr/bin/env node
import { CommanderError } from 'commander';
import { USAGE } from './exit-status.js';
import { createProgram } from './program.js';

/** Time for a spider's own streams to finish. A timer or a connection that it left open must not hold up a nightly job. */
const GRACE_MS = 3000;

// Nobody is left to tell when standard error is closed.
process.stderr.on('error', () => {});
try {
  await createProgram((status) => {
    process.exitCode = status;
  }).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : USAGE;
  else process.exitCode = (await import('./report-error.js')).reportError(error);
}
setTimeout(() => process.stderr.write('', () => process.exit()), GRACE_MS).unref();
