import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, ReaderLeft, SetupError } from '../../core/errors.js';
import { printable } from '../../core/wording.js';
import { liveLine } from '../../terminal/live-line.js';

const { stdout, stderr } = process;
const write = stdout.write.bind(stdout);
let failure: Error | undefined;

/** Keeps standard output for `print`. Whatever else is written there, as by a spider's console.log, goes to standard error. */
export function claimStandardOutput(): void {
  stdout.write = (...given: [string]) => stderr.write(...given);
}

/** Writes the command's result. Resolves once the system has taken the text, so that a slow reader slows the writer. */
export function print(text: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    if (stdout.isTTY) liveLine.erase();
    write(text, (error) => {
      if (error) failure ??= explain(error);
      if (failure) reject(failure);
      else resolve();
    });
  });
}

/** Whether `-o` names a file, and not standard output. */
export function isFile(output: string | undefined): output is string {
  return output !== undefined && output !== '-';
}

/** Writes to the file that `-o` names, or else prints. */
export async function printTo(output: string | undefined, content: string | Uint8Array): Promise<void> {
  if (!isFile(output)) return print(content);
  try {
    await mkdir(dirname(output), { recursive: true });
    await writeFile(output, content);
  } catch (cause) {
    throw new SetupError(`Cannot write ${output}: ${messageOf(cause)}.`, { cause });
  }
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
