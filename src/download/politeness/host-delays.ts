import type { Frontier } from '../../core/contracts/frontier.js';

export type DelaySource = 'robots' | 'throttle';

/** The frontier knows one delay a host, and several policies have a say in it. The longest wins. */
export class HostDelays {
  readonly #pace: Frontier['pace'];
  readonly #byHost = new Map<string, Record<DelaySource, number>>();

  constructor(pace: Frontier['pace']) {
    this.#pace = pace;
  }

  of(host: string): number {
    return Math.max(...Object.values(this.#byHost.get(host) ?? {}), 0);
  }

  async set(host: string, source: DelaySource, milliseconds: number): Promise<void> {
    const delays = this.#byHost.get(host) ?? { robots: 0, throttle: 0 };
    if (delays[source] === milliseconds) return;
    const before = this.of(host);
    delays[source] = milliseconds;
    this.#byHost.set(host, delays);
    const delay = this.of(host);
    if (delay !== before) await this.#pace(host, { delay });
  }
}
