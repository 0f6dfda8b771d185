import { bytesOf } from "./bytes.ts";
import { ALWAYS, DEFAULT_MAX_DEPTH, I32, I64, LEN, VARINT } from "./constants.ts";
import { classOf, EncodeError, mismatch, tooDeep } from "./errors.ts";
import { fits, isFixedWidth, listClassOf } from "./scalars.ts";
import { cellDouble, cellFloat, cellInt64, cellWords } from "./scratch.ts";
import type {
  Codec,
  EncodeOptions,
  MapKeyType,
  Message,
  NumberList,
  PackedLists,
  PackedType,
  Scalars,
  ScalarType,
} from "./types.ts";
import { compareUtf8, utf8Encoder } from "./utf8.ts";
import { putVarint, varintSize } from "./varints.ts";

const MAX_MESSAGE_BYTES = 0x7fffffff;
/** Room for a tag and the longest varint. */
const FIELD_BYTES = 16;
/** The field number that writes no tag, for the values of a packed list. */
const NO_TAG = 0;

function refuse(expected: string, value: unknown): never {
  throw new EncodeError("BAD_VALUE", mismatch(expected, value));
}

/** A map's keys in the order of deterministic encoding. */
export function sortedKeys<Key>(map: Map<Key, unknown>): Key[] {
  return [...map.keys()].sort((a, b) => (typeof a === "string" ? compareUtf8(a, b as string) : a < b ? -1 : 1));
}

/**
 * Writes protobuf's wire format. Each method takes a field number and a value, leaves out a default value unless
 * given `ALWAYS`, and throws `EncodeError` for a value that does not fit.
 */
export class Writer {
  #bytes = new Uint8Array(256);
  #buffer = this.#bytes.buffer;
  #pos = 0;
  #depth = 0;
  #maxDepth = DEFAULT_MAX_DEPTH;
  #deterministic: boolean | undefined;

  constructor(options?: EncodeOptions) {
    this.reset(options);
  }

  /** Forgets what was written and keeps the memory. Options hold until the next reset. */
  reset(options?: EncodeOptions): void {
    this.#pos = 0;
    this.#depth = 0;
    this.#maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
    this.#deterministic = options?.deterministic;
  }

  /** The number of bytes written. */
  get length(): number {
    return this.#pos;
  }

  /** What was written, without a copy. It is valid until the writer is next used. */
  view(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#buffer, 0, this.#pos);
  }

  /** What was written, in an array that owns exactly its buffer. */
  finish(): Uint8Array<ArrayBuffer> {
    return this.#pos > 64 ? new Uint8Array(this.view()) : this.#bytes.slice(0, this.#pos);
  }

  int32(number: number, value: number, always?: boolean): void {
    if (typeof value !== "number" || (value | 0) !== value) refuse("int32", value);
    if (value !== 0 || always) this.#varintField(number, value, value >> 31);
  }

  enum(number: number, value: number, always?: boolean): void {
    this.int32(number, value, always);
  }

