export type { FrozenModel, FrozenTensor } from "../graph/freeze/ends.ts";
export type { WeightSpec } from "../graph/tfjs/artifacts.ts";
export type { Compression, CompressionOption } from "../options/compression.ts";
export type { Weight } from "./checkpoint/names.ts";
export { type Checkpoint, openCheckpoint } from "./checkpoint/open.ts";
export type { OpenCheckpointOptions } from "./checkpoint/table.ts";
export { updateCheckpoint } from "./checkpoint/update.ts";
export { type WriteCheckpointOptions, writeCheckpoint } from "./checkpoint/write.ts";
export { type FreezeOptions, freezeModel } from "./convert/freeze-model.ts";
export { type TfjsModel, toTfjs } from "./convert/to-tfjs.ts";
export { readEvents, readScalars, type ScalarPoint } from "./events/read.ts";
export { type HistogramPoint, type ReadRunsOptions, type Run, type Runs, readRuns } from "./events/runs.ts";
export { type EventWriter, type EventWriterOptions, eventWriter, type SummaryOptions } from "./events/writer.ts";
export { FileError, type FileErrorCode } from "./file-error.ts";
export type { AbortOptions } from "./io/abort.ts";
export { type Bucket, bucketDirectory } from "./io/bucket.ts";
export {
  type AnyDirectory,
  type Directory,
  type FolderEntry,
  subdirectory,
  type Unlock,
  type WritableDirectory,
} from "./io/directory.ts";
export { type HttpDirectoryOptions, httpDirectory } from "./io/http/directory.ts";
export { type MemoryDirectory, memoryDirectory } from "./io/memory.ts";
export { filesDirectory, type PageFiles } from "./io/page.ts";
export type { RandomAccessFile, ReadOptions, Source, Zlib } from "./io/source.ts";
export { type MemmappedPackage, openMemmapped } from "./memmapped/open.ts";
export { type ToMemmappedOptions, toMemmapped, writeMemmapped } from "./memmapped/write.ts";
export { readColumns } from "./records/columns.ts";
export {
  INFINITE_CARDINALITY,
  indexRecords,
  type RecordAtOptions,
  type RecordPlace,
  readRecordAt,
  recordCardinality,
  UNKNOWN_CARDINALITY,
} from "./records/random-access.ts";
export {
  type ReadDelimitedOptions,
  type ReadMessagesOptions,
  type RecordBatchOptions,
  readDelimited,
  readMessages,
  readRecordBatches,
  readRecords,
} from "./records/read.ts";
export type { RecordOptions } from "./records/scan.ts";
export { type WriteMessagesOptions, type WriteRecordsOptions, writeMessages, writeRecords } from "./records/write.ts";
export { openSafetensors, type Safetensors } from "./safetensors/open.ts";
export { type WriteSafetensorsOptions, writeSafetensors } from "./safetensors/write.ts";
export { type OpenedSavedModel, type OpenSavedModelOptions, openSavedModel } from "./saved-model/open.ts";
export type { Signature, SignatureTensor } from "./saved-model/signatures.ts";
export { type WriteSavedModelOptions, writeSavedModel } from "./saved-model/write.ts";
export type { ShardCursor } from "./shards/cursor.ts";
export { type OpenShardsOptions, openShards, type Shards } from "./shards/open.ts";
export type { ShardBatchOptions, ShardRecordOptions } from "./shards/pass.ts";
export { type WriteShardsOptions, writeShards } from "./shards/write.ts";
export { type SnapshotCacheOptions, snapshotDataset } from "./snapshot/cache.ts";
export type { Element, ElementSpec, OptionalElement, RaggedTensor, SparseTensor } from "./snapshot/element.ts";
export type { SnapshotFlavor } from "./snapshot/layout.ts";
export { type OpenSnapshotOptions, openSnapshot, type Snapshot, type SnapshotReadOptions } from "./snapshot/open.ts";
export { type SaveSnapshotOptions, saveSnapshot } from "./snapshot/save.ts";
