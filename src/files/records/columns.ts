// From runs of records to columns, with no batch of records between.

import { splitRecordPath } from "../../tensor/arguments.ts";
import { BatchParser, type Columns } from "../../tensor/example-parser/example-parser.ts";
import type { ColumnSpec } from "../../tensor/example-parser/spec.ts";
import { DecodeError } from "../../wire/errors.ts";
import { placed } from "../file-error.ts";
import type { Source } from "../io/source.ts";
import { FRAME_BYTES, framedSize, HEADER_BYTES } from "./framing.ts";
import {
  type BatchBuilder,
  type BatchSettings,
  batchesFrom,
  fileBatching,
  type PlacedFrames,
  type RecordBatchOptions,
} from "./read.ts";

/** Parses each part of a batch as it comes. */
export class ColumnBatches<Spec extends Record<string, ColumnSpec>> implements BatchBuilder<Columns<Spec>> {
  readonly #parser: BatchParser;
  readonly #batchSize: number | undefined;
  /** The parts of the current batch, to give an error its place. */
  #parts: Omit<PlacedFrames, "frames">[] = [];
  /** The records of the last batch. The next is likely to have as many. */
  #lastCount = 0;

  constructor(spec: Spec, { batchSize, maxBytes }: BatchSettings) {
    this.#parser = new BatchParser(spec, "spec", { maxBytes });
    this.#batchSize = batchSize;
  }

  get count(): number {
    return this.#parser.rows;
  }

  add({ frames, ...part }: PlacedFrames): void {
    const parser = this.#parser;
    const { lengths } = part;
    // Numbers are copied as they are parsed. Strings stay views, and the source uses its memory again.
    const { buffer, byteOffset } = parser.viewsRecords ? frames.slice() : frames;
    this.#parts.push(part);
    try {
      parser.reserve(Math.max(lengths.length, this.#lastCount - parser.rows), this.#batchSize ?? lengths.length);
      let start = byteOffset + HEADER_BYTES;
      for (const length of lengths) {
        parser.add(buffer, start, length);
        start += FRAME_BYTES + length;
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  take(): Columns<Spec> {
    try {
      this.#lastCount = this.count;
      const columns = this.#parser.finish();
      this.#parts = [];
      return columns as Columns<Spec>;
    } catch (error) {
      return this.#fail(error);
    }
  }

  /** Names the record by its place in the file, since the caller never sees the batch. */
  #fail(error: unknown): never {
    this.#parser.discard();
    if (!(error instanceof DecodeError)) throw error;
    let { row = -1, rest } = splitRecordPath(error.path) ?? {};
    for (const { lengths, file, record, offset } of this.#parts) {
      if (row >= 0 && row < lengths.length) {
        const inRecord = new DecodeError(error.code, error.reason, `Example${rest}`, error.offset, error.option);
        const isKnown = record !== undefined && offset !== undefined;
        const place = isKnown && { record: record + row, offset: offset + framedSize(lengths.slice(0, row)) };
        throw placed(inRecord, { file, ...place });
      }
      row -= lengths.length;
    }
    throw placed(error, { file: this.#parts[0].file });
  }
}

/**
 * Yields what `exampleParser(spec)` gives for each batch of a TFRecord file of Examples. A record that does not fit
 * the spec fails its batch, with a `FileError` that names the record and the feature.
 */
export function readColumns<const Spec extends Record<string, ColumnSpec>>(
  source: Source,
  spec: Spec,
  options?: RecordBatchOptions,
): AsyncGenerator<Columns<Spec>> {
  return batchesFrom(
    () => fileBatching(source, options),
    (settings) => new ColumnBatches(spec, settings),
  );
}