  uint32(number: number, value: number, always?: boolean): void {
    if (this.#wanted("uint32", value, always)) this.#varintField(number, value | 0, 0);
  }

  sint32(number: number, value: number, always?: boolean): void {
    if (this.#wanted("sint32", value, always)) this.#varintField(number, (value << 1) ^ (value >> 31), 0);
  }

  bool(number: number, value: boolean, always?: boolean): void {
    if (typeof value !== "boolean") refuse("bool", value);
    if (value || always) this.#varintField(number, value ? 1 : 0, 0);
  }

  int64(number: number, value: bigint, always?: boolean): void {
    if (typeof value !== "bigint" || BigInt.asIntN(64, value) !== value) refuse("int64", value);
    this.#bigVarintField(number, value, always);
  }

  uint64(number: number, value: bigint, always?: boolean): void {
    if (typeof value !== "bigint" || BigInt.asUintN(64, value) !== value) refuse("uint64", value);
    this.#bigVarintField(number, value, always);
  }

  sint64(number: number, value: bigint, always?: boolean): void {
    if (this.#wanted("sint64", value, always)) this.#bigVarintField(number, (value << 1n) ^ (value >> 63n), ALWAYS);
  }

  fixed32(number: number, value: number, always?: boolean): void {
    if (this.#wanted("fixed32", value, always)) this.#fixed32Field(number, value);
  }

  sfixed32(number: number, value: number, always?: boolean): void {
    if (this.#wanted("sfixed32", value, always)) this.#fixed32Field(number, value);
  }

  fixed64(number: number, value: bigint, always?: boolean): void {
    if (this.#wanted("fixed64", value, always)) this.#bigFixedField(number, value);
  }

  sfixed64(number: number, value: bigint, always?: boolean): void {
    if (this.#wanted("sfixed64", value, always)) this.#bigFixedField(number, value);
  }

  /** Rounds to 32 bits. Only positive zero is the default, so -0 is written. */
  float(number: number, value: number, always?: boolean): void {
    if (!fits("float", value)) refuse("float", value);
    cellFloat[0] = value;
    if (cellWords[0] !== 0 || always) this.#fixed32Field(number, cellWords[0]);
  }

  double(number: number, value: number, always?: boolean): void {
    if (typeof value !== "number") refuse("double", value);
    cellDouble[0] = value;
    if ((cellWords[0] | cellWords[1]) !== 0 || always) this.#cellField(number);
  }

  bytes(number: number, value: Uint8Array, always?: boolean): void {
    if (classOf(value) !== "Uint8Array") refuse("bytes", value);
    if (value.length === 0 && !always) return;
    this.#header(number, value.length);
    this.#raw(value);
  }

  string(number: number, value: string, always?: boolean): void {
    if (typeof value !== "string") refuse("string", value);
    const length = value.length;
    if (length === 0 && !always) return;
    const before = this.#pos;
    if (length < 64) {
      this.#header(number, length);
      const { pos, bytes } = { pos: this.#pos, bytes: this.#bytes };
      let seen = 0;
      for (let i = 0; i < length; i++) {
        const code = value.charCodeAt(i);
        bytes[pos + i] = code;
        seen |= code;
      }
      this.#pos = seen < 128 ? pos + length : before;
      if (seen < 128) return;
    }
    this.#header(number, length);
    const room = new Uint8Array(this.#buffer, this.#pos, length);
    if (utf8Encoder.encodeInto(value, room).read === length) {
      this.#pos += length;
      return;
    }
    this.#pos = before;
    if (!value.isWellFormed()) refuse("string", value);
    this.bytes(number, utf8Encoder.encode(value));
  }

  /** Leaves out `undefined`. */
  message<T extends Message>(number: number, codec: Codec<T>, value: T | undefined, always?: boolean): void {
    if (value === undefined && !always) return;
    if (typeof value !== "object" || value === null) refuse(codec.typeName, value);
    const start = this.#enter(number);
    codec.write(this, value);
    this.#leave(start);
  }

  /** Writes a list with a tag for each value, as strings, bytes and messages always are. */
  repeated<Type extends PackedType>(number: number, type: Type, list: PackedLists[Type]): void;
  repeated<Type extends "string" | "bytes">(number: number, type: Type, list: Scalars[Type][]): void;
  repeated<T extends Message>(number: number, type: Codec<T>, list: T[]): void;
  repeated(number: number, type: ScalarType | Codec, list: ArrayLike<unknown>): void {
    if (!Array.isArray(list) && !ArrayBuffer.isView(list)) refuse("a list", list);
    for (let i = 0; i < list.length; i++) this.#value(number, type, list[i]);
  }

  /** Writes a list of numbers, bools or enums as one run. */
  packed<Type extends PackedType>(number: number, type: Type, list: PackedLists[Type]): void {
    const name = type === "float" ? "Float32Array" : type === "int64" ? "BigInt64Array" : listClassOf(type)?.name;
    if (name === undefined ? !Array.isArray(list) : classOf(list) !== name) refuse(name ?? "an array", list);
    if (list.length > 0) this.#run(number, type, list);
  }

  /** Writes a map's entries, each with its key and its value even where these are defaults. */
  map<Key extends MapKeyType, Type extends ScalarType>(
    number: number,
    keyType: Key,
    type: Type,
    map: Map<Scalars[Key], Scalars[Type]>,
  ): void;
  map<Key extends MapKeyType, T extends Message>(
    number: number,
    keyType: Key,
    type: Codec<T>,
    map: Map<Scalars[Key], T>,
  ): void;
  map(number: number, keyType: MapKeyType, type: ScalarType | Codec, map: Map<unknown, unknown>): void {
    if (classOf(map) !== "Map") refuse("Map", map);
    if (map.size === 0) return;
    const entries = this.#deterministic ? new Map(sortedKeys(map).map((key) => [key, map.get(key)])) : map;
    entries.forEach((value, key) => {
      const start = this.#enter(number);
      this.#value(1, keyType, key);
      this.#value(2, type, value);
      this.#leave(start);
    });
  }

  /** The `default` of a switch over a oneof: it refuses a `case` that the oneof does not have. */
  unset(oneof: undefined): void {
    if (oneof !== undefined) refuse("a member of the oneof", oneof);
  }

  /** Writes a message's `$unknown`. */
  unknown(fields: Uint8Array | undefined): void {
    if (fields === undefined) return;
    if (classOf(fields) !== "Uint8Array") refuse("bytes", fields);
    this.#reserve(fields.length);
    this.#raw(fields);
  }

  #wanted(type: ScalarType, value: number | bigint, always: boolean | undefined): boolean {
    if (!fits(type, value)) refuse(type, value);
    return !!(value || always);
  }

  #value(number: number, type: ScalarType | Codec, value: unknown): void {
    if (typeof type !== "string") this.message(number, type, value as Message, ALWAYS);
    else if (type === "string") this.string(number, value as string, ALWAYS);
    else if (type === "bytes") this.bytes(number, value as Uint8Array, ALWAYS);
    else this[type](number, value as never, ALWAYS);
  }

  #reserve(size: number): void {
    if (this.#pos + size > this.#bytes.length) this.#grow(this.#pos + size);
  }

  #grow(size: number): void {
    if (size > MAX_MESSAGE_BYTES) throw new EncodeError("TOO_LARGE", "the message passes protobuf's limit of 2 GiB");
    const bytes = new Uint8Array(Math.min(2 * size, MAX_MESSAGE_BYTES));
    bytes.set(this.view());
    this.#bytes = bytes;
    this.#buffer = bytes.buffer;
  }

  /** Writes a tag, and reserves room for a number or a length and `size` bytes more. */
  #tag(number: number, wireType: number, size: number): void {
    this.#reserve(FIELD_BYTES + size);
    if (number > 15) this.#pos = putVarint(this.#bytes, this.#pos, (number << 3) | wireType, 0);
    else if (number !== NO_TAG) this.#bytes[this.#pos++] = (number << 3) | wireType;
  }

  #header(number: number, length: number): void {
    this.#tag(number, LEN, length);
    this.#pos = putVarint(this.#bytes, this.#pos, length, 0);
  }

  #varintField(number: number, low: number, high: number): void {
    this.#tag(number, VARINT, 0);
    this.#pos = putVarint(this.#bytes, this.#pos, low, high);
  }

  #bigVarintField(number: number, value: bigint, always: boolean | undefined): void {
    cellInt64[0] = value;
    if ((cellWords[0] | cellWords[1]) !== 0 || always) this.#varintField(number, cellWords[0], cellWords[1]);
  }

  #word(word: number): void {
    const bytes = this.#bytes;
    const pos = this.#pos;
    bytes[pos] = word;
    bytes[pos + 1] = word >> 8;
    bytes[pos + 2] = word >> 16;
    bytes[pos + 3] = word >> 24;
    this.#pos = pos + 4;
  }

  #fixed32Field(number: number, word: number): void {
    this.#tag(number, I32, 0);
    this.#word(word);
  }

