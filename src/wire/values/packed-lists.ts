import { VARINT } from "../constants.ts";
import { EMPTY_FLOAT32, EMPTY_INT64 } from "../empty.ts";
import { readFloats, writeFloats } from "../fast/float-runs.ts";
import { readInt64s, writeInt64s } from "../fast/int64-runs.ts";
import { classOf } from "../kinds.ts";
import { append, push } from "../lists.ts";
import type { DescribedScalar, NumberList, NumberListClass, PackedList } from "../types.ts";
import { refuseField } from "../writer.ts";
import { DOUBLE, FIXED32, FIXED64, SFIXED32, SFIXED64 } from "./fixed.ts";
import { enterRun, readRun, writeFixedRun, writeRun } from "./runs.ts";
import { BOOL, ENUM, INT32, SINT32, SINT64, UINT32, UINT64 } from "./varints.ts";

function plainList<T>(type: DescribedScalar<T>): PackedList<T[]> {
  return {
    read(r, list) {
      const outer = enterRun(r);
      while (r.pos < r.end) list = push(type.read(r), list);
      r.end = outer;
      return list;
    },
    write: (w, number, list) => writeRun(w, number, type, list),
  };
}

/** Refuses a list of another class, and tells whether it has values to write. The class may be another realm's. */
function hasValues(number: number, list: NumberList, List: NumberListClass): boolean {
  if (!(list instanceof List) && classOf(list) !== List.name) refuseField(number, List.name, list);
  return list.length > 0;
}

function typedList<List extends NumberList>(type: DescribedScalar<List[number]>): PackedList<List> {
  const emptyList = type.emptyList as List;
  const List = emptyList.constructor as NumberListClass;
  return {
    read(r, list) {
      const outer = enterRun(r);
      const run = readRun(r, type, List) as List;
      r.end = outer;
      return append(list, run);
    },
    write(w, number, list) {
      if (list === emptyList || !hasValues(number, list, List)) return;
      if (type.wireType === VARINT) writeRun(w, number, type, list);
      else writeFixedRun(w, number, list);
    },
  };
}

/** Reads and writes a list of `bool`. */
export const BOOL_LIST: PackedList<boolean[]> = /* @__PURE__ */ plainList(BOOL);
/** Reads and writes a list of an enum's values. */
export const ENUM_LIST: PackedList<number[]> = /* @__PURE__ */ plainList(ENUM);
/** Reads and writes a list of `int32`. */
export const INT32_LIST: PackedList<Int32Array> = /* @__PURE__ */ typedList<Int32Array>(INT32);
/** Reads and writes a list of `uint32`. */
export const UINT32_LIST: PackedList<Uint32Array> = /* @__PURE__ */ typedList<Uint32Array>(UINT32);
/** Reads and writes a list of `sint32`. */
export const SINT32_LIST: PackedList<Int32Array> = /* @__PURE__ */ typedList<Int32Array>(SINT32);
/** Reads and writes a list of `uint64`. */
export const UINT64_LIST: PackedList<BigUint64Array> = /* @__PURE__ */ typedList<BigUint64Array>(UINT64);
/** Reads and writes a list of `sint64`. */
export const SINT64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ typedList<BigInt64Array>(SINT64);
/** Reads and writes a list of `double`. */
export const DOUBLE_LIST: PackedList<Float64Array> = /* @__PURE__ */ typedList<Float64Array>(DOUBLE);
/** Reads and writes a list of `fixed32`. */
export const FIXED32_LIST: PackedList<Uint32Array> = /* @__PURE__ */ typedList<Uint32Array>(FIXED32);
/** Reads and writes a list of `sfixed32`. */
export const SFIXED32_LIST: PackedList<Int32Array> = /* @__PURE__ */ typedList<Int32Array>(SFIXED32);
/** Reads and writes a list of `fixed64`. */
export const FIXED64_LIST: PackedList<BigUint64Array> = /* @__PURE__ */ typedList<BigUint64Array>(FIXED64);
/** Reads and writes a list of `sfixed64`. */
export const SFIXED64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ typedList<BigInt64Array>(SFIXED64);

// These two are spelled out, since the engine optimises all the lists that `typedList` makes as one.

/** Reads and writes a list of `float`. */
export const FLOAT_LIST: PackedList<Float32Array> = {
  read(r, list) {
    const outer = enterRun(r);
    const run = readFloats(r);
    r.end = outer;
    return list === EMPTY_FLOAT32 ? run : append(list, run);
  },
  write(w, number, list) {
    if (list !== EMPTY_FLOAT32 && hasValues(number, list, Float32Array)) writeFloats(w, number, list);
  },
};

/** Reads and writes a list of `int64`. */
export const INT64_LIST: PackedList<BigInt64Array> = {
  read(r, list) {
    const outer = enterRun(r);
    const run = readInt64s(r);
    r.end = outer;
    return list === EMPTY_INT64 ? run : append(list, run);
  },
  write(w, number, list) {
    if (list !== EMPTY_INT64 && hasValues(number, list, BigInt64Array)) writeInt64s(w, number, list);
  },
};
