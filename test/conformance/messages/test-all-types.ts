import { ALWAYS, BOOL, BOOL_LIST, BYTES, type Codec, DOUBLE, DOUBLE_LIST, defineMessage, EMPTY_BYTES, EMPTY_FLOAT32, EMPTY_FLOAT64, EMPTY_INT32, EMPTY_INT64, EMPTY_UINT32, EMPTY_UINT64, ENUM, ENUM_LIST, FIXED32, FIXED32_LIST, FIXED64, FIXED64_LIST, FLOAT, FLOAT_LIST, I32, I64, INT32, INT32_LIST, INT64, INT64_LIST, LEN, MAP, type Message, member, push, REPEATED, SFIXED32, SFIXED32_LIST, SFIXED64, SFIXED64_LIST, SINT32, SINT32_LIST, SINT64, SINT64_LIST, STRING, STRING_KEY, UINT32, UINT32_LIST, UINT64, UINT64_LIST, VARINT } from "../../../src/wire/index.ts";
import {
  Any, BoolValue, BytesValue, DoubleValue, Duration, Empty, FieldMask, FloatValue, Int32Value, Int64Value, ListValue, NullValue,
  StringValue, Struct, Timestamp, UInt32Value, UInt64Value, Value,
} from "../../../src/wkt/index.ts";

/** An enum with a negative value, which takes ten bytes on the wire. */
export const TestAllTypesProto3_NestedEnum = {
  FOO: 0,
  BAR: 1,
  BAZ: 2,
  NEG: -1,
} as const;
export type TestAllTypesProto3_NestedEnum = number;

/** An enum in which one number has several names. */
export const TestAllTypesProto3_AliasedEnum = {
  ALIAS_FOO: 0,
  ALIAS_BAR: 1,
  ALIAS_BAZ: 2,
  MOO: 2,
  moo: 2,
  bAz: 2,
} as const;
export type TestAllTypesProto3_AliasedEnum = number;

/** An enum declared outside the message that uses it. */
export const ForeignEnum = {
  FOREIGN_FOO: 0,
  FOREIGN_BAR: 1,
  FOREIGN_BAZ: 2,
} as const;
export type ForeignEnum = number;

/** The subject of the proto3 cases, with a field of every kind. Scalars named `optional...` do not track presence. */
export interface TestAllTypesProto3 extends Message {
  optionalInt32: number;
  optionalInt64: bigint;
  optionalUint32: number;
  optionalUint64: bigint;
  optionalSint32: number;
  optionalSint64: bigint;
  optionalFixed32: number;
  optionalFixed64: bigint;
  optionalSfixed32: number;
  optionalSfixed64: bigint;
  optionalFloat: number;
  optionalDouble: number;
  optionalBool: boolean;
  optionalString: string;
  optionalBytes: Uint8Array;
  optionalNestedMessage: TestAllTypesProto3_NestedMessage | undefined;
  optionalForeignMessage: ForeignMessage | undefined;
  optionalNestedEnum: TestAllTypesProto3_NestedEnum;
  optionalForeignEnum: ForeignEnum;
  optionalAliasedEnum: TestAllTypesProto3_AliasedEnum;
  optionalStringPiece: string;
  optionalCord: string;
  recursiveMessage: TestAllTypesProto3 | undefined;
  repeatedInt32: Int32Array;
  repeatedInt64: BigInt64Array;
  repeatedUint32: Uint32Array;
  repeatedUint64: BigUint64Array;
  repeatedSint32: Int32Array;
  repeatedSint64: BigInt64Array;
  repeatedFixed32: Uint32Array;
  repeatedFixed64: BigUint64Array;
  repeatedSfixed32: Int32Array;
  repeatedSfixed64: BigInt64Array;
  repeatedFloat: Float32Array;
  repeatedDouble: Float64Array;
  repeatedBool: boolean[];
  repeatedString: string[];
  repeatedBytes: Uint8Array[];
  repeatedNestedMessage: TestAllTypesProto3_NestedMessage[];
  repeatedForeignMessage: ForeignMessage[];
  repeatedNestedEnum: TestAllTypesProto3_NestedEnum[];
  repeatedForeignEnum: ForeignEnum[];
  repeatedStringPiece: string[];
  repeatedCord: string[];
  mapInt32Int32: Map<number, number>;
  mapInt64Int64: Map<bigint, bigint>;
  mapUint32Uint32: Map<number, number>;
  mapUint64Uint64: Map<bigint, bigint>;
  mapSint32Sint32: Map<number, number>;
  mapSint64Sint64: Map<bigint, bigint>;
  mapFixed32Fixed32: Map<number, number>;
  mapFixed64Fixed64: Map<bigint, bigint>;
  mapSfixed32Sfixed32: Map<number, number>;
  mapSfixed64Sfixed64: Map<bigint, bigint>;
  mapInt32Float: Map<number, number>;
  mapInt32Double: Map<number, number>;
  mapBoolBool: Map<boolean, boolean>;
  mapStringString: Map<string, string>;
  mapStringBytes: Map<string, Uint8Array>;
  mapStringNestedMessage: Map<string, TestAllTypesProto3_NestedMessage>;
  mapStringForeignMessage: Map<string, ForeignMessage>;
  mapStringNestedEnum: Map<string, TestAllTypesProto3_NestedEnum>;
  mapStringForeignEnum: Map<string, ForeignEnum>;
  packedInt32: Int32Array;
  packedInt64: BigInt64Array;
  packedUint32: Uint32Array;
  packedUint64: BigUint64Array;
  packedSint32: Int32Array;
  packedSint64: BigInt64Array;
  packedFixed32: Uint32Array;
  packedFixed64: BigUint64Array;
  packedSfixed32: Int32Array;
  packedSfixed64: BigInt64Array;
  packedFloat: Float32Array;
  packedDouble: Float64Array;
  packedBool: boolean[];
  packedNestedEnum: TestAllTypesProto3_NestedEnum[];
  unpackedInt32: Int32Array;
  unpackedInt64: BigInt64Array;
  unpackedUint32: Uint32Array;
  unpackedUint64: BigUint64Array;
  unpackedSint32: Int32Array;
  unpackedSint64: BigInt64Array;
  unpackedFixed32: Uint32Array;
  unpackedFixed64: BigUint64Array;
  unpackedSfixed32: Int32Array;
  unpackedSfixed64: BigInt64Array;
  unpackedFloat: Float32Array;
  unpackedDouble: Float64Array;
  unpackedBool: boolean[];
  unpackedNestedEnum: TestAllTypesProto3_NestedEnum[];
  oneofField:
    | { case: "oneofUint32"; value: number }
    | { case: "oneofNestedMessage"; value: TestAllTypesProto3_NestedMessage }
    | { case: "oneofString"; value: string }
    | { case: "oneofBytes"; value: Uint8Array }
    | { case: "oneofBool"; value: boolean }
    | { case: "oneofUint64"; value: bigint }
    | { case: "oneofFloat"; value: number }
    | { case: "oneofDouble"; value: number }
    | { case: "oneofEnum"; value: TestAllTypesProto3_NestedEnum }
    | { case: "oneofNullValue"; value: NullValue }
    | undefined;
  optionalBoolWrapper: BoolValue | undefined;
  optionalInt32Wrapper: Int32Value | undefined;
  optionalInt64Wrapper: Int64Value | undefined;
  optionalUint32Wrapper: UInt32Value | undefined;
  optionalUint64Wrapper: UInt64Value | undefined;
  optionalFloatWrapper: FloatValue | undefined;
  optionalDoubleWrapper: DoubleValue | undefined;
  optionalStringWrapper: StringValue | undefined;
  optionalBytesWrapper: BytesValue | undefined;
  repeatedBoolWrapper: BoolValue[];
  repeatedInt32Wrapper: Int32Value[];
  repeatedInt64Wrapper: Int64Value[];
  repeatedUint32Wrapper: UInt32Value[];
  repeatedUint64Wrapper: UInt64Value[];
  repeatedFloatWrapper: FloatValue[];
  repeatedDoubleWrapper: DoubleValue[];
  repeatedStringWrapper: StringValue[];
  repeatedBytesWrapper: BytesValue[];
  optionalDuration: Duration | undefined;
  optionalTimestamp: Timestamp | undefined;
  optionalFieldMask: FieldMask | undefined;
  optionalStruct: Struct | undefined;
  optionalAny: Any | undefined;
  optionalValue: Value | undefined;
  optionalNullValue: NullValue;
  optionalEmpty: Empty | undefined;
  repeatedDuration: Duration[];
  repeatedTimestamp: Timestamp[];
  repeatedFieldmask: FieldMask[];
  repeatedAny: Any[];
  repeatedValue: Value[];
  repeatedListValue: ListValue[];
  repeatedEmpty: Empty[];
  repeatedStruct: Struct[];
  /** This and the rest try the rule that turns a field's name into its JSON name. */
  fieldname1: number;
  fieldName2: number;
  FieldName3: number;
  fieldName4: number;
  field0name5: number;
  field0Name6: number;
  fieldName7: number;
  FieldName8: number;
  fieldName9: number;
  FieldName10: number;
  FIELDNAME11: number;
  FIELDName12: number;
  FieldName13: number;
  FieldName14: number;
  fieldName15: number;
  fieldName16: number;
  fieldName17: number;
  FieldName18: number;
}

