import { ALWAYS, LEN } from "../constants.ts";
import { classOf, isPlainObject } from "../kinds.ts";
import type { Reader } from "../reader.ts";
import type { Codec, Message, Scalar } from "../types.ts";
import { compareUtf8 } from "../utf8.ts";
import type { Writer } from "../writer.ts";

type ValueType<T> = Scalar<T> | Codec<T & Message>;

/** A map's entries in the order of deterministic encoding. */
export function sortedByKey<Key, T>(map: Map<Key, T>): Map<Key, T> {
  return new Map([...map].sort(([a], [b]) => (typeof a === "string" ? compareUtf8(a, b as string) : a < b ? -1 : 1)));
}

/** Reads a key that a property name has turned into text, as the type of `empty`. Other text is returned as it is. */
export function keyFromText(empty: unknown, text: string): unknown {
  if (empty === false) return text === "true" || (text !== "false" && text);
  return /^-?\d{1,20}$/.test(text) ? (empty as object).constructor(text) : text;
}

/** Reads and writes a map, given the types of its keys and its values. */
export const MAP = {
  /** Reads one entry. A missing key or value takes its default, and a later key replaces an earlier one. */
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

  /** Writes each entry with its key and its value, even where these are defaults. */
  write<Key, T>(w: Writer, number: number, keyType: Scalar<Key>, type: ValueType<T>, map: Map<Key, T>): void {
    if (w.isCreating && isPlainObject(map)) {
      map = new Map(Object.entries(map).map(([key, value]) => [keyFromText(keyType.empty, key) as Key, value as T]));
    }
    if (!(map instanceof Map || classOf(map) === "Map")) w.refuse(number, "Map", map);
    else if (map.size > 0) {
      for (const entry of w.options?.deterministic ? sortedByKey(map) : map) {
        w.descend(number);
        keyType.write(w, 1, entry[0], ALWAYS);
        w.value(2, type, entry[1]);
        w.close();
      }
    }
  },
};
