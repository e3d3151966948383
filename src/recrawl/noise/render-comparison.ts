import { requestKeyOf } from '../../browser/dependencies/request-key.js';
import type { Dependency } from '../../core/evidence.js';
import type { FreshRender, KnownRender } from './known-render.js';
import { Substitution } from './substitution.js';
import { variationsOf } from './variation.js';

/** How two renders of one page differ. */
export interface RenderComparison {
  /** Where their bodies differ in what looks like noise. */
  places: Set<string>;
  /** They differ in nothing else. */
  isNoiseOnly: boolean;
}

/** Undefined when they made other requests, once the values are swapped. Then nothing can be learned from them. */
export function compareRenders(
  old: KnownRender,
  { known, bodies }: FreshRender,
  plainUrl: (url: string) => string,
): RenderComparison | undefined {
  const keyOf = (dependency: Dependency): string => requestKeyOf(dependency, plainUrl);
  const unpaired = new Map(known.dependencies.map((dependency, index) => [index, keyOf(dependency)]));
  const substitution = new Substitution(old);
  const places = new Set<string>();
  let isNoiseOnly = true;
  for (const index of old.dependencies.keys()) {
    const { hash } = old.dependencies[index] as Dependency;
    const key = keyOf(substitution.request(index));
    const twin = index === 0 ? 0 : [...unpaired].find(([, other]) => other === key)?.[0];
    if (twin === undefined) return undefined;
    unpaired.delete(twin);
    const body = bodies[twin];
    if (hash === known.dependencies[twin]?.hash) {
      substitution.keep(index);
      continue;
    }
    const variations = body ? [...variationsOf(old, index, body)] : [];
    if (variations[0]) substitution.add(variations[0]);
    else isNoiseOnly = false;
    for (const variation of variations) for (const place of variation.places.keys()) places.add(place);
  }
  return unpaired.size === 0 && substitution.isOneForOne ? { places, isNoiseOnly } : undefined;
}