export const TestAllTypesProto3: Codec<TestAllTypesProto3> = /* @__PURE__ */ defineMessage<TestAllTypesProto3>({
  typeName: "protobuf_test_messages.proto3.TestAllTypesProto3",
  fields: () => ({
    optionalInt32: [1, "int32"],
    optionalInt64: [2, "int64"],
    optionalUint32: [3, "uint32"],
    optionalUint64: [4, "uint64"],
    optionalSint32: [5, "sint32"],
    optionalSint64: [6, "sint64"],
    optionalFixed32: [7, "fixed32"],
    optionalFixed64: [8, "fixed64"],
    optionalSfixed32: [9, "sfixed32"],
    optionalSfixed64: [10, "sfixed64"],
    optionalFloat: [11, "float"],
    optionalDouble: [12, "double"],
    optionalBool: [13, "bool"],
    optionalString: [14, "string"],
    optionalBytes: [15, "bytes"],
    optionalNestedMessage: [18, TestAllTypesProto3_NestedMessage],
    optionalForeignMessage: [19, ForeignMessage],
    optionalNestedEnum: [21, TestAllTypesProto3_NestedEnum],
    optionalForeignEnum: [22, ForeignEnum],
    optionalAliasedEnum: [23, TestAllTypesProto3_AliasedEnum],
    optionalStringPiece: [24, "string"],
    optionalCord: [25, "string"],
    recursiveMessage: [27, TestAllTypesProto3],
    repeatedInt32: [31, "int32", REPEATED],
    repeatedInt64: [32, "int64", REPEATED],
    repeatedUint32: [33, "uint32", REPEATED],
    repeatedUint64: [34, "uint64", REPEATED],
    repeatedSint32: [35, "sint32", REPEATED],
    repeatedSint64: [36, "sint64", REPEATED],
    repeatedFixed32: [37, "fixed32", REPEATED],
    repeatedFixed64: [38, "fixed64", REPEATED],
    repeatedSfixed32: [39, "sfixed32", REPEATED],
    repeatedSfixed64: [40, "sfixed64", REPEATED],
    repeatedFloat: [41, "float", REPEATED],
    repeatedDouble: [42, "double", REPEATED],
    repeatedBool: [43, "bool", REPEATED],
    repeatedString: [44, "string", REPEATED],
    repeatedBytes: [45, "bytes", REPEATED],
    repeatedNestedMessage: [48, TestAllTypesProto3_NestedMessage, REPEATED],
    repeatedForeignMessage: [49, ForeignMessage, REPEATED],
    repeatedNestedEnum: [51, TestAllTypesProto3_NestedEnum, REPEATED],
    repeatedForeignEnum: [52, ForeignEnum, REPEATED],
    repeatedStringPiece: [54, "string", REPEATED],
    repeatedCord: [55, "string", REPEATED],
    mapInt32Int32: [56, "int32", { mapKey: "int32" }],
    mapInt64Int64: [57, "int64", { mapKey: "int64" }],
    mapUint32Uint32: [58, "uint32", { mapKey: "uint32" }],
    mapUint64Uint64: [59, "uint64", { mapKey: "uint64" }],
    mapSint32Sint32: [60, "sint32", { mapKey: "sint32" }],
    mapSint64Sint64: [61, "sint64", { mapKey: "sint64" }],
    mapFixed32Fixed32: [62, "fixed32", { mapKey: "fixed32" }],
    mapFixed64Fixed64: [63, "fixed64", { mapKey: "fixed64" }],
    mapSfixed32Sfixed32: [64, "sfixed32", { mapKey: "sfixed32" }],
    mapSfixed64Sfixed64: [65, "sfixed64", { mapKey: "sfixed64" }],
    mapInt32Float: [66, "float", { mapKey: "int32" }],
    mapInt32Double: [67, "double", { mapKey: "int32" }],
    mapBoolBool: [68, "bool", { mapKey: "bool" }],
    mapStringString: [69, "string", { mapKey: "string" }],
    mapStringBytes: [70, "bytes", { mapKey: "string" }],
    mapStringNestedMessage: [71, TestAllTypesProto3_NestedMessage, { mapKey: "string" }],
    mapStringForeignMessage: [72, ForeignMessage, { mapKey: "string" }],
    mapStringNestedEnum: [73, TestAllTypesProto3_NestedEnum, { mapKey: "string" }],
    mapStringForeignEnum: [74, ForeignEnum, { mapKey: "string" }],
    packedInt32: [75, "int32", REPEATED],
    packedInt64: [76, "int64", REPEATED],
    packedUint32: [77, "uint32", REPEATED],
    packedUint64: [78, "uint64", REPEATED],
    packedSint32: [79, "sint32", REPEATED],
    packedSint64: [80, "sint64", REPEATED],
    packedFixed32: [81, "fixed32", REPEATED],
    packedFixed64: [82, "fixed64", REPEATED],
    packedSfixed32: [83, "sfixed32", REPEATED],
    packedSfixed64: [84, "sfixed64", REPEATED],
    packedFloat: [85, "float", REPEATED],
    packedDouble: [86, "double", REPEATED],
    packedBool: [87, "bool", REPEATED],
    packedNestedEnum: [88, TestAllTypesProto3_NestedEnum, REPEATED],
    unpackedInt32: [89, "int32", REPEATED],
    unpackedInt64: [90, "int64", REPEATED],
    unpackedUint32: [91, "uint32", REPEATED],
    unpackedUint64: [92, "uint64", REPEATED],
    unpackedSint32: [93, "sint32", REPEATED],
    unpackedSint64: [94, "sint64", REPEATED],
    unpackedFixed32: [95, "fixed32", REPEATED],
    unpackedFixed64: [96, "fixed64", REPEATED],
    unpackedSfixed32: [97, "sfixed32", REPEATED],
    unpackedSfixed64: [98, "sfixed64", REPEATED],
    unpackedFloat: [99, "float", REPEATED],
    unpackedDouble: [100, "double", REPEATED],
    unpackedBool: [101, "bool", REPEATED],
    unpackedNestedEnum: [102, TestAllTypesProto3_NestedEnum, REPEATED],
    oneofUint32: [111, "uint32", { oneof: "oneofField" }],
    oneofNestedMessage: [112, TestAllTypesProto3_NestedMessage, { oneof: "oneofField" }],
    oneofString: [113, "string", { oneof: "oneofField" }],
    oneofBytes: [114, "bytes", { oneof: "oneofField" }],
    oneofBool: [115, "bool", { oneof: "oneofField" }],
    oneofUint64: [116, "uint64", { oneof: "oneofField" }],
    oneofFloat: [117, "float", { oneof: "oneofField" }],
    oneofDouble: [118, "double", { oneof: "oneofField" }],
    oneofEnum: [119, TestAllTypesProto3_NestedEnum, { oneof: "oneofField" }],
    oneofNullValue: [120, NullValue, { oneof: "oneofField" }],
    optionalBoolWrapper: [201, BoolValue],
    optionalInt32Wrapper: [202, Int32Value],
    optionalInt64Wrapper: [203, Int64Value],
    optionalUint32Wrapper: [204, UInt32Value],
    optionalUint64Wrapper: [205, UInt64Value],
    optionalFloatWrapper: [206, FloatValue],
    optionalDoubleWrapper: [207, DoubleValue],
    optionalStringWrapper: [208, StringValue],
    optionalBytesWrapper: [209, BytesValue],
    repeatedBoolWrapper: [211, BoolValue, REPEATED],
    repeatedInt32Wrapper: [212, Int32Value, REPEATED],
    repeatedInt64Wrapper: [213, Int64Value, REPEATED],
    repeatedUint32Wrapper: [214, UInt32Value, REPEATED],
    repeatedUint64Wrapper: [215, UInt64Value, REPEATED],
    repeatedFloatWrapper: [216, FloatValue, REPEATED],
    repeatedDoubleWrapper: [217, DoubleValue, REPEATED],
    repeatedStringWrapper: [218, StringValue, REPEATED],
    repeatedBytesWrapper: [219, BytesValue, REPEATED],
    optionalDuration: [301, Duration],
    optionalTimestamp: [302, Timestamp],
    optionalFieldMask: [303, FieldMask],
    optionalStruct: [304, Struct],
    optionalAny: [305, Any],
    optionalValue: [306, Value],
    optionalNullValue: [307, NullValue],
    optionalEmpty: [308, Empty],
    repeatedDuration: [311, Duration, REPEATED],
    repeatedTimestamp: [312, Timestamp, REPEATED],
    repeatedFieldmask: [313, FieldMask, REPEATED],
    repeatedAny: [315, Any, REPEATED],
    repeatedValue: [316, Value, REPEATED],
    repeatedListValue: [317, ListValue, REPEATED],
    repeatedEmpty: [318, Empty, REPEATED],
    repeatedStruct: [324, Struct, REPEATED],
    fieldname1: [401, "int32"],
    fieldName2: [402, "int32"],
    FieldName3: [403, "int32"],
    fieldName4: [404, "int32", { protoName: "field__name4_" }],
    field0name5: [405, "int32"],
    field0Name6: [406, "int32", { protoName: "field_0_name6" }],
    fieldName7: [407, "int32", { protoName: "fieldName7" }],
    FieldName8: [408, "int32", { protoName: "FieldName8" }],
    fieldName9: [409, "int32", { protoName: "field_Name9" }],
    FieldName10: [410, "int32", { protoName: "Field_Name10" }],
    FIELDNAME11: [411, "int32", { protoName: "FIELD_NAME11" }],
    FIELDName12: [412, "int32", { protoName: "FIELD_name12" }],
    FieldName13: [413, "int32", { protoName: "__field_name13" }],
    FieldName14: [414, "int32", { protoName: "__Field_name14" }],
    fieldName15: [415, "int32", { protoName: "field__name15" }],
    fieldName16: [416, "int32", { protoName: "field__Name16" }],
    fieldName17: [417, "int32", { protoName: "field_name17__" }],
    FieldName18: [418, "int32", { protoName: "Field_name18__" }],
  }),
  reservedNames: ["reserved_field"],
  read(r, m = {
    optionalInt32: 0, optionalInt64: 0n, optionalUint32: 0, optionalUint64: 0n, optionalSint32: 0, optionalSint64: 0n,
    optionalFixed32: 0, optionalFixed64: 0n, optionalSfixed32: 0, optionalSfixed64: 0n, optionalFloat: 0, optionalDouble: 0,
    optionalBool: false, optionalString: "", optionalBytes: EMPTY_BYTES, optionalNestedMessage: undefined,
    optionalForeignMessage: undefined, optionalNestedEnum: 0, optionalForeignEnum: 0, optionalAliasedEnum: 0, optionalStringPiece: "",
    optionalCord: "", recursiveMessage: undefined,
    repeatedInt32: EMPTY_INT32, repeatedInt64: EMPTY_INT64, repeatedUint32: EMPTY_UINT32, repeatedUint64: EMPTY_UINT64,
    repeatedSint32: EMPTY_INT32, repeatedSint64: EMPTY_INT64, repeatedFixed32: EMPTY_UINT32, repeatedFixed64: EMPTY_UINT64,
    repeatedSfixed32: EMPTY_INT32, repeatedSfixed64: EMPTY_INT64, repeatedFloat: EMPTY_FLOAT32, repeatedDouble: EMPTY_FLOAT64,
    repeatedBool: [], repeatedString: [], repeatedBytes: [], repeatedNestedMessage: [], repeatedForeignMessage: [],
    repeatedNestedEnum: [], repeatedForeignEnum: [], repeatedStringPiece: [], repeatedCord: [],
    mapInt32Int32: new Map(), mapInt64Int64: new Map(), mapUint32Uint32: new Map(), mapUint64Uint64: new Map(),
    mapSint32Sint32: new Map(), mapSint64Sint64: new Map(), mapFixed32Fixed32: new Map(), mapFixed64Fixed64: new Map(),
    mapSfixed32Sfixed32: new Map(), mapSfixed64Sfixed64: new Map(), mapInt32Float: new Map(), mapInt32Double: new Map(),
    mapBoolBool: new Map(), mapStringString: new Map(), mapStringBytes: new Map(), mapStringNestedMessage: new Map(),
    mapStringForeignMessage: new Map(), mapStringNestedEnum: new Map(), mapStringForeignEnum: new Map(),
    packedInt32: EMPTY_INT32, packedInt64: EMPTY_INT64, packedUint32: EMPTY_UINT32, packedUint64: EMPTY_UINT64,
    packedSint32: EMPTY_INT32, packedSint64: EMPTY_INT64, packedFixed32: EMPTY_UINT32, packedFixed64: EMPTY_UINT64,
    packedSfixed32: EMPTY_INT32, packedSfixed64: EMPTY_INT64, packedFloat: EMPTY_FLOAT32, packedDouble: EMPTY_FLOAT64,
    packedBool: [], packedNestedEnum: [],
    unpackedInt32: EMPTY_INT32, unpackedInt64: EMPTY_INT64, unpackedUint32: EMPTY_UINT32, unpackedUint64: EMPTY_UINT64,
    unpackedSint32: EMPTY_INT32, unpackedSint64: EMPTY_INT64, unpackedFixed32: EMPTY_UINT32, unpackedFixed64: EMPTY_UINT64,
    unpackedSfixed32: EMPTY_INT32, unpackedSfixed64: EMPTY_INT64, unpackedFloat: EMPTY_FLOAT32, unpackedDouble: EMPTY_FLOAT64,
    unpackedBool: [], unpackedNestedEnum: [], oneofField: undefined,
    optionalBoolWrapper: undefined, optionalInt32Wrapper: undefined, optionalInt64Wrapper: undefined, optionalUint32Wrapper: undefined,
    optionalUint64Wrapper: undefined, optionalFloatWrapper: undefined, optionalDoubleWrapper: undefined, optionalStringWrapper: undefined,
    optionalBytesWrapper: undefined,
    repeatedBoolWrapper: [], repeatedInt32Wrapper: [], repeatedInt64Wrapper: [], repeatedUint32Wrapper: [], repeatedUint64Wrapper: [],
    repeatedFloatWrapper: [], repeatedDoubleWrapper: [], repeatedStringWrapper: [], repeatedBytesWrapper: [],
    optionalDuration: undefined, optionalTimestamp: undefined, optionalFieldMask: undefined, optionalStruct: undefined,
    optionalAny: undefined, optionalValue: undefined, optionalNullValue: 0, optionalEmpty: undefined,
    repeatedDuration: [], repeatedTimestamp: [], repeatedFieldmask: [], repeatedAny: [], repeatedValue: [], repeatedListValue: [],
    repeatedEmpty: [], repeatedStruct: [],
    fieldname1: 0, fieldName2: 0, FieldName3: 0, fieldName4: 0, field0name5: 0, field0Name6: 0, fieldName7: 0, FieldName8: 0,
    fieldName9: 0, FieldName10: 0, FIELDNAME11: 0, FIELDName12: 0, FieldName13: 0, FieldName14: 0, fieldName15: 0, fieldName16: 0,
    fieldName17: 0, FieldName18: 0,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.optionalInt32 = INT32.read(r); break;
      case (2 << 3) | VARINT: m.optionalInt64 = INT64.read(r); break;
      case (3 << 3) | VARINT: m.optionalUint32 = UINT32.read(r); break;
      case (4 << 3) | VARINT: m.optionalUint64 = UINT64.read(r); break;
      case (5 << 3) | VARINT: m.optionalSint32 = SINT32.read(r); break;
      case (6 << 3) | VARINT: m.optionalSint64 = SINT64.read(r); break;
      case (7 << 3) | I32: m.optionalFixed32 = FIXED32.read(r); break;
      case (8 << 3) | I64: m.optionalFixed64 = FIXED64.read(r); break;
      case (9 << 3) | I32: m.optionalSfixed32 = SFIXED32.read(r); break;
      case (10 << 3) | I64: m.optionalSfixed64 = SFIXED64.read(r); break;
      case (11 << 3) | I32: m.optionalFloat = FLOAT.read(r); break;
      case (12 << 3) | I64: m.optionalDouble = DOUBLE.read(r); break;
      case (13 << 3) | VARINT: m.optionalBool = BOOL.read(r); break;
      case (14 << 3) | LEN: m.optionalString = STRING.read(r); break;
      case (15 << 3) | LEN: m.optionalBytes = BYTES.read(r); break;
      case (18 << 3) | LEN: m.optionalNestedMessage = TestAllTypesProto3_NestedMessage.read(r, m.optionalNestedMessage); break;
      case (19 << 3) | LEN: m.optionalForeignMessage = ForeignMessage.read(r, m.optionalForeignMessage); break;
      case (21 << 3) | VARINT: m.optionalNestedEnum = ENUM.read(r); break;
      case (22 << 3) | VARINT: m.optionalForeignEnum = ENUM.read(r); break;
      case (23 << 3) | VARINT: m.optionalAliasedEnum = ENUM.read(r); break;
      case (24 << 3) | LEN: m.optionalStringPiece = STRING.read(r); break;
      case (25 << 3) | LEN: m.optionalCord = STRING.read(r); break;
      case (27 << 3) | LEN: m.recursiveMessage = TestAllTypesProto3.read(r, m.recursiveMessage); break;
      case (31 << 3) | LEN: case (31 << 3) | VARINT: m.repeatedInt32 = INT32_LIST.read(r, m.repeatedInt32); break;
      case (32 << 3) | LEN: case (32 << 3) | VARINT: m.repeatedInt64 = INT64_LIST.read(r, m.repeatedInt64); break;
      case (33 << 3) | LEN: case (33 << 3) | VARINT: m.repeatedUint32 = UINT32_LIST.read(r, m.repeatedUint32); break;
      case (34 << 3) | LEN: case (34 << 3) | VARINT: m.repeatedUint64 = UINT64_LIST.read(r, m.repeatedUint64); break;
      case (35 << 3) | LEN: case (35 << 3) | VARINT: m.repeatedSint32 = SINT32_LIST.read(r, m.repeatedSint32); break;
      case (36 << 3) | LEN: case (36 << 3) | VARINT: m.repeatedSint64 = SINT64_LIST.read(r, m.repeatedSint64); break;
      case (37 << 3) | LEN: case (37 << 3) | I32: m.repeatedFixed32 = FIXED32_LIST.read(r, m.repeatedFixed32); break;
      case (38 << 3) | LEN: case (38 << 3) | I64: m.repeatedFixed64 = FIXED64_LIST.read(r, m.repeatedFixed64); break;
      case (39 << 3) | LEN: case (39 << 3) | I32: m.repeatedSfixed32 = SFIXED32_LIST.read(r, m.repeatedSfixed32); break;
      case (40 << 3) | LEN: case (40 << 3) | I64: m.repeatedSfixed64 = SFIXED64_LIST.read(r, m.repeatedSfixed64); break;
      case (41 << 3) | LEN: case (41 << 3) | I32: m.repeatedFloat = FLOAT_LIST.read(r, m.repeatedFloat); break;
      case (42 << 3) | LEN: case (42 << 3) | I64: m.repeatedDouble = DOUBLE_LIST.read(r, m.repeatedDouble); break;
      case (43 << 3) | LEN: case (43 << 3) | VARINT: m.repeatedBool = BOOL_LIST.read(r, m.repeatedBool); break;
      case (44 << 3) | LEN: m.repeatedString = push(STRING.read(r), m.repeatedString); break;
      case (45 << 3) | LEN: m.repeatedBytes = push(BYTES.read(r), m.repeatedBytes); break;
      case (48 << 3) | LEN: m.repeatedNestedMessage = push(TestAllTypesProto3_NestedMessage.read(r), m.repeatedNestedMessage); break;
      case (49 << 3) | LEN: m.repeatedForeignMessage = push(ForeignMessage.read(r), m.repeatedForeignMessage); break;
      case (51 << 3) | LEN: case (51 << 3) | VARINT: m.repeatedNestedEnum = ENUM_LIST.read(r, m.repeatedNestedEnum); break;
      case (52 << 3) | LEN: case (52 << 3) | VARINT: m.repeatedForeignEnum = ENUM_LIST.read(r, m.repeatedForeignEnum); break;
      case (54 << 3) | LEN: m.repeatedStringPiece = push(STRING.read(r), m.repeatedStringPiece); break;
      case (55 << 3) | LEN: m.repeatedCord = push(STRING.read(r), m.repeatedCord); break;
      case (56 << 3) | LEN: MAP.read(r, INT32, INT32, m.mapInt32Int32); break;
      case (57 << 3) | LEN: MAP.read(r, INT64, INT64, m.mapInt64Int64); break;
      case (58 << 3) | LEN: MAP.read(r, UINT32, UINT32, m.mapUint32Uint32); break;
      case (59 << 3) | LEN: MAP.read(r, UINT64, UINT64, m.mapUint64Uint64); break;
      case (60 << 3) | LEN: MAP.read(r, SINT32, SINT32, m.mapSint32Sint32); break;
      case (61 << 3) | LEN: MAP.read(r, SINT64, SINT64, m.mapSint64Sint64); break;
      case (62 << 3) | LEN: MAP.read(r, FIXED32, FIXED32, m.mapFixed32Fixed32); break;
      case (63 << 3) | LEN: MAP.read(r, FIXED64, FIXED64, m.mapFixed64Fixed64); break;
      case (64 << 3) | LEN: MAP.read(r, SFIXED32, SFIXED32, m.mapSfixed32Sfixed32); break;
      case (65 << 3) | LEN: MAP.read(r, SFIXED64, SFIXED64, m.mapSfixed64Sfixed64); break;
      case (66 << 3) | LEN: MAP.read(r, INT32, FLOAT, m.mapInt32Float); break;
      case (67 << 3) | LEN: MAP.read(r, INT32, DOUBLE, m.mapInt32Double); break;
      case (68 << 3) | LEN: MAP.read(r, BOOL, BOOL, m.mapBoolBool); break;
      case (69 << 3) | LEN: MAP.read(r, STRING_KEY, STRING, m.mapStringString); break;
      case (70 << 3) | LEN: MAP.read(r, STRING_KEY, BYTES, m.mapStringBytes); break;
      case (71 << 3) | LEN: MAP.read(r, STRING_KEY, TestAllTypesProto3_NestedMessage, m.mapStringNestedMessage); break;
      case (72 << 3) | LEN: MAP.read(r, STRING_KEY, ForeignMessage, m.mapStringForeignMessage); break;
      case (73 << 3) | LEN: MAP.read(r, STRING_KEY, ENUM, m.mapStringNestedEnum); break;
      case (74 << 3) | LEN: MAP.read(r, STRING_KEY, ENUM, m.mapStringForeignEnum); break;
      case (75 << 3) | LEN: case (75 << 3) | VARINT: m.packedInt32 = INT32_LIST.read(r, m.packedInt32); break;
      case (76 << 3) | LEN: case (76 << 3) | VARINT: m.packedInt64 = INT64_LIST.read(r, m.packedInt64); break;
      case (77 << 3) | LEN: case (77 << 3) | VARINT: m.packedUint32 = UINT32_LIST.read(r, m.packedUint32); break;
      case (78 << 3) | LEN: case (78 << 3) | VARINT: m.packedUint64 = UINT64_LIST.read(r, m.packedUint64); break;
      case (79 << 3) | LEN: case (79 << 3) | VARINT: m.packedSint32 = SINT32_LIST.read(r, m.packedSint32); break;
      case (80 << 3) | LEN: case (80 << 3) | VARINT: m.packedSint64 = SINT64_LIST.read(r, m.packedSint64); break;
      case (81 << 3) | LEN: case (81 << 3) | I32: m.packedFixed32 = FIXED32_LIST.read(r, m.packedFixed32); break;
      case (82 << 3) | LEN: case (82 << 3) | I64: m.packedFixed64 = FIXED64_LIST.read(r, m.packedFixed64); break;
      case (83 << 3) | LEN: case (83 << 3) | I32: m.packedSfixed32 = SFIXED32_LIST.read(r, m.packedSfixed32); break;
      case (84 << 3) | LEN: case (84 << 3) | I64: m.packedSfixed64 = SFIXED64_LIST.read(r, m.packedSfixed64); break;
      case (85 << 3) | LEN: case (85 << 3) | I32: m.packedFloat = FLOAT_LIST.read(r, m.packedFloat); break;
      case (86 << 3) | LEN: case (86 << 3) | I64: m.packedDouble = DOUBLE_LIST.read(r, m.packedDouble); break;
      case (87 << 3) | LEN: case (87 << 3) | VARINT: m.packedBool = BOOL_LIST.read(r, m.packedBool); break;
      case (88 << 3) | LEN: case (88 << 3) | VARINT: m.packedNestedEnum = ENUM_LIST.read(r, m.packedNestedEnum); break;
      case (89 << 3) | LEN: case (89 << 3) | VARINT: m.unpackedInt32 = INT32_LIST.read(r, m.unpackedInt32); break;
      case (90 << 3) | LEN: case (90 << 3) | VARINT: m.unpackedInt64 = INT64_LIST.read(r, m.unpackedInt64); break;
      case (91 << 3) | LEN: case (91 << 3) | VARINT: m.unpackedUint32 = UINT32_LIST.read(r, m.unpackedUint32); break;
      case (92 << 3) | LEN: case (92 << 3) | VARINT: m.unpackedUint64 = UINT64_LIST.read(r, m.unpackedUint64); break;
      case (93 << 3) | LEN: case (93 << 3) | VARINT: m.unpackedSint32 = SINT32_LIST.read(r, m.unpackedSint32); break;
      case (94 << 3) | LEN: case (94 << 3) | VARINT: m.unpackedSint64 = SINT64_LIST.read(r, m.unpackedSint64); break;
      case (95 << 3) | LEN: case (95 << 3) | I32: m.unpackedFixed32 = FIXED32_LIST.read(r, m.unpackedFixed32); break;
      case (96 << 3) | LEN: case (96 << 3) | I64: m.unpackedFixed64 = FIXED64_LIST.read(r, m.unpackedFixed64); break;
      case (97 << 3) | LEN: case (97 << 3) | I32: m.unpackedSfixed32 = SFIXED32_LIST.read(r, m.unpackedSfixed32); break;
      case (98 << 3) | LEN: case (98 << 3) | I64: m.unpackedSfixed64 = SFIXED64_LIST.read(r, m.unpackedSfixed64); break;
      case (99 << 3) | LEN: case (99 << 3) | I32: m.unpackedFloat = FLOAT_LIST.read(r, m.unpackedFloat); break;
      case (100 << 3) | LEN: case (100 << 3) | I64: m.unpackedDouble = DOUBLE_LIST.read(r, m.unpackedDouble); break;
      case (101 << 3) | LEN: case (101 << 3) | VARINT: m.unpackedBool = BOOL_LIST.read(r, m.unpackedBool); break;
      case (102 << 3) | LEN: case (102 << 3) | VARINT: m.unpackedNestedEnum = ENUM_LIST.read(r, m.unpackedNestedEnum); break;
      case (111 << 3) | VARINT: m.oneofField = { case: "oneofUint32", value: UINT32.read(r) }; break;
      case (112 << 3) | LEN: m.oneofField = { case: "oneofNestedMessage", value: TestAllTypesProto3_NestedMessage.read(r, member(m.oneofField, "oneofNestedMessage")) }; break;
      case (113 << 3) | LEN: m.oneofField = { case: "oneofString", value: STRING.read(r) }; break;
      case (114 << 3) | LEN: m.oneofField = { case: "oneofBytes", value: BYTES.read(r) }; break;
      case (115 << 3) | VARINT: m.oneofField = { case: "oneofBool", value: BOOL.read(r) }; break;
      case (116 << 3) | VARINT: m.oneofField = { case: "oneofUint64", value: UINT64.read(r) }; break;
      case (117 << 3) | I32: m.oneofField = { case: "oneofFloat", value: FLOAT.read(r) }; break;
      case (118 << 3) | I64: m.oneofField = { case: "oneofDouble", value: DOUBLE.read(r) }; break;
      case (119 << 3) | VARINT: m.oneofField = { case: "oneofEnum", value: ENUM.read(r) }; break;
      case (120 << 3) | VARINT: m.oneofField = { case: "oneofNullValue", value: ENUM.read(r) }; break;
      case (201 << 3) | LEN: m.optionalBoolWrapper = BoolValue.read(r, m.optionalBoolWrapper); break;
      case (202 << 3) | LEN: m.optionalInt32Wrapper = Int32Value.read(r, m.optionalInt32Wrapper); break;
      case (203 << 3) | LEN: m.optionalInt64Wrapper = Int64Value.read(r, m.optionalInt64Wrapper); break;
      case (204 << 3) | LEN: m.optionalUint32Wrapper = UInt32Value.read(r, m.optionalUint32Wrapper); break;
      case (205 << 3) | LEN: m.optionalUint64Wrapper = UInt64Value.read(r, m.optionalUint64Wrapper); break;
      case (206 << 3) | LEN: m.optionalFloatWrapper = FloatValue.read(r, m.optionalFloatWrapper); break;
      case (207 << 3) | LEN: m.optionalDoubleWrapper = DoubleValue.read(r, m.optionalDoubleWrapper); break;
      case (208 << 3) | LEN: m.optionalStringWrapper = StringValue.read(r, m.optionalStringWrapper); break;
      case (209 << 3) | LEN: m.optionalBytesWrapper = BytesValue.read(r, m.optionalBytesWrapper); break;
      case (211 << 3) | LEN: m.repeatedBoolWrapper = push(BoolValue.read(r), m.repeatedBoolWrapper); break;
      case (212 << 3) | LEN: m.repeatedInt32Wrapper = push(Int32Value.read(r), m.repeatedInt32Wrapper); break;
      case (213 << 3) | LEN: m.repeatedInt64Wrapper = push(Int64Value.read(r), m.repeatedInt64Wrapper); break;
      case (214 << 3) | LEN: m.repeatedUint32Wrapper = push(UInt32Value.read(r), m.repeatedUint32Wrapper); break;
      case (215 << 3) | LEN: m.repeatedUint64Wrapper = push(UInt64Value.read(r), m.repeatedUint64Wrapper); break;
      case (216 << 3) | LEN: m.repeatedFloatWrapper = push(FloatValue.read(r), m.repeatedFloatWrapper); break;
      case (217 << 3) | LEN: m.repeatedDoubleWrapper = push(DoubleValue.read(r), m.repeatedDoubleWrapper); break;
      case (218 << 3) | LEN: m.repeatedStringWrapper = push(StringValue.read(r), m.repeatedStringWrapper); break;
      case (219 << 3) | LEN: m.repeatedBytesWrapper = push(BytesValue.read(r), m.repeatedBytesWrapper); break;
      case (301 << 3) | LEN: m.optionalDuration = Duration.read(r, m.optionalDuration); break;
      case (302 << 3) | LEN: m.optionalTimestamp = Timestamp.read(r, m.optionalTimestamp); break;
      case (303 << 3) | LEN: m.optionalFieldMask = FieldMask.read(r, m.optionalFieldMask); break;
      case (304 << 3) | LEN: m.optionalStruct = Struct.read(r, m.optionalStruct); break;
      case (305 << 3) | LEN: m.optionalAny = Any.read(r, m.optionalAny); break;
      case (306 << 3) | LEN: m.optionalValue = Value.read(r, m.optionalValue); break;
      case (307 << 3) | VARINT: m.optionalNullValue = ENUM.read(r); break;
      case (308 << 3) | LEN: m.optionalEmpty = Empty.read(r, m.optionalEmpty); break;
      case (311 << 3) | LEN: m.repeatedDuration = push(Duration.read(r), m.repeatedDuration); break;
      case (312 << 3) | LEN: m.repeatedTimestamp = push(Timestamp.read(r), m.repeatedTimestamp); break;
      case (313 << 3) | LEN: m.repeatedFieldmask = push(FieldMask.read(r), m.repeatedFieldmask); break;
      case (315 << 3) | LEN: m.repeatedAny = push(Any.read(r), m.repeatedAny); break;
      case (316 << 3) | LEN: m.repeatedValue = push(Value.read(r), m.repeatedValue); break;
      case (317 << 3) | LEN: m.repeatedListValue = push(ListValue.read(r), m.repeatedListValue); break;
      case (318 << 3) | LEN: m.repeatedEmpty = push(Empty.read(r), m.repeatedEmpty); break;
      case (324 << 3) | LEN: m.repeatedStruct = push(Struct.read(r), m.repeatedStruct); break;
      case (401 << 3) | VARINT: m.fieldname1 = INT32.read(r); break;
      case (402 << 3) | VARINT: m.fieldName2 = INT32.read(r); break;
      case (403 << 3) | VARINT: m.FieldName3 = INT32.read(r); break;
      case (404 << 3) | VARINT: m.fieldName4 = INT32.read(r); break;
      case (405 << 3) | VARINT: m.field0name5 = INT32.read(r); break;
      case (406 << 3) | VARINT: m.field0Name6 = INT32.read(r); break;
      case (407 << 3) | VARINT: m.fieldName7 = INT32.read(r); break;
      case (408 << 3) | VARINT: m.FieldName8 = INT32.read(r); break;
      case (409 << 3) | VARINT: m.fieldName9 = INT32.read(r); break;
      case (410 << 3) | VARINT: m.FieldName10 = INT32.read(r); break;
      case (411 << 3) | VARINT: m.FIELDNAME11 = INT32.read(r); break;
      case (412 << 3) | VARINT: m.FIELDName12 = INT32.read(r); break;
      case (413 << 3) | VARINT: m.FieldName13 = INT32.read(r); break;
      case (414 << 3) | VARINT: m.FieldName14 = INT32.read(r); break;
      case (415 << 3) | VARINT: m.fieldName15 = INT32.read(r); break;
      case (416 << 3) | VARINT: m.fieldName16 = INT32.read(r); break;
      case (417 << 3) | VARINT: m.fieldName17 = INT32.read(r); break;
      case (418 << 3) | VARINT: m.FieldName18 = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.optionalInt32);
    INT64.write(w, 2, m.optionalInt64);
    UINT32.write(w, 3, m.optionalUint32);
    UINT64.write(w, 4, m.optionalUint64);
    SINT32.write(w, 5, m.optionalSint32);
    SINT64.write(w, 6, m.optionalSint64);
    FIXED32.write(w, 7, m.optionalFixed32);
    FIXED64.write(w, 8, m.optionalFixed64);
    SFIXED32.write(w, 9, m.optionalSfixed32);
    SFIXED64.write(w, 10, m.optionalSfixed64);
    FLOAT.write(w, 11, m.optionalFloat);
    DOUBLE.write(w, 12, m.optionalDouble);
    BOOL.write(w, 13, m.optionalBool);
    STRING.write(w, 14, m.optionalString);
    BYTES.write(w, 15, m.optionalBytes);
    w.message(18, TestAllTypesProto3_NestedMessage, m.optionalNestedMessage);
    w.message(19, ForeignMessage, m.optionalForeignMessage);
    ENUM.write(w, 21, m.optionalNestedEnum);
    ENUM.write(w, 22, m.optionalForeignEnum);
    ENUM.write(w, 23, m.optionalAliasedEnum);
    STRING.write(w, 24, m.optionalStringPiece);
    STRING.write(w, 25, m.optionalCord);
    w.message(27, TestAllTypesProto3, m.recursiveMessage);
    INT32_LIST.write(w, 31, m.repeatedInt32);
    INT64_LIST.write(w, 32, m.repeatedInt64);
    UINT32_LIST.write(w, 33, m.repeatedUint32);
    UINT64_LIST.write(w, 34, m.repeatedUint64);
    SINT32_LIST.write(w, 35, m.repeatedSint32);
    SINT64_LIST.write(w, 36, m.repeatedSint64);
    FIXED32_LIST.write(w, 37, m.repeatedFixed32);
    FIXED64_LIST.write(w, 38, m.repeatedFixed64);
    SFIXED32_LIST.write(w, 39, m.repeatedSfixed32);
    SFIXED64_LIST.write(w, 40, m.repeatedSfixed64);
    FLOAT_LIST.write(w, 41, m.repeatedFloat);
    DOUBLE_LIST.write(w, 42, m.repeatedDouble);
    BOOL_LIST.write(w, 43, m.repeatedBool);
    w.repeated(44, STRING, m.repeatedString);
    w.repeated(45, BYTES, m.repeatedBytes);
    w.repeated(48, TestAllTypesProto3_NestedMessage, m.repeatedNestedMessage);
    w.repeated(49, ForeignMessage, m.repeatedForeignMessage);
    ENUM_LIST.write(w, 51, m.repeatedNestedEnum);
    ENUM_LIST.write(w, 52, m.repeatedForeignEnum);
    w.repeated(54, STRING, m.repeatedStringPiece);
    w.repeated(55, STRING, m.repeatedCord);
    MAP.write(w, 56, INT32, INT32, m.mapInt32Int32);
    MAP.write(w, 57, INT64, INT64, m.mapInt64Int64);
    MAP.write(w, 58, UINT32, UINT32, m.mapUint32Uint32);
    MAP.write(w, 59, UINT64, UINT64, m.mapUint64Uint64);
    MAP.write(w, 60, SINT32, SINT32, m.mapSint32Sint32);
    MAP.write(w, 61, SINT64, SINT64, m.mapSint64Sint64);
    MAP.write(w, 62, FIXED32, FIXED32, m.mapFixed32Fixed32);
    MAP.write(w, 63, FIXED64, FIXED64, m.mapFixed64Fixed64);
    MAP.write(w, 64, SFIXED32, SFIXED32, m.mapSfixed32Sfixed32);
    MAP.write(w, 65, SFIXED64, SFIXED64, m.mapSfixed64Sfixed64);
    MAP.write(w, 66, INT32, FLOAT, m.mapInt32Float);
    MAP.write(w, 67, INT32, DOUBLE, m.mapInt32Double);
    MAP.write(w, 68, BOOL, BOOL, m.mapBoolBool);
    MAP.write(w, 69, STRING_KEY, STRING, m.mapStringString);
    MAP.write(w, 70, STRING_KEY, BYTES, m.mapStringBytes);
    MAP.write(w, 71, STRING_KEY, TestAllTypesProto3_NestedMessage, m.mapStringNestedMessage);
    MAP.write(w, 72, STRING_KEY, ForeignMessage, m.mapStringForeignMessage);
    MAP.write(w, 73, STRING_KEY, ENUM, m.mapStringNestedEnum);
    MAP.write(w, 74, STRING_KEY, ENUM, m.mapStringForeignEnum);
    INT32_LIST.write(w, 75, m.packedInt32);
    INT64_LIST.write(w, 76, m.packedInt64);
    UINT32_LIST.write(w, 77, m.packedUint32);
    UINT64_LIST.write(w, 78, m.packedUint64);
    SINT32_LIST.write(w, 79, m.packedSint32);
    SINT64_LIST.write(w, 80, m.packedSint64);
    FIXED32_LIST.write(w, 81, m.packedFixed32);
    FIXED64_LIST.write(w, 82, m.packedFixed64);
    SFIXED32_LIST.write(w, 83, m.packedSfixed32);
    SFIXED64_LIST.write(w, 84, m.packedSfixed64);
    FLOAT_LIST.write(w, 85, m.packedFloat);
    DOUBLE_LIST.write(w, 86, m.packedDouble);
    BOOL_LIST.write(w, 87, m.packedBool);
    ENUM_LIST.write(w, 88, m.packedNestedEnum);
    w.repeated(89, INT32, m.unpackedInt32);
    w.repeated(90, INT64, m.unpackedInt64);
    w.repeated(91, UINT32, m.unpackedUint32);
    w.repeated(92, UINT64, m.unpackedUint64);
    w.repeated(93, SINT32, m.unpackedSint32);
    w.repeated(94, SINT64, m.unpackedSint64);
    w.repeated(95, FIXED32, m.unpackedFixed32);
    w.repeated(96, FIXED64, m.unpackedFixed64);
    w.repeated(97, SFIXED32, m.unpackedSfixed32);
    w.repeated(98, SFIXED64, m.unpackedSfixed64);
    w.repeated(99, FLOAT, m.unpackedFloat);
    w.repeated(100, DOUBLE, m.unpackedDouble);
    w.repeated(101, BOOL, m.unpackedBool);
    w.repeated(102, ENUM, m.unpackedNestedEnum);
    switch (m.oneofField?.case) {
      case "oneofUint32": UINT32.write(w, 111, m.oneofField.value, ALWAYS); break;
      case "oneofNestedMessage": w.message(112, TestAllTypesProto3_NestedMessage, m.oneofField.value, ALWAYS); break;
      case "oneofString": STRING.write(w, 113, m.oneofField.value, ALWAYS); break;
      case "oneofBytes": BYTES.write(w, 114, m.oneofField.value, ALWAYS); break;
      case "oneofBool": BOOL.write(w, 115, m.oneofField.value, ALWAYS); break;
      case "oneofUint64": UINT64.write(w, 116, m.oneofField.value, ALWAYS); break;
      case "oneofFloat": FLOAT.write(w, 117, m.oneofField.value, ALWAYS); break;
      case "oneofDouble": DOUBLE.write(w, 118, m.oneofField.value, ALWAYS); break;
      case "oneofEnum": ENUM.write(w, 119, m.oneofField.value, ALWAYS); break;
      case "oneofNullValue": ENUM.write(w, 120, m.oneofField.value, ALWAYS); break;
      default: w.unset(m.oneofField);
    }
    w.message(201, BoolValue, m.optionalBoolWrapper);
    w.message(202, Int32Value, m.optionalInt32Wrapper);
    w.message(203, Int64Value, m.optionalInt64Wrapper);
    w.message(204, UInt32Value, m.optionalUint32Wrapper);
    w.message(205, UInt64Value, m.optionalUint64Wrapper);
    w.message(206, FloatValue, m.optionalFloatWrapper);
    w.message(207, DoubleValue, m.optionalDoubleWrapper);
    w.message(208, StringValue, m.optionalStringWrapper);
    w.message(209, BytesValue, m.optionalBytesWrapper);
    w.repeated(211, BoolValue, m.repeatedBoolWrapper);
    w.repeated(212, Int32Value, m.repeatedInt32Wrapper);
    w.repeated(213, Int64Value, m.repeatedInt64Wrapper);
    w.repeated(214, UInt32Value, m.repeatedUint32Wrapper);
    w.repeated(215, UInt64Value, m.repeatedUint64Wrapper);
    w.repeated(216, FloatValue, m.repeatedFloatWrapper);
    w.repeated(217, DoubleValue, m.repeatedDoubleWrapper);
    w.repeated(218, StringValue, m.repeatedStringWrapper);
    w.repeated(219, BytesValue, m.repeatedBytesWrapper);
    w.message(301, Duration, m.optionalDuration);
    w.message(302, Timestamp, m.optionalTimestamp);
    w.message(303, FieldMask, m.optionalFieldMask);
    w.message(304, Struct, m.optionalStruct);
    w.message(305, Any, m.optionalAny);
    w.message(306, Value, m.optionalValue);
    ENUM.write(w, 307, m.optionalNullValue);
    w.message(308, Empty, m.optionalEmpty);
    w.repeated(311, Duration, m.repeatedDuration);
    w.repeated(312, Timestamp, m.repeatedTimestamp);
    w.repeated(313, FieldMask, m.repeatedFieldmask);
    w.repeated(315, Any, m.repeatedAny);
    w.repeated(316, Value, m.repeatedValue);
    w.repeated(317, ListValue, m.repeatedListValue);
    w.repeated(318, Empty, m.repeatedEmpty);
    w.repeated(324, Struct, m.repeatedStruct);
    INT32.write(w, 401, m.fieldname1);
    INT32.write(w, 402, m.fieldName2);
    INT32.write(w, 403, m.FieldName3);
    INT32.write(w, 404, m.fieldName4);
    INT32.write(w, 405, m.field0name5);
    INT32.write(w, 406, m.field0Name6);
    INT32.write(w, 407, m.fieldName7);
    INT32.write(w, 408, m.FieldName8);
    INT32.write(w, 409, m.fieldName9);
    INT32.write(w, 410, m.FieldName10);
    INT32.write(w, 411, m.FIELDNAME11);
    INT32.write(w, 412, m.FIELDName12);
    INT32.write(w, 413, m.FieldName13);
    INT32.write(w, 414, m.FieldName14);
    INT32.write(w, 415, m.fieldName15);
    INT32.write(w, 416, m.fieldName16);
    INT32.write(w, 417, m.fieldName17);
    INT32.write(w, 418, m.FieldName18);
    w.unknown(m.$unknown);
  },
});

