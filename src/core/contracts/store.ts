/** The name of a space whose values are all of one type. `storage/spaces.ts` lists them. */
export type Space<Value> = string & { readonly valueType?: Value };

/** One write. A value of `undefined` deletes the key. */
export interface StateChange {
  space: string;
  key: string;
  /** Anything that `v8.serialize` takes. */
  value: unknown;
}

/** All that outlives a run, as values by key in named spaces: in the state file, or in Redis. */
export interface Store {
  get<T>(space: Space<T>, key: string): Promise<T | undefined>;
  /** Reads a space piece by piece. Writing meanwhile is allowed. */
  entries<T>(space: Space<T>): AsyncIterable<[key: string, value: T]>;
  /** The same for its keys alone, which come in batches and many times as fast. */
  keys(space: string): AsyncIterable<string[]>;
  /** All of the changes or none. */
  write(changes: readonly StateChange[]): Promise<void>;
}

/** Opens the store on first call, so that a crawl that keeps nothing creates nothing. */
export type OpenStore = () => Promise<Store>;
