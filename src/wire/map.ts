import { compareUtf8 } from "./bytes.ts";
import { ALWAYS, LEN } from "./constants.ts";
import { checkDepth, show, under } from "./errors.ts";
import { isMap } from "./kinds.ts";
import type { Reader } from "./reader.ts";
import type { Codec, Message, Scalar } from "./types.ts";
import { refuseField, type Writer } from "./writer.ts";

type ValueType<T> = Scalar<T> | Codec<T & Message>;

type MapType = {
  /** Reads one entry. A missing key or value takes its default, and a later key replaces an earlier one. */
  read<Key, T>(r: Reader, keyType: Scalar<Key>, type: ValueType<T>, map: Map<Key, T>): void;
  /** Writes each entry with its key and its value, even where these are defaults. */
  write<Key, T>(w: Writer, number: number, keyType: Scalar<Key>, type: ValueType<T>, map: Map<Key, T>): void;
};

/** A map's entries in the order of deterministic encoding. */
export function sortedByKey<Key, T>(map: Map<Key, T>): [Key, T][] {
  return [...map].sort(([a], [b]) => {
    if (typeof a === "string" && typeof b === "string") return compareUtf8(a, b);
    return a < b ? -1 : 1;
  });
}

function writeEntries<Key, T>(
  w: Writer,
  number: number,
  keyType: Scalar<Key>,
  type: ValueType<T>,
  map: Iterable<[Key, T]>,
) {
  for (const entry of map) {
    try {
      checkDepth(++w.depth, w.maxDepth);
      const start = w.open(number);
      keyType.write(w, 1, entry[0], ALWAYS);
      w.value(2, type, entry[1]);
      w.close(start);
      w.depth--;
    } catch (error) {
      throw under(`#${number}[${show(entry[0])}]`, error);
    }
  }
}

/** Reads and writes a map, given the types of its keys and its values. */
export const MAP: MapType = {
  read<Key, T>(r: Reader, keyType: Scalar<Key>, type: ValueType<T>, map: Map<Key, T>): void {
    const { wireType = LEN, empty } = type as Scalar<T>;
    let key = keyType.empty;
    let value = empty;
    try {
      for (const outer = r.enter(); r.more(outer); ) {
        const tag = r.tag();
        if (tag === ((1 << 3) | keyType.wireType)) key = keyType.read(r);
        else if (tag === ((2 << 3) | wireType)) value = type.read(r, value as T & Message);
        else r.skip(tag);
      }
    } catch (error) {
      r.keys ??= [];
      r.keys.push(key);
      throw error;
    }
    map.set(key, value ?? (type as Codec<T & Message>).create());
  },

  write(w, number, keyType, type, map) {
    if (!isMap(map)) refuseField(number, "Map", map);
    if (map.size > 0) writeEntries(w, number, keyType, type, w.options?.deterministic ? sortedByKey(map) : map);
  },
};
