import { ALWAYS, LEN } from "../constants.ts";
import { classOf, isList } from "../kinds.ts";
import {
  append,
  EMPTY_FLOAT32,
  EMPTY_FLOAT64,
  EMPTY_INT32,
  EMPTY_INT64,
  EMPTY_UINT32,
  EMPTY_UINT64,
  push,
} from "../lists.ts";
import type { Reader } from "../reader.ts";
import type { NumberList, NumberListClass, PackedList, Scalar } from "../types.ts";
import type { Writer } from "../writer.ts";
import { DOUBLE, FIXED32, FIXED64, FLOAT, SFIXED32, SFIXED64 } from "./fixed.ts";
import { readFixed, readFloats, readInt64s, readVarints, writeFixed, writeFloats, writeInt64s } from "./runs.ts";
import { BOOL, ENUM, INT32, INT64, SINT32, SINT64, UINT32, UINT64 } from "./varints.ts";

/**
 * A list in a plain array or, given `empty` and `readRun`, in a typed one.
 * `writeRun` writes a typed array faster than `type` would.
 */
function packedList<List extends NumberList | unknown[]>(
  type: Scalar<List[number]>,
  empty?: List,
  readRun?: (r: Reader, type: Scalar<unknown>, List: NumberListClass) => NumberList,
  writeRun?: (w: Writer, list: NumberList) => boolean,
): PackedList<List> {
  const name = classOf(empty);
  const List = empty?.constructor as NumberListClass;
  return {
    read(r, list) {
      const { pos, end } = r;
      const wireType = r.input[r.start] & 7;
      // An unpacked value is read as a run of one.
      if (wireType === LEN) {
        r.end = r.length() + r.pos;
      } else {
        r.skip((1 << 3) | wireType);
        r.end = r.pos;
        r.pos = pos;
      }
      if (readRun) list = append(list as NumberList, readRun(r, type, List)) as List;
      while (r.pos < r.end) list = push(type.read(r), list as unknown[]) as List;
      r.end = end;
      return list;
    },
    write(w, number, list) {
      if (empty && list === empty) return;
      const isTyped = empty && classOf(list) === name;
      if (!isTyped && ((empty && !w.isCreating) || !isList(list))) w.refuse(number, name ?? "an array", list);
      else if (list.length > 0) {
        w.open(number);
        if (!(isTyped && writeRun?.(w, list as NumberList))) {
          for (let i = 0; i < list.length; i++) type.write(w, 0, list[i], ALWAYS);
        }
        w.close();
      }
    },
  };
}

export const BOOL_LIST: PackedList<boolean[]> = /* @__PURE__ */ packedList(BOOL);
export const ENUM_LIST: PackedList<number[]> = /* @__PURE__ */ packedList(ENUM);
export const INT32_LIST: PackedList<Int32Array> = /* @__PURE__ */ packedList(INT32, EMPTY_INT32, readVarints);
export const UINT32_LIST: PackedList<Uint32Array> = /* @__PURE__ */ packedList(UINT32, EMPTY_UINT32, readVarints);
export const SINT32_LIST: PackedList<Int32Array> = /* @__PURE__ */ packedList(SINT32, EMPTY_INT32, readVarints);
export const INT64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ packedList(
  INT64,
  EMPTY_INT64,
  readInt64s,
  writeInt64s,
);
export const UINT64_LIST: PackedList<BigUint64Array> = /* @__PURE__ */ packedList(UINT64, EMPTY_UINT64, readVarints);
export const SINT64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ packedList(SINT64, EMPTY_INT64, readVarints);
export const FLOAT_LIST: PackedList<Float32Array> = /* @__PURE__ */ packedList(
  FLOAT,
  EMPTY_FLOAT32,
  readFloats,
  writeFloats,
);
export const DOUBLE_LIST: PackedList<Float64Array> = /* @__PURE__ */ packedList(
  DOUBLE,
  EMPTY_FLOAT64,
  readFixed,
  writeFixed,
);
export const FIXED32_LIST: PackedList<Uint32Array> = /* @__PURE__ */ packedList(
  FIXED32,
  EMPTY_UINT32,
  readFixed,
  writeFixed,
);
export const SFIXED32_LIST: PackedList<Int32Array> = /* @__PURE__ */ packedList(
  SFIXED32,
  EMPTY_INT32,
  readFixed,
  writeFixed,
);
export const FIXED64_LIST: PackedList<BigUint64Array> = /* @__PURE__ */ packedList(
  FIXED64,
  EMPTY_UINT64,
  readFixed,
  writeFixed,
);
export const SFIXED64_LIST: PackedList<BigInt64Array> = /* @__PURE__ */ packedList(
  SFIXED64,
  EMPTY_INT64,
  readFixed,
  writeFixed,
);
