import { ALWAYS, BOOL, BYTES, type Codec, closedEnum, DOUBLE, defineMessage, EMPTY_INT32, I64, INT32, INT32_LIST, INT64, LEN, type Message, OPTIONAL, push, REPEATED, REQUIRED, STRING, UINT64, VARINT } from "../../wire/index.ts";

/** A version of the `.proto` language. Later ones have greater numbers. */
export const Edition = {
  EDITION_UNKNOWN: 0,
  /** Stands for all time before a feature existed. */
  EDITION_LEGACY: 900,
  EDITION_PROTO2: 998,
  EDITION_PROTO3: 999,
  EDITION_2023: 1000,
  EDITION_2024: 1001,
  EDITION_2026: 1002,
  EDITION_UNSTABLE: 9999,
  EDITION_1_TEST_ONLY: 1,
  EDITION_2_TEST_ONLY: 2,
  EDITION_99997_TEST_ONLY: 99997,
  EDITION_99998_TEST_ONLY: 99998,
  EDITION_99999_TEST_ONLY: 99999,
  EDITION_MAX: 2147483647,
} as const;
export type Edition = number;

/** Whether other files may name a type. */
export const SymbolVisibility = {
  VISIBILITY_UNSET: 0,
  VISIBILITY_LOCAL: 1,
  VISIBILITY_EXPORT: 2,
} as const;
export type SymbolVisibility = number;

/** Whether each extension in a range must be declared beforehand. */
export const ExtensionRangeOptions_VerificationState = {
  DECLARATION: 0,
  UNVERIFIED: 1,
} as const;
export type ExtensionRangeOptions_VerificationState = number;

/** The type of a field's values. */
export const FieldDescriptorProto_Type = {
  TYPE_DOUBLE: 1,
  TYPE_FLOAT: 2,
  TYPE_INT64: 3,
  TYPE_UINT64: 4,
  TYPE_INT32: 5,
  TYPE_FIXED64: 6,
  TYPE_FIXED32: 7,
  TYPE_BOOL: 8,
  TYPE_STRING: 9,
  TYPE_GROUP: 10,
  TYPE_MESSAGE: 11,
  TYPE_BYTES: 12,
  TYPE_UINT32: 13,
  TYPE_ENUM: 14,
  TYPE_SFIXED32: 15,
  TYPE_SFIXED64: 16,
  TYPE_SINT32: 17,
  TYPE_SINT64: 18,
} as const;
export type FieldDescriptorProto_Type = number;

/** How many values a field has. */
export const FieldDescriptorProto_Label = {
  /** Also a plain field of proto3. */
  LABEL_OPTIONAL: 1,
  LABEL_REQUIRED: 2,
  /** Also a map. */
  LABEL_REPEATED: 3,
} as const;
export type FieldDescriptorProto_Label = number;

/** What the code generated for C++ and Java should favour. */
export const FileOptions_OptimizeMode = {
  SPEED: 1,
  CODE_SIZE: 2,
  LITE_RUNTIME: 3,
} as const;
export type FileOptions_OptimizeMode = number;

/** The class in which C++ keeps a string. */
export const FieldOptions_CType = {
  STRING: 0,
  CORD: 1,
  STRING_PIECE: 2,
} as const;
export type FieldOptions_CType = number;

/** How generated JavaScript should hold a 64-bit integer. */
export const FieldOptions_JSType = {
  JS_NORMAL: 0,
  JS_STRING: 1,
  JS_NUMBER: 2,
} as const;
export type FieldOptions_JSType = number;

/** Whether an option reaches the running program, or only the compiler's plugins. */
export const FieldOptions_OptionRetention = {
  RETENTION_UNKNOWN: 0,
  RETENTION_RUNTIME: 1,
  RETENTION_SOURCE: 2,
} as const;
export type FieldOptions_OptionRetention = number;

/** A kind of declaration on which an option may stand. */
export const FieldOptions_OptionTargetType = {
  TARGET_TYPE_UNKNOWN: 0,
  TARGET_TYPE_FILE: 1,
  TARGET_TYPE_EXTENSION_RANGE: 2,
  TARGET_TYPE_MESSAGE: 3,
  TARGET_TYPE_FIELD: 4,
  TARGET_TYPE_ONEOF: 5,
  TARGET_TYPE_ENUM: 6,
  TARGET_TYPE_ENUM_ENTRY: 7,
  TARGET_TYPE_SERVICE: 8,
  TARGET_TYPE_METHOD: 9,
} as const;
export type FieldOptions_OptionTargetType = number;

/** Whether a call is safe to repeat. */
export const MethodOptions_IdempotencyLevel = {
  IDEMPOTENCY_UNKNOWN: 0,
  /** It only reads. */
  NO_SIDE_EFFECTS: 1,
  /** A second call changes nothing more. */
  IDEMPOTENT: 2,
} as const;
export type MethodOptions_IdempotencyLevel = number;

/** Whether an absent field differs from one that holds its default. */
export const FeatureSet_FieldPresence = {
  FIELD_PRESENCE_UNKNOWN: 0,
  /** It does, as in proto2. */
  EXPLICIT: 1,
  /** It does not, as in proto3. */
  IMPLICIT: 2,
  /** The field must be there. */
  LEGACY_REQUIRED: 3,
} as const;
export type FeatureSet_FieldPresence = number;

/** Whether a field of an enum holds numbers that the enum does not list. An open one does. */
export const FeatureSet_EnumType = {
  ENUM_TYPE_UNKNOWN: 0,
  OPEN: 1,
  CLOSED: 2,
} as const;
export type FeatureSet_EnumType = number;

/** Whether a list of numbers is written as one run, or with a tag for each. */
export const FeatureSet_RepeatedFieldEncoding = {
  REPEATED_FIELD_ENCODING_UNKNOWN: 0,
  PACKED: 1,
  EXPANDED: 2,
} as const;
export type FeatureSet_RepeatedFieldEncoding = number;

/** Whether a reader must refuse a string that is not UTF-8. */
export const FeatureSet_Utf8Validation = {
  UTF8_VALIDATION_UNKNOWN: 0,
  VERIFY: 2,
  NONE: 3,
} as const;
export type FeatureSet_Utf8Validation = number;

/** Whether a nested message stands behind its length, or between two tags as a group does. */
export const FeatureSet_MessageEncoding = {
  MESSAGE_ENCODING_UNKNOWN: 0,
  LENGTH_PREFIXED: 1,
  DELIMITED: 2,
} as const;
export type FeatureSet_MessageEncoding = number;

/** Whether the compiler makes sure that JSON names do not clash. With `ALLOW` it does. */
export const FeatureSet_JsonFormat = {
  JSON_FORMAT_UNKNOWN: 0,
  ALLOW: 1,
  LEGACY_BEST_EFFORT: 2,
} as const;
export type FeatureSet_JsonFormat = number;

/** The rules to which the compiler holds names. */
export const FeatureSet_EnforceNamingStyle = {
  ENFORCE_NAMING_STYLE_UNKNOWN: 0,
  STYLE2024: 1,
  STYLE_LEGACY: 2,
  STYLE2026: 3,
} as const;
export type FeatureSet_EnforceNamingStyle = number;

/** Which types other files may name, of those that do not say. */
export const FeatureSet_VisibilityFeature_DefaultSymbolVisibility = {
  DEFAULT_SYMBOL_VISIBILITY_UNKNOWN: 0,
  EXPORT_ALL: 1,
  EXPORT_TOP_LEVEL: 2,
  LOCAL_ALL: 3,
  /** As `LOCAL_ALL`, and nested types cannot be exported. */
  STRICT: 4,
} as const;
export type FeatureSet_VisibilityFeature_DefaultSymbolVisibility = number;

/** The limits on size to which the compiler holds a schema. */
export const FeatureSet_ProtoLimitsFeature_EnforceProtoLimits = {
  PROTO_LIMITS_UNKNOWN: 0,
  LEGACY_NO_EXPLICIT_LIMITS: 1,
  PROTO_LIMITS2026: 2,
} as const;
export type FeatureSet_ProtoLimitsFeature_EnforceProtoLimits = number;

