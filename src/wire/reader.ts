import { DEFAULT_MAX_DEPTH, END_GROUP, I32, I64, LEN, START_GROUP, VARINT } from "./constants.ts";
import { DecodeError, type DecodeErrorCode, mismatch, tooDeep } from "./errors.ts";
import { classOf } from "./kinds.ts";
import { append, EMPTY_BYTES } from "./lists.ts";
import { cellUint64, cellWords } from "./scratch.ts";
import type { DecodeOptions, Message } from "./types.ts";

export function toBytes(input: Uint8Array | ArrayBufferLike): Uint8Array {
  if (classOf(input) === "Uint8Array") return input as Uint8Array;
  if (classOf(input)?.endsWith("ArrayBuffer")) return new Uint8Array(input as ArrayBuffer);
  throw new DecodeError("BAD_INPUT", mismatch("a Uint8Array", input));
}

/**
 * A place in protobuf's wire format. It knows messages and tags; types such as `STRING` read the values, so that a
 * bundle holds only those it uses. Every read checks its bounds, and throws `DecodeError` for bad input.
 */
export class Reader {
  /** @internal */
  declare readonly input: Uint8Array;
  /** @internal */
  declare readonly options: DecodeOptions | undefined;
  /** @internal */
  declare pos: number;
  /** @internal The end of the innermost message. */
  declare end: number;
  /** @internal Where the last tag starts. */
  declare start: number;
  /** @internal */
  declare depth: number;
  /** @internal */
  declare maxDepth: number;
  /** @internal The input's own, once `viewOf` has asked. */
  declare buffer: ArrayBufferLike | undefined;
  /** @internal */
  declare byteOffset: number;
  /** @internal A window of the input at one character a byte, from which strings are cut. */
  declare text: string;
  /** @internal */
  declare textStart: number;
  /** @internal How far the window is known to be ASCII. */
  declare asciiEnd: number;
  /** @internal The memory that this decode's number lists share. It is used from its end. */
  declare arena: ArrayBuffer | undefined;
  /** @internal */
  declare arenaFree: number;
  /** @internal After a failure, the keys of the map entries around it, innermost first. */
  declare keys?: unknown[];

  constructor(bytes: Uint8Array | ArrayBufferLike, options?: DecodeOptions) {
    this.input = toBytes(bytes);
    this.end = this.input.length;
    this.pos = this.start = this.depth = this.byteOffset = this.textStart = this.asciiEnd = this.arenaFree = 0;
    this.options = options;
    this.maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
    this.buffer = this.arena = undefined;
    this.text = "";
  }

  /** Starts a message: the whole input the first time, then one with a length. Pass the result to `more`. */
  enter(): number {
    const outer = this.end;
    if (descend(this) > 0) this.end = readLength(this) + this.pos;
    return outer;
  }

  /** Whether the message has another field. If not, reading goes on in its parent. */
  more(outer: number): boolean {
    if (this.pos < this.end) return true;
    this.end = outer;
    this.depth--;
    return false;
  }

  /** Reads `(number << 3) | wireType`. Call it only after `more` returned true. */
  tag(): number {
    const { pos } = this;
    const byte = this.input[pos];
    this.start = pos;
    if (byte > 127) return readLongTag(this);
    this.pos = pos + 1;
    return byte;
  }

  /** Keeps the field whose tag was just read in the message's `$unknown`. */
  unknown(message: Message): void {
    const { start } = this;
    this.pos = start;
    skip(this, this.tag());
    if (this.options?.discardUnknown) return;
    message.$unknown = append(message.$unknown ?? EMPTY_BYTES, viewOf(this, start, this.pos - start).slice());
  }
}

export function failToRead(r: Reader, code: DecodeErrorCode, reason: string): never {
  throw new DecodeError(code, reason, "", r.start);
}

/** Goes one level deeper, and returns how many lie above. */
function descend(r: Reader): number {
  if (r.depth > r.maxDepth) failToRead(r, "TOO_DEEP", tooDeep(r.maxDepth));
  return r.depth++;
}

/** Steps over `count` bytes, and returns where they start. */
export function take(r: Reader, count: number): number {
  const { pos } = r;
  if (count > r.end - pos) failToRead(r, "TRUNCATED", mismatch(`${count} more bytes`, r.end - pos));
  r.pos = pos + count;
  return pos;
}

/** Leaves all 64 bits in the scratch cell, and returns the low 32. */
export function readVarint(r: Reader): number {
  const { input, end } = r;
  let { pos } = r;
  let low = 0;
  let high = 0;
  for (let shift = 0, byte = 128; byte > 127; shift += 7) {
    if (shift > 63) failToRead(r, "BAD_VARINT", "expected a varint of 64 bits, found more");
    if (pos >= end) take(r, pos - r.pos + 1);
    byte = input[pos++];
    if (shift < 32) low |= (byte & 127) << shift;
    if (shift > 21) high |= shift > 28 ? (byte & 127) << (shift - 32) : (byte & 127) >> 4;
  }
  r.pos = pos;
  cellWords[0] = low;
  cellWords[1] = high;
  return low;
}

function readLongTag(r: Reader): number {
  const tag = readVarint(r);
  if (r.pos - r.start > 5 || cellWords[1] !== 0)
    failToRead(r, "BAD_VARINT", "expected a varint of 32 bits, found more");
  return tag;
}

/** Reads a length and checks that as many bytes follow. */
export function readLength(r: Reader): number {
  const { pos } = r;
  if (pos < r.end) {
    const byte = r.input[pos];
    if (byte < 128 && pos + byte < r.end) {
      r.pos = pos + 1;
      return byte;
    }
  }
  const length = readVarint(r);
  r.pos = take(r, length < 0 || cellWords[1] !== 0 ? Number(cellUint64[0]) : length);
  return length;
}

/** Steps over the value of the tag just read, a whole group included. */
export function skip(r: Reader, tag: number): void {
  const wireType = tag >>> 3 ? tag & 7 : END_GROUP;
  if (wireType === VARINT) readVarint(r);
  else if (wireType === LEN) take(r, readLength(r));
  else if (wireType === I32) take(r, 4);
  else if (wireType === I64) take(r, 8);
  else if (wireType !== START_GROUP) failToRead(r, "BAD_TAG", mismatch("the tag of a field", tag >>> 0));
  else {
    for (descend(r); ; ) {
      r.pos = take(r, 1);
      const inner = r.tag();
      if (inner === tag + (END_GROUP - START_GROUP)) break;
      skip(r, inner);
    }
    r.depth--;
  }
}

/** A plain view of part of the input, even if that is a `Buffer`. */
export function viewOf(r: Reader, start: number, length: number): Uint8Array {
  // These two getters cost as much as the view itself (36 ns), so they are read once.
  if (r.buffer === undefined) {
    r.buffer = r.input.buffer;
    r.byteOffset = r.input.byteOffset;
  }
  return new Uint8Array(r.buffer, r.byteOffset + start, length);
}
