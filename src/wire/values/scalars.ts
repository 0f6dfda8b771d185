import type { FieldType, ScalarDescriptor, ScalarType } from "../types.ts";
import { BYTES } from "./bytes.ts";
import { DOUBLE, FIXED32, FIXED64, FLOAT, SFIXED32, SFIXED64 } from "./fixed.ts";
import { STRING } from "./strings.ts";
import { BOOL, ENUM, INT32, INT64, SINT32, SINT64, UINT32, UINT64 } from "./varints.ts";

const SCALARS: Record<ScalarType, ScalarDescriptor> = {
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

/** The descriptor of a field table's type, given that it is no message. */
export function scalarOf(type: FieldType): ScalarDescriptor {
  return typeof type === "string" ? SCALARS[type] : ENUM;
}
