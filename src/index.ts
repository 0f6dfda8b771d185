export { FileError, type FileErrorCode } from "./files/file-error.ts";
export { graphConstants } from "./graph/constants.ts";
export { addQueueRunner, queueRunners } from "./graph/queue-runners.ts";
export {
  type SnapshotDatasetWiring,
  snapshotDatasetNode,
  snapshotDatasetOptions,
} from "./graph/snapshot-dataset-node.ts";
export type { SnapshotDatasetOptions, SnapshotDatasetSettings } from "./graph/snapshot-dataset-options.ts";
export * from "./messages/index.ts";
export type { Compression, CompressionOption } from "./options/compression.ts";
export type { SizeOptions } from "./options/limits.ts";
export { clone } from "./reflect/clone.ts";
export { codecFor } from "./reflect/codec-for.ts";
export { type DecodeDelimitedOptions, decodeDelimited, encodeDelimited } from "./reflect/delimited.ts";
export { enumName, enumNumber } from "./reflect/enums.ts";
export { equals } from "./reflect/equals.ts";
export { hash } from "./reflect/hash.ts";
export { type FromJsonOptions, fromJson, fromJsonString } from "./reflect/json/from-json.ts";
export { type ToJsonOptions, type ToJsonStringOptions, toJson, toJsonString } from "./reflect/json/to-json.ts";
export { merge, mergeFrom } from "./reflect/merge.ts";
export { ParseError, type ParseErrorCode } from "./reflect/parse-error.ts";
export { type FromTextOptions, fromText } from "./reflect/text/from-text.ts";
export { type ToTextOptions, toText } from "./reflect/text/to-text.ts";
export { type UnknownField, unknownFields } from "./reflect/unknown-fields.ts";
export { withDefaults } from "./reflect/with-defaults.ts";
export * from "./tensor/index.ts";
export { encodeBatch, encodedSize } from "./wire/encode.ts";
export { DecodeError, type DecodeErrorCode, EncodeError, type EncodeErrorCode } from "./wire/errors.ts";
export type {
  Codec,
  DecodeOptions,
  DepthOptions,
  EncodeOptions,
  Enum,
  Field,
  Init,
  JsonValue,
  Message,
} from "./wire/types.ts";
// The google.protobuf types that TensorFlow's schema uses.
export * from "./wkt/any.ts";
export * from "./wkt/wrappers.ts";
