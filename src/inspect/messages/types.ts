import * as messages from "../../messages/index.ts";
import { DatasetMetadata, DatasetOptions } from "../../messages/index.ts";
import { reachableCodecs } from "../../reflect/any-types.ts";
import { shortName } from "../../wire/errors.ts";
import type { Codec, Message } from "../../wire/types.ts";
import { wellKnownTypes } from "../../wkt/well-known-types.ts";

let types: Codec[] | undefined;

/**
 * The types of models, checkpoints, datasets and logs. Only these are guessed from field names alone, and they come
 * first for a short name. Each further type would make more texts fit several, or fit one by chance.
 */
export function commonTypes(): Codec[] {
  // biome-ignore format: a list that is read as a whole
  types ??= [...reachableCodecs([
    messages.BundleEntryProto, messages.BundleHeaderProto, messages.CardinalityOptions, messages.CheckpointState,
    messages.CompositeTensorVariantMetadata, messages.CompressedElement, messages.ControlFlowContextDef,
    messages.DatasetMetadata, messages.DatasetOptions, messages.DistributedSnapshotMetadata, messages.Example,
    messages.FingerprintDef, messages.MemmappedFileSystemDirectory, messages.ModelProto, messages.QueueRunnerDef,
    messages.SavedModel, messages.SavedTensorSlices, messages.SequenceExample, messages.SerializedDType,
    messages.SnapshotMetadataRecord, messages.SnapshotRecord, messages.SnapshotTensorMetadata, messages.StatusProto,
    messages.SummaryDescription, messages.TrackableObjectGraph, messages.UncompressedElement, messages.VariableDef,
    messages.WorkerHeartbeatRequest, messages.WorkerHeartbeatResponse, ...wellKnownTypes(),
  ]).values()];
  return types;
}

/** A type's name without its package, as the library exports it but with dots: `Summary.Value`. */
export function typeLabel(codec: Codec): string {
  if (codec === DatasetOptions) return "DatasetOptions";
  return codec === DatasetMetadata ? "DatasetMetadata" : shortName(codec);
}

/** Whether a message that stands beside its codec is of this type. */
export function isOf<T extends Message>(
  codec: Codec<T>,
  found: { codec: Codec; message: Message },
): found is { codec: Codec; message: T } {
  return found.codec === codec;
}
