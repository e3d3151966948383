/** A schema.org object, with its kind in `@type`. */
export type SchemaObject = Record<string, unknown>;

export function isObject(value: unknown): value is SchemaObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Any property may hold one value or several. */
export function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(listOf);
  return value === undefined || value === null ? [] : [value];
}

/** `https://schema.org/InStock` and `schema:InStock` are `InStock`. */
export function termOf(written: string): string {
  return written.trim().split(/[/:#]/).findLast(Boolean) ?? '';
}

export function hasType(object: SchemaObject, pattern: RegExp): boolean {
  return listOf(object['@type']).some((type) => typeof type === 'string' && pattern.test(termOf(type)));
}

/** A page's schema.org objects, read with their references followed. */
export class SchemaGraph {
  readonly objects: readonly SchemaObject[];
  readonly #byId = new Map<unknown, SchemaObject>();

  constructor(objects: readonly SchemaObject[]) {
    this.objects = objects;
    for (const object of objects) if (typeof object['@id'] === 'string') this.#byId.set(object['@id'], object);
  }

  /** A property's values. Sites get the case of its name wrong, and search engines forgive them. */
  values(object: SchemaObject, property: string): unknown[] {
    const lowerCase = property.toLowerCase();
    const written = object[property] ?? Object.entries(object).find(([key]) => key.toLowerCase() === lowerCase)?.[1];
    return listOf(written).map((value) => {
      const isReference = isObject(value) && Object.keys(value).every((key) => key.startsWith('@'));
      return isReference ? (value['@value'] ?? this.#byId.get(value['@id']) ?? value) : value;
    });
  }

  children(object: SchemaObject, property: string): SchemaObject[] {
    return this.values(object, property).filter(isObject);
  }

  /** A property's values as text. An object among them stands for the first of its `labels` that it has. */
  texts(object: SchemaObject, property: string, labels: readonly string[] = ['name']): string[] {
    return this.values(object, property)
      .map((value) => (isObject(value) ? labels.flatMap((label) => this.values(value, label))[0] : value))
      .map((value) => (/^(?:string|number|bigint)$/.test(typeof value) ? String(value).trim() : ''))
      .filter(Boolean);
  }

  /** Templates escape a URL for HTML, although no script's text is unescaped. `&copy=1` is a parameter, and stays. */
  urls(object: SchemaObject, property: string): string[] {
    const written = this.texts(object, property, ['contentUrl', 'url', 'image']);
    return written.map((url) => url.replace(/&(?:amp;|#0*38;|#x26;)+/gi, '&'));
  }
}
