import { ALWAYS, DEFAULT_MAX_DEPTH, END_GROUP, LEN } from "./constants.ts";
import { EncodeError, type EncodeErrorCode, mismatch, tooDeep } from "./errors.ts";
import { classOf, isList, isPlainObject } from "./kinds.ts";
import type { Codec, EncodeOptions, Message, Scalar } from "./types.ts";

const MAX_MESSAGE_BYTES = 0x7fffffff;
/** Room for a tag and the longest varint. */
const FIELD_BYTES = 16;

/**
 * A growing buffer of protobuf's wire format. It knows messages and tags; types such as `STRING` write the values.
 * Every write throws `EncodeError` for a value that does not fit, after which the writer needs a `reset`.
 */
export class Writer {
  /** @internal */
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(256);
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
    return this.bytes.subarray(0, this.length);
  }

  /** What was written, in an array that owns exactly its buffer. */
  finish(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.view());
  }

  /** Leaves out `undefined`, unless given `ALWAYS`. */
  message<T extends Message>(number: number, codec: Codec<T>, value: T | undefined, always?: boolean): void {
    if (value === undefined && !always) return;
    openLevel(this, number);
    writeFields(this, codec, value as T);
    close(this);
  }

  /** Writes a list with a tag for each value, as strings, bytes and messages always are. */
  repeated<T>(number: number, type: Scalar<T> | Codec<T & Message>, list: ArrayLike<T>): void {
    if (!isList(list)) refuse(this, number, "an array", list);
    else for (let i = 0; i < list.length; i++) writeValue(this, number, type, list[i]);
  }

  /** The `default` of a switch over a oneof: it refuses a `case` that the oneof does not have. */
  unset(oneof: undefined): void {
    if (oneof !== undefined) refuse(this, 0, "a case of the oneof", (oneof as { case?: string })?.case ?? oneof);
  }

  /** Writes a message's `$unknown`. */
  unknown(fields: Uint8Array | undefined): void {
    if (fields === undefined) return;
    if (classOf(fields) !== "Uint8Array") refuse(this, 0, "bytes", fields);
    writeRaw(this, fields);
  }
}

/**
 * The writer keeps no path. It ends its output with the faulty field's tag and a cut varint instead, so that
 * decoding the output fails at that field and names it. Only a tag of wire type LEN is taken for one of a list.
 */
function failToWrite(w: Writer, number: number, code: EncodeErrorCode, reason: string, always?: boolean): never {
  writeTag(w, number, always ? LEN : END_GROUP);
  w.bytes[w.length++] = 128;
  throw new EncodeError(code, reason);
}

/** Throws, except for a field that was left out of `create`. */
export function refuse(w: Writer, number: number, expected: string, value: unknown, always?: boolean): void {
  if (value !== undefined || always || !w.isCreating) {
    failToWrite(w, number, "BAD_VALUE", mismatch(expected, value), always);
  }
}

function checkNames(w: Writer, { typeName, fields }: Codec, message: unknown): void {
  if (!isPlainObject(message)) refuse(w, 0, typeName, message, ALWAYS);
  for (const key in message as object) {
    const isKnown = key === "$unknown" || fields.some(({ name, oneof }) => (oneof ?? name) === key);
    if (!isKnown) refuse(w, 0, `a field of ${typeName}`, key);
  }
}

export function writeFields<T extends Message>(w: Writer, codec: Codec<T>, message: T): void {
  if (w.isCreating || typeof message !== "object" || !message) checkNames(w, codec, message);
  codec.write(w, message);
}

/** Writes a scalar or a message, even if it is the default. */
export function writeValue<T>(w: Writer, number: number, type: Scalar<T> | Codec<T & Message>, value: T): void {
  if ("wireType" in type) type.write(w, number, value, ALWAYS);
  else w.message(number, type, value as T & Message, ALWAYS);
}

/** Makes room for `size` bytes, and for a tag and a number besides. */
export function reserve(w: Writer, size: number): void {
  if (w.length + size + FIELD_BYTES > w.bytes.length) grow(w, w.length + size + FIELD_BYTES);
}

function grow(w: Writer, size: number): void {
  if (size > MAX_MESSAGE_BYTES) throw new EncodeError("TOO_LARGE", mismatch("under 2 GiB", size));
  const written = w.view();
  w.bytes = new Uint8Array(Math.min(2 * size, MAX_MESSAGE_BYTES));
  w.bytes.set(written);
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

/** Also makes room for a number. The values of a packed list have the field number 0, and no tag. */
export function writeTag(w: Writer, number: number, wireType: number): void {
  reserve(w, 0);
  if (number > 0) w.length = putVarint(w.bytes, w.length, (number << 3) | wireType, 0);
}

export function writeHeader(w: Writer, number: number, length: number): void {
  writeTag(w, number, LEN);
  w.length = putVarint(w.bytes, w.length, length, 0);
}

export function writeRaw(w: Writer, source: Uint8Array): void {
  reserve(w, source.length);
  const { bytes, length } = w;
  if (source.length > 12) bytes.set(source, length);
  else for (let i = 0; i < source.length; i++) bytes[length + i] = source[i];
  w.length = length + source.length;
}

/** Starts a field of unknown length, guessing that the length takes one byte. */
export function open(w: Writer, number: number): void {
  writeTag(w, number, LEN);
  w.starts[w.depth++] = ++w.length;
}

/** Starts a message or a map entry. */
export function openLevel(w: Writer, number: number): void {
  if (w.depth >= w.maxDepth) failToWrite(w, number, "TOO_DEEP", tooDeep(w.maxDepth), ALWAYS);
  open(w, number);
}

/** Fills in the length. Moving the content to fit a long one costs less than a pass that measures it first. */
export function close(w: Writer): void {
  const start = w.starts[--w.depth];
  const length = w.length - start;
  if (length > 127) {
    const extra = ((31 - Math.clz32(length)) / 7) | 0;
    reserve(w, 0);
    w.bytes.copyWithin(start + extra, start, w.length);
    w.length += extra;
  }
  putVarint(w.bytes, start - 1, length, 0);
}
