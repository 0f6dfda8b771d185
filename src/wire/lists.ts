import { append } from "./bytes.ts";
import { LEN } from "./constants.ts";
import { readNumbers } from "./fast/read-numbers.ts";
import { writePacked } from "./fast/write-numbers.ts";
import { isList } from "./kinds.ts";
import type { Reader } from "./reader.ts";
import {
  BOOL,
  DOUBLE,
  ENUM,
  FIXED32,
  FIXED64,
  FLOAT,
  INT32,
  INT64,
  SFIXED32,
  SFIXED64,
  SINT32,
  SINT64,
  UINT32,
  UINT64,
} from "./scalars.ts";
import type { ListFormat, NumberList, PackedList, Scalar } from "./types.ts";
import { type Writer, writeEach } from "./writer.ts";

/** Adds a value to a repeated field, and returns the list to store back. */
export function push<T>(value: T, list: T[]): T[] {
  // V8 makes room for 17 values on the first push, and most lists hold one.
  if (list.length === 0) return [value];
  list.push(value);
  return list;
}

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

/** Checks each value, and writes them all as one packed run. An empty list is left out. */
export function writeRun<T>(w: Writer, number: number, type: Scalar<T>, list: ArrayLike<T>): void {
  if (isList(list) && list.length === 0) return;
  const start = w.open(number);
  writeEach(w, number, type, list, 0);
  w.close(start);
}

/** For bools and enums, whose lists are plain arrays. */
export function readPlainList<T>(r: Reader, type: Scalar<T>, list: T[]): T[] {
  const outer = enterRun(r);
  while (r.pos < r.end) list = push(type.read(r), list);
  r.end = outer;
  return list;
}

function plainList<T>(type: Scalar<T>): PackedList<T[]> {
  return {
    read: (r, list) => readPlainList(r, type, list),
    write: (w, number, list) => writeRun(w, number, type, list),
  };
}

export function readTypedList(r: Reader, format: ListFormat, list: NumberList): NumberList {
  const run = readNumbers(r, format);
  return list === format.empty ? run : append(list, run);
}

function typedList<List extends NumberList>(type: Scalar<List[number]>): PackedList<List> {
  const format = type.list as ListFormat;
  return {
    read: (r, list) => readTypedList(r, format, list) as List,
    write: (w, number, list) => writePacked(w, number, format, list),
  };
}

/** Reads and writes a list of `bool`. */
export const BOOL_LIST: PackedList<boolean[]> = /* @__PURE__ */ plainList(BOOL);
/** Reads and writes a list of an enum's values. */
export const ENUM_LIST: PackedList<number[]> = /* @__PURE__ */ plainList(ENUM);
/** Reads and writes a list of `int32`. */
export const INT32_LIST: PackedList<Int32Array> = /* @__PURE__ */ typedList(INT32);
/** Reads and writes a list of `uint32`. */
export const UINT32_LIST: PackedList<Uint32Array> = /* @__PURE__ */ typedList(UINT32);
/** Reads and writes a list of `sint32`. */
export const SINT32_LIST: PackedList<Int32Array> = /* @__PURE__ */ typedList(SINT32);
/** Reads and writes a list of `uint64`. */
export const UINT64_LIST: PackedList<BigUint64Array> = /* @__PURE__ */ typedList(UINT64);
/** Reads and writes a list of `sint64`. */
export const SINT64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ typedList(SINT64);
/** Reads and writes a list of `double`. */
export const DOUBLE_LIST: PackedList<Float64Array> = /* @__PURE__ */ typedList(DOUBLE);
/** Reads and writes a list of `fixed32`. */
export const FIXED32_LIST: PackedList<Uint32Array> = /* @__PURE__ */ typedList(FIXED32);
/** Reads and writes a list of `sfixed32`. */
export const SFIXED32_LIST: PackedList<Int32Array> = /* @__PURE__ */ typedList(SFIXED32);
/** Reads and writes a list of `fixed64`. */
export const FIXED64_LIST: PackedList<BigUint64Array> = /* @__PURE__ */ typedList(FIXED64);
/** Reads and writes a list of `sfixed64`. */
export const SFIXED64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ typedList(SFIXED64);
/** Reads and writes a list of `int64`. */
export const INT64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ typedList(INT64);
/** Reads and writes a list of `float`. */
export const FLOAT_LIST: PackedList<Float32Array> = /* @__PURE__ */ typedList(FLOAT);
