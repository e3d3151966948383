import { usageError } from '../core/errors.js';
import type { HeaderMap } from '../core/headers.js';
import { anyFunction, checkOptions, headerMap, z } from '../core/options.js';
import type { ItemChange } from '../items/history/records.js';
import { fieldNames } from '../items/values.js';
import { conditionOf } from './webhook/condition.js';

/** Where a run's changes are posted, and how. */
export interface WebhookOptions {
  /** Gets a JSON POST. */
  url: string;
  /** Sent with each post. */
  headers?: HeaderMap;
  /** Signs each post as the Standard Webhooks specification says. */
  secret?: string;
  /** Chooses the changes to post: a function, or a JMESPath such as `after.price < before.price`. @default all */
  when?: string | { method(change: ItemChange): boolean | Promise<boolean> }['method'];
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

const condition = z.union([z.string().min(1), anyFunction], 'expected a JMESPath or a function');
const webhookShape = { url: webhookUrl, headers: headerMap, secret: z.string().min(1), when: condition };

export type Webhook = Omit<WebhookOptions, 'when'> & {
  when?: Exclude<WebhookOptions['when'], string>;
  itemFields?: string[];
};

export function webhookOptions(setting: string | WebhookOptions): Webhook {
  const options = typeof setting === 'string' ? { url: setting } : setting;
  checkOptions('changeWebhook option', webhookShape, options);
  if (options.url === undefined) throw usageError('"changeWebhook" needs a url.');
  const { when } = options;
  return typeof when === 'string' ? { ...options, ...conditionOf(when) } : (options as Webhook);
}
