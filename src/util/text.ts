export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Not `toLocaleString`, whose first call loads locale data. */
export function number(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

/** As one word of a command that a user can paste into a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Never cuts a character in two. */
export function shorten(text: string, length = 80): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** How many lines, words or characters two texts share at their start, and how many more at their end. */
export function commonEnds(one: ArrayLike<string>, other: ArrayLike<string>): { start: number; end: number } {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start++;
  while (start + end < most && one[one.length - 1 - end] === other[other.length - 1 - end]) end++;
  return { start, end };
}
