/** The Fetch domain calls all of these XHR. */
export const LOOK_ALIKE_TYPES = new Set(['xhr', 'fetch', 'eventsource']);
const LATE_NEWS_MS = 2000;

/** Tells a paused data request's real type from the page's own account of it, which may come a little later. */
export class DataTypes {
  readonly #known: { url: string; type: string }[] = [];
  readonly #waiting: { url: string; resolve(type: string): void }[] = [];

  note(url: string, type: string): void {
    if (!LOOK_ALIKE_TYPES.has(type)) return;
    const waiter = takeFirst(this.#waiting, url);
    if (waiter) waiter.resolve(type);
    else this.#known.push({ url, type });
  }

  async typeOf(url: string): Promise<string> {
    return (
      takeFirst(this.#known, url)?.type ??
      new Promise((resolve) => {
        this.#waiting.push({ url, resolve });
        setTimeout(resolve, LATE_NEWS_MS, 'xhr').unref();
      })
    );
  }
}

function takeFirst<T extends { url: string }>(entries: T[], url: string): T | undefined {
  const index = entries.findIndex((entry) => entry.url === url);
  return index < 0 ? undefined : entries.splice(index, 1)[0];
}
