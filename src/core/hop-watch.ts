import type { Deferral, Download, HopGuard, Refusal } from './contracts/download.js';
import { FetchError } from './errors.js';
import { HttpResponse } from './response.js';

/** Puts a fetch's redirect hops to the guards, and remembers why one was stopped. */
export class HopWatch {
  readonly #guards: readonly HopGuard[];
  #refusal: Refusal | Deferral | undefined;
  #failure: { error: unknown } | undefined;

  constructor(guards: readonly HopGuard[]) {
    this.#guards = guards;
  }

  readonly allows = async (url: string, status?: number): Promise<boolean> => {
    this.#refusal = undefined;
    this.#failure = undefined;
    try {
      for (const guard of this.#guards) this.#refusal ??= await guard(url, status);
    } catch (error) {
      this.#failure = { error };
    }
    return !this.#refusal && !this.#failure;
  };

  /** What stands in place of the response when a hop was stopped, or the client itself refused the URL. */
  verdictOn({ url, error: own }: HttpResponse): Download | undefined {
    if (own?.kind !== 'refused') return undefined;
    if (!this.#failure) return this.#refusal ?? { kind: 'refused', counter: 'requestsDropped', reason: own.message };
    const { error } = this.#failure;
    if (!(error instanceof FetchError)) throw error;
    return { kind: 'response', response: new HttpResponse({ url, status: 0, error }) };
  }
}
