// Each scalar type: its values and its bytes. Serializers, tables, `create`, JSON and text format take them from here.

import { cellDouble, cellFloat, cellInt64, cellUint64, cellWords, wordAt } from "./bytes.ts";
import { I32, I64, LEN, VARINT } from "./constants.ts";
import {
  EMPTY_BYTES,
  EMPTY_FLOAT32,
  EMPTY_FLOAT64,
  EMPTY_INT32,
  EMPTY_INT64,
  EMPTY_UINT32,
  EMPTY_UINT64,
} from "./empty.ts";
import { listFormat } from "./fast/scratch.ts";
import { asciiInWindow, recentString, shortText, wroteShortAscii } from "./fast/strings.ts";
import {
  MAX_RECENT_BYTES,
  SHORT_IN_SMALL_INPUT,
  SHORT_STRING,
  SHORT_WRITE,
  SMALL_INPUT_BYTES,
} from "./fast/thresholds.ts";
import { isBytes } from "./kinds.ts";
import type { Reader } from "./reader.ts";
import type { Enum, Field, FieldType, Scalar, ScalarType } from "./types.ts";
import { decodeUtf8, utf8Encoder } from "./utf8.ts";
import { refuseField, type Writer } from "./writer.ts";

function isInt32(value: unknown): value is number {
  return typeof value === "number" && value === (value | 0);
}

function isUint32(value: unknown): value is number {
  return typeof value === "number" && value === value >>> 0;
}

function isInt64(value: unknown): value is bigint {
  return typeof value === "bigint" && value === BigInt.asIntN(64, value);
}

function isUint64(value: unknown): value is bigint {
  return typeof value === "bigint" && value === BigInt.asUintN(64, value);
}

/** A `float` may round a number, but not to infinity. */
function isFloat(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(value) === Number.isFinite(Math.fround(value));
}

function isDouble(value: unknown): value is number {
  return typeof value === "number";
}

function isBool(value: unknown): value is boolean {
  return typeof value === "boolean";
}

/** Half a surrogate pair has no UTF-8. */
function isString(value: unknown): value is string {
  return typeof value === "string" && value.isWellFormed();
}

function unchanged(value: unknown): unknown {
  return value;
}

function withoutMinusZero(value: unknown): unknown {
  return value === 0 ? 0 : value;
}

/** A number past 2^53 may have been rounded already, so it stays a number and is refused. */
function asBigInt(value: unknown): unknown {
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}

function rounded(value: unknown): unknown {
  return isFloat(value) ? Math.fround(value) : value;
}

/** Not `slice`, which gives a view of a Buffer. */
function copied(value: unknown): unknown {
  return value !== EMPTY_BYTES && isBytes(value) ? new Uint8Array(value) : value;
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
export const INT32: Scalar<number> = {
  name: "int32",
  wireType: VARINT,
  empty: 0,
  list: /* @__PURE__ */ listFormat(EMPTY_INT32, "widened"),
  fits: isInt32,
  normalize: withoutMinusZero,
  read: readInt32,
  write: writeInt32,
};

/** Reads and writes an enum. It is open: a number that the enum does not list is kept. */
export const ENUM: Scalar<number> = {
  name: "enum",
  wireType: VARINT,
  empty: 0,
  list: undefined,
  fits: isInt32,
  normalize: withoutMinusZero,
  read: readInt32,
  write: writeInt32,
};

/** Reads and writes a `uint32`. */
export const UINT32: Scalar<number> = {
  name: "uint32",
  wireType: VARINT,
  empty: 0,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT32, "varint"),
  fits: isUint32,
  normalize: withoutMinusZero,
  read: (r) => readInt32(r) >>> 0,
  write(w, number, value, always) {
    if (!isUint32(value)) refuseField(number, "uint32", value);
    writeVarint(w, number, value | 0, 0, always);
  },
};

/** Reads and writes an `sint32`, whose lowest bit is the sign. */
export const SINT32: Scalar<number> = {
  name: "sint32",
  wireType: VARINT,
  empty: 0,
  list: /* @__PURE__ */ listFormat(EMPTY_INT32, "zigzag"),
  fits: isInt32,
  normalize: withoutMinusZero,
  read(r) {
    const zigzag = readInt32(r);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  },
  write(w, number, value, always) {
    if (!isInt32(value)) refuseField(number, "sint32", value);
    writeVarint(w, number, (value << 1) ^ (value >> 31), 0, always);
  },
};

