import { type Action, methodOf } from '../../core/actions.js';
import type { Step } from '../../core/contracts/download.js';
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

  readonly check = ({ callback, errback, actions }: Request): void => {
    for (const name of [callback, errback]) this.#checkName('callback', name);
    for (const action of actions) this.#checkName('action method', methodOf(action));
  };

  /** Hands the client the spider's methods in place of their names. */
  readonly actionStep: Step = (visit, next) => {
    const { actions } = visit.request;
    if (actions.some(methodOf))
      visit.options = { ...visit.options, actions: actions.map((action) => this.#bound(action)) };
    return next();
  };

  call(callback: Callback, response: SpiderResponse): unknown {
    // A stored request may name a method that has since been renamed.
    this.check(response.request);
    const method = typeof callback === 'string' ? (this.#method(callback) as Method) : callback;
    return method.call(this.#spider, response);
  }

  #checkName(noun: string, name: Callback | undefined): void {
    if (typeof name === 'string' && !this.nameOf(name)) throw unknownName(noun, name, [...this.#names.values()]);
  }

  #bound(action: Action): Action {
    const name = methodOf(action);
    if (name === undefined) return action;
    const method = this.#method(name) as (...args: unknown[]) => unknown;
    const bound = (...args: unknown[]): unknown => {
      this.#checkName('action method', name);
      return method.apply(this.#spider, args);
    };
    // Messages use a function's name, and digests its source.
    return Object.defineProperties(bound, { name: { value: name }, toString: { value: () => String(method) } });
  }

  #method(name: string): unknown {
    return Reflect.get(this.#spider, name);
  }
}
