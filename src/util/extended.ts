/** `{ ...base, ...more }` for hot paths: on Node.js 20, adding fields after a leading spread is several times slower. */
export function extended<Base extends object | undefined, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}
