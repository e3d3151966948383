import { usageError } from '../core/errors.js';
import type { HeaderMap } from '../core/headers.js';
import { anyFunction, checkOptions, headerMap, z } from '../core/options.js';
import { fieldNames } from '../items/values.js';
import type { ItemChange } from './history/records.js';

/** Where a run's changes are posted, and how. */
export interface WebhookOptions {
  /** Gets a JSON POST. */
  url: string;
  /** Sent with each post. */
  headers?: HeaderMap;
  /** Signs each post as the Standard Webhooks specification says. */
  secret?: string;
  /** Chooses the changes to post. @default all */
  when?(change: ItemChange): boolean | Promise<boolean>;
}

/** The settings of a spider that watches its items. */
export interface WatchSettings {
  /** The field, or fields, that identify an item. Setting it keeps a history of every item. */
  itemKey?: string | readonly string[];
  /** Fields whose changes are no change. @default [] */
  ignoreFields: readonly string[];
  /** Gets a JSON POST after a run that changed items or failed. */
  changeWebhook?: string | WebhookOptions;
  /** How long old versions of items are kept, in milliseconds. @default 365 days */
  keepHistory: number;
}

const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

export function defaultWatchSettings(): WatchSettings {
  return { ignoreFields: [], keepHistory: YEAR_MS };
}

export const watchSettingShape: Record<keyof WatchSettings, z.ZodType> = {
  itemKey: fieldNames,
  ignoreFields: z.array(z.string().min(1)),
  changeWebhook: z.union([z.string(), z.looseObject({})], 'expected a URL, or an object with a url'),
  keepHistory: z.custom((value) => typeof value === 'number' && value >= 0, 'expected a number of milliseconds'),
};

const webhookUrl = z.custom(
  (value) => typeof value === 'string' && /^https?:$/.test(URL.parse(value)?.protocol ?? ''),
  'expected a URL that starts with https:// or http://',
);

const webhookShape = { url: webhookUrl, headers: headerMap, secret: z.string().min(1), when: anyFunction };

export function checkWatchSettings({ changeWebhook }: Partial<WatchSettings>): void {
  if (changeWebhook !== undefined) webhookOptions(changeWebhook);
}

export function webhookOptions(setting: string | WebhookOptions): WebhookOptions {
  const options = typeof setting === 'string' ? { url: setting } : setting;
  checkOptions('changeWebhook option', webhookShape, options);
  if (options.url === undefined) throw usageError('"changeWebhook" needs a url.');
  return options;
}
