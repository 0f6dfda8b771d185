import * as messages from "../messages/index.ts";
import * as serving from "../messages/serving/index.ts";
import type { Codec } from "../wire/types.ts";
import * as wkt from "../wkt/index.ts";
import { reachableCodecs } from "./any-types.ts";

let codecs: Map<string, Codec> | undefined;

/** Every codec, by type name. */
export function allCodecs(): Map<string, Codec> {
  // The messages that no other holds; they lead to the rest. Walking the namespaces would be shorter, but
  // bundlers would then keep every message for everyone.
  codecs ??= reachableCodecs([
    messages.BundleEntryProto,
    messages.BundleHeaderProto,
    messages.CardinalityOptions,
    messages.CheckpointState,
    messages.CompositeTensorVariantMetadata,
    messages.CompressedElement,
    messages.ConfigProto,
    messages.ControlFlowContextDef,
    messages.DatasetMetadata,
    messages.DatasetOptions,
    messages.DistributedSnapshotMetadata,
    messages.Example,
    messages.FingerprintDef,
    messages.HParamsPluginData,
    messages.MemmappedFileSystemDirectory,
    messages.ModelProto,
    messages.QueueRunnerDef,
    messages.SavedModel,
    messages.SavedTensorSlices,
    messages.SequenceExample,
    messages.SerializedDType,
    messages.SnapshotMetadataRecord,
    messages.SnapshotRecord,
    messages.SnapshotTensorMetadata,
    messages.StatusProto,
    messages.SummaryDescription,
    messages.TrackableObjectGraph,
    messages.UncompressedElement,
    messages.VariableDef,
    messages.WorkerHeartbeatRequest,
    messages.WorkerHeartbeatResponse,
    messages.XSpace,
    serving.GetModelMetadataRequest,
    serving.GetModelMetadataResponse,
    serving.GetModelStatusRequest,
    serving.GetModelStatusResponse,
    serving.PredictionLog,
    serving.SignatureDefMap,
    wkt.BytesValue,
    wkt.DoubleValue,
    wkt.Duration,
    wkt.Empty,
    wkt.FieldMask,
    wkt.FloatValue,
    wkt.Int32Value,
    wkt.Int64Value,
    wkt.StringValue,
    wkt.Struct,
    wkt.Timestamp,
    wkt.UInt32Value,
    wkt.UInt64Value,
  ]);
  return codecs;
}

/** The codec for a full name such as `tensorflow.GraphDef`, if there is one. Using it pulls in every message. */
export function codecFor(typeName: string): Codec | undefined {
  return allCodecs().get(typeName);
}
