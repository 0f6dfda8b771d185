import { checkOptionTypes } from "../options/checks.ts";
import { checkCodecArgument } from "../wire/fields.ts";
import { Reader } from "../wire/reader.ts";
import type { Codec, DecodeOptions, Message } from "../wire/types.ts";
import { UINT64 } from "../wire/values/varints.ts";
import { FileError, placed } from "./file-error.ts";
import { ByteQueue } from "./io/byte-queue.ts";
import { chunksOf } from "./io/chunks.ts";
import { openSource } from "./io/open-source.ts";
import { checkReadOptions, type ReadOptions, type Source } from "./io/source.ts";
import { takeBody } from "./records/length-prefixed.ts";

/** The options of `readDelimited`. */
export interface ReadDelimitedOptions extends ReadOptions, DecodeOptions {}

const MAX_VARINT_BYTES = 10;

async function takeLength(queue: ByteQueue): Promise<number> {
  let size = 1;
  while (queue.bytes[queue.pos + size - 1] > 127 && size < MAX_VARINT_BYTES) {
    if (await queue.fill(++size)) continue;
    queue.check();
    throw new FileError("TRUNCATED", "expected the rest of a message's length, found the end of the file");
  }
  return Number(UINT64.read(new Reader(queue.take(size))));
}

/**
 * Yields messages that each stand behind their length, as `encodeDelimited` and Java's `writeDelimitedTo` write them.
 */
export async function* readDelimited<T extends Message>(
  codec: Codec<T>,
  source: Source,
  options: ReadDelimitedOptions = {},
): AsyncGenerator<T> {
  checkCodecArgument(codec);
  checkReadOptions(options);
  checkOptionTypes(options, { discardUnknown: "boolean", allowPartial: "boolean" });
  const opened = openSource(source);
  const queue = new ByteQueue(chunksOf(opened, options));
  const place = { file: opened.name, record: 0, offset: 0 };
  try {
    for (; await queue.fill(1); place.record++, place.offset = queue.offset) {
      options.signal?.throwIfAborted();
      yield codec.decode(await takeBody(queue, await takeLength(queue), "a message", options), options);
    }
    queue.check();
  } catch (error) {
    throw placed(error, place);
  } finally {
    await queue.close();
  }
}
