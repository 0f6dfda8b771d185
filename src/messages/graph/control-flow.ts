import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, type Codec, INT32, LEN, MAP, type Message, member, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";

/** The tensors that a branch or a loop can see. */
export interface ValuesDef extends Message {
  values: string[];
  /** For each tensor made outside, the one that stands for it inside. */
  externalValues: Map<string, string>;
}

export const ValuesDef: Codec<ValuesDef> = /* @__PURE__ */ defineMessage<ValuesDef>({
  typeName: "tensorflow.ValuesDef",
  fields: () => ({
    values: [1, "string", REPEATED],
    externalValues: [2, "string", { mapKey: "string" }],
  }),
  read(r, m = { values: [], externalValues: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.values = push(STRING.read(r), m.values); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, STRING, m.externalValues); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, STRING, m.values);
    MAP.write(w, 2, STRING_KEY, STRING, m.externalValues);
    w.unknown(m.$unknown);
  },
});

/** Either a branch or a loop of a TensorFlow 1 graph. */
export interface ControlFlowContextDef extends Message {
  ctxt:
    | { case: "condCtxt"; value: CondContextDef }
    | { case: "whileCtxt"; value: WhileContextDef }
    | undefined;
}

export const ControlFlowContextDef: Codec<ControlFlowContextDef> = /* @__PURE__ */ defineMessage<ControlFlowContextDef>({
  typeName: "tensorflow.ControlFlowContextDef",
  fields: () => ({
    condCtxt: [1, CondContextDef, { oneof: "ctxt" }],
    whileCtxt: [2, WhileContextDef, { oneof: "ctxt" }],
  }),
  read(r, m = { ctxt: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.ctxt = { case: "condCtxt", value: CondContextDef.read(r, member(m.ctxt, "condCtxt")) }; break;
      case (2 << 3) | LEN: m.ctxt = { case: "whileCtxt", value: WhileContextDef.read(r, member(m.ctxt, "whileCtxt")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.ctxt?.case) {
      case "condCtxt": w.message(1, CondContextDef, m.ctxt.value, ALWAYS); break;
      case "whileCtxt": w.message(2, WhileContextDef, m.ctxt.value, ALWAYS); break;
      default: w.unset(m.ctxt);
    }
    w.unknown(m.$unknown);
  },
});

/** One side of a TensorFlow 1 `tf.cond`. */
export interface CondContextDef extends Message {
  contextName: string;
  /** The bool tensor that chooses the side. */
  predName: string;
  /** A tensor that has a value only when this side is taken. */
  pivotName: string;
  /** 1 for the true side, 0 for the false. */
  branch: number;
  valuesDef: ValuesDef | undefined;
  nestedContexts: ControlFlowContextDef[];
}

export const CondContextDef: Codec<CondContextDef> = /* @__PURE__ */ defineMessage<CondContextDef>({
  typeName: "tensorflow.CondContextDef",
  fields: () => ({
    contextName: [1, "string"],
    predName: [2, "string"],
    pivotName: [3, "string"],
    branch: [4, "int32"],
    valuesDef: [5, ValuesDef],
    nestedContexts: [6, ControlFlowContextDef, REPEATED],
  }),
  read(r, m = { contextName: "", predName: "", pivotName: "", branch: 0, valuesDef: undefined, nestedContexts: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.contextName = STRING.read(r); break;
      case (2 << 3) | LEN: m.predName = STRING.read(r); break;
      case (3 << 3) | LEN: m.pivotName = STRING.read(r); break;
      case (4 << 3) | VARINT: m.branch = INT32.read(r); break;
      case (5 << 3) | LEN: m.valuesDef = ValuesDef.read(r, m.valuesDef); break;
      case (6 << 3) | LEN: m.nestedContexts = push(ControlFlowContextDef.read(r), m.nestedContexts); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.contextName);
    STRING.write(w, 2, m.predName);
    STRING.write(w, 3, m.pivotName);
    INT32.write(w, 4, m.branch);
    w.message(5, ValuesDef, m.valuesDef);
    w.repeated(6, ControlFlowContextDef, m.nestedContexts);
    w.unknown(m.$unknown);
  },
});

/** A TensorFlow 1 `tf.while_loop`. */
export interface WhileContextDef extends Message {
  contextName: string;
  /** How many turns may be under way at once. */
  parallelIterations: number;
  /** Gradients can flow through the loop. */
  backProp: boolean;
  /** Tensors kept for the backward pass may move from the GPU to the host. */
  swapMemory: boolean;
  /** The bool tensor that decides whether to go on. */
  pivotName: string;
  /** The tensor on which the condition's nodes wait if they have no inputs. */
  pivotForPredName: string;
  /** The tensor on which the body's nodes wait if they have no inputs. */
  pivotForBodyName: string;
  /** The loop's variables as they leave it. */
  loopExitNames: string[];
  valuesDef: ValuesDef | undefined;
  /** The loop's variables as they enter it. */
  loopEnterNames: string[];
  maximumIterationsName: string;
  nestedContexts: ControlFlowContextDef[];
}

export const WhileContextDef: Codec<WhileContextDef> = /* @__PURE__ */ defineMessage<WhileContextDef>({
  typeName: "tensorflow.WhileContextDef",
  fields: () => ({
    contextName: [1, "string"],
    parallelIterations: [2, "int32"],
    backProp: [3, "bool"],
    swapMemory: [4, "bool"],
    pivotName: [5, "string"],
    pivotForPredName: [6, "string"],
    pivotForBodyName: [7, "string"],
    loopExitNames: [8, "string", REPEATED],
    valuesDef: [9, ValuesDef],
    loopEnterNames: [10, "string", REPEATED],
    maximumIterationsName: [11, "string"],
    nestedContexts: [12, ControlFlowContextDef, REPEATED],
  }),
  read(r, m = {
    contextName: "", parallelIterations: 0, backProp: false, swapMemory: false, pivotName: "", pivotForPredName: "", pivotForBodyName: "",
    loopExitNames: [], valuesDef: undefined, loopEnterNames: [], maximumIterationsName: "", nestedContexts: [],
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.contextName = STRING.read(r); break;
      case (2 << 3) | VARINT: m.parallelIterations = INT32.read(r); break;
      case (3 << 3) | VARINT: m.backProp = BOOL.read(r); break;
      case (4 << 3) | VARINT: m.swapMemory = BOOL.read(r); break;
      case (5 << 3) | LEN: m.pivotName = STRING.read(r); break;
      case (6 << 3) | LEN: m.pivotForPredName = STRING.read(r); break;
      case (7 << 3) | LEN: m.pivotForBodyName = STRING.read(r); break;
      case (8 << 3) | LEN: m.loopExitNames = push(STRING.read(r), m.loopExitNames); break;
      case (9 << 3) | LEN: m.valuesDef = ValuesDef.read(r, m.valuesDef); break;
      case (10 << 3) | LEN: m.loopEnterNames = push(STRING.read(r), m.loopEnterNames); break;
      case (11 << 3) | LEN: m.maximumIterationsName = STRING.read(r); break;
      case (12 << 3) | LEN: m.nestedContexts = push(ControlFlowContextDef.read(r), m.nestedContexts); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.contextName);
    INT32.write(w, 2, m.parallelIterations);
    BOOL.write(w, 3, m.backProp);
    BOOL.write(w, 4, m.swapMemory);
    STRING.write(w, 5, m.pivotName);
    STRING.write(w, 6, m.pivotForPredName);
    STRING.write(w, 7, m.pivotForBodyName);
    w.repeated(8, STRING, m.loopExitNames);
    w.message(9, ValuesDef, m.valuesDef);
    w.repeated(10, STRING, m.loopEnterNames);
    STRING.write(w, 11, m.maximumIterationsName);
    w.repeated(12, ControlFlowContextDef, m.nestedContexts);
    w.unknown(m.$unknown);
  },
});
