import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, ENUM, INT32, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { ResourceHandleProto_DtypeAndShape } from "../tensor/resource-handle.ts";
import { DataType } from "../tensor/types.ts";
import { AttrValue } from "./attr-value.ts";
import { FullTypeDef } from "./full-type.ts";

/** The signature of an op or a function: what it takes, what it gives, and how it can be set up. */
export interface OpDef extends Message {
  name: string;
  inputArg: OpDef_ArgDef[];
  outputArg: OpDef_ArgDef[];
  attr: OpDef_AttrDef[];
  /** The first line of its documentation. */
  summary: string;
  /** The rest of its documentation. */
  description: string;
  deprecation: OpDeprecation | undefined;
  /** It folds any number of like inputs into one, in any order and grouping, as `AddN` does. */
  isAggregate: boolean;
  /** Its result depends on more than its inputs, or it has effects, so it is never folded or merged. */
  isStateful: boolean;
  isCommutative: boolean;
  /** It may be given a variable that has no value yet, as `Assign` is. */
  allowsUninitializedInput: boolean;
  /** For a function, the names of the side effects on which a caller can wait. */
  controlOutput: string[];
  /** It talks to other devices or processes. */
  isDistributedCommunication: boolean;
}

export const OpDef: Codec<OpDef> = /* @__PURE__ */ defineMessage<OpDef>({
  typeName: "tensorflow.OpDef",
  fields: () => ({
    name: [1, "string"],
    inputArg: [2, OpDef_ArgDef, REPEATED],
    outputArg: [3, OpDef_ArgDef, REPEATED],
    attr: [4, OpDef_AttrDef, REPEATED],
    summary: [5, "string"],
    description: [6, "string"],
    deprecation: [8, OpDeprecation],
    isAggregate: [16, "bool"],
    isStateful: [17, "bool"],
    isCommutative: [18, "bool"],
    allowsUninitializedInput: [19, "bool"],
    controlOutput: [20, "string", REPEATED],
    isDistributedCommunication: [21, "bool"],
  }),
  read(r, m = {
    name: "", inputArg: [], outputArg: [], attr: [], summary: "", description: "", deprecation: undefined, isAggregate: false,
    isStateful: false, isCommutative: false, allowsUninitializedInput: false, controlOutput: [], isDistributedCommunication: false,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.inputArg = push(OpDef_ArgDef.read(r), m.inputArg); break;
      case (3 << 3) | LEN: m.outputArg = push(OpDef_ArgDef.read(r), m.outputArg); break;
      case (4 << 3) | LEN: m.attr = push(OpDef_AttrDef.read(r), m.attr); break;
      case (5 << 3) | LEN: m.summary = STRING.read(r); break;
      case (6 << 3) | LEN: m.description = STRING.read(r); break;
      case (8 << 3) | LEN: m.deprecation = OpDeprecation.read(r, m.deprecation); break;
      case (16 << 3) | VARINT: m.isAggregate = BOOL.read(r); break;
      case (17 << 3) | VARINT: m.isStateful = BOOL.read(r); break;
      case (18 << 3) | VARINT: m.isCommutative = BOOL.read(r); break;
      case (19 << 3) | VARINT: m.allowsUninitializedInput = BOOL.read(r); break;
      case (20 << 3) | LEN: m.controlOutput = push(STRING.read(r), m.controlOutput); break;
      case (21 << 3) | VARINT: m.isDistributedCommunication = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    w.repeated(2, OpDef_ArgDef, m.inputArg);
    w.repeated(3, OpDef_ArgDef, m.outputArg);
    w.repeated(4, OpDef_AttrDef, m.attr);
    STRING.write(w, 5, m.summary);
    STRING.write(w, 6, m.description);
    w.message(8, OpDeprecation, m.deprecation);
    BOOL.write(w, 16, m.isAggregate);
    BOOL.write(w, 17, m.isStateful);
    BOOL.write(w, 18, m.isCommutative);
    BOOL.write(w, 19, m.allowsUninitializedInput);
    w.repeated(20, STRING, m.controlOutput);
    BOOL.write(w, 21, m.isDistributedCommunication);
    w.unknown(m.$unknown);
  },
});

/** One input or output of an op, which is a tensor or a list of them. */
export interface OpDef_ArgDef extends Message {
  name: string;
  description: string;
  /** The element type, where it is always the same. */
  type: DataType;
  /** The attribute that gives the element type, where it is not. */
  typeAttr: string;
  /** For a list of one type, the attribute that gives its length. */
  numberAttr: string;
  /** For a list of mixed types, the attribute that gives them. */
  typeListAttr: string;
  /** For a resource, what its tensors look like. */
  handleData: ResourceHandleProto_DtypeAndShape[];
  /** The tensor is passed so that it can be changed in place. */
  isRef: boolean;
  experimentalFullType: FullTypeDef | undefined;
}

export const OpDef_ArgDef: Codec<OpDef_ArgDef> = /* @__PURE__ */ defineMessage<OpDef_ArgDef>({
  typeName: "tensorflow.OpDef.ArgDef",
  fields: () => ({
    name: [1, "string"],
    description: [2, "string"],
    type: [3, DataType],
    typeAttr: [4, "string"],
    numberAttr: [5, "string"],
    typeListAttr: [6, "string"],
    handleData: [7, ResourceHandleProto_DtypeAndShape, REPEATED],
    isRef: [16, "bool"],
    experimentalFullType: [17, FullTypeDef],
  }),
  read(r, m = {
    name: "", description: "", type: 0, typeAttr: "", numberAttr: "", typeListAttr: "", handleData: [], isRef: false,
    experimentalFullType: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.description = STRING.read(r); break;
      case (3 << 3) | VARINT: m.type = ENUM.read(r); break;
      case (4 << 3) | LEN: m.typeAttr = STRING.read(r); break;
      case (5 << 3) | LEN: m.numberAttr = STRING.read(r); break;
      case (6 << 3) | LEN: m.typeListAttr = STRING.read(r); break;
      case (7 << 3) | LEN: m.handleData = push(ResourceHandleProto_DtypeAndShape.read(r), m.handleData); break;
      case (16 << 3) | VARINT: m.isRef = BOOL.read(r); break;
      case (17 << 3) | LEN: m.experimentalFullType = FullTypeDef.read(r, m.experimentalFullType); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.description);
    ENUM.write(w, 3, m.type);
    STRING.write(w, 4, m.typeAttr);
    STRING.write(w, 5, m.numberAttr);
    STRING.write(w, 6, m.typeListAttr);
    w.repeated(7, ResourceHandleProto_DtypeAndShape, m.handleData);
    BOOL.write(w, 16, m.isRef);
    w.message(17, FullTypeDef, m.experimentalFullType);
    w.unknown(m.$unknown);
  },
});

/** A setting that an op accepts, and the limits on it. */
export interface OpDef_AttrDef extends Message {
  name: string;
  /** The kind of value in words, such as `int` or `list(type)`. */
  type: string;
  /** Without one, every node must set the attribute. */
  defaultValue: AttrValue | undefined;
  description: string;
  hasMinimum: boolean;
  /** The least value of an integer, or the least length of a list. */
  minimum: bigint;
  /** A list of the types or strings to choose from. */
  allowedValues: AttrValue | undefined;
}

export const OpDef_AttrDef: Codec<OpDef_AttrDef> = /* @__PURE__ */ defineMessage<OpDef_AttrDef>({
  typeName: "tensorflow.OpDef.AttrDef",
  fields: () => ({
    name: [1, "string"],
    type: [2, "string"],
    defaultValue: [3, AttrValue],
    description: [4, "string"],
    hasMinimum: [5, "bool"],
    minimum: [6, "int64"],
    allowedValues: [7, AttrValue],
  }),
  read(r, m = { name: "", type: "", defaultValue: undefined, description: "", hasMinimum: false, minimum: 0n, allowedValues: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.type = STRING.read(r); break;
      case (3 << 3) | LEN: m.defaultValue = AttrValue.read(r, m.defaultValue); break;
      case (4 << 3) | LEN: m.description = STRING.read(r); break;
      case (5 << 3) | VARINT: m.hasMinimum = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.minimum = INT64.read(r); break;
      case (7 << 3) | LEN: m.allowedValues = AttrValue.read(r, m.allowedValues); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.type);
    w.message(3, AttrValue, m.defaultValue);
    STRING.write(w, 4, m.description);
    BOOL.write(w, 5, m.hasMinimum);
    INT64.write(w, 6, m.minimum);
    w.message(7, AttrValue, m.allowedValues);
    w.unknown(m.$unknown);
  },
});

/** When and why an op was retired. */
export interface OpDeprecation extends Message {
  /** Graphs of this version or later may not use the op. */
  version: number;
  explanation: string;
}

export const OpDeprecation: Codec<OpDeprecation> = /* @__PURE__ */ defineMessage<OpDeprecation>({
  typeName: "tensorflow.OpDeprecation",
  fields: () => ({
    version: [1, "int32"],
    explanation: [2, "string"],
  }),
  read(r, m = { version: 0, explanation: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.version = INT32.read(r); break;
      case (2 << 3) | LEN: m.explanation = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.version);
    STRING.write(w, 2, m.explanation);
    w.unknown(m.$unknown);
  },
});

/** A set of signatures, such as those of all the ops that a model uses. */
export interface OpList extends Message {
  op: OpDef[];
}

export const OpList: Codec<OpList> = /* @__PURE__ */ defineMessage<OpList>({
  typeName: "tensorflow.OpList",
  fields: () => ({
    op: [1, OpDef, REPEATED],
  }),
  read(r, m = { op: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.op = push(OpDef.read(r), m.op); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, OpDef, m.op);
    w.unknown(m.$unknown);
  },
});
