// The plain way to read and write a packed run: the values of a list, one after another, behind one tag.
import { bytesOf } from "../bytes.ts";
import { LEN, VARINT } from "../constants.ts";
import { mismatch } from "../errors.ts";
import { isList } from "../kinds.ts";
import type { Reader } from "../reader.ts";
import type { NumberList, NumberListClass, Scalar } from "../types.ts";
import { type Writer, writeEach } from "../writer.ts";
import { writeBytes } from "./bytes.ts";

/** Narrows the reader to the values of the tag just read, and returns the end to restore. An unpacked value is a run of one. */
export function enterRun(r: Reader): number {
  const outer = r.end;
  const wireType = r.input[r.start] & 7;
  if (wireType === LEN) {
    const length = r.length();
    r.end = r.pos + length;
  } else {
    const { pos } = r;
    r.skip((1 << 3) | wireType);
    r.end = r.pos;
    r.pos = pos;
  }
  return outer;
}

/** How many varints end between two places. A byte over 127 is followed by another of the same varint. */
export function countVarints(input: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let pos = start; pos < end; pos++) if (input[pos] < 128) count++;
  return count;
}

/** How many values of `width` bytes the run holds. */
export function countFixed(r: Reader, width: number): number {
  const size = r.end - r.pos;
  if (size % width !== 0) r.fail("TRUNCATED", mismatch(`a multiple of ${width} bytes`, size));
  return size / width;
}

export function readRun(r: Reader, type: Scalar<unknown>, List: NumberListClass): NumberList {
  if (type.wireType !== VARINT) {
    const count = countFixed(r, List.BYTES_PER_ELEMENT);
    return new List(r.input.slice(r.take(count * List.BYTES_PER_ELEMENT), r.end).buffer);
  }
  const list = new List(countVarints(r.input, r.pos, r.end));
  for (let i = 0; r.pos < r.end; i++) list[i] = type.read(r) as never;
  return list;
}

/** Checks and writes each value. An empty list is left out. */
export function writeRun<T>(w: Writer, number: number, type: Scalar<T>, list: ArrayLike<T>): void {
  if (isList(list) && list.length === 0) return;
  const start = w.open(number);
  writeEach(w, number, type, list, 0);
  w.close(start);
}

/** Values of a fixed width lie in a typed array as they do on the wire. Copying them also keeps the bits of a NaN. */
export function writeFixedRun(w: Writer, number: number, list: NumberList): void {
  writeBytes(w, number, bytesOf(list));
}
