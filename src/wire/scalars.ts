// The bytes of each scalar type. Serializers name these objects, so a bundle holds only those that it uses.

import { cellDouble, cellFloat, cellInt64, cellUint64, cellWords, decodeUtf8, utf8Encoder, wordAt } from "./bytes.ts";
import {
  I32,
  I64,
  LEN,
  MAX_RECENT_BYTES,
  SHORT_IN_SMALL_INPUT,
  SHORT_STRING,
  SHORT_WRITE,
  SMALL_INPUT_BYTES,
  VARINT,
} from "./constants.ts";
import {
  EMPTY_BYTES,
  EMPTY_FLOAT32,
  EMPTY_FLOAT64,
  EMPTY_INT32,
  EMPTY_INT64,
  EMPTY_UINT32,
  EMPTY_UINT64,
} from "./empty.ts";
import { asciiInWindow, recentString, shortText, wroteShortAscii } from "./fast/strings.ts";
import { FIXED_WIDTH, PLAIN_VARINT, SIGNED_VARINT, scratch, ZIGZAG } from "./fast/words.ts";
import { writeUnpacked } from "./fast/write-numbers.ts";
import { isBytes } from "./kinds.ts";
import type { Reader } from "./reader.ts";
import { isBool, isDouble, isFloat, isInt32, isInt64, isString, isUint32, isUint64, rulesOf } from "./rules.ts";
import type {
  Encoding,
  FieldType,
  ListFormat,
  NumberList,
  NumberListClass,
  Scalar,
  ScalarRules,
  ScalarType,
} from "./types.ts";
import { refuseField, type Writer } from "./writer.ts";

type ScalarCode<T> = Pick<Scalar<T>, "wireType" | "read" | "write"> & { list?: ListFormat };

function scalar<T>(name: ScalarType, code: ScalarCode<T>): Scalar<T> {
  return { ...(rulesOf(name as FieldType) as ScalarRules<T>), list: undefined, ...code };
}

function listFormat(empty: NumberList, encoding: Encoding): ListFormat {
  const List = empty.constructor as NumberListClass;
  const values = new List(scratch.buffer);
  return {
    List,
    empty,
    words: List.BYTES_PER_ELEMENT / 4,
    hasBigInts: typeof values[0] === "bigint",
    scratch: values,
    encoding,
    writeUnpacked,
  };
}

function readInt32(r: Reader): number {
  const { pos } = r;
  return pos < r.end && r.input[pos] < 128 ? r.input[r.pos++] : r.varint();
}

function readBits64(r: Reader, cell: BigInt64Array | BigUint64Array): bigint {
  const low = r.varint();
  // Most values are small. This way to their `bigint` gains 15% in Bun on memmapped directories.
  if (r.high === 0 && low >= 0) return BigInt(low | 0);
  cellWords[0] = low;
  cellWords[1] = r.high;
  return cell[0];
}

function writeVarint(w: Writer, number: number, low: number, high: number, always: boolean | undefined): void {
  if (low === 0 && high === 0 && !always) return;
  w.tag(number, VARINT);
  w.varint(low, high);
}

function writeInt32(w: Writer, number: number, value: number, always?: boolean): void {
  if (!isInt32(value)) refuseField(number, "int32", value);
  // A negative value is widened to 64 bits.
  writeVarint(w, number, value, value >> 31, always);
}

function writeBits64(w: Writer, number: number, value: bigint, always: boolean | undefined): void {
  cellInt64[0] = value;
  writeVarint(w, number, cellWords[0], cellWords[1], always);
}

/** Reads and writes an `int32`. */
export const INT32: Scalar<number> = /* @__PURE__ */ scalar("int32", {
  wireType: VARINT,
  list: /* @__PURE__ */ listFormat(EMPTY_INT32, SIGNED_VARINT),
  read: readInt32,
  write: writeInt32,
});

/** Reads and writes an enum. It is open: a number that the enum does not list is kept. */
export const ENUM: Scalar<number> = /* @__PURE__ */ scalar("enum", {
  wireType: VARINT,
  read: readInt32,
  write: writeInt32,
});

/** Reads and writes a `uint32`. */
export const UINT32: Scalar<number> = /* @__PURE__ */ scalar("uint32", {
  wireType: VARINT,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT32, PLAIN_VARINT),
  read: (r) => readInt32(r) >>> 0,
  write(w, number, value, always) {
    if (!isUint32(value)) refuseField(number, "uint32", value);
    writeVarint(w, number, value | 0, 0, always);
  },
});

