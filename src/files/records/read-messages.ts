import { checkOptions, checkOptionTypes } from "../../options/checks.ts";
import { seriesDecoder } from "../../wire/fast/series.ts";
import { checkCodecArgument } from "../../wire/fields.ts";
import type { Codec, DecodeOptions, Message } from "../../wire/types.ts";
import type { Source } from "../io/source.ts";
import { mapRecords } from "./read-records.ts";
import type { RecordOptions } from "./scan.ts";

/** The options of `readRecords` and those of `decode`. */
export interface ReadMessagesOptions extends RecordOptions, DecodeOptions {}

/**
 * Yields the records of a TFRecord file, decoded. The messages of one call may share buffers. A record that is no such
 * message throws a `FileError` with its place.
 */
export async function* readMessages<T extends Message>(
  codec: Codec<T>,
  source: Source,
  options: ReadMessagesOptions = {},
): AsyncGenerator<T> {
  checkCodecArgument(codec);
  checkOptions(options);
  checkOptionTypes(options, { discardUnknown: "boolean", allowPartial: "boolean" });
  yield* mapRecords(source, options, seriesDecoder(codec, options));
}