/** A submessage that can hold its parent's type, for the cases on merging and depth. */
export interface TestAllTypesProto3_NestedMessage extends Message {
  a: number;
  corecursive: TestAllTypesProto3 | undefined;
}

export const TestAllTypesProto3_NestedMessage: Codec<TestAllTypesProto3_NestedMessage> = /* @__PURE__ */ defineMessage<TestAllTypesProto3_NestedMessage>({
  typeName: "protobuf_test_messages.proto3.TestAllTypesProto3.NestedMessage",
  fields: () => ({
    a: [1, "int32"],
    corecursive: [2, TestAllTypesProto3],
  }),
  read(r, m = { a: 0, corecursive: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.a = INT32.read(r); break;
      case (2 << 3) | LEN: m.corecursive = TestAllTypesProto3.read(r, m.corecursive); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.a);
    w.message(2, TestAllTypesProto3, m.corecursive);
    w.unknown(m.$unknown);
  },
});

/** A submessage declared outside the message that uses it. */
export interface ForeignMessage extends Message {
  c: number;
}

export const ForeignMessage: Codec<ForeignMessage> = /* @__PURE__ */ defineMessage<ForeignMessage>({
  typeName: "protobuf_test_messages.proto3.ForeignMessage",
  fields: () => ({
    c: [1, "int32"],
  }),
  read(r, m = { c: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.c = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.c);
    w.unknown(m.$unknown);
  },
});
