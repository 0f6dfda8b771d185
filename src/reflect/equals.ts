import { sameBytes } from "../wire/bytes.ts";
import { EMPTY_BYTES } from "../wire/empty.ts";
import { isCodec } from "../wire/fields.ts";
import type { Codec, DepthOptions, Field, FieldType, Message } from "../wire/types.ts";
import { getIfSet } from "./access.ts";
import { Trail } from "./trail.ts";

/**
 * Whether two messages hold the same data. Map order does not count, and unknown fields do, byte for byte.
 * NaN equals NaN, and -0 differs from 0.
 */
export function equals<T extends Message>(codec: Codec<T>, a: T, b: T, options?: DepthOptions): boolean {
  const trail = new Trail(codec, options);

  function sameMessage(type: Codec, x: Message, y: Message): boolean {
    return (
      sameBytes(x.$unknown ?? EMPTY_BYTES, y.$unknown ?? EMPTY_BYTES) &&
      type.fields.every((field) => sameField(field, getIfSet(x, field), getIfSet(y, field)))
    );
  }

  function sameField({ type, repeated, mapKey }: Field, x: unknown, y: unknown): boolean {
    if (x === undefined || y === undefined) return x === y;
    if (mapKey) {
      const [left, right] = [x, y] as Map<unknown, unknown>[];
      return (
        left.size === right.size &&
        [...left].every(([key, value]) => right.has(key) && same(type, value, right.get(key)))
      );
    }
    if (!repeated) return same(type, x, y);
    const [left, right] = [x, y] as unknown[][];
    return left.length === right.length && left.every((value, index) => same(type, value, right[index]));
  }

  function same(type: FieldType, x: unknown, y: unknown): boolean {
    if (isCodec(type)) return trail.nested(() => sameMessage(type, x as Message, y as Message));
    if (type === "bytes") return sameBytes(x as Uint8Array, y as Uint8Array);
    if (type === "float") return Object.is(Math.fround(x as number), Math.fround(y as number));
    return type === "double" ? Object.is(x, y) : x === y;
  }

  return same(codec, a, b);
}
