import { messageOf } from '../core/errors.js';
import { checkOptions, type z } from '../core/options.js';

/**
 * Settings that came after the first release. An older subclass may have a member of such a name for its own ends, so
 * `Spider` neither declares nor sets them, and a member of another type stays the user's.
 */
const LATER_SETTINGS = [
  'changeWebhook',
  'excludeUrls',
  'ignoreFields',
  'ignoreNoise',
  'ignoreParams',
  'includeUrls',
  'itemKey',
  'keepHistory',
  'middlewares',
  'runChecks',
] as const;

/** The name of a setting that a subclass may also use for a member of its own. */
export type LaterSetting = (typeof LATER_SETTINGS)[number];

export function isLaterSetting(name: string): boolean {
  return (LATER_SETTINGS as readonly string[]).includes(name);
}

/** A warning for each member that has a later setting's name and another type, by that name. */
export function ownMembers(spider: object, shape: z.ZodRawShape): Map<string, string> {
  const warnings = new Map<string, string>();
  for (const name of LATER_SETTINGS.filter((setting) => setting in shape)) {
    try {
      checkOptions('setting', shape, { [name]: Reflect.get(spider, name) });
    } catch (error) {
      warnings.set(name, `"${name}" is taken for your own member, not for the setting. ${messageOf(error)}`);
    }
  }
  return warnings;
}
