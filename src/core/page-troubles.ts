import type { HttpResponse } from './response.js';

/** A line on each thing that may have kept a page from showing its content: its errors, and its failed requests. */
export function troublesOf({ pageErrors, renderReport }: HttpResponse): string[] {
  return [...(renderReport.failedRequests ?? []), ...pageErrors.map(({ message }) => message)];
}
