// Protobuf does not record a message's type, and most bytes decode as several. These tests tell the types apart by
// what every real message of each has.

import {
  CheckpointState,
  DistributedSnapshotMetadata,
  Event,
  Example,
  FingerprintDef,
  FunctionDefLibrary,
  GraphDebugInfo,
  GraphDef,
  MemmappedFileSystemDirectory,
  MetaGraphDef,
  NodeDef,
  OpList,
  QueueRunnerDef,
  SavedModel,
  SequenceExample,
  SnapshotMetadataRecord,
  StatusProto,
  StructuredValue,
  Summary,
  TensorProto,
  TrackableObjectGraph,
  type XPlane,
  XSpace,
} from "../../messages/index.ts";
import { ExampleListWithContext, PredictionLog } from "../../messages/serving/index.ts";
import { findDType } from "../../tensor/dtypes.ts";
import { DEFAULT_MAX_DEPTH } from "../../wire/constants.ts";
import type { Codec, DepthOptions, Message } from "../../wire/types.ts";
import { attempt, isDataError } from "../faults.ts";
import { requestOf } from "../records/serving.ts";
import { countUnknown, type Decoded, decodeAs } from "./fields.ts";

export interface Trait {
  codec: Codec;
  fits(message: Message): boolean;
  /** The test is telling enough to hold beside unknown fields, as a newer TensorFlow writes them. */
  isStrong: boolean;
}

/** @__NO_SIDE_EFFECTS__ */
function strong<T extends Message>(codec: Codec<T>, fits: (message: T) => unknown): Trait {
  return { codec, fits: (message) => Boolean(fits(message as T)), isStrong: true };
}

/** @__NO_SIDE_EFFECTS__ */
function weak<T extends Message>(codec: Codec<T>, fits: (message: T) => unknown): Trait {
  return { ...strong(codec, fits), isStrong: false };
}

function each<T>(items: T[], test: (item: T) => unknown): boolean {
  return items.length > 0 && items.every(test);
}

const isName = (text: string) => /^\P{Cc}+$/u.test(text);

/** A list of values is proof enough under any name, unless that starts as an encoded message does. */
function isFeature(name: string, hasList: unknown): boolean {
  return !name.startsWith("\n") && (Boolean(hasList) || isName(name));
}
const isOpName = (text: string) => /^[A-Za-z_][\w.>-]*$/.test(text);
const isNode = ({ name, op }: NodeDef) => isName(name) && isOpName(op);
const hasFunctions = (library?: FunctionDefLibrary) =>
  each(library?.function ?? [], ({ signature, ret }) => isOpName(signature?.name ?? "") && ret.size > 0);

function isGraph({ node, library, versions }: GraphDef): boolean {
  return node.length > 0 ? node.every(isNode) : hasFunctions(library) || Boolean(versions?.producer);
}

function isMetaGraph({ graphDef, metaInfoDef }: MetaGraphDef): boolean {
  return graphDef ? isGraph(graphDef) : each(metaInfoDef?.tags ?? [], isName);
}

function isElementSpec({ kind }: StructuredValue): boolean {
  return /spec|tuple|list|dict/i.test(kind?.case ?? "");
}

/** A NodeDef has strings in the same fields, but its fourth is a device. */
function isQueueRunner({ queueName, enqueueOpName, closeOpName, cancelOpName }: QueueRunnerDef): boolean {
  const names = [queueName, closeOpName, cancelOpName, ...enqueueOpName];
  return enqueueOpName.length > 0 && names.every(isName) && !cancelOpName.startsWith("/");
}

/** A host or a device, such as `/host:CPU`. */
function isPlane({ name }: XPlane): boolean {
  return /^\/(host|device):/.test(name);
}

function isLoggedRequest(log: PredictionLog): boolean {
  const request = requestOf(log);
  return request !== undefined && each(request.inputs, isName);
}

function isRanking({ examples, context }: ExampleListWithContext): boolean {
  const features = [context, ...examples].flatMap((example) => [...(example?.features?.feature ?? [])]);
  return each(features, ([name]) => isName(name)) && features.some(([, { kind }]) => kind);
}