/** Reads and writes an `sint32`, whose lowest bit is the sign. */
export const SINT32: Scalar<number> = /* @__PURE__ */ scalar("sint32", {
  wireType: VARINT,
  list: /* @__PURE__ */ listFormat(EMPTY_INT32, ZIGZAG),
  read(r) {
    const zigzag = readInt32(r);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  },
  write(w, number, value, always) {
    if (!isInt32(value)) refuseField(number, "sint32", value);
    writeVarint(w, number, (value << 1) ^ (value >> 31), 0, always);
  },
});

/** Reads and writes a `bool`. */
export const BOOL: Scalar<boolean> = /* @__PURE__ */ scalar("bool", {
  wireType: VARINT,
  read: (r) => r.varint() !== 0 || r.high !== 0,
  write(w, number, value, always) {
    if (!isBool(value)) refuseField(number, "bool", value);
    writeVarint(w, number, value ? 1 : 0, 0, always);
  },
});

/** Reads and writes an `int64`. */
export const INT64: Scalar<bigint> = /* @__PURE__ */ scalar("int64", {
  wireType: VARINT,
  list: /* @__PURE__ */ listFormat(EMPTY_INT64, PLAIN_VARINT),
  read: (r) => readBits64(r, cellInt64),
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "int64 as a bigint", value);
    writeBits64(w, number, value, always);
  },
});

/** Reads and writes a `uint64`. */
export const UINT64: Scalar<bigint> = /* @__PURE__ */ scalar("uint64", {
  wireType: VARINT,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT64, PLAIN_VARINT),
  read: (r) => readBits64(r, cellUint64),
  write(w, number, value, always) {
    if (!isUint64(value)) refuseField(number, "uint64 as a bigint", value);
    writeBits64(w, number, value, always);
  },
});

/** Reads and writes an `sint64`, whose lowest bit is the sign. */
export const SINT64: Scalar<bigint> = /* @__PURE__ */ scalar("sint64", {
  wireType: VARINT,
  list: /* @__PURE__ */ listFormat(EMPTY_INT64, ZIGZAG),
  read(r) {
    const low = r.varint();
    cellWords[0] = ((low >>> 1) | (r.high << 31)) ^ -(low & 1);
    cellWords[1] = (r.high >>> 1) ^ -(low & 1);
    return cellInt64[0];
  },
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "sint64 as a bigint", value);
    writeBits64(w, number, (value << 1n) ^ (value >> 63n), always);
  },
});

function readWord(r: Reader): number {
  return wordAt(r.input, r.take(4));
}

function readCell(r: Reader): void {
  const pos = r.take(8);
  cellWords[0] = wordAt(r.input, pos);
  cellWords[1] = wordAt(r.input, pos + 4);
}

// The default is all bits zero, so -0 is written.

function writeWord(w: Writer, number: number, word: number, always: boolean | undefined): void {
  if (word === 0 && !always) return;
  w.tag(number, I32);
  w.data.setInt32(w.length, word, true);
  w.length += 4;
}

function writeCell(w: Writer, number: number, always: boolean | undefined): void {
  if (cellWords[0] === 0 && cellWords[1] === 0 && !always) return;
  w.tag(number, I64);
  w.data.setInt32(w.length, cellWords[0], true);
  w.data.setInt32(w.length + 4, cellWords[1], true);
  w.length += 8;
}

/** Reads and writes a `float`. */
export const FLOAT: Scalar<number> = /* @__PURE__ */ scalar("float", {
  wireType: I32,
  list: /* @__PURE__ */ listFormat(EMPTY_FLOAT32, FIXED_WIDTH),
  read(r) {
    cellWords[0] = readWord(r);
    return cellFloat[0];
  },
  write(w, number, value, always) {
    if (!isFloat(value)) refuseField(number, "float", value);
    cellFloat[0] = value;
    writeWord(w, number, cellWords[0], always);
  },
});

/** Reads and writes a `double`. */
export const DOUBLE: Scalar<number> = /* @__PURE__ */ scalar("double", {
  wireType: I64,
  list: /* @__PURE__ */ listFormat(EMPTY_FLOAT64, FIXED_WIDTH),
  read(r) {
    readCell(r);
    return cellDouble[0];
  },
  write(w, number, value, always) {
    if (!isDouble(value)) refuseField(number, "double", value);
    cellDouble[0] = value;
    writeCell(w, number, always);
  },
});