  #cellField(number: number): void {
    this.#tag(number, I64, 0);
    this.#word(cellWords[0]);
    this.#word(cellWords[1]);
  }

  #bigFixedField(number: number, value: bigint): void {
    cellInt64[0] = value;
    this.#cellField(number);
  }

  #raw(source: Uint8Array): void {
    const bytes = this.#bytes;
    const pos = this.#pos;
    if (source.length > 12) bytes.set(source, pos);
    else for (let i = 0; i < source.length; i++) bytes[pos + i] = source[i];
    this.#pos = pos + source.length;
  }

  #run(number: number, type: PackedType, list: NumberList | unknown[]): void {
    if (type === "float" && list.length <= 16 && !(list as Float32Array).includes(Number.NaN)) {
      this.#header(number, 4 * list.length);
      for (let i = 0; i < list.length; i++) {
        cellFloat[0] = list[i] as number;
        this.#word(cellWords[0]);
      }
    } else if (isFixedWidth(type)) {
      this.bytes(number, bytesOf(list as NumberList));
    } else {
      const start = this.#open(number);
      if (type === "int64") this.#int64s(list as BigInt64Array);
      else for (let i = 0; i < list.length; i++) this[type](NO_TAG, list[i] as never, ALWAYS);
      this.#close(start);
    }
  }

  #int64s(list: BigInt64Array): void {
    if (list.length <= 8) {
      for (let i = 0; i < list.length; i++) this.#bigVarintField(NO_TAG, list[i], ALWAYS);
      return;
    }
    const words = new Int32Array(list.buffer, list.byteOffset, 2 * list.length);
    for (let i = 0; i < words.length; ) {
      const stop = Math.min(words.length, i + 2048);
      this.#reserve(5 * (stop - i));
      const bytes = this.#bytes;
      let pos = this.#pos;
      for (; i < stop; i += 2) pos = putVarint(bytes, pos, words[i], words[i + 1]);
      this.#pos = pos;
    }
  }

  /** Starts a field of unknown length, guessing that the length takes one byte. Returns where its content starts. */
  #open(number: number): number {
    this.#tag(number, LEN, 0);
    return ++this.#pos;
  }

  /** Fills in the length. Moving the content to fit a long one costs less than a pass that measures it first. */
  #close(start: number): void {
    const length = this.#pos - start;
    if (length < 128) this.#bytes[start - 1] = length;
    else this.#closeLong(start, length);
  }

  #closeLong(start: number, length: number): void {
    const extra = varintSize(length) - 1;
    this.#reserve(extra);
    this.#bytes.copyWithin(start + extra, start, this.#pos);
    this.#pos += extra;
    putVarint(this.#bytes, start - 1, length, 0);
  }

  #enter(number: number): number {
    if (++this.#depth > this.#maxDepth) throw new EncodeError("TOO_DEEP", tooDeep(this.#maxDepth));
    return this.#open(number);
  }

  #leave(start: number): void {
    this.#depth--;
    this.#close(start);
  }
}
