import type { HttpResponse } from './response.js';

/** The site says that there is no such page, which is an answer and not a failure. */
export function isMissing({ status, error }: HttpResponse): boolean {
  return (status === 404 || status === 410) && error?.kind !== 'blocked';
}
