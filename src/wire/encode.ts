import { IDLE_WRITER_BYTES } from "./constants.ts";
import { atRoot, EncodeError, nameField, refuseValue, shortName } from "./errors.ts";
import { checkCodecArgument } from "./fields.ts";
import { isPlainObject } from "./kinds.ts";
import { checkRequired, needsCheck } from "./proto2.ts";
import type { Codec, EncodeOptions, Message, OwnedBytes } from "./types.ts";
import { Writer } from "./writer.ts";

let idleWriter: Writer | undefined;

/** The writer is taken out while in use, since a serializer or a getter may call `encode` itself. */
function takeWriter(options: EncodeOptions | undefined): Writer {
  const writer = idleWriter ?? new Writer();
  idleWriter = undefined;
  writer.reset(options);
  return writer;
}

function giveBack(writer: Writer): void {
  if (writer.limit < IDLE_WRITER_BYTES) idleWriter = writer;
}

/** A codec's `write`. For an outermost message it ends the path of an error, and checks the required fields. */
export function writeChecked<T extends Message>(w: Writer, codec: Codec<T>, message: T): void {
  const isOutermost = w.depth === 0;
  try {
    codec.writeFields(w, message);
  } catch (error) {
    const named = nameField(codec, error);
    throw isOutermost ? atRoot(codec, named) : named;
  }
  if (isOutermost && needsCheck(codec, w)) checkRequired(codec, message, w.options, EncodeError);
}

/** Writes the fields of an outermost message. */
function writeWhole<T extends Message>(w: Writer, codec: Codec<T>, message: T): void {
  if (!isPlainObject(message)) refuseValue(shortName(codec), `an object with the fields of ${codec.typeName}`, message);
  writeChecked(w, codec, message);
}

/** Encodes into a writer that the next call will reuse, so take what is needed from it at once. */
export function writeMessage<T extends Message>(codec: Codec<T>, message: T, options?: EncodeOptions): Writer {
  const writer = takeWriter(options);
  writeWhole(writer, codec, message);
  giveBack(writer);
  return writer;
}

/** The number of bytes that `encode` would return. */
export function encodedSize<T extends Message>(codec: Codec<T>, message: T, options?: EncodeOptions): number {
  return writeMessage(codec, message, options).length;
}

/** Writes one message of many. The path of an error has its index: `Example[3].features`. */
export function writeOneOf<T extends Message>(w: Writer, codec: Codec<T>, message: T, index: number): void {
  try {
    writeWhole(w, codec, message);
  } catch (error) {
    const root = shortName(codec);
    if (!(error instanceof EncodeError && error.path.startsWith(root))) throw error;
    throw new EncodeError(error.code, error.reason, `${root}[${index}]${error.path.slice(root.length)}`);
  }
}

/** Encodes each message. The results are views of one new buffer, which is quicker than a buffer for each. */
export function encodeBatch<T extends Message>(
  codec: Codec<T>,
  messages: Iterable<T>,
  options?: EncodeOptions,
): OwnedBytes[] {
  checkCodecArgument(codec);
  if (typeof messages?.[Symbol.iterator] !== "function") refuseValue("messages", "an array of messages", messages);
  const writer = takeWriter(options);
  const ends: number[] = [];
  for (const message of messages) {
    writeOneOf(writer, codec, message, ends.length);
    ends.push(writer.length);
  }
  const { buffer } = writer.finish();
  giveBack(writer);
  return ends.map((end, index) => {
    const start = index === 0 ? 0 : ends[index - 1];
    return new Uint8Array(buffer, start, end - start);
  });
}
