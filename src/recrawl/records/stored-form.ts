// The compact forms in which the two records of each page are stored. Older releases stored them as they are, which
// reads back the same.

import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Dependency } from '../../core/evidence.js';
import type { PageNoise } from '../noise/noise-memory.js';
import type { PageRecord } from './records.js';

/** Leaves out of each dependency what `restoredRecord` can put back. The rest of a record needs no restoring. */
export function storedRecord(record: PageRecord): PageRecord {
  const { proof, request } = record;
  if (proof.kind !== 'rendered') return record;
  const dependencies = proof.dependencies.map((dependency) => {
    const usual: Record<string, unknown> = { url: request.url, finalUrl: dependency.url, method: 'GET', status: 200 };
    const fields = Object.entries(dependency).filter(([name, value]) => value !== undefined && value !== usual[name]);
    return Object.fromEntries(fields) as unknown as Dependency;
  });
  return { ...record, proof: { ...proof, dependencies } };
}

/** Works in place, on a record that has just been loaded. */
export function restoredRecord(record: PageRecord | undefined): PageRecord | undefined {
  for (const dependency of record?.proof.kind === 'rendered' ? record.proof.dependencies : []) {
    dependency.url ??= (record as PageRecord).request.url;
    dependency.finalUrl ??= dependency.url;
    dependency.method ??= 'GET';
    dependency.status ??= 200;
  }
  return record;
}

export type StoredNoise = Uint8Array | PageNoise;

/** It is read only for a page whose bytes differ. The dependencies of its latest render are in the page's record. */
export function storedNoise({ renders: [latest, ...earlier], ...noise }: PageNoise): StoredNoise {
  return deflateRawSync(serialize({ ...noise, renders: [{ ...latest, dependencies: undefined }, ...earlier] }));
}

export function restoredNoise(stored: StoredNoise, { proof }: PageRecord): PageNoise {
  if (!(stored instanceof Uint8Array)) return stored;
  const noise: PageNoise = deserialize(inflateRawSync(stored));
  const [latest, ...earlier] = noise.renders;
  const restored = latest && proof.kind === 'rendered' ? [{ ...latest, dependencies: proof.dependencies }] : [];
  return { ...noise, renders: [...restored, ...earlier] };
}
