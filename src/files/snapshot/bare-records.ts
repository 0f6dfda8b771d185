// File versions 0 and 1 hold bare records: a u64 length, then that many bytes, with no checksum.

import { SnapshotRecord, SnapshotTensorMetadata } from "../../messages/data/snapshot.ts";
import { TensorProto } from "../../messages/tensor/tensor.ts";
import type { Compression } from "../../options/compression.ts";
import { numericTensor } from "../../tensor/content.ts";
import { type DType, type DTypeInfo, findDType, type Tensor } from "../../tensor/dtypes.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { LEN } from "../../wire/constants.ts";
import { compressionOf, decompress } from "../compression/compression.ts";
import { decodeSnappy } from "../compression/snappy.ts";
import { FileError, placed } from "../file-error.ts";
import { getUint32, getUint64 } from "../io/buffers.ts";
import { type ByteQueue, queueOf } from "../io/byte-queue.ts";
import { openSource, type RandomAccessFile, type ReadOptions } from "../io/source.ts";
import { shareOf, tensorsFrom } from "./components.ts";

export const LENGTH_BYTES = 8;
/** A length, a tag, a second length, and the first tag inside. */
export const BARE_HEAD_BYTES = 15;

export interface BareFormat {
  version: number;
  dtypes: readonly DType[];
  /** Detected if undefined. */
  compression: Compression | undefined;
}

export function detectBareCompression(head: Uint8Array, version: number): Compression {
  // A gzip header can pass for a length, but what follows it is never this tag.
  const startsWithRecord = getUint32(head, 4) === 0 && head[LENGTH_BYTES] === ((1 << 3) | LEN);
  if (!startsWithRecord) return compressionOf(head);
  let inner = LENGTH_BYTES + 1;
  while (head[inner++] > 127);
  // A TensorProto starts with its dtype, field 1, which TensorMetadata does not have.
  return version === 1 && head[inner] >> 3 !== 1 ? "SNAPPY" : "";
}

/** Version 1 with Snappy stores an element as a list of shapes and sizes, then one block with all its components. */
export function hasBlockPerElement(version: number, compression: Compression): boolean {
  return version === 1 && compression === "SNAPPY";
}

function splitBlock(
  { tensorMetadata }: SnapshotTensorMetadata,
  block: Uint8Array,
  dtypes: readonly DType[],
  options: ReadOptions,
): Tensor[] {
  const sizes = tensorMetadata.map(({ tensorSizeBytes }) => Number(tensorSizeBytes));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length !== dtypes.length || total !== block.length || sizes.some((size) => size < 0)) {
    const reason = `expected ${dtypes.length} components in ${block.length} bytes, found ${sizes.length} in ${total}`;
    throw new FileError("BAD_FORMAT", reason);
  }
  let end = 0;
  return tensorMetadata.map(({ tensorShape }, index) => {
    const info = findDType(dtypes[index]) as DTypeInfo;
    const bytes = block.subarray(end, end + sizes[index]);
    end += sizes[index];
    return info.Data
      ? numericTensor(info, shapeOf(tensorShape), bytes, false)
      : tensorFromProto(TensorProto.decode(bytes, options), shareOf(options, sizes.length));
  });
}

async function takeRecord(queue: ByteQueue, options: ReadOptions): Promise<Uint8Array> {
  const length = getUint64(await queue.takeBody(LENGTH_BYTES, "a record's length", {}), 0);
  return queue.takeBody(length, "a record", options);
}

export async function* readBareElements(
  file: RandomAccessFile,
  format: BareFormat,
  options: ReadOptions,
): AsyncGenerator<Tensor[]> {
  const stored = queueOf(openSource(file), options);
  const place = { file: file.name, record: 0, offset: 0 };
  try {
    await stored.fill(BARE_HEAD_BYTES);
    const compression = format.compression ?? detectBareCompression(stored.bytes, format.version);
    const inBlocks = hasBlockPerElement(format.version, compression);
    const queue = inBlocks ? stored : decompress(stored, compression, options);
    for (; await queue.fill(1); place.record++, place.offset = queue.offset) {
      const record = await takeRecord(queue, options);
      if (inBlocks) {
        const block = decodeSnappy(await takeRecord(queue, options), options);
        yield splitBlock(SnapshotTensorMetadata.decode(record, options), block, format.dtypes, options);
      } else {
        yield tensorsFrom(SnapshotRecord.decode(record, options).tensor, options);
      }
    }
    queue.check();
  } catch (error) {
    throw placed(error, place);
  } finally {
    await stored.close();
  }
}
