export const DONE = 0;
/** It could not run, or every request failed. */
export const FAILED = 1;
export const USAGE = 2;
