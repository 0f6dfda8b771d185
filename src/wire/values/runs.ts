// The plain way to read and write a packed run: the values of a list, one after another, behind one tag.
import { bytesOf } from "../bytes.ts";
import { ALWAYS, LEN, VARINT } from "../constants.ts";
import { replaceNumber } from "../error-path.ts";
import { mismatch } from "../errors.ts";
import { isList } from "../kinds.ts";
import { failCutVarint, type Reader } from "../reader.ts";
import type { NumberList, NumberListClass, Scalar } from "../types.ts";
import { refuseField, type Writer } from "../writer.ts";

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

export function checkLastVarint(r: Reader): void {
  if (r.pos < r.end && r.input[r.end - 1] > 127) failCutVarint(r);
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
  checkLastVarint(r);
  const list = new List(countVarints(r.input, r.pos, r.end));
  for (let i = 0; i < list.length; i++) list[i] = type.read(r) as never;
  return list;
}

/** Checks and writes each value. */
export function writeRun<T>(w: Writer, number: number, type: Scalar<T>, list: ArrayLike<T>): void {
  const start = w.open(number);
  let index = 0;
  try {
    for (; index < list.length; index++) type.write(w, 0, list[index], ALWAYS);
  } catch (error) {
    throw replaceNumber(`#${number}[${index}]`, error);
  }
  w.close(start);
}

export function writePlainList<T>(w: Writer, number: number, type: Scalar<T>, list: T[]): void {
  if (!isList(list)) refuseField(number, "an array", list);
  if (list.length > 0) writeRun(w, number, type, list);
}

/** Values of a fixed width lie in a typed array as they do on the wire. Copying them also keeps the bits of a NaN. */
export function writeFixedRun(w: Writer, number: number, list: NumberList): void {
  w.tag(number, LEN);
  w.varint(list.byteLength, 0);
  w.raw(bytesOf(list));
}
