// What a hand-written serializer names directly, by the names that a field table uses.
import type { PackedList, Scalar, ScalarType } from "../wire/types.ts";
import { BYTES } from "../wire/values/bytes.ts";
import { DOUBLE, FIXED32, FIXED64, FLOAT, SFIXED32, SFIXED64 } from "../wire/values/fixed.ts";
import {
  BOOL_LIST,
  DOUBLE_LIST,
  ENUM_LIST,
  FIXED32_LIST,
  FIXED64_LIST,
  FLOAT_LIST,
  INT32_LIST,
  INT64_LIST,
  SFIXED32_LIST,
  SFIXED64_LIST,
  SINT32_LIST,
  SINT64_LIST,
  UINT32_LIST,
  UINT64_LIST,
} from "../wire/values/packed-lists.ts";
import { STRING } from "../wire/values/strings.ts";
import { BOOL, ENUM, INT32, INT64, SINT32, SINT64, UINT32, UINT64 } from "../wire/values/varints.ts";

export const SCALARS: Record<ScalarType, Scalar<unknown>> = {
  bool: BOOL,
  bytes: BYTES,
  double: DOUBLE,
  enum: ENUM,
  fixed32: FIXED32,
  fixed64: FIXED64,
  float: FLOAT,
  int32: INT32,
  int64: INT64,
  sfixed32: SFIXED32,
  sfixed64: SFIXED64,
  sint32: SINT32,
  sint64: SINT64,
  string: STRING,
  uint32: UINT32,
  uint64: UINT64,
};

export const PACKED_LISTS: Partial<Record<ScalarType, PackedList<unknown>>> = {
  bool: BOOL_LIST,
  double: DOUBLE_LIST,
  enum: ENUM_LIST,
  fixed32: FIXED32_LIST,
  fixed64: FIXED64_LIST,
  float: FLOAT_LIST,
  int32: INT32_LIST,
  int64: INT64_LIST,
  sfixed32: SFIXED32_LIST,
  sfixed64: SFIXED64_LIST,
  sint32: SINT32_LIST,
  sint64: SINT64_LIST,
  uint32: UINT32_LIST,
  uint64: UINT64_LIST,
};
