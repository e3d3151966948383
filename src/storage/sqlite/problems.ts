import { isError, messageOf, SetupError } from '../../core/errors.js';
import { codeOf } from './connection.js';

export function damaged(path: string, cause: unknown): SetupError {
  return new SetupError(
    `The state file ${path} is damaged (${messageOf(cause)}). Restore it from a backup, or move it away to start afresh.`,
    { cause },
  );
}

/** Says what a failure of SQLite or the file system means for the user. */
export function explain(path: string, cause: unknown): Error {
  if (isError(cause, SetupError)) return cause;
  const code = codeOf(cause);
  if (/^SQLITE_(CORRUPT|NOTADB|ERROR|CONSTRAINT)/.test(code)) return damaged(path, cause);
  let advice = 'Check that its folder can be written to, or choose another "stateDir".';
  if (/^(SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT)/.test(code)) {
    advice = 'The disk is full or failing. Free some space, or move "stateDir"; what was saved before is intact.';
  } else if (/^SQLITE_(BUSY|LOCKED)/.test(code)) advice = 'Close the other program that is writing to it.';
  return new SetupError(`The state file ${path} cannot be used (${messageOf(cause)}). ${advice}`, { cause });
}
