import { DEFAULT_MAX_DEPTH, END_GROUP, I32, I64, LEN, START_GROUP, VARINT } from "./constants.ts";
import { classOf, DecodeError, type DecodeErrorCode, mismatch, tooDeep } from "./errors.ts";
import { append, EMPTY_BYTES, push } from "./lists.ts";
import { recall, remember, slotOf } from "./recent-strings.ts";
import { defaultOf, isFixedWidth, listClassOf, type NumberListClass, wireTypeOf } from "./scalars.ts";
import { cellDouble, cellFloat, cellInt64, cellUint64, cellWords } from "./scratch.ts";
import type {
  Codec,
  DecodeOptions,
  MapKeyType,
  Message,
  NumberList,
  PackedLists,
  PackedType,
  Scalars,
  ScalarType,
} from "./types.ts";
import { decodeUtf8, decodeWindow, NOT_ASCII, WINDOW_BYTES } from "./utf8.ts";
import { countVarints, unpackVarints } from "./varints.ts";

/** V8 copies substrings up to this length; longer ones point into their parent. */
const SHORT_STRING = 12;
const SHORT_KEY = 64;
const ARENA_BYTES = 8192;

const smallInt64s: bigint[] = /* @__PURE__ */ new Array(128);

export function toBytes(input: Uint8Array | ArrayBufferLike): Uint8Array {
  if (classOf(input) === "Uint8Array") return input as Uint8Array;
  if (classOf(input)?.endsWith("ArrayBuffer")) return new Uint8Array(input as ArrayBuffer);
  throw new DecodeError("BAD_INPUT", mismatch("a Uint8Array or ArrayBuffer", input), "", 0);
}

/** Reads protobuf's wire format. Every method checks its bounds, and throws `DecodeError` for bad input. */
export class Reader {
  /** @internal */
  declare readonly input: Uint8Array;
  /** @internal */
  declare pos: number;
  /** @internal The end of the innermost message. */
  declare end: number;
  #tagStart = 0;
  #depth = -1;
  #options: DecodeOptions | undefined;
  #maxDepth: number;
  #buffer: ArrayBufferLike | undefined;
  #byteOffset = 0;
  #window = "";
  #windowStart = 0;
  #asciiEnd = 0;
  #arena: ArrayBuffer | undefined;
  #arenaFree = 0;

  constructor(bytes: Uint8Array | ArrayBufferLike, options?: DecodeOptions) {
    this.input = toBytes(bytes);
    this.pos = 0;
    this.end = this.input.length;
    this.#options = options;
    this.#maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
  }