/** Reads and writes a `bool`. */
export const BOOL: Scalar<boolean> = {
  name: "bool",
  wireType: VARINT,
  empty: false,
  list: undefined,
  fits: isBool,
  normalize: unchanged,
  read: (r) => r.varint() !== 0 || r.high !== 0,
  write(w, number, value, always) {
    if (!isBool(value)) refuseField(number, "bool", value);
    writeVarint(w, number, value ? 1 : 0, 0, always);
  },
};

/** Reads and writes an `int64`. */
export const INT64: Scalar<bigint> = {
  name: "int64",
  wireType: VARINT,
  empty: 0n,
  list: /* @__PURE__ */ listFormat(EMPTY_INT64, "varint"),
  fits: isInt64,
  normalize: asBigInt,
  read: (r) => readBits64(r, cellInt64),
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "int64 as a bigint", value);
    writeBits64(w, number, value, always);
  },
};

/** Reads and writes a `uint64`. */
export const UINT64: Scalar<bigint> = {
  name: "uint64",
  wireType: VARINT,
  empty: 0n,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT64, "varint"),
  fits: isUint64,
  normalize: asBigInt,
  read: (r) => readBits64(r, cellUint64),
  write(w, number, value, always) {
    if (!isUint64(value)) refuseField(number, "uint64 as a bigint", value);
    writeBits64(w, number, value, always);
  },
};

/** Reads and writes an `sint64`, whose lowest bit is the sign. */
export const SINT64: Scalar<bigint> = {
  name: "sint64",
  wireType: VARINT,
  empty: 0n,
  list: /* @__PURE__ */ listFormat(EMPTY_INT64, "zigzag"),
  fits: isInt64,
  normalize: asBigInt,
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
};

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
export const FLOAT: Scalar<number> = {
  name: "float",
  wireType: I32,
  empty: 0,
  list: /* @__PURE__ */ listFormat(EMPTY_FLOAT32, "fixed"),
  fits: isFloat,
  normalize: rounded,
  read(r) {
    cellWords[0] = readWord(r);
    return cellFloat[0];
  },
  write(w, number, value, always) {
    if (!isFloat(value)) refuseField(number, "float", value);
    cellFloat[0] = value;
    writeWord(w, number, cellWords[0], always);
  },
};

/** Reads and writes a `double`. */
export const DOUBLE: Scalar<number> = {
  name: "double",
  wireType: I64,
  empty: 0,
  list: /* @__PURE__ */ listFormat(EMPTY_FLOAT64, "fixed"),
  fits: isDouble,
  normalize: unchanged,
  read(r) {
    readCell(r);
    return cellDouble[0];
  },
  write(w, number, value, always) {
    if (!isDouble(value)) refuseField(number, "double", value);
    cellDouble[0] = value;
    writeCell(w, number, always);
  },
};

/** Reads and writes a `fixed32`. */
export const FIXED32: Scalar<number> = {
  name: "fixed32",
  wireType: I32,
  empty: 0,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT32, "fixed"),
  fits: isUint32,
  normalize: withoutMinusZero,
  read: (r) => readWord(r) >>> 0,
  write(w, number, value, always) {
    if (!isUint32(value)) refuseField(number, "fixed32", value);
    writeWord(w, number, value, always);
  },
};

/** Reads and writes an `sfixed32`. */
export const SFIXED32: Scalar<number> = {
  name: "sfixed32",
  wireType: I32,
  empty: 0,
  list: /* @__PURE__ */ listFormat(EMPTY_INT32, "fixed"),
  fits: isInt32,
  normalize: withoutMinusZero,
  read: readWord,
  write(w, number, value, always) {
    if (!isInt32(value)) refuseField(number, "sfixed32", value);
    writeWord(w, number, value, always);
  },
};

