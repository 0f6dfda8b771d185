import { putVarint } from "./bytes.ts";
import { ALWAYS, FIELD_BYTES, LEN, MAX_MESSAGE_BYTES } from "./constants.ts";
import { LEFT_OUT } from "./empty.ts";
import { checkDepth, EncodeError, maxDepthOf, mismatch, nameField, refuseValue, under } from "./errors.ts";
import { isBytes, isList } from "./kinds.ts";
import type { Codec, EncodeOptions, Message, OwnedBytes, Scalar } from "./types.ts";

/**
 * A growing buffer of protobuf's wire format. It knows messages and tags; types such as `STRING` write the values.
 * Every write throws `EncodeError` for a value that does not fit, after which the writer needs a `reset`.
 */
export class Writer {
  /** The number of bytes written. */
  declare length: number;
  /** @internal */
  declare buffer: ArrayBuffer;
  /** @internal */
  declare bytes: OwnedBytes;
  /** @internal */
  declare data: DataView;
  /** @internal Up to this length, there is room for a tag and a number. */
  declare limit: number;
  /** @internal How many messages are open below the outermost. */
  declare depth: number;
  /** @internal */
  declare maxDepth: number;
  /** @internal */
  declare options: EncodeOptions | undefined;
  /** @internal Whether a required field may be missing from what was written, so that messages must be searched. */
  declare mayBePartial: boolean;

  constructor(options?: EncodeOptions) {
    allocate(this, 256);
    this.reset(options);
  }

  /** Forgets what was written and keeps the memory. Options hold until the next reset. */
  reset(options?: EncodeOptions): void {
    this.length = 0;
    this.depth = 0;
    this.options = options;
    this.maxDepth = maxDepthOf(options);
    this.mayBePartial = false;
  }

  /** What was written, without a copy. It is valid until the writer is next used. */
  view(): OwnedBytes {
    return new Uint8Array(this.buffer, 0, this.length);
  }

  /** What was written, in an array that owns exactly its buffer. */
  finish(): OwnedBytes {
    return new Uint8Array(this.view());
  }

  /** Writes a message field. It leaves out `undefined`, unless given `ALWAYS`. */
  message<T extends Message>(number: number, codec: Codec<T>, value: T | undefined, always?: boolean): void {
    if (value !== undefined || always) writeNested(this, number, codec, value as T);
  }

  /** Writes a list with a tag for each value, as strings, bytes and messages always are. */
  repeated<T>(number: number, type: Scalar<T> | Codec<T & Message>, list: ArrayLike<T>): void {
    if (Array.isArray(list) && list.length === 0) return;
    const { list: format, wireType } = type as Scalar;
    if (!format?.writeUnpacked(this, (number << 3) | wireType, list)) writeEach(this, number, type, list, number);
  }

  /** The `default` of a switch over a oneof: it refuses a `case` that the oneof does not have. */
  unset(oneof: undefined): void {
    if (oneof !== undefined) refuseCase(oneof);
  }

  /** Writes a message's `$unknown`, as it is. */
  unknown(fields: Uint8Array | undefined): void {
    if (fields !== undefined) this.raw(checkedUnknown(fields));
  }

  /** @internal Writes a scalar or a message, even if it is the default. */
  value<T>(number: number, type: Scalar<T> | Codec<T & Message>, value: T): void {
    if ("typeName" in type) writeNested(this, number, type, value as T & Message);
    else type.write(this, number, value, ALWAYS);
  }

  /** @internal Makes room for `size` bytes, and for a tag and a number besides. */
  reserve(size: number): void {
    if (this.length + size > this.limit) grow(this, size);
  }

  /** @internal Writes a 64-bit number given as two halves. Room for it must have been made. */
  varint(low: number, high: number): void {
    if (low >>> 7 === 0 && high === 0) this.bytes[this.length++] = low;
    else this.length = putVarint(this.bytes, this.length, low, high);
  }

