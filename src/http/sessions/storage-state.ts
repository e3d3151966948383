import { readFileSync } from 'node:fs';
import { messageOf, SetupError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import { z } from '../../core/options.js';
import { decodeText } from '../../extract/index.js';
import type { Cookie } from './cookie.js';

/** One origin's web storage. */
export interface OriginStorage {
  /** Such as `https://shop.example`. */
  origin: string;
  /** What its pages find in `localStorage`. */
  localStorage: { name: string; value: string }[];
  /** Playwright's file has none, but a login may leave some. */
  sessionStorage?: { name: string; value: string }[];
}

/** What Playwright's `context.storageState()` gives. */
export interface StorageState {
  /** Each needs at least a name, a value and a domain. */
  cookies?: (Pick<Cookie, 'name' | 'value' | 'domain'> & Partial<Cookie>)[];
  /** Web storage, for each origin that has any. */
  origins?: OriginStorage[];
}

export interface LoadedState {
  cookies: Cookie[];
  origins: OriginStorage[];
  digest: string;
}

function stateSchema(): z.ZodType<Omit<LoadedState, 'digest'>> {
  const cookie = z.object({
    name: z.string(),
    value: z.string(),
    domain: z.string().min(1),
    path: z.string().default('/'),
    expires: z.number().default(-1),
    httpOnly: z.boolean().default(false),
    secure: z.boolean().default(false),
    sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
    partitionKey: z.string().optional(),
    _crHasCrossSiteAncestor: z.boolean().optional(),
  });
  const localStorage = z.array(z.object({ name: z.string(), value: z.string() })).default([]);
  // Loose, so that IndexedDB content reaches the browser.
  const origin = z.looseObject({ origin: z.string(), localStorage });
  return z.object({ cookies: z.array(cookie).default([]), origins: z.array(origin).default([]) });
}

export function loadStorageState(source: string | StorageState, session: string): LoadedState {
  const refuse = (problem: string): SetupError =>
    new SetupError(
      `The storageState ${typeof source === 'string' ? `file ${source} ` : ''}of session "${session}" ${problem}. ` +
        "Save it with Playwright's context.storageState({ path }).",
    );
  let content: unknown = source;
  try {
    if (typeof source === 'string') content = JSON.parse(decodeText(readFileSync(source), 'application/json'));
  } catch (error) {
    // A JSON error quotes the text around it, which here is a secret.
    throw refuse(error instanceof SyntaxError ? 'is not valid JSON' : `cannot be read (${messageOf(error)})`);
  }
  const { data, error } = stateSchema().safeParse(content);
  if (!data) {
    const [issue] = error.issues;
    throw refuse(`is not a storage state (${issue?.path.join('.') || 'top level'}: ${issue?.message})`);
  }
  if (!('cookies' in (content as object) || 'origins' in (content as object))) {
    throw refuse('has neither "cookies" nor "origins"');
  }
  // Stored pages depend on this digest, which leaves partitions out.
  const cookies = data.cookies.map(({ partitionKey, _crHasCrossSiteAncestor, ...rest }) => rest);
  return { ...data, digest: digest(JSON.stringify({ ...data, cookies })) };
}