/** The types that fill TFRecord files. */
export const RECORD_TRAITS: readonly Trait[] = [
  weak(Example, ({ features }) => features && [...features.feature].every(([name, { kind }]) => isFeature(name, kind))),
  weak(
    SequenceExample,
    ({ featureLists }) =>
      featureLists && [...featureLists.featureList].every(([name, { feature }]) => isFeature(name, feature[0]?.kind)),
  ),
  weak(TensorProto, ({ dtype, tensorShape }) => findDType(dtype) && tensorShape),
  // Before Event, since the bytes of a request can pass for an event's text.
  weak(PredictionLog, isLoggedRequest),
  weak(ExampleListWithContext, isRanking),
  strong(
    Event,
    ({ what, wallTime }) => what && (wallTime > 0 || what.case === "summary" || what.case === "fileVersion"),
  ),
];

/** The types that stand alone in files, the likeliest first. */
export const FILE_TRAITS: readonly Trait[] = /* @__PURE__ */ [
  strong(SavedModel, ({ metaGraphs }) => each(metaGraphs, isMetaGraph)),
  strong(GraphDef, isGraph),
  strong(MetaGraphDef, isMetaGraph),
  strong(OpList, ({ op }) => each(op, ({ name }) => /^_*[A-Z][\w>]*$/.test(name))),
  RECORD_TRAITS,
  weak(MemmappedFileSystemDirectory, ({ element }) => each(element, ({ name }) => name.startsWith("memmapped_"))),
  weak(SnapshotMetadataRecord, ({ runId, dtype }) => isName(runId) && each(dtype, findDType)),
  strong(FingerprintDef, ({ savedModelChecksum, version }) => savedModelChecksum > 2n ** 32n && version),
  weak(StructuredValue, isElementSpec),
  weak(DistributedSnapshotMetadata, ({ elementSpec }) => isElementSpec(StructuredValue.decode(elementSpec))),
  weak(QueueRunnerDef, isQueueRunner),
  weak(CheckpointState, (state) => state.allModelCheckpointPaths.includes(state.modelCheckpointPath)),
  weak(NodeDef, (node) => isNode(node) && /^_*[A-Z]/.test(node.op)),
  weak(FunctionDefLibrary, hasFunctions),
  weak(TrackableObjectGraph, ({ nodes }) => each(nodes[0]?.children ?? [], ({ localName }) => isName(localName))),
  weak(Summary, ({ value }) => each(value, ({ tag, value }) => isName(tag) && value)),
  weak(GraphDebugInfo, ({ files, traces, tracesById }) => each(files, isName) && traces.size + tracesById.size > 0),
  weak(StatusProto, ({ code, message }) => code > 0 && code <= 16 && message.includes(" ")),
  strong(XSpace, ({ planes }) => planes.some(isPlane) && planes.every(({ name }) => isName(name))),
].flat();

/** Decodes bytes as the first type whose traits they have, if there is one. */
function recognise(traits: readonly Trait[], bytes: Uint8Array, options: DepthOptions): Decoded | undefined {
  let nearest: Decoded | undefined;
  for (const { codec, fits, isStrong } of traits) {
    const decoded = attempt(() => {
      const message = codec.decode(bytes, options);
      return fits(message) && { codec, message, unknown: countUnknown(codec, message, options) };
    });
    if (!decoded || isDataError(decoded)) continue;
    if (decoded.unknown.count === 0) return decoded;
    if (isStrong && !decoded.unknown.clashes) nearest ??= decoded;
  }
  return nearest;
}

/** Like `recognise`, but a message that only a lowered `maxDepth` keeps from its type is refused for its depth. */
export function recogniseWithin(
  traits: readonly Trait[],
  bytes: Uint8Array,
  options: DepthOptions,
): Decoded | undefined {
  if ((options.maxDepth ?? DEFAULT_MAX_DEPTH) >= DEFAULT_MAX_DEPTH) return recognise(traits, bytes, options);
  const codec = recognise(traits, bytes, {})?.codec;
  return codec && decodeAs(codec, bytes, options);
}