const EDITION = /* @__PURE__ */ closedEnum(Edition);
const VISIBILITY = /* @__PURE__ */ closedEnum(SymbolVisibility);
const VERIFICATION = /* @__PURE__ */ closedEnum(ExtensionRangeOptions_VerificationState);
const TYPE = /* @__PURE__ */ closedEnum(FieldDescriptorProto_Type);
const LABEL = /* @__PURE__ */ closedEnum(FieldDescriptorProto_Label);
const OPTIMIZE_MODE = /* @__PURE__ */ closedEnum(FileOptions_OptimizeMode);
const C_TYPE = /* @__PURE__ */ closedEnum(FieldOptions_CType);
const JS_TYPE = /* @__PURE__ */ closedEnum(FieldOptions_JSType);
const RETENTION = /* @__PURE__ */ closedEnum(FieldOptions_OptionRetention);
const TARGET_TYPE = /* @__PURE__ */ closedEnum(FieldOptions_OptionTargetType);
const IDEMPOTENCY = /* @__PURE__ */ closedEnum(MethodOptions_IdempotencyLevel);
const FIELD_PRESENCE = /* @__PURE__ */ closedEnum(FeatureSet_FieldPresence);
const ENUM_TYPE = /* @__PURE__ */ closedEnum(FeatureSet_EnumType);
const REPEATED_ENCODING = /* @__PURE__ */ closedEnum(FeatureSet_RepeatedFieldEncoding);
const UTF8_VALIDATION = /* @__PURE__ */ closedEnum(FeatureSet_Utf8Validation);
const MESSAGE_ENCODING = /* @__PURE__ */ closedEnum(FeatureSet_MessageEncoding);
const JSON_FORMAT = /* @__PURE__ */ closedEnum(FeatureSet_JsonFormat);
const NAMING_STYLE = /* @__PURE__ */ closedEnum(FeatureSet_EnforceNamingStyle);
const DEFAULT_VISIBILITY = /* @__PURE__ */ closedEnum(FeatureSet_VisibilityFeature_DefaultSymbolVisibility);
const PROTO_LIMITS = /* @__PURE__ */ closedEnum(FeatureSet_ProtoLimitsFeature_EnforceProtoLimits);

/** A compiled schema, as `protoc -o` and `buf build` write it. */
export interface FileDescriptorSet extends Message {
  file: FileDescriptorProto[];
}

export const FileDescriptorSet: Codec<FileDescriptorSet> = /* @__PURE__ */ defineMessage<FileDescriptorSet>({
  typeName: "google.protobuf.FileDescriptorSet",
  fields: () => ({
    file: [1, FileDescriptorProto, REPEATED],
  }),
  read(r, m = { file: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.file = push(FileDescriptorProto.read(r), m.file); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, FileDescriptorProto, m.file);
    w.unknown(m.$unknown);
  },
});

/** One `.proto` file. */
export interface FileDescriptorProto extends Message {
  /** Its path, as an `import` gives it. */
  name: string | undefined;
  package: string | undefined;
  /** The paths that it imports. */
  dependency: string[];
  messageType: DescriptorProto[];
  enumType: EnumDescriptorProto[];
  service: ServiceDescriptorProto[];
  extension: FieldDescriptorProto[];
  options: FileOptions | undefined;
  /** Only there if the compiler was asked for it. */
  sourceCodeInfo: SourceCodeInfo | undefined;
  /** Indexes into `dependency`. */
  publicDependency: Int32Array;
  /** Indexes into `dependency`. */
  weakDependency: Int32Array;
  /** `proto2`, `proto3` or `editions`. Absent means `proto2`. */
  syntax: string | undefined;
  edition: Edition | undefined;
  /** The paths that it imports for their options alone. */
  optionDependency: string[];
}

export const FileDescriptorProto: Codec<FileDescriptorProto> = /* @__PURE__ */ defineMessage<FileDescriptorProto>({
  typeName: "google.protobuf.FileDescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    package: [2, "string", OPTIONAL],
    dependency: [3, "string", REPEATED],
    messageType: [4, DescriptorProto, REPEATED],
    enumType: [5, EnumDescriptorProto, REPEATED],
    service: [6, ServiceDescriptorProto, REPEATED],
    extension: [7, FieldDescriptorProto, REPEATED],
    options: [8, FileOptions],
    sourceCodeInfo: [9, SourceCodeInfo],
    publicDependency: [10, "int32", { repeated: true, packed: false }],
    weakDependency: [11, "int32", { repeated: true, packed: false }],
    syntax: [12, "string", OPTIONAL],
    edition: [14, Edition, { optional: true, closed: true }],
    optionDependency: [15, "string", REPEATED],
  }),
  read(r, m = {
    name: undefined, package: undefined, dependency: [], messageType: [], enumType: [], service: [], extension: [], options: undefined,
    sourceCodeInfo: undefined, publicDependency: EMPTY_INT32, weakDependency: EMPTY_INT32, syntax: undefined, edition: undefined, optionDependency: [],
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.package = STRING.read(r); break;
      case (3 << 3) | LEN: m.dependency = push(STRING.read(r), m.dependency); break;
      case (4 << 3) | LEN: m.messageType = push(DescriptorProto.read(r), m.messageType); break;
      case (5 << 3) | LEN: m.enumType = push(EnumDescriptorProto.read(r), m.enumType); break;
      case (6 << 3) | LEN: m.service = push(ServiceDescriptorProto.read(r), m.service); break;
      case (7 << 3) | LEN: m.extension = push(FieldDescriptorProto.read(r), m.extension); break;
      case (8 << 3) | LEN: m.options = FileOptions.read(r, m.options); break;
      case (9 << 3) | LEN: m.sourceCodeInfo = SourceCodeInfo.read(r, m.sourceCodeInfo); break;
      case (10 << 3) | LEN: case (10 << 3) | VARINT: m.publicDependency = INT32_LIST.read(r, m.publicDependency); break;
      case (11 << 3) | LEN: case (11 << 3) | VARINT: m.weakDependency = INT32_LIST.read(r, m.weakDependency); break;
      case (12 << 3) | LEN: m.syntax = STRING.read(r); break;
      case (14 << 3) | VARINT: if (EDITION.accepts(r, m)) m.edition = EDITION.read(r); break;
      case (15 << 3) | LEN: m.optionDependency = push(STRING.read(r), m.optionDependency); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    if (m.package !== undefined) STRING.write(w, 2, m.package, ALWAYS);
    w.repeated(3, STRING, m.dependency);
    w.repeated(4, DescriptorProto, m.messageType);
    w.repeated(5, EnumDescriptorProto, m.enumType);
    w.repeated(6, ServiceDescriptorProto, m.service);
    w.repeated(7, FieldDescriptorProto, m.extension);
    w.message(8, FileOptions, m.options);
    w.message(9, SourceCodeInfo, m.sourceCodeInfo);
    w.repeated(10, INT32, m.publicDependency);
    w.repeated(11, INT32, m.weakDependency);
    if (m.syntax !== undefined) STRING.write(w, 12, m.syntax, ALWAYS);
    if (m.edition !== undefined) EDITION.write(w, 14, m.edition, ALWAYS);
    w.repeated(15, STRING, m.optionDependency);
    w.unknown(m.$unknown);
  },
});

/** One message type, with the types declared inside it. */
export interface DescriptorProto extends Message {
  /** Without its package or its parents. */
  name: string | undefined;
  /** In the order of the file, not of their numbers. */
  field: FieldDescriptorProto[];
  /** It includes an entry type for each map. */
  nestedType: DescriptorProto[];
  enumType: EnumDescriptorProto[];
  extensionRange: DescriptorProto_ExtensionRange[];
  /** Extensions that are declared here, of whatever message. */
  extension: FieldDescriptorProto[];
  options: MessageOptions | undefined;
  oneofDecl: OneofDescriptorProto[];
  reservedRange: DescriptorProto_ReservedRange[];
  reservedName: string[];
  visibility: SymbolVisibility | undefined;
}

