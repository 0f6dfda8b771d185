import { append } from "../wire/bytes.ts";
import { readWhole } from "../wire/decode.ts";
import { EMPTY_BYTES, LEFT_OUT } from "../wire/empty.ts";
import { emptyMessage, isCodec, type Properties } from "../wire/fields.ts";
import { Reader } from "../wire/reader.ts";
import type { Codec, DecodeOptions, DepthOptions, Field, FieldType, Message, NumberList } from "../wire/types.ts";
import { getIfSet, setField } from "./access.ts";
import { Trail } from "./trail.ts";

/**
 * Merges `source` into `target` and returns `target`: scalars that are set replace, lists grow, map entries
 * replace by key, and messages merge. `target` ends up sharing nothing with `source`.
 */
export function merge<T extends Message>(codec: Codec<T>, target: T, source: T, options?: DepthOptions): T {
  const trail = new Trail(codec, options);

  function mergeMessage(type: Codec, into: Message, from: Message): Message {
    for (const field of type.fields) {
      const value = getIfSet(from, field);
      if (value !== undefined) setField(into, field, mergeField(field, into, value));
    }
    // What a part lacks, its merge lacks too.
    if (from.$unknown === LEFT_OUT || into.$unknown === LEFT_OUT) into.$unknown = LEFT_OUT;
    else if (from.$unknown?.length) into.$unknown = append(into.$unknown ?? EMPTY_BYTES, new Uint8Array(from.$unknown));
    return into;
  }

  function mergeField(field: Field, into: Message, value: unknown): unknown {
    const { type } = field;
    const current = (into as Properties)[field.name];
    if (field.mapKey) {
      const map = current as Map<unknown, unknown>;
      for (const [key, item] of value as typeof map) map.set(key, copy(type, item));
    } else if (!field.repeated) {
      return copy(type, value, getIfSet(into, field));
    } else if (Array.isArray(current)) {
      // Copied first, since a message may be merged into itself.
      const copies = (value as unknown[]).map((item) => copy(type, item));
      for (const item of copies) current.push(item);
    } else {
      return append(current as NumberList, (value as NumberList).slice());
    }
    return current;
  }

  function copy(type: FieldType, value: unknown, current?: unknown): unknown {
    if (!isCodec(type)) return type === "bytes" ? new Uint8Array(value as Uint8Array) : value;
    const into = (current as Message | undefined) ?? emptyMessage(type);
    return trail.nested(() => mergeMessage(type, into, value as Message));
  }

  return copy(codec, source, target) as T;
}

/** Decodes bytes into `target` as if they had followed its own, and returns it. Bad bytes leave it unchanged. */
export function mergeFrom<T extends Message>(
  codec: Codec<T>,
  target: T,
  bytes: Uint8Array | ArrayBufferLike,
  options?: DecodeOptions,
): T {
  // As with `merge`, a required field may still be to come.
  const partial = { ...options, allowPartial: true };
  // A trial run, so that a fault is found before `target` is touched.
  codec.decode(bytes, partial);
  return readWhole(codec, new Reader(bytes, partial), target);
}
