import { fromJsonString, toJsonString } from "../../../src/index.ts";
import { printedSamples } from "../printed-samples.ts";

export const samples = printedSamples("json", fromJsonString, toJsonString, [
  '{"optionalTimestamp":"1999-12-31T23:59:59.5+01:00","optionalDuration":"-1.000000001s"}',
  '{"optionalFieldMask":"aB.c,d","optionalInt64Wrapper":"1e3","repeatedBytesWrapper":["-_8="]}',
  '{"optionalStruct":{"a":[null,true,-1.5e300,"\\ud83d\\ude00",{}]},"optionalValue":null}',
  '{"optionalAny":{"@type":"x/google.protobuf.Any","value":{"@type":"x/a.B","@bytes":"CAE"}}}',
  '{"mapSint64Sint64":{"-1":9007199254740993},"mapBoolBool":{"true":false},"mapStringNestedEnum":{"":"NEG"}}',
  '\ufeff{\r\n"oneofNestedMessage": {"corecursive": {"repeated_sfixed32": [1.0, "-2"]}}\r\n}',
]);
