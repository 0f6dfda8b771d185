import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, MAP, type Message, push, REPEATED, STRING, STRING_KEY, UINT32 } from "../../wire/index.ts";
import { AttrValue } from "./attr-value.ts";
import { NodeDef } from "./node-def.ts";
import { OpDef } from "./op-def.ts";

/** The functions that a graph's nodes may call, and how to differentiate them. */
export interface FunctionDefLibrary extends Message {
  function: FunctionDef[];
  gradient: GradientDef[];
  registeredGradients: RegisteredGradient[];
}

export const FunctionDefLibrary: Codec<FunctionDefLibrary> = /* @__PURE__ */ defineMessage<FunctionDefLibrary>({
  typeName: "tensorflow.FunctionDefLibrary",
  fields: () => ({
    function: [1, FunctionDef, REPEATED],
    gradient: [2, GradientDef, REPEATED],
    registeredGradients: [3, RegisteredGradient, REPEATED],
  }),
  read(r, m = { function: [], gradient: [], registeredGradients: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.function = push(FunctionDef.read(r), m.function); break;
      case (2 << 3) | LEN: m.gradient = push(GradientDef.read(r), m.gradient); break;
      case (3 << 3) | LEN: m.registeredGradients = push(RegisteredGradient.read(r), m.registeredGradients); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, FunctionDef, m.function);
    w.repeated(2, GradientDef, m.gradient);
    w.repeated(3, RegisteredGradient, m.registeredGradients);
    w.unknown(m.$unknown);
  },
});

/** A graph with a name and a signature, which nodes can call as they would an op. */
export interface FunctionDef extends Message {
  signature: OpDef | undefined;
  /** The body. An input here is an argument's name or `node:output:index`. */
  nodeDef: NodeDef[];
  /** For each output of the signature, the tensor of the body that supplies it. */
  ret: Map<string, string>;
  attr: Map<string, AttrValue>;
  /** For each control output of the signature, the node that must have run. */
  controlRet: Map<string, string>;
  /** By the argument's position. */
  argAttr: Map<number, FunctionDef_ArgAttrs>;
  /** By the argument's position. Arguments with the same id are the same resource. */
  resourceArgUniqueId: Map<number, number>;
}

export const FunctionDef: Codec<FunctionDef> = /* @__PURE__ */ defineMessage<FunctionDef>({
  typeName: "tensorflow.FunctionDef",
  fields: () => ({
    signature: [1, OpDef],
    nodeDef: [3, NodeDef, REPEATED],
    ret: [4, "string", { mapKey: "string" }],
    attr: [5, AttrValue, { mapKey: "string" }],
    controlRet: [6, "string", { mapKey: "string" }],
    argAttr: [7, FunctionDef_ArgAttrs, { mapKey: "uint32" }],
    resourceArgUniqueId: [8, "uint32", { mapKey: "uint32" }],
  }),
  read(r, m = {
    signature: undefined, nodeDef: [], ret: new Map(), attr: new Map(), controlRet: new Map(), argAttr: new Map(),
    resourceArgUniqueId: new Map(),
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.signature = OpDef.read(r, m.signature); break;
      case (3 << 3) | LEN: m.nodeDef = push(NodeDef.read(r), m.nodeDef); break;
      case (4 << 3) | LEN: MAP.read(r, STRING_KEY, STRING, m.ret); break;
      case (5 << 3) | LEN: MAP.read(r, STRING_KEY, AttrValue, m.attr); break;
      case (6 << 3) | LEN: MAP.read(r, STRING_KEY, STRING, m.controlRet); break;
      case (7 << 3) | LEN: MAP.read(r, UINT32, FunctionDef_ArgAttrs, m.argAttr); break;
      case (8 << 3) | LEN: MAP.read(r, UINT32, UINT32, m.resourceArgUniqueId); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, OpDef, m.signature);
    w.repeated(3, NodeDef, m.nodeDef);
    MAP.write(w, 4, STRING_KEY, STRING, m.ret);
    MAP.write(w, 5, STRING_KEY, AttrValue, m.attr);
    MAP.write(w, 6, STRING_KEY, STRING, m.controlRet);
    MAP.write(w, 7, UINT32, FunctionDef_ArgAttrs, m.argAttr);
    MAP.write(w, 8, UINT32, UINT32, m.resourceArgUniqueId);
    w.unknown(m.$unknown);
  },
});

/** What is noted about one argument of a function, such as its shape. */
export interface FunctionDef_ArgAttrs extends Message {
  attr: Map<string, AttrValue>;
}

export const FunctionDef_ArgAttrs: Codec<FunctionDef_ArgAttrs> = /* @__PURE__ */ defineMessage<FunctionDef_ArgAttrs>({
  typeName: "tensorflow.FunctionDef.ArgAttrs",
  fields: () => ({
    attr: [1, AttrValue, { mapKey: "string" }],
  }),
  read(r, m = { attr: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, AttrValue, m.attr); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, AttrValue, m.attr);
    w.unknown(m.$unknown);
  },
});

/** Pairs a function with the one that computes its derivative. */
export interface GradientDef extends Message {
  functionName: string;
  gradientFunc: string;
}

export const GradientDef: Codec<GradientDef> = /* @__PURE__ */ defineMessage<GradientDef>({
  typeName: "tensorflow.GradientDef",
  fields: () => ({
    functionName: [1, "string"],
    gradientFunc: [2, "string"],
  }),
  read(r, m = { functionName: "", gradientFunc: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.functionName = STRING.read(r); break;
      case (2 << 3) | LEN: m.gradientFunc = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.functionName);
    STRING.write(w, 2, m.gradientFunc);
    w.unknown(m.$unknown);
  },
});

/** A custom derivative, saved with the key under which nodes ask for it. */
export interface RegisteredGradient extends Message {
  gradientFunc: string;
  /** Matches a node's `_gradient_op_type` attribute. */
  registeredOpType: string;
}

export const RegisteredGradient: Codec<RegisteredGradient> = /* @__PURE__ */ defineMessage<RegisteredGradient>({
  typeName: "tensorflow.RegisteredGradient",
  fields: () => ({
    gradientFunc: [1, "string"],
    registeredOpType: [2, "string"],
  }),
  read(r, m = { gradientFunc: "", registeredOpType: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.gradientFunc = STRING.read(r); break;
      case (2 << 3) | LEN: m.registeredOpType = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.gradientFunc);
    STRING.write(w, 2, m.registeredOpType);
    w.unknown(m.$unknown);
  },
});