/** Reads and writes a `fixed64`. */
export const FIXED64: Scalar<bigint> = {
  name: "fixed64",
  wireType: I64,
  empty: 0n,
  list: /* @__PURE__ */ listFormat(EMPTY_UINT64, "fixed"),
  fits: isUint64,
  normalize: asBigInt,
  read(r) {
    readCell(r);
    return cellUint64[0];
  },
  write(w, number, value, always) {
    if (!isUint64(value)) refuseField(number, "fixed64 as a bigint", value);
    cellUint64[0] = value;
    writeCell(w, number, always);
  },
};

/** Reads and writes an `sfixed64`. */
export const SFIXED64: Scalar<bigint> = {
  name: "sfixed64",
  wireType: I64,
  empty: 0n,
  list: /* @__PURE__ */ listFormat(EMPTY_INT64, "fixed"),
  fits: isInt64,
  normalize: asBigInt,
  read(r) {
    readCell(r);
    return cellInt64[0];
  },
  write(w, number, value, always) {
    if (!isInt64(value)) refuseField(number, "sfixed64 as a bigint", value);
    cellInt64[0] = value;
    writeCell(w, number, always);
  },
};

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
export const STRING: Scalar<string> = {
  name: "string",
  wireType: LEN,
  empty: "",
  list: undefined,
  fits: isString,
  normalize: unchanged,
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos = start + length;
    const isShort = length <= (r.input.length > SMALL_INPUT_BYTES ? SHORT_STRING : SHORT_IN_SMALL_INPUT);
    return isShort ? recentString(r, r.input, start, length, decodeNearby) : decodeNearby(r, start, length);
  },
  write: writeString,
};

/** The same as `STRING`, and faster for text that recurs, as the keys of a map do. */
export const STRING_KEY: Scalar<string> = {
  name: "string",
  wireType: LEN,
  empty: "",
  list: undefined,
  fits: isString,
  normalize: unchanged,
  read(r) {
    const length = r.length();
    const start = r.pos;
    r.pos = start + length;
    if (length > MAX_RECENT_BYTES) return decodeStrict(r, start, length);
    return recentString(r, r.input, start, length, decodeStrict);
  },
  write: writeString,
};

/** Reads and writes `bytes`. Reading returns a view of the input, not a copy. */
export const BYTES: Scalar<Uint8Array> = {
  name: "bytes",
  wireType: LEN,
  empty: EMPTY_BYTES,
  list: undefined,
  fits: isBytes,
  normalize: copied,
  read(r) {
    const start = r.take(r.length());
    return r.input.subarray(start, r.pos);
  },
  write(w, number, value, always) {
    if (value === EMPTY_BYTES && !always) return;
    if (!isBytes(value)) refuseField(number, "bytes", value);
    if (value.length > 0 || always) w.delimited(number, value);
  },
};

const SCALARS: Record<ScalarType, Scalar> = {
  bool: BOOL,
  bytes: BYTES,
  double: DOUBLE,
  enum: ENUM,
  fixed32: FIXED32,
  fixed64: FIXED64,
  float: FLOAT,
  int32: INT32,
  int64: INT64,
  sfixed32: SFIXED32,
  sfixed64: SFIXED64,
  sint32: SINT32,
  sint64: SINT64,
  string: STRING,
  uint32: UINT32,
  uint64: UINT64,
};

export function isScalarName(name: unknown): name is ScalarType {
  return typeof name === "string" && Object.hasOwn(SCALARS, name);
}

/** The scalar of a field table's type, given that it is no message. */
export function scalarOf(type: FieldType): Scalar {
  return typeof type === "string" ? SCALARS[type] : ENUM;
}

export const LISTED_NUMBER = "a number that the enum lists";

/** `ENUM`, narrowed to the numbers listed, as proto2's enums are. Its name is what an error says was expected. */
export function closedScalar(values: Enum): Scalar<number> {
  const listed = new Set<unknown>(Object.values(values));
  return {
    ...ENUM,
    name: LISTED_NUMBER as ScalarType,
    fits: (value): value is number => listed.has(value),
    write(w, number, value, always) {
      if (!listed.has(value)) refuseField(number, LISTED_NUMBER, value);
      writeInt32(w, number, value, always);
    },
  };
}

/** The scalar of a field's values, given that they are no messages. */
export function scalarOfField({ type, closed }: Field): Scalar {
  return closed ? closedScalar(type as Enum) : scalarOf(type);
}
