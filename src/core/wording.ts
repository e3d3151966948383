import { redact } from './url.js';

export { counted, number } from '../util/text.js';

const COLOURS = { red: 31, green: 32, yellow: 33 };

/** Text as one line that is safe to show: without passwords, control codes or marks that reorder it. */
export function printable(text: string): string {
  return withoutControls(redact(text).replace(/\s*[\n\t]\s*/g, ' '));
}

/** Line breaks and tabs stay. */
export function withoutControls(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '?');
}

export function paint(colour: keyof typeof COLOURS, text: string): string {
  const isWanted = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return isWanted ? `\x1b[${COLOURS[colour]}m${text}\x1b[39m` : text;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (seconds < 9.95) return `${Number(seconds.toFixed(1))} s`;
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}
