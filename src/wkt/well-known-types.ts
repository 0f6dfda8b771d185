import type { Codec } from "../wire/types.ts";
import { Any } from "./any.ts";
import { Duration } from "./duration.ts";
import { Empty } from "./empty.ts";
import { FieldMask } from "./field-mask.ts";
import { ListValue, Struct, Value } from "./struct.ts";
import { Timestamp } from "./timestamp.ts";
import { BoolValue, BytesValue, DoubleValue, FloatValue, Int32Value, Int64Value, StringValue, UInt32Value, UInt64Value } from "./wrappers.ts";

/** Every codec of `tfwire/wkt`. Walking its namespace would make bundlers keep them all for everyone. */
export function wellKnownTypes(): Codec[] {
  return [
    Any, Duration, Empty, FieldMask, ListValue, Struct, Timestamp, Value,
    BoolValue, BytesValue, DoubleValue, FloatValue, Int32Value, Int64Value, StringValue, UInt32Value, UInt64Value,
  ];
}
