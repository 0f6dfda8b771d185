export { ALWAYS, I32, I64, LEN, START_GROUP, VARINT } from "./constants.ts";
export { defineMessage, type FieldRow, type MessageDefinition, OPTIONAL, REPEATED, REQUIRED } from "./define.ts";
export {
  EMPTY_BYTES,
  EMPTY_FLOAT32,
  EMPTY_FLOAT64,
  EMPTY_INT32,
  EMPTY_INT64,
  EMPTY_UINT32,
  EMPTY_UINT64,
} from "./empty.ts";
export { DecodeError, type DecodeErrorCode, EncodeError, type EncodeErrorCode } from "./errors.ts";
export { member } from "./fields.ts";
export {
  BOOL_LIST,
  DOUBLE_LIST,
  ENUM_LIST,
  FIXED32_LIST,
  FIXED64_LIST,
  FLOAT_LIST,
  INT32_LIST,
  INT64_LIST,
  push,
  SFIXED32_LIST,
  SFIXED64_LIST,
  SINT32_LIST,
  SINT64_LIST,
  UINT32_LIST,
  UINT64_LIST,
} from "./lists.ts";
export { MAP } from "./map.ts";
export { type ClosedEnum, closedEnum, GROUP } from "./proto2.ts";
export { Reader } from "./reader.ts";
export {
  BOOL,
  BYTES,
  DOUBLE,
  ENUM,
  FIXED32,
  FIXED64,
  FLOAT,
  INT32,
  INT64,
  SFIXED32,
  SFIXED64,
  SINT32,
  SINT64,
  STRING,
  STRING_KEY,
  UINT32,
  UINT64,
} from "./scalars.ts";
export type {
  Codec,
  DecodeOptions,
  DepthOptions,
  EncodeOptions,
  Enum,
  Field,
  FieldType,
  Init,
  JsonContext,
  JsonForm,
  JsonValue,
  Message,
  PackedList,
  Scalar,
} from "./types.ts";
export { Writer } from "./writer.ts";
