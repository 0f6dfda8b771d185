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
export { member, push } from "./lists.ts";
export { Reader } from "./reader.ts";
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
export { BYTES } from "./values/bytes.ts";
export { type ClosedEnum, closedEnum } from "./values/closed-enum.ts";
export { DOUBLE, FIXED32, FIXED64, FLOAT, SFIXED32, SFIXED64 } from "./values/fixed.ts";
export { GROUP } from "./values/group.ts";
export { MAP } from "./values/map.ts";
export * from "./values/packed-lists.ts";
export { STRING, STRING_KEY } from "./values/strings.ts";
export { BOOL, ENUM, INT32, INT64, SINT32, SINT64, UINT32, UINT64 } from "./values/varints.ts";
export { Writer } from "./writer.ts";
