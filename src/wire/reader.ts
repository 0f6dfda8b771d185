import { append, bytesOf } from "./bytes.ts";
import { END_GROUP, I32, I64, LEN, START_GROUP, VARINT } from "./constants.ts";
import { EMPTY_BYTES, LEFT_OUT } from "./empty.ts";
import { DecodeError, type DecodeErrorCode, maxDepthOf, mismatch, tooDeep } from "./errors.ts";
import type { Arena } from "./fast/arena.ts";
import type { TextWindow } from "./fast/strings.ts";
import { classOf, isBytes } from "./kinds.ts";
import type { DecodeOptions, Message } from "./types.ts";

/** Makes a `Buffer` or an `ArrayBuffer` a plain `Uint8Array`, whose parts are plain too. */
export function toBytes(input: Uint8Array | ArrayBufferLike): Uint8Array {
  if (input?.constructor === Uint8Array) return input as Uint8Array;
  if (isBytes(input)) return bytesOf(input);
  if (classOf(input)?.endsWith("ArrayBuffer")) return new Uint8Array(input);
  throw new DecodeError("BAD_INPUT", mismatch("a Uint8Array", input));
}

/**
 * A place in protobuf's wire format. It knows messages and tags; types such as `STRING` read the values.
 * Every read checks its bounds, and throws `DecodeError` for bad input.
 */
export class Reader {
  // The fields are only declared, since V8 would first set each to undefined and then no longer trust its type.
  /** @internal */
  declare readonly input: Uint8Array;
  /** @internal */
  declare readonly options: DecodeOptions | undefined;
  /** @internal */
  declare readonly maxDepth: number;
  /** @internal */
  declare pos: number;
  /** @internal The end of the innermost message. */
  declare end: number;
  /** @internal Where the last tag starts. */
  declare start: number;
  /** @internal How many messages are open. */
  declare depth: number;
  /** @internal The depth of the message that has no length before it: the outermost, or a group. */
  declare bareDepth: number;
  /** @internal The upper 32 bits of the last varint. */
  declare high: number;
  /** @internal */
  declare window: TextWindow | undefined;
  /** @internal The input again, for reading four bytes at once. It takes 70 ns to make, so only runs in the arena ask for it. */
  declare data: DataView | undefined;
  /** @internal */
  declare arena: Arena | undefined;
  /** @internal Whether a required field may be missing, so that the result must be searched. */
  declare mayBePartial: boolean;
  /** @internal After a failure, the keys of the map entries around it, innermost first. */
  declare keys?: unknown[];

  constructor(bytes: Uint8Array | ArrayBufferLike, options?: DecodeOptions) {
    this.input = toBytes(bytes);
    this.options = options;
    this.maxDepth = maxDepthOf(options);
    this.pos = 0;
    this.end = this.input.length;
    this.start = 0;
    this.depth = 0;
    this.bareDepth = 0;
    this.high = 0;
    this.window = undefined;
    this.data = undefined;
    this.arena = undefined;
    this.mayBePartial = false;
  }

  /** Starts a message: the whole input the first time, then one with a length. Pass the result to `more`. */
  enter(): number {
    const outer = this.end;
    if (this.depth > this.maxDepth) failTooDeep(this);
    if (this.depth++ !== this.bareDepth) {
      const length = this.length();
      this.end = this.pos + length;
    }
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
    if (byte > 127) return longTag(this);
    this.pos = pos + 1;
    return byte;
  }

  /** Keeps the field whose tag was just read in the message's `$unknown`. */
  unknown(message: Message): void {
    const { start } = this;
    this.skip(this.tagAgain());
    this.keep(message, start);
  }

  /** @internal Adds the bytes read since `start` to the message's `$unknown`. */
  keep(message: Message, start: number): void {
    if (!this.options?.discardUnknown) keepUnknown(message, this.input.slice(start, this.pos));
  }

  /** @internal Reads the last tag once more, for code that was not handed it. */
  tagAgain(): number {
    this.pos = this.start;
    return this.tag();
  }

