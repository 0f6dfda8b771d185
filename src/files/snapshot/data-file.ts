import { CardinalityOptions_ComputeLevel } from "../../messages/data/dataset-options.ts";
import { TensorProto } from "../../messages/tensor/tensor.ts";
import type { Compression } from "../../options/compression.ts";
import type { Tensor, TensorSpec } from "../../tensor/dtypes.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { compressionOf, HEAD_BYTES } from "../compression/compression.ts";
import { FileError, inFile } from "../file-error.ts";
import { dataViewOf, getUint64 } from "../io/buffers.ts";
import { type RandomAccessFile, type ReadOptions, readUpTo, type Zlib } from "../io/source.ts";
import { isRecordHeader } from "../records/framing.ts";
import { hopOverRecords, recordCardinality, UNKNOWN_CARDINALITY } from "../records/random-access.ts";
import { mapRecords } from "../records/read.ts";
import { recordChunks } from "../records/write.ts";
import {
  BARE_HEAD_BYTES,
  type BareFormat,
  detectBareCompression,
  hasBlockPerElement,
  LENGTH_BYTES,
  readBareElements,
} from "./bare-records.ts";
import { checkComponents, shareOf } from "./components.ts";
import type { Supply } from "./interleave.ts";

/** The version that stores a TFRecord for each component. It is the only one with checksums, and the one we write. */
export const RECORD_VERSION = 2;

export interface DataFormat extends Omit<BareFormat, "dtypes"> {
  components: readonly TensorSpec[];
}

function cutElement(file: RandomAccessFile, wanted: number, found: number): FileError {
  const reason = `expected ${wanted} records for the last element, found ${found}`;
  return new FileError("TRUNCATED", reason, { file: file.name });
}

async function* readRecordElements(
  file: RandomAccessFile,
  format: DataFormat,
  options: ReadOptions,
): AsyncGenerator<Tensor[]> {
  const settings = { signal: options.signal, maxBytes: options.maxBytes, compression: format.compression };
  const share = shareOf(options, format.components.length);
  const decode = (record: Uint8Array): Tensor => tensorFromProto(TensorProto.decode(record.slice(), share), share);
  let element: Tensor[] = [];
  for await (const tensor of mapRecords(file, () => [settings, decode])) {
    if (element.push(tensor) < format.components.length) continue;
    yield element;
    element = [];
  }
  if (element.length > 0) throw cutElement(file, format.components.length, element.length);
}

/** Yields what `convert` makes of each element of one data file. */
export async function* readDataFile<T>(
  file: RandomAccessFile,
  format: DataFormat,
  options: ReadOptions,
  convert: (components: Tensor[]) => T,
): AsyncGenerator<T> {
  const dtypes = format.components.map(({ dtype }) => dtype);
  const elements =
    format.version === RECORD_VERSION
      ? readRecordElements(file, format, options)
      : readBareElements(file, { ...format, dtypes }, options);
  for await (const components of elements) {
    yield inFile({ file: file.name }, () => {
      checkComponents(components, format.components);
      return convert(components);
    });
  }
}

/** Whether a file could be a data file of version 2, going by its first bytes. */
export async function startsAsRecords(file: RandomAccessFile, options: ReadOptions): Promise<boolean> {
  const head = await readUpTo(file, 0, HEAD_BYTES, options);
  return isRecordHeader(dataViewOf(head), 0) || compressionOf(head) !== "";
}

/** Counts a data file's elements by its record headers, where no compression hides them. */
export async function countDataFile(file: RandomAccessFile, format: DataFormat, options: ReadOptions): Promise<number> {
  let recordsEach = format.components.length;
  let records: number;
  if (format.version === RECORD_VERSION) {
    const level = CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE;
    records = await recordCardinality(file, level, { signal: options.signal, compression: format.compression });
  } else {
    const head = await readUpTo(file, 0, BARE_HEAD_BYTES, options);
    const compression = format.compression ?? detectBareCompression(head, format.version);
    recordsEach = hasBlockPerElement(format.version, compression) ? 2 : 1;
    if (compression !== "" && recordsEach === 1 && file.size > 0) return UNKNOWN_CARDINALITY;
    records = await hopOverRecords(file, LENGTH_BYTES, (header) => LENGTH_BYTES + getUint64(header, 0), options);
  }
  if (records <= 0) return records;
  if (records % recordsEach !== 0) throw cutElement(file, recordsEach, records % recordsEach);
  return records / recordsEach;
}

/** The chunks of one data file. It takes whole elements, each a list of records, until they pass `sizeBytes`. */
export function dataFileChunks(
  elements: Supply<Uint8Array[]>,
  compression: Compression,
  zlib: Zlib | undefined,
  sizeBytes = Number.POSITIVE_INFINITY,
): AsyncGenerator<Uint8Array> {
  async function* records(): AsyncGenerator<Uint8Array> {
    for (let size = 0; size < sizeBytes && (await elements.hasNext()); ) {
      for (const record of elements.take()) {
        size += record.length;
        yield record;
      }
    }
  }
  return recordChunks(records(), compression, zlib);
}
