import { ALWAYS, DEFAULT_MAX_DEPTH, END_GROUP, FIELD_BYTES, LEN, MAX_MESSAGE_BYTES } from "./constants.ts";
import { EncodeError, type EncodeErrorCode, mismatch, tooDeep } from "./errors.ts";
import { isBytes, isList, isPlainObject } from "./kinds.ts";
import type { Codec, EncodeOptions, Message, Scalar } from "./types.ts";

/**
 * A growing buffer of protobuf's wire format. It knows messages and tags; types such as `STRING` write the values.
 * Every write throws `EncodeError` for a value that does not fit, after which the writer needs a `reset`.
 */
export class Writer {
  /** @internal */
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(256);
  /** @internal */
  buffer: ArrayBuffer = this.bytes.buffer;
  /** @internal Where the content of each open field starts. */
  starts: number[] = [];
  /** @internal Whether values may come in the shorthands that `create` takes, or be missing. */
  isCreating: boolean | undefined;
  /** The number of bytes written. */
  declare length: number;
  /** @internal */
  declare depth: number;
  /** @internal */
  declare maxDepth: number;
  /** @internal */
  declare options: EncodeOptions | undefined;

  constructor(options?: EncodeOptions) {
    this.reset(options);
  }

  /** Forgets what was written and keeps the memory. Options hold until the next reset. */
  reset(options?: EncodeOptions): void {
    this.length = this.depth = 0;
    this.options = options;
    this.maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
  }

  /** What was written, without a copy. It is valid until the writer is next used. */
  view(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, 0, this.length);
  }

  /** What was written, in an array that owns exactly its buffer. */
  finish(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.view());
  }

  /** Leaves out `undefined`, unless given `ALWAYS`. */
  message<T extends Message>(number: number, codec: Codec<T>, value: T | undefined, always?: boolean): void {
    if (value === undefined && !always) return;
    this.descend(number);
    this.fields(codec, value as T);
    this.close();
  }

  /** Writes a list with a tag for each value, as strings, bytes and messages always are. */
  repeated<T>(number: number, type: Scalar<T> | Codec<T & Message>, list: ArrayLike<T>): void {
    if (!isList(list)) this.refuse(number, "an array", list);
    else for (let i = 0; i < list.length; i++) this.value(number, type, list[i]);
  }

  /** The `default` of a switch over a oneof: it refuses a `case` that the oneof does not have. */
  unset(oneof: undefined): void {
    if (oneof !== undefined) this.refuse(0, "a case of the oneof", (oneof as { case?: string })?.case ?? oneof);
  }

  /** Writes a message's `$unknown`. */
  unknown(fields: Uint8Array | undefined): void {
    if (fields === undefined) return;
    if (!isBytes(fields)) this.refuse(0, "bytes", fields);
    this.raw(fields);
  }

  /** @internal */
  fields<T extends Message>(codec: Codec<T>, message: T): void {
    if (this.isCreating || typeof message !== "object" || !message) checkNames(this, codec, message);
    codec.write(this, message);
  }

  /** @internal Writes a scalar or a message, even if it is the default. */
  value<T>(number: number, type: Scalar<T> | Codec<T & Message>, value: T): void {
    if ((type as Codec).typeName) this.message(number, type as Codec, value as Message, ALWAYS);
    else (type as Scalar<T>).write(this, number, value, ALWAYS);
  }

  /** @internal Makes room for `size` bytes, and for a tag and a number besides. */
  reserve(size: number): void {
    if (this.length + size + FIELD_BYTES > this.bytes.length) grow(this, size);
  }

  /** @internal Writes a 64-bit number given as two halves. Room for it must have been made. */
  varint(low: number, high: number): void {
    if (((low & -128) | high) === 0) this.bytes[this.length++] = low;
    else this.length = putVarint(this.bytes, this.length, low, high);
  }

  /** @internal Also makes room for a number. The values of a packed list have the field number 0, and no tag. */
  tag(number: number, wireType: number): void {
    this.reserve(0);
    if (number > 0) this.varint((number << 3) | wireType, 0);
  }

  /** @internal */
  raw(source: Uint8Array): void {
    this.reserve(source.length);
    this.bytes.set(source, this.length);
    this.length += source.length;
  }

  /** @internal Starts a field of unknown length, guessing that the length takes one byte. */
  open(number: number): void {
    this.tag(number, LEN);
    this.starts[this.depth++] = ++this.length;
  }

  /** @internal Opens a message or a map entry. */
  descend(number: number): void {
    if (this.depth >= this.maxDepth) fail(this, number, "TOO_DEEP", tooDeep(this.maxDepth), ALWAYS);
    this.open(number);
  }

  /** @internal Fills in the length of the innermost open field. */
  close(): void {
    const start = this.starts[--this.depth];
    if (this.length - start < 128) this.bytes[start - 1] = this.length - start;
    else closeLong(this, start, this.length - start);
  }

  /** @internal Throws, except for a field that was left out of `create`. */
  refuse(number: number, expected: string, value: unknown, always?: boolean): void {
    if (value !== undefined || always || !this.isCreating)
      fail(this, number, "BAD_VALUE", mismatch(expected, value), always);
  }
}

/**
 * The writer keeps no path. It ends its output with the faulty field's tag and a cut varint instead, so that
 * decoding the output fails at that field and names it. Only a tag of wire type LEN is taken for one of a list.
 */
function fail(w: Writer, number: number, code: EncodeErrorCode, reason: string, always?: boolean): never {
  w.tag(number, always ? LEN : END_GROUP);
  w.bytes[w.length++] = 128;
  throw new EncodeError(code, reason);
}

function checkNames(w: Writer, { typeName, fields }: Codec, message: unknown): void {
  if (!isPlainObject(message)) w.refuse(0, typeName, message, ALWAYS);
  for (const key in message as object) {
    const isKnown = key === "$unknown" || fields.some(({ name, oneof }) => (oneof ?? name) === key);
    if (!isKnown) w.refuse(0, `a field of ${typeName}`, key);
  }
}

function grow(w: Writer, more: number): void {
  const size = w.length + more + FIELD_BYTES;
  if (size > MAX_MESSAGE_BYTES) throw new EncodeError("TOO_LARGE", mismatch("under 2 GiB", size));
  const written = w.view();
  w.bytes = new Uint8Array(Math.min(2 * size, MAX_MESSAGE_BYTES));
  w.buffer = w.bytes.buffer;
  w.bytes.set(written);
}

/** Moving the content to fit a long length costs less than a pass that measures it first. */
function closeLong(w: Writer, start: number, length: number): void {
  const extra = ((31 - Math.clz32(length)) / 7) | 0;
  w.reserve(0);
  w.bytes.copyWithin(start + extra, start, w.length);
  w.length += extra;
  putVarint(w.bytes, start - 1, length, 0);
}

/** Writes the varint of a 64-bit number given as two halves, and returns the position after it. */
export function putVarint(bytes: Uint8Array, pos: number, low: number, high: number): number {
  while (high !== 0 || (low & -128) !== 0) {
    bytes[pos++] = low | 128;
    low = (low >>> 7) | (high << 25);
    high >>>= 7;
  }
  bytes[pos] = low;
  return pos + 1;
}
