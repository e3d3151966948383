import type { HttpResponse } from './response.js';

/** The site says that there is no such page, which is an answer and not a failure. */
export function isMissing({ status, error }: HttpResponse): boolean {
  return (status === 404 || status === 410) && error?.kind !== 'blocked';
}

/** Whether another try might end differently. Other failures would only repeat. */
export function isWorthRetrying({ error, status }: HttpResponse): boolean {
  if (error) return error.kind === 'network' || error.kind === 'timeout' || error.kind === 'client';
  return status === 408 || status >= 500;
}

/** The page had settled, and had all the data and scripts that it asked for. */
export function isWhole({ isSuccess, settled, renderReport }: HttpResponse): boolean {
  return isSuccess && settled && !renderReport.failedLoad;
}

/** A line on each thing that may have kept a page from showing its content: its errors, and its failed requests. */
export function troublesOf({ pageErrors, renderReport }: HttpResponse): string[] {
  return [...(renderReport.failedRequests ?? []), ...pageErrors.map(({ message }) => message)];
}
