import { type BrowserClientOptions, browserOptionShape } from '../../browser/options.js';
import { usageError } from '../../core/errors.js';
import { checkOptions, unknownName, z } from '../../core/options.js';
import type { SpiderOptions } from '../../spider/settings.js';
import { parseDuration, wholeNumber } from './values.js';

const TRUE = /^(true|yes|on|1)$/i;
const FALSE = /^(false|no|off|0)$/i;

/** Reads `-s name=value` flags. Each value is taken as the type that its setting expects. */
export function parseSettings(flags: readonly string[] = [], shape: z.ZodRawShape): Record<string, unknown> {
  const settings: Record<string, unknown> = {};
  for (const flag of flags) {
    const [name, text] = splitAssignment(flag);
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema) throw unknownName('setting', name, Object.keys(shape));
    if (text === undefined) throw usageError(`The setting "${name}" needs a value. Write -s ${name}=VALUE.`);
    settings[name] = readValue(name, text, schema);
  }
  checkOptions('setting', shape, settings);
  return settings;
}

/** Sorts `-s` flags into a spider's settings and its client's options. A name that both have is the spider's. */
export function parseCrawlSettings(
  flags: readonly string[] | undefined,
  settingShape: z.ZodRawShape,
): { settings: SpiderOptions; options: BrowserClientOptions } {
  const given = Object.entries(parseSettings(flags, { ...browserOptionShape, ...settingShape }));
  return {
    settings: Object.fromEntries(given.filter(([name]) => name in settingShape)),
    options: Object.fromEntries(given.filter(([name]) => !(name in settingShape))),
  };
}

export function splitAssignment(flag: string): [name: string, value: string | undefined] {
  const at = flag.indexOf('=');
  return at < 0 ? [flag.trim(), undefined] : [flag.slice(0, at).trim(), flag.slice(at + 1)];
}

/** When no reading fits, gives the likeliest, so that the check says what is wrong with that one. */
function readValue(name: string, text: string, schema: z.core.$ZodType): unknown {
  const fits = (value: unknown): boolean => z.safeParse(schema, value).success;
  if (fits(text)) return text;
  const trimmed = text.trim();
  if (/^[[{]/.test(trimmed)) return readJson(name, trimmed);
  if (schema._zod.def.type === 'array') return readList(trimmed);
  const readings: unknown[] = [];
  if (trimmed !== '' && !Number.isNaN(Number(trimmed))) readings.push(Number(trimmed));
  // Times are the numbers that may have a fraction and be large: a count or a share is never "30s".
  const time = fits(1000.5) ? parseDuration(trimmed) : undefined;
  if (time !== undefined) readings.push(time);
  if (TRUE.test(trimmed) || FALSE.test(trimmed)) readings.push(TRUE.test(trimmed));
  return readings.find(fits) ?? readings[0] ?? text;
}

function readJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the value, which may be a secret.
    throw usageError(
      `The value of "${name}" is not valid JSON. Use double quotes inside it and single quotes around it.`,
    );
  }
}

/** A URL may hold commas, so a list of them is split only where the next one starts. */
function readList(text: string): string[] {
  const separator = /^https?:\/\//i.test(text) ? /,(?=\s*https?:\/\/)/i : ',';
  return text
    .split(separator)
    .map((entry) => entry.trim())
    .filter(Boolean);
}

export interface LimitFlags {
  maxPages?: string;
  maxPagesPerSite?: string;
  depth?: string;
  include?: string[];
  exclude?: string[];
}

export function limitsOf({ maxPages, maxPagesPerSite, depth }: LimitFlags): SpiderOptions {
  return {
    ...(maxPages !== undefined && { maxRequests: wholeNumber('--max-pages', maxPages, 1) }),
    ...(maxPagesPerSite !== undefined && {
      maxRequestsPerSite: wholeNumber('--max-pages-per-site', maxPagesPerSite, 1),
    }),
    ...(depth !== undefined && { maxDepth: wholeNumber('--depth', depth, 0) }),
  };
}

/** `--include` and `--exclude` add to the patterns that `-s` gives. */
export function withPatterns(given: SpiderOptions, { include, exclude }: LimitFlags): SpiderOptions {
  return {
    ...given,
    ...(include && { includeUrls: [...(given.includeUrls ?? []), ...include] }),
    ...(exclude && { excludeUrls: [...(given.excludeUrls ?? []), ...exclude] }),
  };
}