  /** @internal Also makes room for a number. The values of a packed list have the field number 0, and no tag. */
  tag(number: number, wireType: number): void {
    if (number > 0 && number < 16 && this.length <= this.limit) this.bytes[this.length++] = (number << 3) | wireType;
    else anyTag(this, number, wireType);
  }

  /** @internal */
  raw(source: Uint8Array): void {
    this.reserve(source.length);
    this.bytes.set(source, this.length);
    this.length += source.length;
  }

  /** @internal Writes bytes behind their tag and length. */
  delimited(number: number, source: Uint8Array): void {
    this.tag(number, LEN);
    this.varint(source.length, 0);
    this.raw(source);
  }

  /** @internal Starts a field of unknown length, guessing that the length takes one byte. Pass the result to `close`. */
  open(number: number): number {
    this.tag(number, LEN);
    return ++this.length;
  }

  /** @internal Fills in the length of the field whose content starts at `start`. */
  close(start: number): void {
    const length = this.length - start;
    if (length < 128) this.bytes[start - 1] = length;
    else closeLong(this, start, length);
  }
}

export function refuseField(number: number, expected: string, found: unknown): never {
  refuseValue(`#${number}`, expected, found);
}

export function refuseCase(oneof: unknown): never {
  refuseValue("", "a case of the oneof", (oneof as { case?: unknown } | null)?.case ?? oneof);
}

export function checkedUnknown(fields: unknown): Uint8Array {
  if (fields === LEFT_OUT)
    throw new EncodeError("BAD_VALUE", "expected a whole message, found a part that select read");
  return isBytes(fields) ? fields : refuseValue("", "bytes in $unknown", fields);
}

/** Writes the fields of a message one level down. The caller writes what stands around them. */
export function writeFields<T extends Message>(w: Writer, number: number, codec: Codec<T>, message: T): void {
  if (typeof message !== "object" || message === null) refuseField(number, codec.typeName, message);
  try {
    checkDepth(++w.depth, w.maxDepth);
    codec.writeFields(w, message);
  } catch (error) {
    throw under(`#${number}`, nameField(codec, error));
  }
  w.depth--;
}

function writeNested<T extends Message>(w: Writer, number: number, codec: Codec<T>, message: T): void {
  const start = w.open(number);
  writeFields(w, number, codec, message);
  w.close(start);
}

/** Writes a list's values under the field number `each`, which is 0 in a packed run. */
export function writeEach<T>(
  w: Writer,
  number: number,
  type: Scalar<T> | Codec<T & Message>,
  list: ArrayLike<T>,
  each: number,
): void {
  if (!isList(list)) refuseField(number, "an array", list);
  let index = 0;
  try {
    for (; index < list.length; index++) w.value(each, type, list[index]);
  } catch (error) {
    throw under(`#${number}[${index}]`, error);
  }
}

function anyTag(w: Writer, number: number, wireType: number): void {
  w.reserve(0);
  if (number > 0) w.varint((number << 3) | wireType, 0);
}

function allocate(w: Writer, size: number): void {
  w.buffer = new ArrayBuffer(size);
  w.bytes = new Uint8Array(w.buffer);
  w.data = new DataView(w.buffer);
  w.limit = size - FIELD_BYTES;
}

function grow(w: Writer, more: number): void {
  const size = w.length + more + FIELD_BYTES;
  if (size > MAX_MESSAGE_BYTES) throw new EncodeError("TOO_LARGE", mismatch("under 2 GiB", size));
  const written = w.view();
  allocate(w, Math.min(2 * size, MAX_MESSAGE_BYTES));
  w.bytes.set(written);
}

/** Moving the content to fit a long length costs less than a pass that measures it first. */
function closeLong(w: Writer, start: number, length: number): void {
  let extra = 0;
  for (let rest = length >>> 7; rest > 0; rest >>>= 7) extra++;
  w.reserve(0);
  w.bytes.copyWithin(start + extra, start, w.length);
  w.length += extra;
  putVarint(w.bytes, start - 1, length, 0);
}
