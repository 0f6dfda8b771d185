import { fromText, toText } from "../../../src/index.ts";
import { printedSamples } from "../printed-samples.ts";

export const samples = printedSamples("text", fromText, toText, [
  String.raw`optional_bytes: "\0\377\xf" '\a\?' optional_string: "\u00e9\U0001f600"`,
  "repeated_float: [.5, -1e-3f, inf, nan]; repeated_sint64: [-0x7f, 017], repeated_bool: [t, False, 1]",
  "optional_any { [x/google.protobuf.Any] < [x/google.protobuf.Duration] { seconds: 1 } > }",
  "map_bool_bool [{ key: true }, < value: f >] map_string_nested_enum { key: 'a' value: NEG }",
  "reserved_field: [{ a: -inf b < [c.d]: 'e' > }] oneof_enum: -1",
  "\ufeff# a comment\r\noneof_nested_message: {\r\n\tcorecursive { optional_fixed32: 1 }\r\n}",
]);
