import { unknownName } from '../../core/options.js';
import type { Callback, Request } from '../../core/request.js';
import type { SpiderResponse } from '../../core/spider-response.js';

type Method = (response: SpiderResponse) => unknown;

/** Finds a spider's methods by name, and their names by method. */
export class Callbacks {
  readonly #spider: object;
  readonly #names = new Map<unknown, string>();

  constructor(spider: object) {
    this.#spider = spider;
    for (let owner = spider; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        const isMethod = typeof value === 'function' && name !== 'constructor';
        if (isMethod && this.#method(name) === value) this.#names.set(value, name);
      }
    }
  }

  /** Undefined for a function that is no method, and for a name that none has. */
  readonly nameOf = (callback: Callback): string | undefined => {
    if (typeof callback !== 'string') return this.#names.get(callback);
    return this.#names.has(this.#method(callback)) ? callback : undefined;
  };

  readonly check = ({ callback, errback }: Request): void => {
    for (const name of [callback, errback]) {
      if (typeof name === 'string' && !this.nameOf(name))
        throw unknownName('callback', name, [...this.#names.values()]);
    }
  };

  call(callback: Callback, response: SpiderResponse): unknown {
    // A stored request may name a method that has since been renamed.
    this.check(response.request);
    const method = typeof callback === 'string' ? (this.#method(callback) as Method) : callback;
    return method.call(this.#spider, response);
  }

  #method(name: string): unknown {
    return Reflect.get(this.#spider, name);
  }
}
