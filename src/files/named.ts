/** Values by name, as an object, a `Map` or a list of pairs. */
export type Named<T> = Readonly<Record<string, T>> | Iterable<readonly [string, T]>;

export function entriesOf<T>(named: Named<T>): (readonly [string, T])[] {
  return Symbol.iterator in named ? [...named] : Object.entries(named);
}