/** Reads and writes a `fixed32`. */
export const FIXED32: Scalar<number> = /* @__PURE__ */ scalar("fixed32", {
  wireType: I32,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT32, FIXED_WIDTH),
  read: (r) => readWord(r) >>> 0,
  write(w, number, value, always) {
    if (!isUint32(value)) refuseField(number, "fixed32", value);
    writeWord(w, number, value, always);
  },
});

/** Reads and writes an `sfixed32`. */
export const SFIXED32: Scalar<number> = /* @__PURE__ */ scalar("sfixed32", {
  wireType: I32,
  list: /* @__PURE__ */ listFormat(EMPTY_INT32, FIXED_WIDTH),
  read: readWord,
  write(w, number, value, always) {
    if (!isInt32(value)) refuseField(number, "sfixed32", value);
    writeWord(w, number, value, always);
  },
});

/** Reads and writes a `fixed64`. */
export const FIXED64: Scalar<bigint> = /* @__PURE__ */ scalar("fixed64", {
  wireType: I64,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT64, FIXED_WIDTH),
  read(r) {
    readCell(r);
    return cellUint64[0];
  },
  write(w, number, value, always) {
    if (!isUint64(value)) refuseField(number, "fixed64 as a bigint", value);
    cellUint64[0] = value;
    writeCell(w, number, always);
  },
});

/** Reads and writes an `sfixed64`. */
export const SFIXED64: Scalar<bigint> = /* @__PURE__ */ scalar("sfixed64", {
  wireType: I64,
  list: /* @__PURE__ */ listFormat(EMPTY_INT64, FIXED_WIDTH),
  read(r) {
    readCell(r);
    return cellInt64[0];
  },
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "sfixed64 as a bigint", value);
    cellInt64[0] = value;
    writeCell(w, number, always);
  },
});

function decodeStrict(r: Reader, start: number, length: number): string {
  return decodeUtf8(r.input.subarray(start, start + length)) ?? r.fail("BAD_UTF8", "expected UTF-8, found other bytes");
}

function decodeNearby(r: Reader, start: number, length: number): string {
  const isShort = length <= SHORT_STRING;
  return (
    asciiInWindow(r, start, length) ??
    (isShort ? shortText(r.input, start, length) : undefined) ??
    decodeStrict(r, start, length)
  );
}

function writeUtf8(w: Writer, number: number, value: string): void {
  const start = w.open(number);
  w.reserve(3 * value.length);
  const { written } = utf8Encoder().encodeInto(value, new Uint8Array(w.buffer, start));
  // `encodeInto` silently replaces what is not well formed. ASCII always is.
  if (written > value.length && !isString(value)) refuseField(number, "string", value);
  w.length += written;
  w.close(start);
}

function writeString(w: Writer, number: number, value: string, always?: boolean): void {
  if (value === "" && !always) return;
  if (typeof value !== "string") refuseField(number, "string", value);
  if (value.length > SHORT_WRITE || !wroteShortAscii(w, number, value)) writeUtf8(w, number, value);
}

/** Reads and writes a `string`: strict UTF-8, with U+FEFF kept. */
export const STRING: Scalar<string> = /* @__PURE__ */ scalar("string", {
  wireType: LEN,
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos = start + length;
    const isShort = length <= (r.input.length > SMALL_INPUT_BYTES ? SHORT_STRING : SHORT_IN_SMALL_INPUT);
    return isShort ? recentString(r, r.input, start, length, decodeNearby) : decodeNearby(r, start, length);
  },
  write: writeString,
});

/** The same as `STRING`, and faster for text that recurs, as the keys of a map do. */
export const STRING_KEY: Scalar<string> = /* @__PURE__ */ scalar("string", {
  wireType: LEN,
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos = start + length;
    if (length > MAX_RECENT_BYTES) return decodeStrict(r, start, length);
    return recentString(r, r.input, start, length, decodeStrict);
  },
  write: writeString,
});

/** Reads and writes `bytes`. Reading returns a view of the input, not a copy. */
export const BYTES: Scalar<Uint8Array> = /* @__PURE__ */ scalar("bytes", {
  wireType: LEN,
  read(r) {
    const start = r.take(r.length());
    return r.input.subarray(start, r.pos);
  },
  write(w, number, value, always) {
    if (value === EMPTY_BYTES && !always) return;
    if (!isBytes(value)) refuseField(number, "bytes", value);
    if (value.length > 0 || always) w.delimited(number, value);
  },
});
