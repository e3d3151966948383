import type { EventEmitter } from 'node:events';
import type { BrowserContext, Page } from 'playwright';

const LASTING_CALLS = [
  ...['route', 'routeFromHAR', 'routeWebSocket', 'addInitScript', 'exposeBinding', 'exposeFunction'],
  ...['setExtraHTTPHeaders', 'setDefaultTimeout', 'setDefaultNavigationTimeout', 'removeAllListeners'],
  ...['setViewportSize', 'emulateMedia', 'addLocatorHandler', 'newCDPSession'],
  ...['setGeolocation', 'setOffline', 'setHTTPCredentials', 'grantPermissions', 'setStorageState'],
];
const CLOCK_CALLS = ['install', 'setFixedTime', 'setSystemTime', 'pauseAt', 'fastForward', 'runFor'];

/** Notices when a user's action leaves something on a page or a context that would outlast the visit. */
export class LeakGuard {
  readonly #emitter: EventEmitter;
  readonly #ownListeners: number;
  #wasAltered = false;

  /** Make it once the client's own listeners are in place. */
  constructor(target: Page | BrowserContext) {
    this.#emitter = target as unknown as EventEmitter;
    this.#ownListeners = this.#countListeners();
    this.#watch(target, LASTING_CALLS);
    if ('newPage' in target) this.#watch(target.clock, CLOCK_CALLS);
  }

  get hasLeak(): boolean {
    return this.#wasAltered || this.#countListeners() !== this.#ownListeners;
  }

  #countListeners(): number {
    return this.#emitter.eventNames().reduce((sum, event) => sum + this.#emitter.listenerCount(event), 0);
  }

  #watch(target: object, names: string[]): void {
    for (const name of names) {
      const method = Reflect.get(target, name);
      if (typeof method !== 'function') continue;
      const value = (...args: unknown[]): unknown => {
        this.#wasAltered = true;
        return method.apply(target, args);
      };
      Object.defineProperty(target, name, { value, configurable: true, writable: true });
    }
  }
}
