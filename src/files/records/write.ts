import { anyCompression, type Compression, type CompressionOption } from "../../options/compression.ts";
import { depthLimit } from "../../options/limits.ts";
import { abortSignal, flag, parseOptions } from "../../options/options.ts";
import { writeOneOf } from "../../wire/encode.ts";
import { refuseValue } from "../../wire/errors.ts";
import { checkCodecArgument } from "../../wire/fields.ts";
import { isBytes } from "../../wire/kinds.ts";
import type { Codec, EncodeOptions, Message } from "../../wire/types.ts";
import { Writer } from "../../wire/writer.ts";
import { compress, isLendable } from "../compression/compression.ts";
import { type AbortOptions, abortable, untilAborted } from "../io/abort.ts";
import { fileStream } from "../io/byte-queue.ts";
import type { Zlib } from "../io/source.ts";
import { FrameBuffer } from "./framing.ts";

/** The options of `writeRecords`. */
export interface WriteRecordsOptions extends AbortOptions {
  /** Default none. */
  compression?: CompressionOption;
}

export const WRITE_OPTIONS = { signal: abortSignal, compression: anyCompression };

export type Records = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Records that come slowly are passed on soon. Those that are at hand go in larger chunks, which costs less. */
const FLUSH_BYTES = 0x10000;
const FLUSH_BYTES_AT_HAND = 0x40000;

function checked(record: unknown, index: number): Uint8Array {
  return isBytes(record) ? record : refuseValue(`records[${index}]`, "a Uint8Array", record);
}

/** Chunks of whole frames. With `lends`, each is valid only until the next is asked for. */
export async function* frameRecords(
  records: Records,
  signal: AbortSignal | undefined,
  lends: boolean,
): AsyncGenerator<Uint8Array> {
  const isIterable =
    typeof records === "object" && records && (Symbol.iterator in records || Symbol.asyncIterator in records);
  if (!isIterable || isBytes(records)) refuseValue("records", "an array or another iterable of Uint8Arrays", records);
  const buffer = new FrameBuffer();
  const flush = (): Uint8Array => (lends ? buffer.take() : buffer.take().slice());
  let index = 0;
  signal?.throwIfAborted();
  if (Symbol.asyncIterator in records) {
    for await (const record of signal ? untilAborted(records, signal) : records) {
      buffer.add(checked(record, index++));
      if (buffer.size >= FLUSH_BYTES) yield flush();
    }
  } else {
    // An await for each record would take longer than framing it.
    for (const record of records) {
      buffer.add(isBytes(record) ? record : checked(await abortable(record, signal), index));
      index++;
      if (buffer.size >= FLUSH_BYTES_AT_HAND) yield flush();
      signal?.throwIfAborted();
    }
  }
  if (buffer.size > 0) yield flush();
}

/** The chunks of a TFRecord file, each in memory of its own. */
export function recordChunks(
  records: Records,
  compression: Compression,
  zlib?: Zlib,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  return compress(frameRecords(records, signal, isLendable(compression, zlib)), compression, zlib);
}

/** A TFRecord file as a stream. It takes records only as the stream is read, and copies each at once. */
export function writeRecords(records: Records, options: WriteRecordsOptions = {}): ReadableStream<Uint8Array> {
  const { compression = "", signal } = parseOptions(options, WRITE_OPTIONS);
  return fileStream((zlib) =>
    zlib && compression === "" ? frameRecords(records, signal, true) : recordChunks(records, compression, zlib, signal),
  );
}

/** The options of `writeRecords` and those of `encode`. */
export interface WriteMessagesOptions extends WriteRecordsOptions, EncodeOptions {}

const ENCODE_OPTIONS = {
  deterministic: flag,
  allowPartial: flag,
  maxDepth: depthLimit,
};

type Encode<T> = (message: T) => Uint8Array;

function* encodeEach<T>(messages: Iterable<T>, encode: Encode<T>): Generator<Uint8Array> {
  for (const message of messages) yield encode(message);
}

/** Not a generator, which could not pass an abort on to the source while it waits for a message. */
function encodeAsTheyCome<T>(messages: AsyncIterable<T>, encode: Encode<T>): AsyncIterable<Uint8Array> {
  return {
    [Symbol.asyncIterator]() {
      const source = messages[Symbol.asyncIterator]();
      async function close(): Promise<IteratorResult<Uint8Array>> {
        await source.return?.();
        return { done: true, value: undefined };
      }
      async function next(): Promise<IteratorResult<Uint8Array>> {
        const step = await source.next();
        try {
          return step.done ? step : { done: false, value: encode(step.value) };
        } catch (error) {
          await close();
          throw error;
        }
      }
      return { next, return: close };
    },
  };
}

/** A TFRecord file of these messages, as a stream. It takes and encodes each only as the stream is read. */
export function writeMessages<T extends Message>(
  codec: Codec<T>,
  messages: AsyncIterable<T> | Iterable<T>,
  options: WriteMessagesOptions = {},
): ReturnType<typeof writeRecords> {
  checkCodecArgument(codec);
  const { signal, compression, ...encoding } = parseOptions(options, WRITE_OPTIONS, ENCODE_OPTIONS);
  const writer = new Writer(encoding);
  let index = 0;

  // One buffer serves all the messages, since `writeRecords` copies each record before it asks for the next.
  function encode(message: T): Uint8Array {
    writer.reset(encoding);
    writeOneOf(writer, codec, message, index++);
    return writer.view();
  }

  if (Symbol.asyncIterator in Object(messages)) {
    return writeRecords(encodeAsTheyCome(messages as AsyncIterable<T>, encode), { signal, compression });
  }
  if (!(Symbol.iterator in Object(messages))) refuseValue("messages", "an array or another iterable", messages);
  return writeRecords(encodeEach(messages as Iterable<T>, encode), { signal, compression });
}
