import { refuseValue } from "../wire/errors.ts";
import { classOf, isPlainObject } from "../wire/kinds.ts";

/** Values by name, as an object, a `Map` or a list of pairs. */
export type Named<T> = Readonly<Record<string, T>> | Iterable<readonly [string, T]>;

const EXPECTED = "an object, a Map or pairs of a name and a value";

/** Yields the pairs one at a time, so that each can be copied before its maker goes on. `path` names the argument. */
export function* entriesOf<T>(named: Named<T>, path: string): Generator<readonly [string, T]> {
  const given = Object(named);
  if (typeof given.then === "function") refuseValue(path, `${EXPECTED} (await it first)`, named);
  if (Symbol.asyncIterator in given) refuseValue(path, `${EXPECTED} (collect them with for await first)`, named);
  const isList = given === named && Symbol.iterator in given && !ArrayBuffer.isView(named);
  if (!isList && !isPlainObject(named) && classOf(named) !== "Module") refuseValue(path, EXPECTED, named);
  for (const pair of isList ? given : Object.entries(given)) {
    if (!Array.isArray(pair) || typeof pair[0] !== "string") refuseValue(path, "a pair of a name and a value", pair);
    yield [pair[0], pair[1]];
  }
}

/** Whether the values are made as they are asked for. Their maker may then refill one buffer for all of them. */
export function isLazy(named: Named<unknown>): boolean {
  return Symbol.iterator in Object(named) && !Array.isArray(named) && classOf(named) !== "Map";
}

/** A map's value for a key, made when it is first asked for. */
export function entryFor<Key, T>(map: Map<Key, T>, key: Key, make: () => T): T {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

export function groupBy<Key, T>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) entryFor(groups, keyOf(item), (): T[] => []).push(item);
  return groups;
}
