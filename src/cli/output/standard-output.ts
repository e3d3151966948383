import { ReaderLeft, SetupError } from '../../core/errors.js';
import { printable } from '../../core/wording.js';
import { liveLine } from '../../terminal/live-line.js';

/** Resolves once the system has taken the text, so that a slow reader slows the writer. */
export type Print = (text: string | Uint8Array) => Promise<void>;

/** Keeps standard output for the command's result. Whatever else is printed, as by console.log, goes to standard error. */
export function claimStandardOutput(): Print {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = (...given: [string]) => stderr.write(...given);
  let failure: Error | undefined;
  // The callback of the write that failed reports it.
  stdout.on('error', () => {});
  return (text) =>
    new Promise((resolve, reject) => {
      if (stdout.isTTY) liveLine.erase();
      write(text, (error) => {
        if (error) failure ??= explain(error);
        if (failure) reject(failure);
        else resolve();
      });
    });
}

function explain({ code, message }: NodeJS.ErrnoException): Error {
  if (code === 'EPIPE' || code === 'ECONNRESET') return new ReaderLeft('Standard output was closed.');
  return new SetupError(`Cannot write to standard output: ${message}.`);
}

/** JSON escapes the first 32 control codes, but a terminal obeys others too. */
export function jsonLine(json: string): string {
  return `${json.replace(/[\u007f-\u009f]/g, (code) => `\\u00${code.charCodeAt(0).toString(16)}`)}\n`;
}

export function textLines(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}
