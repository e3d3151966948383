import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** A value that is made when it is first asked for. */
export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** A package that is loaded on first use, so a crawl that reads no page pays for no parser. */
export function lazyPackage<T>(name: string): () => T {
  return lazy(() => require(name) as T);
}

/** Remembers the results of a pure function. It is bounded, since its arguments may come from page data. */
export function remembering<T>(compile: (source: string) => T, most = 500): (source: string) => T {
  const known = new Map<string, T>();
  return (source) => {
    let compiled = known.get(source);
    if (compiled === undefined) {
      if (known.size >= most) known.clear();
      compiled = compile(source);
      known.set(source, compiled);
    }
    return compiled;
  };
}

/** Works a value out once for each object, and keeps it for as long as that object lives. */
export function oncePer<Key extends object, T>(make: (key: Key) => T): (key: Key) => T {
  const known = new WeakMap<Key, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as T;
  };
}
