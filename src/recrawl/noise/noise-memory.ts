import type { Visit } from '../../core/contracts/download.js';
import type { StateChange, Store } from '../../core/contracts/store.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import type { NameOfCallback } from '../../core/portable.js';
import { NOISE } from '../../storage/spaces.js';
import type { PageMemory } from '../records/page-memory.js';
import type { PageRecord } from '../records/records.js';
import { restoredNoise, storedNoise } from '../records/stored-form.js';
import type { FreshRender, KnownRender } from './known-render.js';
import { compareRenders } from './render-comparison.js';
import { NoiseRules, type OwnFindings } from './rules.js';

const MOST_RENDERS = 6;
const MOST_VARIED_PLACES = 500;

/** Kept beside a rendered page's record, and read only when the page's bytes differ. */
export interface PageNoise extends OwnFindings {
  /** That of the record which it belongs to. */
  fetchedAt: number;
  /** Renders that all gave the record's outputs, the latest first. */
  renders: KnownRender[];
}

export interface NoiseMemoryOptions {
  store: Store;
  spiderShape: string;
  nameOf: NameOfCallback;
  params: IgnoredParams;
  maxAge: number;
  ignoreNoise: boolean;
}

/** What renders have shown to be noise: of each page, and of each host as a callback reads it. */
export class NoiseMemory {
  readonly #options: NoiseMemoryOptions;
  readonly #rules = new Map<string, Promise<NoiseRules>>();

  constructor(options: NoiseMemoryOptions) {
    this.#options = options;
  }

  rulesFor({ lease, request }: Visit): Promise<NoiseRules> {
    const { store, nameOf, spiderShape } = this.#options;
    const key = `${lease.host} ${nameOf(request.callback ?? 'parse') ?? ''}`;
    const rules = this.#rules.get(key) ?? NoiseRules.load(store, key, spiderShape);
    this.#rules.set(key, rules);
    return rules;
  }

  /** Undefined unless it holds for this request. Renders older than `maxAge` are left out, but for the latest. */
  async of(visit: Visit, { record, isSameShape }: PageMemory): Promise<PageNoise | undefined> {
    const { store, maxAge } = this.#options;
    const stored = isSameShape && (await store.get(NOISE, visit.key));
    const noise = record && stored && restoredNoise(stored, record);
    if (!noise || noise.fetchedAt !== record?.fetchedAt) return undefined;
    const renders = noise.renders.filter(({ fetchedAt }, index) => index === 0 || Date.now() - fetchedAt < maxAge);
    return { ...noise, renders };
  }

  /** Compares a render with the page's known ones, and gives the writes that go with its new record. */
  async learn(
    visit: Visit,
    memory: PageMemory,
    found: { render: FreshRender; record: PageRecord; isSameOutput: boolean },
  ): Promise<StateChange[]> {
    const { params, ignoreNoise } = this.#options;
    const { render, record, isSameOutput } = found;
    const old = ignoreNoise ? await this.of(visit, memory) : undefined;
    const comparisons = old?.renders.map((known) => compareRenders(known, render, params.plainUrl)) ?? [];
    const comparison = comparisons.find((one) => one?.isNoiseOnly) ?? comparisons[0];
    const varied = new Set(old?.varied);
    const mattered = new Set(old?.mattered);
    const changes: StateChange[] = [];
    if (comparison && (isSameOutput || comparison.isNoiseOnly)) {
      const rules = await this.rulesFor(visit);
      changes.push(...rules.count(comparison.places, isSameOutput ? 'agreed' : 'contradicted'));
      for (const place of comparison.places) (isSameOutput ? varied : mattered).add(place);
    }
    // A render that the new one stands for, noise aside, need not be kept as well.
    const others = isSameOutput ? (old?.renders.filter((_, index) => !comparisons[index]?.isNoiseOnly) ?? []) : [];
    const value: PageNoise = {
      fetchedAt: record.fetchedAt,
      renders: [render.known, ...others].slice(0, MOST_RENDERS),
      varied: [...varied].slice(-MOST_VARIED_PLACES),
      mattered: [...mattered].slice(-MOST_VARIED_PLACES),
    };
    return [...changes, { space: NOISE, key: visit.key, value: storedNoise(value) }];
  }
}