export const DescriptorProto: Codec<DescriptorProto> = /* @__PURE__ */ defineMessage<DescriptorProto>({
  typeName: "google.protobuf.DescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    field: [2, FieldDescriptorProto, REPEATED],
    nestedType: [3, DescriptorProto, REPEATED],
    enumType: [4, EnumDescriptorProto, REPEATED],
    extensionRange: [5, DescriptorProto_ExtensionRange, REPEATED],
    extension: [6, FieldDescriptorProto, REPEATED],
    options: [7, MessageOptions],
    oneofDecl: [8, OneofDescriptorProto, REPEATED],
    reservedRange: [9, DescriptorProto_ReservedRange, REPEATED],
    reservedName: [10, "string", REPEATED],
    visibility: [11, SymbolVisibility, { optional: true, closed: true }],
  }),
  read(r, m = {
    name: undefined, field: [], nestedType: [], enumType: [], extensionRange: [], extension: [], options: undefined, oneofDecl: [],
    reservedRange: [], reservedName: [], visibility: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.field = push(FieldDescriptorProto.read(r), m.field); break;
      case (3 << 3) | LEN: m.nestedType = push(DescriptorProto.read(r), m.nestedType); break;
      case (4 << 3) | LEN: m.enumType = push(EnumDescriptorProto.read(r), m.enumType); break;
      case (5 << 3) | LEN: m.extensionRange = push(DescriptorProto_ExtensionRange.read(r), m.extensionRange); break;
      case (6 << 3) | LEN: m.extension = push(FieldDescriptorProto.read(r), m.extension); break;
      case (7 << 3) | LEN: m.options = MessageOptions.read(r, m.options); break;
      case (8 << 3) | LEN: m.oneofDecl = push(OneofDescriptorProto.read(r), m.oneofDecl); break;
      case (9 << 3) | LEN: m.reservedRange = push(DescriptorProto_ReservedRange.read(r), m.reservedRange); break;
      case (10 << 3) | LEN: m.reservedName = push(STRING.read(r), m.reservedName); break;
      case (11 << 3) | VARINT: if (VISIBILITY.accepts(r, m)) m.visibility = VISIBILITY.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    w.repeated(2, FieldDescriptorProto, m.field);
    w.repeated(3, DescriptorProto, m.nestedType);
    w.repeated(4, EnumDescriptorProto, m.enumType);
    w.repeated(5, DescriptorProto_ExtensionRange, m.extensionRange);
    w.repeated(6, FieldDescriptorProto, m.extension);
    w.message(7, MessageOptions, m.options);
    w.repeated(8, OneofDescriptorProto, m.oneofDecl);
    w.repeated(9, DescriptorProto_ReservedRange, m.reservedRange);
    w.repeated(10, STRING, m.reservedName);
    if (m.visibility !== undefined) VISIBILITY.write(w, 11, m.visibility, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** Field numbers that a message leaves to extensions. */
export interface DescriptorProto_ExtensionRange extends Message {
  start: number | undefined;
  /** One past the last. */
  end: number | undefined;
  options: ExtensionRangeOptions | undefined;
}

export const DescriptorProto_ExtensionRange: Codec<DescriptorProto_ExtensionRange> = /* @__PURE__ */ defineMessage<DescriptorProto_ExtensionRange>({
  typeName: "google.protobuf.DescriptorProto.ExtensionRange",
  fields: () => ({
    start: [1, "int32", OPTIONAL],
    end: [2, "int32", OPTIONAL],
    options: [3, ExtensionRangeOptions],
  }),
  read(r, m = { start: undefined, end: undefined, options: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.start = INT32.read(r); break;
      case (2 << 3) | VARINT: m.end = INT32.read(r); break;
      case (3 << 3) | LEN: m.options = ExtensionRangeOptions.read(r, m.options); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.start !== undefined) INT32.write(w, 1, m.start, ALWAYS);
    if (m.end !== undefined) INT32.write(w, 2, m.end, ALWAYS);
    w.message(3, ExtensionRangeOptions, m.options);
    w.unknown(m.$unknown);
  },
});

/** Field numbers that a message may not use. */
export interface DescriptorProto_ReservedRange extends Message {
  start: number | undefined;
  /** One past the last. */
  end: number | undefined;
}

export const DescriptorProto_ReservedRange: Codec<DescriptorProto_ReservedRange> = /* @__PURE__ */ defineMessage<DescriptorProto_ReservedRange>({
  typeName: "google.protobuf.DescriptorProto.ReservedRange",
  fields: () => ({
    start: [1, "int32", OPTIONAL],
    end: [2, "int32", OPTIONAL],
  }),
  read(r, m = { start: undefined, end: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.start = INT32.read(r); break;
      case (2 << 3) | VARINT: m.end = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.start !== undefined) INT32.write(w, 1, m.start, ALWAYS);
    if (m.end !== undefined) INT32.write(w, 2, m.end, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** The options of an `extensions` line. */
export interface ExtensionRangeOptions extends Message {
  declaration: ExtensionRangeOptions_Declaration[];
  verification: ExtensionRangeOptions_VerificationState | undefined;
  features: FeatureSet | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const ExtensionRangeOptions: Codec<ExtensionRangeOptions> = /* @__PURE__ */ defineMessage<ExtensionRangeOptions>({
  typeName: "google.protobuf.ExtensionRangeOptions",
  fields: () => ({
    declaration: [2, ExtensionRangeOptions_Declaration, REPEATED],
    verification: [3, ExtensionRangeOptions_VerificationState, { optional: true, closed: true, default: ExtensionRangeOptions_VerificationState.UNVERIFIED }],
    features: [50, FeatureSet],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = { declaration: [], verification: undefined, features: undefined, uninterpretedOption: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: m.declaration = push(ExtensionRangeOptions_Declaration.read(r), m.declaration); break;
      case (3 << 3) | VARINT: if (VERIFICATION.accepts(r, m)) m.verification = VERIFICATION.read(r); break;
      case (50 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(2, ExtensionRangeOptions_Declaration, m.declaration);
    if (m.verification !== undefined) VERIFICATION.write(w, 3, m.verification, ALWAYS);
    w.message(50, FeatureSet, m.features);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** Keeps a number of a range for one extension, so that no other takes it. */
export interface ExtensionRangeOptions_Declaration extends Message {
  number: number | undefined;
  /** The extension's, with a dot in front. */
  fullName: string | undefined;
  /** The name of a scalar type, or a full name with a dot in front. */
  type: string | undefined;
  /** The extension was removed, and its number stays unused. */
  reserved: boolean | undefined;
  repeated: boolean | undefined;
}

export const ExtensionRangeOptions_Declaration: Codec<ExtensionRangeOptions_Declaration> = /* @__PURE__ */ defineMessage<ExtensionRangeOptions_Declaration>({
  typeName: "google.protobuf.ExtensionRangeOptions.Declaration",
  fields: () => ({
    number: [1, "int32", OPTIONAL],
    fullName: [2, "string", OPTIONAL],
    type: [3, "string", OPTIONAL],
    reserved: [5, "bool", OPTIONAL],
    repeated: [6, "bool", OPTIONAL],
  }),
  read(r, m = { number: undefined, fullName: undefined, type: undefined, reserved: undefined, repeated: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.number = INT32.read(r); break;
      case (2 << 3) | LEN: m.fullName = STRING.read(r); break;
      case (3 << 3) | LEN: m.type = STRING.read(r); break;
      case (5 << 3) | VARINT: m.reserved = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.repeated = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.number !== undefined) INT32.write(w, 1, m.number, ALWAYS);
    if (m.fullName !== undefined) STRING.write(w, 2, m.fullName, ALWAYS);
    if (m.type !== undefined) STRING.write(w, 3, m.type, ALWAYS);
    if (m.reserved !== undefined) BOOL.write(w, 5, m.reserved, ALWAYS);
    if (m.repeated !== undefined) BOOL.write(w, 6, m.repeated, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** One field of a message, or one extension. */
export interface FieldDescriptorProto extends Message {
  name: string | undefined;
  /** For an extension, the message that it joins. */
  extendee: string | undefined;
  number: number | undefined;
  label: FieldDescriptorProto_Label | undefined;
  type: FieldDescriptorProto_Type | undefined;
  /** For a message or an enum, its name. A dot in front marks a full name. */
  typeName: string | undefined;
  /** As text. That of `bytes` has C's escapes, and that of an enum is a value's name. */
  defaultValue: string | undefined;
  options: FieldOptions | undefined;
  /** An index into the message's `oneofDecl`. */
  oneofIndex: number | undefined;
  jsonName: string | undefined;
  /** It is marked `optional` in proto3. The compiler gives such a field a oneof of its own. */
  proto3Optional: boolean | undefined;
}

export const FieldDescriptorProto: Codec<FieldDescriptorProto> = /* @__PURE__ */ defineMessage<FieldDescriptorProto>({
  typeName: "google.protobuf.FieldDescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    extendee: [2, "string", OPTIONAL],
    number: [3, "int32", OPTIONAL],
    label: [4, FieldDescriptorProto_Label, { optional: true, closed: true }],
    type: [5, FieldDescriptorProto_Type, { optional: true, closed: true }],
    typeName: [6, "string", OPTIONAL],
    defaultValue: [7, "string", OPTIONAL],
    options: [8, FieldOptions],
    oneofIndex: [9, "int32", OPTIONAL],
    jsonName: [10, "string", OPTIONAL],
    proto3Optional: [17, "bool", OPTIONAL],
  }),
  read(r, m = {
    name: undefined, extendee: undefined, number: undefined, label: undefined, type: undefined, typeName: undefined, defaultValue: undefined,
    options: undefined, oneofIndex: undefined, jsonName: undefined, proto3Optional: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.extendee = STRING.read(r); break;
      case (3 << 3) | VARINT: m.number = INT32.read(r); break;
      case (4 << 3) | VARINT: if (LABEL.accepts(r, m)) m.label = LABEL.read(r); break;
      case (5 << 3) | VARINT: if (TYPE.accepts(r, m)) m.type = TYPE.read(r); break;
      case (6 << 3) | LEN: m.typeName = STRING.read(r); break;
      case (7 << 3) | LEN: m.defaultValue = STRING.read(r); break;
      case (8 << 3) | LEN: m.options = FieldOptions.read(r, m.options); break;
      case (9 << 3) | VARINT: m.oneofIndex = INT32.read(r); break;
      case (10 << 3) | LEN: m.jsonName = STRING.read(r); break;
      case (17 << 3) | VARINT: m.proto3Optional = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    if (m.extendee !== undefined) STRING.write(w, 2, m.extendee, ALWAYS);
    if (m.number !== undefined) INT32.write(w, 3, m.number, ALWAYS);
    if (m.label !== undefined) LABEL.write(w, 4, m.label, ALWAYS);
    if (m.type !== undefined) TYPE.write(w, 5, m.type, ALWAYS);
    if (m.typeName !== undefined) STRING.write(w, 6, m.typeName, ALWAYS);
    if (m.defaultValue !== undefined) STRING.write(w, 7, m.defaultValue, ALWAYS);
    w.message(8, FieldOptions, m.options);
    if (m.oneofIndex !== undefined) INT32.write(w, 9, m.oneofIndex, ALWAYS);
    if (m.jsonName !== undefined) STRING.write(w, 10, m.jsonName, ALWAYS);
    if (m.proto3Optional !== undefined) BOOL.write(w, 17, m.proto3Optional, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** One oneof. Its members point to it with their `oneofIndex`. */
export interface OneofDescriptorProto extends Message {
  name: string | undefined;
  options: OneofOptions | undefined;
}

export const OneofDescriptorProto: Codec<OneofDescriptorProto> = /* @__PURE__ */ defineMessage<OneofDescriptorProto>({
  typeName: "google.protobuf.OneofDescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    options: [2, OneofOptions],
  }),
  read(r, m = { name: undefined, options: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.options = OneofOptions.read(r, m.options); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    w.message(2, OneofOptions, m.options);
    w.unknown(m.$unknown);
  },
});

/** One enum type. */
export interface EnumDescriptorProto extends Message {
  name: string | undefined;
  /** The first is the default. */
  value: EnumValueDescriptorProto[];
  options: EnumOptions | undefined;
  reservedRange: EnumDescriptorProto_EnumReservedRange[];
  reservedName: string[];
  visibility: SymbolVisibility | undefined;
}

export const EnumDescriptorProto: Codec<EnumDescriptorProto> = /* @__PURE__ */ defineMessage<EnumDescriptorProto>({
  typeName: "google.protobuf.EnumDescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    value: [2, EnumValueDescriptorProto, REPEATED],
    options: [3, EnumOptions],
    reservedRange: [4, EnumDescriptorProto_EnumReservedRange, REPEATED],
    reservedName: [5, "string", REPEATED],
    visibility: [6, SymbolVisibility, { optional: true, closed: true }],
  }),
  read(r, m = { name: undefined, value: [], options: undefined, reservedRange: [], reservedName: [], visibility: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.value = push(EnumValueDescriptorProto.read(r), m.value); break;
      case (3 << 3) | LEN: m.options = EnumOptions.read(r, m.options); break;
      case (4 << 3) | LEN: m.reservedRange = push(EnumDescriptorProto_EnumReservedRange.read(r), m.reservedRange); break;
      case (5 << 3) | LEN: m.reservedName = push(STRING.read(r), m.reservedName); break;
      case (6 << 3) | VARINT: if (VISIBILITY.accepts(r, m)) m.visibility = VISIBILITY.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    w.repeated(2, EnumValueDescriptorProto, m.value);
    w.message(3, EnumOptions, m.options);
    w.repeated(4, EnumDescriptorProto_EnumReservedRange, m.reservedRange);
    w.repeated(5, STRING, m.reservedName);
    if (m.visibility !== undefined) VISIBILITY.write(w, 6, m.visibility, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** Numbers that an enum may not use. */
export interface EnumDescriptorProto_EnumReservedRange extends Message {
  start: number | undefined;
  /** The last, unlike the `end` of a message's ranges. */
  end: number | undefined;
}

export const EnumDescriptorProto_EnumReservedRange: Codec<EnumDescriptorProto_EnumReservedRange> = /* @__PURE__ */ defineMessage<EnumDescriptorProto_EnumReservedRange>({
  typeName: "google.protobuf.EnumDescriptorProto.EnumReservedRange",
  fields: () => ({
    start: [1, "int32", OPTIONAL],
    end: [2, "int32", OPTIONAL],
  }),
  read(r, m = { start: undefined, end: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.start = INT32.read(r); break;
      case (2 << 3) | VARINT: m.end = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.start !== undefined) INT32.write(w, 1, m.start, ALWAYS);
    if (m.end !== undefined) INT32.write(w, 2, m.end, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** One named number of an enum. */
export interface EnumValueDescriptorProto extends Message {
  name: string | undefined;
  number: number | undefined;
  options: EnumValueOptions | undefined;
}

export const EnumValueDescriptorProto: Codec<EnumValueDescriptorProto> = /* @__PURE__ */ defineMessage<EnumValueDescriptorProto>({
  typeName: "google.protobuf.EnumValueDescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    number: [2, "int32", OPTIONAL],
    options: [3, EnumValueOptions],
  }),
  read(r, m = { name: undefined, number: undefined, options: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | VARINT: m.number = INT32.read(r); break;
      case (3 << 3) | LEN: m.options = EnumValueOptions.read(r, m.options); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    if (m.number !== undefined) INT32.write(w, 2, m.number, ALWAYS);
    w.message(3, EnumValueOptions, m.options);
    w.unknown(m.$unknown);
  },
});

/** One service, which is a set of remote calls. */
export interface ServiceDescriptorProto extends Message {
  name: string | undefined;
  method: MethodDescriptorProto[];
  options: ServiceOptions | undefined;
}

export const ServiceDescriptorProto: Codec<ServiceDescriptorProto> = /* @__PURE__ */ defineMessage<ServiceDescriptorProto>({
  typeName: "google.protobuf.ServiceDescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    method: [2, MethodDescriptorProto, REPEATED],
    options: [3, ServiceOptions],
  }),
  reservedNames: ["stream"],
  read(r, m = { name: undefined, method: [], options: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.method = push(MethodDescriptorProto.read(r), m.method); break;
      case (3 << 3) | LEN: m.options = ServiceOptions.read(r, m.options); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    w.repeated(2, MethodDescriptorProto, m.method);
    w.message(3, ServiceOptions, m.options);
    w.unknown(m.$unknown);
  },
});

/** One remote call. */
export interface MethodDescriptorProto extends Message {
  name: string | undefined;
  /** The request's type, named as a field's `typeName` is. */
  inputType: string | undefined;
  outputType: string | undefined;
  options: MethodOptions | undefined;
  /** The caller sends many requests. */
  clientStreaming: boolean | undefined;
  /** The server sends many responses. */
  serverStreaming: boolean | undefined;
}

export const MethodDescriptorProto: Codec<MethodDescriptorProto> = /* @__PURE__ */ defineMessage<MethodDescriptorProto>({
  typeName: "google.protobuf.MethodDescriptorProto",
  fields: () => ({
    name: [1, "string", OPTIONAL],
    inputType: [2, "string", OPTIONAL],
    outputType: [3, "string", OPTIONAL],
    options: [4, MethodOptions],
    clientStreaming: [5, "bool", { optional: true, default: false }],
    serverStreaming: [6, "bool", { optional: true, default: false }],
  }),
  read(r, m = { name: undefined, inputType: undefined, outputType: undefined, options: undefined, clientStreaming: undefined, serverStreaming: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.inputType = STRING.read(r); break;
      case (3 << 3) | LEN: m.outputType = STRING.read(r); break;
      case (4 << 3) | LEN: m.options = MethodOptions.read(r, m.options); break;
      case (5 << 3) | VARINT: m.clientStreaming = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.serverStreaming = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    if (m.inputType !== undefined) STRING.write(w, 2, m.inputType, ALWAYS);
    if (m.outputType !== undefined) STRING.write(w, 3, m.outputType, ALWAYS);
    w.message(4, MethodOptions, m.options);
    if (m.clientStreaming !== undefined) BOOL.write(w, 5, m.clientStreaming, ALWAYS);
    if (m.serverStreaming !== undefined) BOOL.write(w, 6, m.serverStreaming, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** The options of a file. All but `features` concern generated code. Custom options are in `$unknown`. */
export interface FileOptions extends Message {
  javaPackage: string | undefined;
  javaOuterClassname: string | undefined;
  optimizeFor: FileOptions_OptimizeMode | undefined;
  javaMultipleFiles: boolean | undefined;
  goPackage: string | undefined;
  ccGenericServices: boolean | undefined;
  javaGenericServices: boolean | undefined;
  pyGenericServices: boolean | undefined;
  javaGenerateEqualsAndHash: boolean | undefined;
  deprecated: boolean | undefined;
  javaStringCheckUtf8: boolean | undefined;
  ccEnableArenas: boolean | undefined;
  objcClassPrefix: string | undefined;
  csharpNamespace: string | undefined;
  swiftPrefix: string | undefined;
  phpClassPrefix: string | undefined;
  phpNamespace: string | undefined;
  phpMetadataNamespace: string | undefined;
  rubyPackage: string | undefined;
  features: FeatureSet | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const FileOptions: Codec<FileOptions> = /* @__PURE__ */ defineMessage<FileOptions>({
  typeName: "google.protobuf.FileOptions",
  fields: () => ({
    javaPackage: [1, "string", OPTIONAL],
    javaOuterClassname: [8, "string", OPTIONAL],
    optimizeFor: [9, FileOptions_OptimizeMode, { optional: true, closed: true, default: FileOptions_OptimizeMode.SPEED }],
    javaMultipleFiles: [10, "bool", { optional: true, default: false }],
    goPackage: [11, "string", OPTIONAL],
    ccGenericServices: [16, "bool", { optional: true, default: false }],
    javaGenericServices: [17, "bool", { optional: true, default: false }],
    pyGenericServices: [18, "bool", { optional: true, default: false }],
    javaGenerateEqualsAndHash: [20, "bool", OPTIONAL],
    deprecated: [23, "bool", { optional: true, default: false }],
    javaStringCheckUtf8: [27, "bool", { optional: true, default: false }],
    ccEnableArenas: [31, "bool", { optional: true, default: true }],
    objcClassPrefix: [36, "string", OPTIONAL],
    csharpNamespace: [37, "string", OPTIONAL],
    swiftPrefix: [39, "string", OPTIONAL],
    phpClassPrefix: [40, "string", OPTIONAL],
    phpNamespace: [41, "string", OPTIONAL],
    phpMetadataNamespace: [44, "string", OPTIONAL],
    rubyPackage: [45, "string", OPTIONAL],
    features: [50, FeatureSet],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  reservedNames: ["php_generic_services"],
  read(r, m = {
    javaPackage: undefined, javaOuterClassname: undefined, optimizeFor: undefined, javaMultipleFiles: undefined, goPackage: undefined,
    ccGenericServices: undefined, javaGenericServices: undefined, pyGenericServices: undefined, javaGenerateEqualsAndHash: undefined,
    deprecated: undefined, javaStringCheckUtf8: undefined, ccEnableArenas: undefined, objcClassPrefix: undefined, csharpNamespace: undefined,
    swiftPrefix: undefined, phpClassPrefix: undefined, phpNamespace: undefined, phpMetadataNamespace: undefined, rubyPackage: undefined,
    features: undefined, uninterpretedOption: [],
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.javaPackage = STRING.read(r); break;
      case (8 << 3) | LEN: m.javaOuterClassname = STRING.read(r); break;
      case (9 << 3) | VARINT: if (OPTIMIZE_MODE.accepts(r, m)) m.optimizeFor = OPTIMIZE_MODE.read(r); break;
      case (10 << 3) | VARINT: m.javaMultipleFiles = BOOL.read(r); break;
      case (11 << 3) | LEN: m.goPackage = STRING.read(r); break;
      case (16 << 3) | VARINT: m.ccGenericServices = BOOL.read(r); break;
      case (17 << 3) | VARINT: m.javaGenericServices = BOOL.read(r); break;
      case (18 << 3) | VARINT: m.pyGenericServices = BOOL.read(r); break;
      case (20 << 3) | VARINT: m.javaGenerateEqualsAndHash = BOOL.read(r); break;
      case (23 << 3) | VARINT: m.deprecated = BOOL.read(r); break;
      case (27 << 3) | VARINT: m.javaStringCheckUtf8 = BOOL.read(r); break;
      case (31 << 3) | VARINT: m.ccEnableArenas = BOOL.read(r); break;
      case (36 << 3) | LEN: m.objcClassPrefix = STRING.read(r); break;
      case (37 << 3) | LEN: m.csharpNamespace = STRING.read(r); break;
      case (39 << 3) | LEN: m.swiftPrefix = STRING.read(r); break;
      case (40 << 3) | LEN: m.phpClassPrefix = STRING.read(r); break;
      case (41 << 3) | LEN: m.phpNamespace = STRING.read(r); break;
      case (44 << 3) | LEN: m.phpMetadataNamespace = STRING.read(r); break;
      case (45 << 3) | LEN: m.rubyPackage = STRING.read(r); break;
      case (50 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.javaPackage !== undefined) STRING.write(w, 1, m.javaPackage, ALWAYS);
    if (m.javaOuterClassname !== undefined) STRING.write(w, 8, m.javaOuterClassname, ALWAYS);
    if (m.optimizeFor !== undefined) OPTIMIZE_MODE.write(w, 9, m.optimizeFor, ALWAYS);
    if (m.javaMultipleFiles !== undefined) BOOL.write(w, 10, m.javaMultipleFiles, ALWAYS);
    if (m.goPackage !== undefined) STRING.write(w, 11, m.goPackage, ALWAYS);
    if (m.ccGenericServices !== undefined) BOOL.write(w, 16, m.ccGenericServices, ALWAYS);
    if (m.javaGenericServices !== undefined) BOOL.write(w, 17, m.javaGenericServices, ALWAYS);
    if (m.pyGenericServices !== undefined) BOOL.write(w, 18, m.pyGenericServices, ALWAYS);
    if (m.javaGenerateEqualsAndHash !== undefined) BOOL.write(w, 20, m.javaGenerateEqualsAndHash, ALWAYS);
    if (m.deprecated !== undefined) BOOL.write(w, 23, m.deprecated, ALWAYS);
    if (m.javaStringCheckUtf8 !== undefined) BOOL.write(w, 27, m.javaStringCheckUtf8, ALWAYS);
    if (m.ccEnableArenas !== undefined) BOOL.write(w, 31, m.ccEnableArenas, ALWAYS);
    if (m.objcClassPrefix !== undefined) STRING.write(w, 36, m.objcClassPrefix, ALWAYS);
    if (m.csharpNamespace !== undefined) STRING.write(w, 37, m.csharpNamespace, ALWAYS);
    if (m.swiftPrefix !== undefined) STRING.write(w, 39, m.swiftPrefix, ALWAYS);
    if (m.phpClassPrefix !== undefined) STRING.write(w, 40, m.phpClassPrefix, ALWAYS);
    if (m.phpNamespace !== undefined) STRING.write(w, 41, m.phpNamespace, ALWAYS);
    if (m.phpMetadataNamespace !== undefined) STRING.write(w, 44, m.phpMetadataNamespace, ALWAYS);
    if (m.rubyPackage !== undefined) STRING.write(w, 45, m.rubyPackage, ALWAYS);
    w.message(50, FeatureSet, m.features);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** The options of a message type. Custom options are in `$unknown`. */
export interface MessageOptions extends Message {
  /** It holds only extensions, in an older encoding. */
  messageSetWireFormat: boolean | undefined;
  noStandardDescriptorAccessor: boolean | undefined;
  deprecated: boolean | undefined;
  /** The compiler made this type, for the key and the value of a map. */
  mapEntry: boolean | undefined;
  deprecatedLegacyJsonFieldConflicts: boolean | undefined;
  features: FeatureSet | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const MessageOptions: Codec<MessageOptions> = /* @__PURE__ */ defineMessage<MessageOptions>({
  typeName: "google.protobuf.MessageOptions",
  fields: () => ({
    messageSetWireFormat: [1, "bool", { optional: true, default: false }],
    noStandardDescriptorAccessor: [2, "bool", { optional: true, default: false }],
    deprecated: [3, "bool", { optional: true, default: false }],
    mapEntry: [7, "bool", OPTIONAL],
    deprecatedLegacyJsonFieldConflicts: [11, "bool", OPTIONAL],
    features: [12, FeatureSet],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = {
    messageSetWireFormat: undefined, noStandardDescriptorAccessor: undefined, deprecated: undefined, mapEntry: undefined,
    deprecatedLegacyJsonFieldConflicts: undefined, features: undefined, uninterpretedOption: [],
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.messageSetWireFormat = BOOL.read(r); break;
      case (2 << 3) | VARINT: m.noStandardDescriptorAccessor = BOOL.read(r); break;
      case (3 << 3) | VARINT: m.deprecated = BOOL.read(r); break;
      case (7 << 3) | VARINT: m.mapEntry = BOOL.read(r); break;
      case (11 << 3) | VARINT: m.deprecatedLegacyJsonFieldConflicts = BOOL.read(r); break;
      case (12 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.messageSetWireFormat !== undefined) BOOL.write(w, 1, m.messageSetWireFormat, ALWAYS);
    if (m.noStandardDescriptorAccessor !== undefined) BOOL.write(w, 2, m.noStandardDescriptorAccessor, ALWAYS);
    if (m.deprecated !== undefined) BOOL.write(w, 3, m.deprecated, ALWAYS);
    if (m.mapEntry !== undefined) BOOL.write(w, 7, m.mapEntry, ALWAYS);
    if (m.deprecatedLegacyJsonFieldConflicts !== undefined) BOOL.write(w, 11, m.deprecatedLegacyJsonFieldConflicts, ALWAYS);
    w.message(12, FeatureSet, m.features);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** The options of a field. Custom options are in `$unknown`. */
export interface FieldOptions extends Message {
  ctype: FieldOptions_CType | undefined;
  /** Writes a list of numbers as one run. If absent, proto3 does and proto2 does not. */
  packed: boolean | undefined;
  deprecated: boolean | undefined;
  /** A reader may put off decoding this message until it is used. */
  lazy: boolean | undefined;
  jstype: FieldOptions_JSType | undefined;
  weak: boolean | undefined;
  /** As `lazy`, and its bytes need not be checked before then. */
  unverifiedLazy: boolean | undefined;
  /** Its value is a secret, to be kept out of logs. */
  debugRedact: boolean | undefined;
  /** This and `targets` concern a field that is itself an option. */
  retention: FieldOptions_OptionRetention | undefined;
  targets: FieldOptions_OptionTargetType[];
  /** This and `featureSupport` concern a field that is itself a feature. */
  editionDefaults: FieldOptions_EditionDefault[];
  features: FeatureSet | undefined;
  featureSupport: FieldOptions_FeatureSupport | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const FieldOptions: Codec<FieldOptions> = /* @__PURE__ */ defineMessage<FieldOptions>({
  typeName: "google.protobuf.FieldOptions",
  fields: () => ({
    ctype: [1, FieldOptions_CType, { optional: true, closed: true, default: FieldOptions_CType.STRING }],
    packed: [2, "bool", OPTIONAL],
    deprecated: [3, "bool", { optional: true, default: false }],
    lazy: [5, "bool", { optional: true, default: false }],
    jstype: [6, FieldOptions_JSType, { optional: true, closed: true, default: FieldOptions_JSType.JS_NORMAL }],
    weak: [10, "bool", { optional: true, default: false }],
    unverifiedLazy: [15, "bool", { optional: true, default: false }],
    debugRedact: [16, "bool", { optional: true, default: false }],
    retention: [17, FieldOptions_OptionRetention, { optional: true, closed: true }],
    targets: [19, FieldOptions_OptionTargetType, { repeated: true, packed: false, closed: true }],
    editionDefaults: [20, FieldOptions_EditionDefault, REPEATED],
    features: [21, FeatureSet],
    featureSupport: [22, FieldOptions_FeatureSupport],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = {
    ctype: undefined, packed: undefined, deprecated: undefined, lazy: undefined, jstype: undefined, weak: undefined, unverifiedLazy: undefined,
    debugRedact: undefined, retention: undefined, targets: [], editionDefaults: [], features: undefined, featureSupport: undefined, uninterpretedOption: [],
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: if (C_TYPE.accepts(r, m)) m.ctype = C_TYPE.read(r); break;
      case (2 << 3) | VARINT: m.packed = BOOL.read(r); break;
      case (3 << 3) | VARINT: m.deprecated = BOOL.read(r); break;
      case (5 << 3) | VARINT: m.lazy = BOOL.read(r); break;
      case (6 << 3) | VARINT: if (JS_TYPE.accepts(r, m)) m.jstype = JS_TYPE.read(r); break;
      case (10 << 3) | VARINT: m.weak = BOOL.read(r); break;
      case (15 << 3) | VARINT: m.unverifiedLazy = BOOL.read(r); break;
      case (16 << 3) | VARINT: m.debugRedact = BOOL.read(r); break;
      case (17 << 3) | VARINT: if (RETENTION.accepts(r, m)) m.retention = RETENTION.read(r); break;
      case (19 << 3) | LEN: case (19 << 3) | VARINT: m.targets = TARGET_TYPE.readList(r, m.targets, m); break;
      case (20 << 3) | LEN: m.editionDefaults = push(FieldOptions_EditionDefault.read(r), m.editionDefaults); break;
      case (21 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (22 << 3) | LEN: m.featureSupport = FieldOptions_FeatureSupport.read(r, m.featureSupport); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.ctype !== undefined) C_TYPE.write(w, 1, m.ctype, ALWAYS);
    if (m.packed !== undefined) BOOL.write(w, 2, m.packed, ALWAYS);
    if (m.deprecated !== undefined) BOOL.write(w, 3, m.deprecated, ALWAYS);
    if (m.lazy !== undefined) BOOL.write(w, 5, m.lazy, ALWAYS);
    if (m.jstype !== undefined) JS_TYPE.write(w, 6, m.jstype, ALWAYS);
    if (m.weak !== undefined) BOOL.write(w, 10, m.weak, ALWAYS);
    if (m.unverifiedLazy !== undefined) BOOL.write(w, 15, m.unverifiedLazy, ALWAYS);
    if (m.debugRedact !== undefined) BOOL.write(w, 16, m.debugRedact, ALWAYS);
    if (m.retention !== undefined) RETENTION.write(w, 17, m.retention, ALWAYS);
    w.repeated(19, TARGET_TYPE, m.targets);
    w.repeated(20, FieldOptions_EditionDefault, m.editionDefaults);
    w.message(21, FeatureSet, m.features);
    w.message(22, FieldOptions_FeatureSupport, m.featureSupport);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** The value that a feature has from one edition on. */
export interface FieldOptions_EditionDefault extends Message {
  /** In text format. */
  value: string | undefined;
  edition: Edition | undefined;
}

export const FieldOptions_EditionDefault: Codec<FieldOptions_EditionDefault> = /* @__PURE__ */ defineMessage<FieldOptions_EditionDefault>({
  typeName: "google.protobuf.FieldOptions.EditionDefault",
  fields: () => ({
    value: [2, "string", OPTIONAL],
    edition: [3, Edition, { optional: true, closed: true }],
  }),
  read(r, m = { value: undefined, edition: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: m.value = STRING.read(r); break;
      case (3 << 3) | VARINT: if (EDITION.accepts(r, m)) m.edition = EDITION.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.value !== undefined) STRING.write(w, 2, m.value, ALWAYS);
    if (m.edition !== undefined) EDITION.write(w, 3, m.edition, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** The editions in which a feature may be set, and what the compiler says in later ones. */
export interface FieldOptions_FeatureSupport extends Message {
  editionIntroduced: Edition | undefined;
  editionDeprecated: Edition | undefined;
  deprecationWarning: string | undefined;
  editionRemoved: Edition | undefined;
  removalError: string | undefined;
}

export const FieldOptions_FeatureSupport: Codec<FieldOptions_FeatureSupport> = /* @__PURE__ */ defineMessage<FieldOptions_FeatureSupport>({
  typeName: "google.protobuf.FieldOptions.FeatureSupport",
  fields: () => ({
    editionIntroduced: [1, Edition, { optional: true, closed: true }],
    editionDeprecated: [2, Edition, { optional: true, closed: true }],
    deprecationWarning: [3, "string", OPTIONAL],
    editionRemoved: [4, Edition, { optional: true, closed: true }],
    removalError: [5, "string", OPTIONAL],
  }),
  read(r, m = { editionIntroduced: undefined, editionDeprecated: undefined, deprecationWarning: undefined, editionRemoved: undefined, removalError: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: if (EDITION.accepts(r, m)) m.editionIntroduced = EDITION.read(r); break;
      case (2 << 3) | VARINT: if (EDITION.accepts(r, m)) m.editionDeprecated = EDITION.read(r); break;
      case (3 << 3) | LEN: m.deprecationWarning = STRING.read(r); break;
      case (4 << 3) | VARINT: if (EDITION.accepts(r, m)) m.editionRemoved = EDITION.read(r); break;
      case (5 << 3) | LEN: m.removalError = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.editionIntroduced !== undefined) EDITION.write(w, 1, m.editionIntroduced, ALWAYS);
    if (m.editionDeprecated !== undefined) EDITION.write(w, 2, m.editionDeprecated, ALWAYS);
    if (m.deprecationWarning !== undefined) STRING.write(w, 3, m.deprecationWarning, ALWAYS);
    if (m.editionRemoved !== undefined) EDITION.write(w, 4, m.editionRemoved, ALWAYS);
    if (m.removalError !== undefined) STRING.write(w, 5, m.removalError, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** The options of a oneof. Custom options are in `$unknown`. */
export interface OneofOptions extends Message {
  features: FeatureSet | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const OneofOptions: Codec<OneofOptions> = /* @__PURE__ */ defineMessage<OneofOptions>({
  typeName: "google.protobuf.OneofOptions",
  fields: () => ({
    features: [1, FeatureSet],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = { features: undefined, uninterpretedOption: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, FeatureSet, m.features);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** The options of an enum type. Custom options are in `$unknown`. */
export interface EnumOptions extends Message {
  /** Several names may have one number. */
  allowAlias: boolean | undefined;
  deprecated: boolean | undefined;
  deprecatedLegacyJsonFieldConflicts: boolean | undefined;
  features: FeatureSet | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const EnumOptions: Codec<EnumOptions> = /* @__PURE__ */ defineMessage<EnumOptions>({
  typeName: "google.protobuf.EnumOptions",
  fields: () => ({
    allowAlias: [2, "bool", OPTIONAL],
    deprecated: [3, "bool", { optional: true, default: false }],
    deprecatedLegacyJsonFieldConflicts: [6, "bool", OPTIONAL],
    features: [7, FeatureSet],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = { allowAlias: undefined, deprecated: undefined, deprecatedLegacyJsonFieldConflicts: undefined, features: undefined, uninterpretedOption: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | VARINT: m.allowAlias = BOOL.read(r); break;
      case (3 << 3) | VARINT: m.deprecated = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.deprecatedLegacyJsonFieldConflicts = BOOL.read(r); break;
      case (7 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.allowAlias !== undefined) BOOL.write(w, 2, m.allowAlias, ALWAYS);
    if (m.deprecated !== undefined) BOOL.write(w, 3, m.deprecated, ALWAYS);
    if (m.deprecatedLegacyJsonFieldConflicts !== undefined) BOOL.write(w, 6, m.deprecatedLegacyJsonFieldConflicts, ALWAYS);
    w.message(7, FeatureSet, m.features);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** The options of one value of an enum. Custom options are in `$unknown`. */
export interface EnumValueOptions extends Message {
  deprecated: boolean | undefined;
  features: FeatureSet | undefined;
  /** Fields that are marked with this value are secrets, to be kept out of logs. */
  debugRedact: boolean | undefined;
  featureSupport: FieldOptions_FeatureSupport | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const EnumValueOptions: Codec<EnumValueOptions> = /* @__PURE__ */ defineMessage<EnumValueOptions>({
  typeName: "google.protobuf.EnumValueOptions",
  fields: () => ({
    deprecated: [1, "bool", { optional: true, default: false }],
    features: [2, FeatureSet],
    debugRedact: [3, "bool", { optional: true, default: false }],
    featureSupport: [4, FieldOptions_FeatureSupport],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = { deprecated: undefined, features: undefined, debugRedact: undefined, featureSupport: undefined, uninterpretedOption: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.deprecated = BOOL.read(r); break;
      case (2 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (3 << 3) | VARINT: m.debugRedact = BOOL.read(r); break;
      case (4 << 3) | LEN: m.featureSupport = FieldOptions_FeatureSupport.read(r, m.featureSupport); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.deprecated !== undefined) BOOL.write(w, 1, m.deprecated, ALWAYS);
    w.message(2, FeatureSet, m.features);
    if (m.debugRedact !== undefined) BOOL.write(w, 3, m.debugRedact, ALWAYS);
    w.message(4, FieldOptions_FeatureSupport, m.featureSupport);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** The options of a service. Custom options are in `$unknown`. */
export interface ServiceOptions extends Message {
  deprecated: boolean | undefined;
  features: FeatureSet | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const ServiceOptions: Codec<ServiceOptions> = /* @__PURE__ */ defineMessage<ServiceOptions>({
  typeName: "google.protobuf.ServiceOptions",
  fields: () => ({
    deprecated: [33, "bool", { optional: true, default: false }],
    features: [34, FeatureSet],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = { deprecated: undefined, features: undefined, uninterpretedOption: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (33 << 3) | VARINT: m.deprecated = BOOL.read(r); break;
      case (34 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.deprecated !== undefined) BOOL.write(w, 33, m.deprecated, ALWAYS);
    w.message(34, FeatureSet, m.features);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** The options of a remote call. Custom options are in `$unknown`. */
export interface MethodOptions extends Message {
  deprecated: boolean | undefined;
  idempotencyLevel: MethodOptions_IdempotencyLevel | undefined;
  features: FeatureSet | undefined;
  uninterpretedOption: UninterpretedOption[];
}

export const MethodOptions: Codec<MethodOptions> = /* @__PURE__ */ defineMessage<MethodOptions>({
  typeName: "google.protobuf.MethodOptions",
  fields: () => ({
    deprecated: [33, "bool", { optional: true, default: false }],
    idempotencyLevel: [34, MethodOptions_IdempotencyLevel, { optional: true, closed: true, default: MethodOptions_IdempotencyLevel.IDEMPOTENCY_UNKNOWN }],
    features: [35, FeatureSet],
    uninterpretedOption: [999, UninterpretedOption, REPEATED],
  }),
  read(r, m = { deprecated: undefined, idempotencyLevel: undefined, features: undefined, uninterpretedOption: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (33 << 3) | VARINT: m.deprecated = BOOL.read(r); break;
      case (34 << 3) | VARINT: if (IDEMPOTENCY.accepts(r, m)) m.idempotencyLevel = IDEMPOTENCY.read(r); break;
      case (35 << 3) | LEN: m.features = FeatureSet.read(r, m.features); break;
      case (999 << 3) | LEN: m.uninterpretedOption = push(UninterpretedOption.read(r), m.uninterpretedOption); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.deprecated !== undefined) BOOL.write(w, 33, m.deprecated, ALWAYS);
    if (m.idempotencyLevel !== undefined) IDEMPOTENCY.write(w, 34, m.idempotencyLevel, ALWAYS);
    w.message(35, FeatureSet, m.features);
    w.repeated(999, UninterpretedOption, m.uninterpretedOption);
    w.unknown(m.$unknown);
  },
});

/** An option as the parser saw it, with one of the values set. A compiler's finished output has none of these. */
export interface UninterpretedOption extends Message {
  name: UninterpretedOption_NamePart[];
  identifierValue: string | undefined;
  positiveIntValue: bigint | undefined;
  negativeIntValue: bigint | undefined;
  doubleValue: number | undefined;
  stringValue: Uint8Array | undefined;
  /** A message in text format. */
  aggregateValue: string | undefined;
}

export const UninterpretedOption: Codec<UninterpretedOption> = /* @__PURE__ */ defineMessage<UninterpretedOption>({
  typeName: "google.protobuf.UninterpretedOption",
  fields: () => ({
    name: [2, UninterpretedOption_NamePart, REPEATED],
    identifierValue: [3, "string", OPTIONAL],
    positiveIntValue: [4, "uint64", OPTIONAL],
    negativeIntValue: [5, "int64", OPTIONAL],
    doubleValue: [6, "double", OPTIONAL],
    stringValue: [7, "bytes", OPTIONAL],
    aggregateValue: [8, "string", OPTIONAL],
  }),
  read(r, m = {
    name: [], identifierValue: undefined, positiveIntValue: undefined, negativeIntValue: undefined, doubleValue: undefined,
    stringValue: undefined, aggregateValue: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: m.name = push(UninterpretedOption_NamePart.read(r), m.name); break;
      case (3 << 3) | LEN: m.identifierValue = STRING.read(r); break;
      case (4 << 3) | VARINT: m.positiveIntValue = UINT64.read(r); break;
      case (5 << 3) | VARINT: m.negativeIntValue = INT64.read(r); break;
      case (6 << 3) | I64: m.doubleValue = DOUBLE.read(r); break;
      case (7 << 3) | LEN: m.stringValue = BYTES.read(r); break;
      case (8 << 3) | LEN: m.aggregateValue = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(2, UninterpretedOption_NamePart, m.name);
    if (m.identifierValue !== undefined) STRING.write(w, 3, m.identifierValue, ALWAYS);
    if (m.positiveIntValue !== undefined) UINT64.write(w, 4, m.positiveIntValue, ALWAYS);
    if (m.negativeIntValue !== undefined) INT64.write(w, 5, m.negativeIntValue, ALWAYS);
    if (m.doubleValue !== undefined) DOUBLE.write(w, 6, m.doubleValue, ALWAYS);
    if (m.stringValue !== undefined) BYTES.write(w, 7, m.stringValue, ALWAYS);
    if (m.aggregateValue !== undefined) STRING.write(w, 8, m.aggregateValue, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** One step of an option's dotted name. */
export interface UninterpretedOption_NamePart extends Message {
  namePart: string | undefined;
  /** It stood in parentheses. */
  isExtension: boolean | undefined;
}

export const UninterpretedOption_NamePart: Codec<UninterpretedOption_NamePart> = /* @__PURE__ */ defineMessage<UninterpretedOption_NamePart>({
  typeName: "google.protobuf.UninterpretedOption.NamePart",
  fields: () => ({
    namePart: [1, "string", REQUIRED],
    isExtension: [2, "bool", REQUIRED],
  }),
  read(r, m = { namePart: undefined, isExtension: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.namePart = STRING.read(r); break;
      case (2 << 3) | VARINT: m.isExtension = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.namePart !== undefined) STRING.write(w, 1, m.namePart, ALWAYS);
    if (m.isExtension !== undefined) BOOL.write(w, 2, m.isExtension, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** The rules that a declaration sets for itself and its contents. Absent ones come from its parent, or at last from the edition. */
export interface FeatureSet extends Message {
  fieldPresence: FeatureSet_FieldPresence | undefined;
  enumType: FeatureSet_EnumType | undefined;
  repeatedFieldEncoding: FeatureSet_RepeatedFieldEncoding | undefined;
  utf8Validation: FeatureSet_Utf8Validation | undefined;
  messageEncoding: FeatureSet_MessageEncoding | undefined;
  jsonFormat: FeatureSet_JsonFormat | undefined;
  enforceNamingStyle: FeatureSet_EnforceNamingStyle | undefined;
  defaultSymbolVisibility: FeatureSet_VisibilityFeature_DefaultSymbolVisibility | undefined;
  enforceProtoLimits: FeatureSet_ProtoLimitsFeature_EnforceProtoLimits | undefined;
}

export const FeatureSet: Codec<FeatureSet> = /* @__PURE__ */ defineMessage<FeatureSet>({
  typeName: "google.protobuf.FeatureSet",
  fields: () => ({
    fieldPresence: [1, FeatureSet_FieldPresence, { optional: true, closed: true }],
    enumType: [2, FeatureSet_EnumType, { optional: true, closed: true }],
    repeatedFieldEncoding: [3, FeatureSet_RepeatedFieldEncoding, { optional: true, closed: true }],
    utf8Validation: [4, FeatureSet_Utf8Validation, { optional: true, closed: true }],
    messageEncoding: [5, FeatureSet_MessageEncoding, { optional: true, closed: true }],
    jsonFormat: [6, FeatureSet_JsonFormat, { optional: true, closed: true }],
    enforceNamingStyle: [7, FeatureSet_EnforceNamingStyle, { optional: true, closed: true }],
    defaultSymbolVisibility: [8, FeatureSet_VisibilityFeature_DefaultSymbolVisibility, { optional: true, closed: true }],
    enforceProtoLimits: [9, FeatureSet_ProtoLimitsFeature_EnforceProtoLimits, { optional: true, closed: true }],
  }),
  read(r, m = {
    fieldPresence: undefined, enumType: undefined, repeatedFieldEncoding: undefined, utf8Validation: undefined, messageEncoding: undefined,
    jsonFormat: undefined, enforceNamingStyle: undefined, defaultSymbolVisibility: undefined, enforceProtoLimits: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: if (FIELD_PRESENCE.accepts(r, m)) m.fieldPresence = FIELD_PRESENCE.read(r); break;
      case (2 << 3) | VARINT: if (ENUM_TYPE.accepts(r, m)) m.enumType = ENUM_TYPE.read(r); break;
      case (3 << 3) | VARINT: if (REPEATED_ENCODING.accepts(r, m)) m.repeatedFieldEncoding = REPEATED_ENCODING.read(r); break;
      case (4 << 3) | VARINT: if (UTF8_VALIDATION.accepts(r, m)) m.utf8Validation = UTF8_VALIDATION.read(r); break;
      case (5 << 3) | VARINT: if (MESSAGE_ENCODING.accepts(r, m)) m.messageEncoding = MESSAGE_ENCODING.read(r); break;
      case (6 << 3) | VARINT: if (JSON_FORMAT.accepts(r, m)) m.jsonFormat = JSON_FORMAT.read(r); break;
      case (7 << 3) | VARINT: if (NAMING_STYLE.accepts(r, m)) m.enforceNamingStyle = NAMING_STYLE.read(r); break;
      case (8 << 3) | VARINT: if (DEFAULT_VISIBILITY.accepts(r, m)) m.defaultSymbolVisibility = DEFAULT_VISIBILITY.read(r); break;
      case (9 << 3) | VARINT: if (PROTO_LIMITS.accepts(r, m)) m.enforceProtoLimits = PROTO_LIMITS.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.fieldPresence !== undefined) FIELD_PRESENCE.write(w, 1, m.fieldPresence, ALWAYS);
    if (m.enumType !== undefined) ENUM_TYPE.write(w, 2, m.enumType, ALWAYS);
    if (m.repeatedFieldEncoding !== undefined) REPEATED_ENCODING.write(w, 3, m.repeatedFieldEncoding, ALWAYS);
    if (m.utf8Validation !== undefined) UTF8_VALIDATION.write(w, 4, m.utf8Validation, ALWAYS);
    if (m.messageEncoding !== undefined) MESSAGE_ENCODING.write(w, 5, m.messageEncoding, ALWAYS);
    if (m.jsonFormat !== undefined) JSON_FORMAT.write(w, 6, m.jsonFormat, ALWAYS);
    if (m.enforceNamingStyle !== undefined) NAMING_STYLE.write(w, 7, m.enforceNamingStyle, ALWAYS);
    if (m.defaultSymbolVisibility !== undefined) DEFAULT_VISIBILITY.write(w, 8, m.defaultSymbolVisibility, ALWAYS);
    if (m.enforceProtoLimits !== undefined) PROTO_LIMITS.write(w, 9, m.enforceProtoLimits, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** Where a file's declarations stand in its text, and their comments. */
export interface SourceCodeInfo extends Message {
  location: SourceCodeInfo_Location[];
}

export const SourceCodeInfo: Codec<SourceCodeInfo> = /* @__PURE__ */ defineMessage<SourceCodeInfo>({
  typeName: "google.protobuf.SourceCodeInfo",
  fields: () => ({
    location: [1, SourceCodeInfo_Location, REPEATED],
  }),
  read(r, m = { location: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.location = push(SourceCodeInfo_Location.read(r), m.location); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, SourceCodeInfo_Location, m.location);
    w.unknown(m.$unknown);
  },
});

/** The place of one declaration, or of a part of one. */
export interface SourceCodeInfo_Location extends Message {
  /** The field numbers and list indexes that lead to it from the `FileDescriptorProto`. */
  path: Int32Array;
  /** The line and column of its start and of its end, from 0. The second line is left out if it equals the first. */
  span: Int32Array;
  leadingComments: string | undefined;
  trailingComments: string | undefined;
  /** Comments above it that an empty line sets apart. */
  leadingDetachedComments: string[];
}

export const SourceCodeInfo_Location: Codec<SourceCodeInfo_Location> = /* @__PURE__ */ defineMessage<SourceCodeInfo_Location>({
  typeName: "google.protobuf.SourceCodeInfo.Location",
  fields: () => ({
    path: [1, "int32", REPEATED],
    span: [2, "int32", REPEATED],
    leadingComments: [3, "string", OPTIONAL],
    trailingComments: [4, "string", OPTIONAL],
    leadingDetachedComments: [6, "string", REPEATED],
  }),
  read(r, m = { path: EMPTY_INT32, span: EMPTY_INT32, leadingComments: undefined, trailingComments: undefined, leadingDetachedComments: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: case (1 << 3) | VARINT: m.path = INT32_LIST.read(r, m.path); break;
      case (2 << 3) | LEN: case (2 << 3) | VARINT: m.span = INT32_LIST.read(r, m.span); break;
      case (3 << 3) | LEN: m.leadingComments = STRING.read(r); break;
      case (4 << 3) | LEN: m.trailingComments = STRING.read(r); break;
      case (6 << 3) | LEN: m.leadingDetachedComments = push(STRING.read(r), m.leadingDetachedComments); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32_LIST.write(w, 1, m.path);
    INT32_LIST.write(w, 2, m.span);
    if (m.leadingComments !== undefined) STRING.write(w, 3, m.leadingComments, ALWAYS);
    if (m.trailingComments !== undefined) STRING.write(w, 4, m.trailingComments, ALWAYS);
    w.repeated(6, STRING, m.leadingDetachedComments);
    w.unknown(m.$unknown);
  },
});
