// The records of one file, read in order.

import { type RecordRun, type RecordSettings, scanRecords } from "../../files/records/scan.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import type { Input, Place } from "../place.ts";

export interface RecordFile {
  place: Place;
  input: Input;
  compression: Compression;
  /** Undefined for raw bytes. */
  codec?: Codec | undefined;
}

/** Reads a file's records for the last time, and reports the progress. */
export async function* runsIn(
  { place, input, compression }: RecordFile,
  settings: RecordSettings,
  context: Context,
): AsyncGenerator<RecordRun> {
  const source = input.source();
  const total = compression === "" ? source.file?.size : undefined;
  for await (const run of scanRecords(source, { ...context.limits, ...settings })) {
    context.onProgress?.({ file: place.label, unit: "byte", done: run.offset + run.frames.length, total });
    yield run;
  }
}
