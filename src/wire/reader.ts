import { bytesOf } from "./bytes.ts";
import { DEFAULT_MAX_DEPTH, END_GROUP, I32, I64, LEN, START_GROUP, VARINT } from "./constants.ts";
import { DecodeError, type DecodeErrorCode, mismatch, tooDeep } from "./errors.ts";
import { classOf, isBytes } from "./kinds.ts";
import { append, EMPTY_BYTES, EMPTY_INT32 } from "./lists.ts";
import { cellUint64, cellWords } from "./scratch.ts";
import type { DecodeOptions, Message } from "./types.ts";

/** Makes a `Buffer` or an `ArrayBuffer` a plain `Uint8Array`, whose parts are plain too. */
export function toBytes(input: Uint8Array | ArrayBufferLike): Uint8Array {
  if (input?.constructor === Uint8Array) return input as Uint8Array;
  if (isBytes(input)) return bytesOf(input);
  if (classOf(input)?.endsWith("ArrayBuffer")) return new Uint8Array(input);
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
  /** @internal A window of the input at one character a byte, from which strings are cut. */
  declare text: string;
  /** @internal */
  declare textStart: number;
  /** @internal How far the window is known to be ASCII. */
  declare asciiEnd: number;
  /** @internal The memory that the lists of this decode share. */
  declare arena: Int32Array;
  /** @internal */
  declare arenaUsed: number;
  /** @internal After a failure, the keys of the map entries around it, innermost first. */
  declare keys?: unknown[];

  constructor(bytes: Uint8Array | ArrayBufferLike, options?: DecodeOptions) {
    this.input = toBytes(bytes);
    this.end = this.input.length;
    this.pos = this.start = this.depth = this.textStart = this.asciiEnd = this.arenaUsed = 0;
    this.options = options;
    this.maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
    this.arena = EMPTY_INT32;
    this.text = "";
  }

  /** Starts a message: the whole input the first time, then one with a length. Pass the result to `more`. */
  enter(): number {
    const outer = this.end;
    if (this.descend() > 0) this.end = this.length() + this.pos;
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
    this.start = this.pos;
    const byte = this.input[this.pos++];
    return byte < 128 ? byte : longTag(this);
  }

  /** Keeps the field whose tag was just read in the message's `$unknown`. */
  unknown(message: Message): void {
    const { start } = this;
    this.pos = start;
    this.skip(this.tag());
    if (this.options?.discardUnknown) return;
    message.$unknown = append(message.$unknown ?? EMPTY_BYTES, this.input.slice(start, this.pos));
  }

  /** @internal Goes one level deeper, and returns how many lie above. */
  descend(): number {
    if (this.depth > this.maxDepth) this.fail("TOO_DEEP", tooDeep(this.maxDepth));
    return this.depth++;
  }

  /** @internal Reads a length and checks that as many bytes follow. */
  length(): number {
    const { pos } = this;
    const byte = this.input[pos];
    if (!(byte < 128 && pos + byte < this.end)) return longLength(this);
    this.pos = pos + 1;
    return byte;
  }

  /** @internal Steps over `count` bytes, and returns where they start. */
  take(count: number): number {
    const { pos } = this;
    if (count > this.end - pos) this.fail("TRUNCATED", mismatch(`${count} more bytes`, this.end - pos));
    this.pos = pos + count;
    return pos;
  }

  /** @internal Takes `count` bytes as a view of the input. */
  view(count: number): Uint8Array {
    return this.input.subarray(this.take(count), this.pos);
  }

  /** @internal Leaves all 64 bits in the scratch cell, and returns the low 32. */
  varint(): number {
    const { input, end } = this;
    let { pos } = this;
    let low = 0;
    let high = 0;
    for (let shift = 0; pos < end; shift += 7) {
      const byte = input[pos++];
      if (shift < 28) low |= (byte & 127) << shift;
      else if (shift > 28) high |= (byte & 127) << (shift - 32);
      else {
        low |= byte << 28;
        high = (byte & 127) >> 4;
      }
      if (byte < 128) {
        this.pos = pos;
        cellWords[0] = low;
        cellWords[1] = high;
        return low;
      }
      if (shift > 56) this.fail("BAD_VARINT", "expected a varint of 64 bits, found more");
    }
    return this.take(pos - this.pos + 1);
  }

  /** @internal Steps over the value of the tag just read, a whole group included. */
  skip(tag: number): void {
    const wireType = tag >>> 3 ? tag & 7 : END_GROUP;
    if (wireType === VARINT) this.varint();
    else if (wireType === LEN) this.take(this.length());
    else if (wireType === I32) this.take(4);
    else if (wireType === I64) this.take(8);
    else if (wireType !== START_GROUP) this.fail("BAD_TAG", mismatch("the tag of a field", tag >>> 0));
    else {
      for (this.descend(); ; ) {
        this.pos = this.take(1);
        const inner = this.tag();
        if (inner === tag + (END_GROUP - START_GROUP)) break;
        this.skip(inner);
      }
      this.depth--;
    }
  }

  /** @internal */
  fail(code: DecodeErrorCode, reason: string): never {
    throw new DecodeError(code, reason, "", this.start);
  }
}

// The rare cases stand apart, so that the common ones stay small enough for the engine to inline.

function longTag(r: Reader): number {
  r.pos--;
  const tag = r.varint();
  if (r.pos - r.start > 5 || cellWords[1] !== 0) r.fail("BAD_VARINT", "expected a varint of 32 bits, found more");
  return tag;
}

function longLength(r: Reader): number {
  const length = r.varint();
  r.pos = r.take(length < 0 || cellWords[1] !== 0 ? Number(cellUint64[0]) : length);
  return length;
}
