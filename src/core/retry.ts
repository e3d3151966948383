import type { HttpResponse } from './response.js';

/** Whether another try might end differently. Other failures would only repeat. */
export function isWorthRetrying({ error, status }: HttpResponse): boolean {
  if (error) return error.kind === 'network' || error.kind === 'timeout' || error.kind === 'client';
  return status === 408 || status >= 500;
}