  /** @internal Reads the next tag if it is this one, as it is all through a list that is not packed. */
  repeats(tag: number): boolean {
    const { pos } = this;
    if (pos >= this.end) return false;
    if (this.tag() === tag) return true;
    this.pos = pos;
    return false;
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
    if (count > this.end - pos) failCut(this, count);
    this.pos = pos + count;
    return pos;
  }

  /** @internal Returns the lower 32 bits, and leaves the upper 32 in `high`. */
  varint(): number {
    const { input, end } = this;
    let { pos } = this;
    let low = 0;
    for (let shift = 0; shift < 28 && pos < end; shift += 7) {
      const byte = input[pos++];
      low |= (byte & 127) << shift;
      if (byte < 128) {
        this.pos = pos;
        this.high = 0;
        return low;
      }
    }
    return longVarint(this, pos, low);
  }

  /** @internal Steps over the value of the tag just read, a whole group included. */
  skip(tag: number): void {
    const wireType = tag & 7;
    if (tag >>> 3 === 0) failTag(this, tag);
    else if (wireType === VARINT) this.varint();
    else if (wireType === LEN) this.take(this.length());
    else if (wireType === I32) this.take(4);
    else if (wireType === I64) this.take(8);
    else if (wireType === START_GROUP) skipGroup(this, tag);
    else failTag(this, tag);
  }

  /** @internal */
  fail(code: DecodeErrorCode, reason: string): never {
    throw new DecodeError(code, reason, "", this.start);
  }
}

export function keepUnknown(message: Message, field: Uint8Array): void {
  if (message.$unknown !== LEFT_OUT) message.$unknown = append(message.$unknown ?? EMPTY_BYTES, field);
}

// The rare cases stand apart, so that the common ones stay small enough for the engine to inline.

/** Goes on after the first four bytes, whose bits are in `low`. */
function longVarint(r: Reader, pos: number, low: number): number {
  const { input, end } = r;
  let high = 0;
  for (let shift = 28; shift < 64; shift += 7) {
    if (pos >= end) r.fail("TRUNCATED", "expected the last byte of a varint, found no more bytes");
    const byte = input[pos++];
    // The fifth byte holds four bits of the lower half and three of the upper.
    if (shift === 28) low |= byte << 28;
    high |= shift === 28 ? (byte & 127) >> 4 : (byte & 127) << (shift - 32);
    if (byte < 128) {
      r.pos = pos;
      r.high = high;
      return low;
    }
  }
  r.fail("BAD_VARINT", "expected a varint of 64 bits, found more");
}

function longTag(r: Reader): number {
  const tag = r.varint();
  if (r.pos - r.start > 5 || r.high !== 0) r.fail("BAD_VARINT", "expected a varint of 32 bits, found more");
  return tag;
}

function longLength(r: Reader): number {
  const low = r.varint();
  if (r.high !== 0 || low < 0 || low > r.end - r.pos) failCut(r, (r.high >>> 0) * 2 ** 32 + (low >>> 0));
  return low;
}

/** Leaves `start` at the group's end tag. */
function skipGroup(r: Reader, startTag: number): void {
  if (r.depth++ > r.maxDepth) failTooDeep(r);
  const endTag = (startTag & ~7) | END_GROUP;
  for (;;) {
    if (r.pos === r.end) r.fail("TRUNCATED", "expected the end tag of a group, found no more bytes");
    const tag = r.tag();
    if (tag === endTag) break;
    r.skip(tag);
  }
  r.depth--;
}

function failCut(r: Reader, count: number): never {
  r.fail("TRUNCATED", mismatch(`${count} more bytes`, r.end - r.pos));
}

function failTag(r: Reader, tag: number): never {
  r.fail("BAD_TAG", mismatch("the tag of a field", tag >>> 0));
}

function failTooDeep(r: Reader): never {
  r.fail("TOO_DEEP", tooDeep(r.maxDepth));
}
