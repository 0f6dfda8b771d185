import { isListed, LISTED_NUMBER } from "../closed.ts";
import { ALWAYS, VARINT } from "../constants.ts";
import { push } from "../lists.ts";
import { keepUnknown, type Reader } from "../reader.ts";
import type { Enum, Message, Scalar } from "../types.ts";
import { refuseField, Writer } from "../writer.ts";
import { MAP } from "./map.ts";
import { enterRun, writeRun } from "./runs.ts";
import { ENUM } from "./varints.ts";

/** Reads and writes an enum of proto2, whose fields hold only the numbers that it lists. */
export interface ClosedEnum extends Scalar<number> {
  /** Whether the value of the tag just read is listed, and so for `read` to take. If not, it goes to `$unknown`. */
  accepts(reader: Reader, message: Message): boolean;
  /** Reads a packed run, or one unpacked value, onto a list. Numbers that are not listed go to `$unknown`. */
  readList(reader: Reader, list: number[], message: Message): number[];
  /** Reads a map's entry. If its value is not listed, the whole entry goes to `$unknown`. */
  readEntry<Key>(reader: Reader, keyType: Scalar<Key>, map: Map<Key, number>, message: Message): void;
  /** Writes a list as one run. */
  writeList(writer: Writer, number: number, list: number[]): void;
}

function unpacked(number: number, value: number): Uint8Array {
  const w = new Writer();
  ENUM.write(w, number, value, ALWAYS);
  return w.finish();
}

/**
 * Makes the reader and writer of a closed enum, from its numbers by name.
 * @__NO_SIDE_EFFECTS__
 */
export function closedEnum(values: Enum): ClosedEnum {
  const type: ClosedEnum = {
    wireType: VARINT,
    empty: 0,
    read: ENUM.read,
    write(w, number, value, always) {
      if (!isListed(values, value)) refuseField(number, LISTED_NUMBER, value);
      ENUM.write(w, number, value, always);
    },
    accepts(r, message) {
      const { pos } = r;
      const isAccepted = isListed(values, ENUM.read(r));
      r.pos = pos;
      if (!isAccepted) r.unknown(message);
      return isAccepted;
    },
    readList(r, list, message) {
      r.pos = r.start;
      const number = r.tag() >>> 3;
      const outer = enterRun(r);
      while (r.pos < r.end) {
        const value = ENUM.read(r);
        if (isListed(values, value)) list = push(value, list);
        else if (!r.options?.discardUnknown) keepUnknown(message, unpacked(number, value));
      }
      r.end = outer;
      return list;
    },
    readEntry(r, keyType, map, message) {
      const { start } = r;
      const entry: typeof map = new Map();
      MAP.read(r, keyType, ENUM, entry);
      const [[key, value]] = entry;
      if (isListed(values, value)) map.set(key, value);
      else if (!r.options?.discardUnknown) keepUnknown(message, r.input.slice(start, r.pos));
    },
    writeList: (w, number, list) => writeRun(w, number, type, list),
  };
  return type;
}
