import { InvalidArgumentError } from 'commander';
import { usageError } from '../../core/errors.js';

export const SET = '-s, --set <setting=value>';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Commander would keep the last value and silently forget the others. */
export function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError(`Give it only once; it is already '${earlier}'.`);
  return value;
}

/** Commander's message would quote the value. */
export function secretOnce(value: string, earlier?: string): string {
  if (earlier !== undefined) throw usageError('Give --webhook only once.');
  return value;
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  reprise ${line}`).join('\n')}`;
}
