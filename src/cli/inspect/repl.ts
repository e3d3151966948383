import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { start } from 'node:repl';
import { PassThrough } from 'node:stream';
import { inspect } from 'node:util';
import { HttpResponse } from '../../core/response.js';
import { printable } from '../../core/wording.js';
import { Selection } from '../../extract/index.js';

/** Runs Node's REPL on the global scope until it is left. `idle` gives what a piped line must wait for. */
export async function runRepl(idle: () => Promise<unknown>): Promise<void> {
  const options = { useGlobal: true, ignoreUndefined: true, writer: show };
  if (process.stdin.isTTY) {
    await once(start({ ...options, prompt: 'reprise> ' }), 'exit');
    return;
  }
  // Off a terminal, the REPL would start each line while the last still awaits. It asks for a prompt when one is done.
  const input = new PassThrough();
  const repl = start({ ...options, input, output: process.stdout, prompt: '', terminal: false });
  const left = once(repl, 'exit').then(() => 'left');
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    const done = new Promise<void>((resolve) => {
      repl.displayPrompt = () => resolve();
    });
    input.write(`${line}\n`);
    if ((await Promise.race([done, left])) === 'left') break;
    await idle();
  }
  input.end();
  process.stdin.destroy();
}

/** Both classes keep what is worth seeing in private members. */
function show(value: unknown): string {
  const colors = process.stdout.isTTY && process.stdout.hasColors();
  if (value instanceof HttpResponse) return printable(`<response ${value.status} ${value.url}>`);
  if (value instanceof Selection) return `Selection ${inspect(value.getAll(), { colors, maxStringLength: 200 })}`;
  return inspect(value, { colors });
}
