import type { Dependency } from '../../core/evidence.js';
import type { KnownRender } from './known-render.js';
import { withFreshValues } from './passed-values.js';
import { shortDigest } from './values.js';
import type { Variation } from './variation.js';

/**
 * Which fresh value stands for which of a known render's. A token that is swapped in one body and stays in another
 * is an id that picks something, so the swaps must be one for one over the whole page.
 */
export class Substitution {
  readonly #render: KnownRender;
  readonly #freshTexts = new Map<string, string>();
  readonly #forward = new Map<string, string>();
  readonly #backward = new Map<string, string>();
  isOneForOne = true;

  constructor(render: KnownRender) {
    this.#render = render;
  }

  add({ values }: Variation): void {
    for (const [oldHash, { kind, text }] of values) {
      const freshHash = shortDigest(text);
      if (freshHash !== oldHash) this.#freshTexts.set(oldHash, text);
      if (kind === 'token') this.#pair(oldHash, freshHash);
    }
  }

  /** For a dependency whose body is as it was. */
  keep(index: number): void {
    for (const [hash, , role] of this.#render.outlines[index]?.whole?.values ?? []) {
      if (role !== 'plain') this.#pair(hash, hash);
    }
  }

  /** A dependency as the page would ask for it now. */
  request(index: number): Dependency {
    const swaps = this.#render.passed.flatMap(({ text, into }): [string, string][] => {
      const fresh = into.includes(index) ? this.#freshTexts.get(shortDigest(text)) : undefined;
      return fresh === undefined ? [] : [[text, fresh]];
    });
    return withFreshValues(this.#render.dependencies[index] as Dependency, swaps);
  }

  #pair(old: string, fresh: string): void {
    if ((this.#forward.get(old) ?? fresh) !== fresh || (this.#backward.get(fresh) ?? old) !== old) {
      this.isOneForOne = false;
    }
    this.#forward.set(old, fresh);
    this.#backward.set(fresh, old);
  }
}
