import type { NumberList, Oneof } from "./types.ts";

/** Adds a value to a repeated field, and returns the list to store back. */
export function push<T>(value: T, list: T[]): T[] {
  // V8 makes room for 17 values on the first push, and most lists hold one.
  if (list.length === 0) return [value];
  list.push(value);
  return list;
}

/** The value of a oneof if `name` is the member set, so that a message that comes twice is merged. */
export function member<O extends Oneof, Name extends O["case"]>(
  oneof: O | undefined,
  name: Name,
): Extract<O, { case: Name }>["value"] | undefined {
  return oneof?.case === name ? oneof.value : undefined;
}

/** The lists that `append` made and has not yet grown past: the rest of their buffer is free. */
const growable = /* @__PURE__ */ new WeakSet<object>();

/** Joins two typed arrays. Capacity doubles, so that any series of appends takes linear time. */
export function append<T extends NumberList | Uint8Array>(list: T, more: T): T {
  if (list.length === 0) return more;
  const List = more.constructor as new (buffer: ArrayBufferLike, byteOffset: number, length: number) => T;
  const size = list.byteLength + more.byteLength;
  const inPlace = growable.delete(list) && size <= list.buffer.byteLength;
  const joined = new List(inPlace ? list.buffer : new ArrayBuffer(2 * size), 0, list.length + more.length);
  if (!inPlace) joined.set(list as never);
  joined.set(more as never, list.length);
  growable.add(joined);
  return joined;
}
