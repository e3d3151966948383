export const DONE = 0;
/** It could not run, or the run's outcome is `failed`. */
export const FAILED = 1;
export const USAGE = 2;
/** With --strict: the run was accepted, but some pages failed or a limit held it back. */
export const PARTIAL = 3;
