import { type Compression, type CompressionOption, compressionOption } from "../../options/compression.ts";
import { refuseValue } from "../../wire/errors.ts";
import { isBytes } from "../../wire/kinds.ts";
import { compress } from "../compression/compression.ts";
import { type AbortOptions, abortable, checkAbortOptions, untilAborted } from "../io/abort.ts";
import { toStream } from "../io/chunks.ts";
import { offerFor } from "../io/offers.ts";
import { FrameBuffer } from "./framing.ts";

/** The options of `writeRecords`. */
export interface WriteRecordsOptions extends AbortOptions {
  /** Default none. */
  compression?: CompressionOption;
}

type Records = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Records that come slowly are passed on soon. Those that are at hand go in larger chunks, which costs less. */
const FLUSH_BYTES = 0x10000;
const FLUSH_BYTES_AT_HAND = 0x40000;

function checked(record: unknown, index: number): Uint8Array {
  return isBytes(record) ? record : refuseValue(`records[${index}]`, "a Uint8Array", record);
}

async function* frames(
  records: Records,
  signal: AbortSignal | undefined,
  mayLend: boolean,
): AsyncGenerator<Uint8Array> {
  const isIterable =
    typeof records === "object" && records && (Symbol.iterator in records || Symbol.asyncIterator in records);
  if (!isIterable || isBytes(records)) refuseValue("records", "an array or another iterable of Uint8Arrays", records);
  const buffer = new FrameBuffer();
  const flush = (): Uint8Array => (mayLend ? buffer.lend() : buffer.take());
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

/** The chunks of a TFRecord file. */
export function recordChunks(
  records: Records,
  compression: Compression,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  // An offer comes after this call, and before the first chunk is asked for.
  async function* start(): AsyncGenerator<Uint8Array> {
    const offer = offerFor(chunks);
    yield* compress(frames(records, signal, offer !== undefined), compression, offer?.deflate);
  }
  const chunks = start();
  return chunks;
}

/** A TFRecord file as a stream. It takes records only as the stream is read, and copies each at once. */
export function writeRecords(records: Records, options: WriteRecordsOptions = {}): ReadableStream<Uint8Array> {
  checkAbortOptions(options);
  const { compression = "", signal } = options;
  return toStream(recordChunks(records, compressionOption(compression), signal));
}
