import { inspect } from 'node:util';
import { isError, isUsageError, messageOf, ReaderLeft, SetupError } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import { printable, withoutControls } from '../../core/wording.js';
export const DONE = 0;
/** It could not run, or the run's outcome is `failed`. */
export const FAILED = 1;
export const USAGE = 2;
/** With --strict: the run was accepted, but some pages failed or a limit held it back. */
export const PARTIAL = 3;

/** Says what ended the command, and gives the exit status. Only an error that nobody foresaw shows its stack. */
export function reportError(error: unknown): number {
  if (error instanceof ReaderLeft) return DONE;
  if (isUsageError(error)) {
    complain(error.message);
    return USAGE;
  }
  const stack = error instanceof Error ? (error.stack ?? error.message) : inspect(error);
  const text = isError(error, SetupError) ? messageOf(error) : stack;
  process.stderr.write(`reprise: ${withoutControls(redact(text))}\n`);
  return FAILED;
}

export function complain(message: string): void {
  process.stderr.write(`reprise: ${printable(message)}\n`);
}