  /** Starts a message: the whole input the first time, then one with a length. Pass the result to `more`. */
  enter(): number {
    const outer = this.end;
    if (++this.#depth !== 0) {
      if (this.#depth > this.#maxDepth) this.fail("TOO_DEEP", tooDeep(this.#maxDepth));
      this.end = this.length() + this.pos;
    }
    return outer;
  }

  /** Whether the message has another field. If not, reading goes on in its parent. */
  more(outer: number): boolean {
    if (this.pos < this.end) return true;
    this.end = outer;
    this.#depth--;
    return false;
  }

  /** Reads `(number << 3) | wireType`. Call it only after `more` returned true. */
  tag(): number {
    this.#tagStart = this.pos;
    const byte = this.input[this.pos++];
    return byte < 128 ? byte : this.#longTag();
  }

  int32(): number {
    const pos = this.pos;
    if (pos < this.end && this.input[pos] < 128) return this.input[this.pos++];
    return this.#varint(10);
  }

  enum(): number {
    return this.int32();
  }

  uint32(): number {
    return this.int32() >>> 0;
  }

  sint32(): number {
    const zigzag = this.int32();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  bool(): boolean {
    return (this.#varint(10) | cellWords[1]) !== 0;
  }

  int64(): bigint {
    const low = this.#varint(10);
    if (((low & -128) | cellWords[1]) !== 0) return cellInt64[0];
    smallInt64s[low] ??= cellInt64[0];
    return smallInt64s[low];
  }

  uint64(): bigint {
    this.#varint(10);
    return cellUint64[0];
  }

  sint64(): bigint {
    const zigzag = this.uint64();
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  sfixed32(): number {
    const pos = this.#take(4);
    const input = this.input;
    return input[pos] | (input[pos + 1] << 8) | (input[pos + 2] << 16) | (input[pos + 3] << 24);
  }

  fixed32(): number {
    return this.sfixed32() >>> 0;
  }

  float(): number {
    cellWords[0] = this.sfixed32();
    return cellFloat[0];
  }

  double(): number {
    cellWords[0] = this.sfixed32();
    cellWords[1] = this.sfixed32();
    return cellDouble[0];
  }

  sfixed64(): bigint {
    this.double();
    return cellInt64[0];
  }

  fixed64(): bigint {
    this.double();
    return cellUint64[0];
  }

  /** Returns a view of the input, not a copy. */
  bytes(): Uint8Array {
    const length = this.length();
    this.pos += length;
    return this.view(this.pos - length, length);
  }

  string(): string {
    const length = this.length();
    return length > SHORT_STRING ? this.#text(length) : this.#recentText(length);
  }

  /** Reads a packed run, or one unpacked value, onto a list. Returns the list to store back. */
  packed<Type extends PackedType>(type: Type, list: PackedLists[Type]): PackedLists[Type];
  packed(type: PackedType, list: NumberList | unknown[]): NumberList | unknown[] {
    const outer = this.end;
    this.end = this.runEnd();
    if (Array.isArray(list)) {
      while (this.pos < this.end) list = push(list, type === "bool" ? this.bool() : this.int32());
    } else if (type === "int64") {
      list = append(list, this.#int64s());
    } else if (type === "float") {
      list = append(list, this.#floats());
    } else {
      list = append(list, this.#numbers(type));
    }
    this.end = outer;
    return list;
  }

  /** Reads one entry of a map. A missing key or value takes its default, and a later key replaces an earlier one. */
  entry<Key extends MapKeyType, Type extends ScalarType>(
    keyType: Key,
    type: Type,
    map: Map<Scalars[Key], Scalars[Type]>,
  ): void;
  entry<Key extends MapKeyType, T extends Message>(keyType: Key, type: Codec<T>, map: Map<Scalars[Key], T>): void;
  entry(keyType: MapKeyType, type: ScalarType | Codec, map: Map<unknown, unknown>): void {
    const isScalar = typeof type === "string";
    const keyTag = (1 << 3) | (keyType === "string" ? LEN : wireTypeOf(keyType));
    const valueTag = (2 << 3) | (isScalar ? wireTypeOf(type) : LEN);
    let key: unknown;
    let value: unknown;
    for (const outer = this.enter(); this.more(outer); ) {
      const tag = this.tag();
      if (tag === keyTag) key = keyType === "string" ? this.#key() : this[keyType]();
      else if (tag === valueTag) value = isScalar ? this[type]() : type.read(this, value as Message | undefined);
      else this.skip(tag);
    }
    map.set(key ?? defaultOf(keyType), value ?? (isScalar ? defaultOf(type) : type.create()));
  }

  /** Keeps the field whose tag was just read in the message's `$unknown`. */
  unknown(message: Message): void {
    const start = this.#tagStart;
    this.pos = start;
    this.skip(this.tag());
    if (this.#options?.discardUnknown) return;
    message.$unknown = append(message.$unknown ?? EMPTY_BYTES, this.view(start, this.pos - start).slice());
  }

  /** Steps over the value of the tag just read, a whole group included. */
  skip(tag: number): void {
    const wireType = tag >>> 3 === 0 ? END_GROUP : tag & 7;
    if (wireType === VARINT) this.#varint(10);
    else if (wireType === LEN) this.#take(this.length());
    else if (wireType === I32) this.#take(4);
    else if (wireType === I64) this.#take(8);
    else if (wireType === START_GROUP) this.#skipGroup(tag);
    else this.fail("BAD_TAG", `expected a field, found number ${tag >>> 3} with wire type ${tag & 7}`);
  }

  /** @internal Reads a length and checks that as many bytes follow. */
  length(): number {
    const pos = this.pos;
    if (pos < this.end) {
      const byte = this.input[pos];
      if (byte < 128 && pos + byte < this.end) {
        this.pos = pos + 1;
        return byte;
      }
    }
    return this.#longLength();
  }

  /** @internal Where the values of the tag just read end, whether they are a packed run or a single one. */
  runEnd(): number {
    const tag = this.input[this.#tagStart] & 7;
    if (tag === LEN) return this.length() + this.pos;
    const start = this.pos;
    this.skip((1 << 3) | tag);
    const end = this.pos;
    this.pos = start;
    return end;
  }

  /** @internal Reads the varints up to `end` into zeroed `words`, two each. Returns the next free index. */
  varintsInto(words: Int32Array, at: number, end: number): number {
    if (end > this.pos && this.input[end - 1] > 127) this.#truncated(end - this.pos + 1, end);
    const next = unpackVarints(this.input, this.pos, end, words, at);
    if (next < 0) this.#overlong(10);
    this.pos = end;
    return next;
  }

  /** @internal A plain view of part of the input, even if that is a `Buffer`. */
  view(start: number, length: number): Uint8Array {
    // These two getters cost as much as the view itself (36 ns), so they are read once.
    if (this.#buffer === undefined) {
      this.#buffer = this.input.buffer;
      this.#byteOffset = this.input.byteOffset;
    }
    return new Uint8Array(this.#buffer, this.#byteOffset + start, length);
  }

  /** @internal */
  fail(code: DecodeErrorCode, reason: string): never {
    throw new DecodeError(code, reason, "", this.#tagStart);
  }

  #truncated(wanted: number, end: number): never {
    this.fail("TRUNCATED", `expected ${wanted} more bytes, found ${end - this.pos}`);
  }

  #overlong(most: number): never {
    this.fail("BAD_VARINT", `expected a varint of at most ${most} bytes, found a longer one`);
  }

  #take(count: number): number {
    const pos = this.pos;
    if (count > this.end - pos) this.#truncated(count, this.end);
    this.pos = pos + count;
    return pos;
  }

  /** Leaves all 64 bits in the scratch cell, and returns the low 32. */
  #varint(most: number): number {
    const { input, end } = this;
    let pos = this.pos;
    let low = 0;
    let high = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      if (shift === 7 * most) this.#overlong(most);
      if (pos >= end) this.#truncated(pos - this.pos + 1, end);
      byte = input[pos++];
      if (shift < 32) low |= (byte & 127) << shift;
      if (shift > 21) high |= shift === 28 ? (byte & 127) >> 4 : (byte & 127) << (shift - 32);
    }
    this.pos = pos;
    cellWords[0] = low;
    cellWords[1] = high;
    return low;
  }

  #longTag(): number {
    this.pos--;
    const tag = this.#varint(5);
    if (cellWords[1] !== 0) this.fail("BAD_TAG", mismatch("a tag of 32 bits", cellInt64[0]));
    return tag;
  }

  #longLength(): number {
    const low = this.#varint(5);
    const length = low < 0 || cellWords[1] !== 0 ? Number(cellInt64[0]) : low;
    if (length > this.end - this.pos) this.#truncated(length, this.end);
    return length;
  }

  #skipGroup(startTag: number): void {
    if (++this.#depth > this.#maxDepth) this.fail("TOO_DEEP", tooDeep(this.#maxDepth));
    for (;;) {
      if (this.pos >= this.end) this.#truncated(1, this.end);
      const tag = this.tag();
      if (tag === startTag - START_GROUP + END_GROUP) break;
      this.skip(tag);
    }
    this.#depth--;
  }

  #key(): string {
    const length = this.length();
    return length > SHORT_KEY ? this.#text(length) : this.#recentText(length);
  }

  #recentText(length: number): string {
    const slot = slotOf(this.input, this.pos, length);
    const recent = recall(slot, this.input, this.pos, length);
    if (recent === undefined) {
      return remember(slot, length > SHORT_STRING ? this.#strictText(length) : this.#text(length), length);
    }
    this.pos += length;
    return recent;
  }

  #text(length: number): string {
    const start = this.pos;
    const end = start + length;
    if (end > this.#asciiEnd) {
      if (length > WINDOW_BYTES / 2) return this.#strictText(length);
      if (end > this.#windowStart + this.#window.length) {
        const size = this.input.length;
        this.#windowStart = size > WINDOW_BYTES ? start : 0;
        this.#window = decodeWindow(
          size > WINDOW_BYTES ? this.view(start, Math.min(size - start, WINDOW_BYTES)) : this.input,
        );
      }
      const stop = this.#window.indexOf(NOT_ASCII, start - this.#windowStart);
      this.#asciiEnd = this.#windowStart + (stop < 0 ? this.#window.length : stop);
      if (end > this.#asciiEnd) return this.#strictText(length);
    }
    this.pos = end;
    return this.#window.slice(start - this.#windowStart, end - this.#windowStart);
  }

  #strictText(length: number): string {
    return (
      decodeUtf8(this.view(this.#take(length), length)) ?? this.fail("BAD_UTF8", "expected UTF-8, found other bytes")
    );
  }

  /** Makes sure that the arena has `size` zeroed bytes free, and returns where they start. */
  #reserve(size: number): number {
    if (this.#arena === undefined || size > this.#arenaFree) {
      const spare = size > ARENA_BYTES ? 0 : Math.min(8 * (this.input.length - this.end), ARENA_BYTES);
      this.#arenaFree = size + spare;
      this.#arena = new ArrayBuffer(this.#arenaFree);
    }
    return this.#arena.byteLength - this.#arenaFree;
  }

  #int64s(): BigInt64Array {
    const { input, pos, end } = this;
    const most = end - pos > 32 && end - pos < 1024 ? end - pos : countVarints(input, pos, end);
    if (most <= 8) {
      const list = new BigInt64Array(most);
      for (let i = 0; this.pos < end; i++) list[i] = this.int64();
      return list;
    }
    const offset = this.#reserve(8 * most);
    const arena = this.#arena as ArrayBuffer;
    const count = this.varintsInto(new Int32Array(arena, offset, 2 * most), 0, end) >> 1;
    this.#arenaFree -= 8 * count;
    return new BigInt64Array(arena, offset, count);
  }

  #floats(): NumberList {
    const start = this.pos;
    if (this.end - start <= 64) {
      const list = new Float32Array((this.end - start) >> 2);
      let sum = 0;
      for (let i = 0; this.pos < this.end; i++) sum += list[i] = this.float();
      if (!Number.isNaN(sum)) return list;
      this.pos = start;
    }
    return this.#numbers("float");
  }

  #numbers(type: PackedType): NumberList {
    const List = listClassOf(type) as NumberListClass;
    const { pos, end } = this;
    if (isFixedWidth(type)) {
      const count = Math.ceil((end - pos) / List.BYTES_PER_ELEMENT);
      const copy = new Uint8Array(this.view(this.#take(count * List.BYTES_PER_ELEMENT), end - pos));
      return new List(copy.buffer, 0, count);
    }
    const list = new List(countVarints(this.input, pos, end));
    for (let i = 0; this.pos < end; i++) list[i] = this[type]() as never;
    return list;
  }
}
