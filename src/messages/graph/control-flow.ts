import { ALWAYS, type Codec, defineMessage, LEN, type Message, member, push, VARINT } from "../../wire/index.ts";

/** The tensors that a branch or a loop can see. */
export interface ValuesDef extends Message {
  values: string[];
  /** For each tensor made outside, the one that stands for it inside. */
  externalValues: Map<string, string>;
}

export const ValuesDef: Codec<ValuesDef> = /* @__PURE__ */ defineMessage<ValuesDef>({
  typeName: "tensorflow.ValuesDef",
  fields: () => [
    [1, "values", "string", { repeated: true }],
    [2, "externalValues", "string", { mapKey: "string" }],
  ],
  read(r, m = { values: [], externalValues: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.values = push(m.values, r.string()); break;
      case (2 << 3) | LEN: r.entry("string", "string", m.externalValues); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, "string", m.values);
    w.map(2, "string", "string", m.externalValues);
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
  fields: () => [
    [1, "condCtxt", CondContextDef, { oneof: "ctxt" }],
    [2, "whileCtxt", WhileContextDef, { oneof: "ctxt" }],
  ],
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
  fields: () => [
    [1, "contextName", "string"],
    [2, "predName", "string"],
    [3, "pivotName", "string"],
    [4, "branch", "int32"],
    [5, "valuesDef", ValuesDef],
    [6, "nestedContexts", ControlFlowContextDef, { repeated: true }],
  ],
  read(r, m = { contextName: "", predName: "", pivotName: "", branch: 0, valuesDef: undefined, nestedContexts: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.contextName = r.string(); break;
      case (2 << 3) | LEN: m.predName = r.string(); break;
      case (3 << 3) | LEN: m.pivotName = r.string(); break;
      case (4 << 3) | VARINT: m.branch = r.int32(); break;
      case (5 << 3) | LEN: m.valuesDef = ValuesDef.read(r, m.valuesDef); break;
      case (6 << 3) | LEN: m.nestedContexts = push(m.nestedContexts, ControlFlowContextDef.read(r)); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.contextName);
    w.string(2, m.predName);
    w.string(3, m.pivotName);
    w.int32(4, m.branch);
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
  fields: () => [
    [1, "contextName", "string"],
    [2, "parallelIterations", "int32"],
    [3, "backProp", "bool"],
    [4, "swapMemory", "bool"],
    [5, "pivotName", "string"],
    [6, "pivotForPredName", "string"],
    [7, "pivotForBodyName", "string"],
    [8, "loopExitNames", "string", { repeated: true }],
    [9, "valuesDef", ValuesDef],
    [10, "loopEnterNames", "string", { repeated: true }],
    [11, "maximumIterationsName", "string"],
    [12, "nestedContexts", ControlFlowContextDef, { repeated: true }],
  ],
  read(r, m = {
    contextName: "", parallelIterations: 0, backProp: false, swapMemory: false, pivotName: "", pivotForPredName: "", pivotForBodyName: "",
    loopExitNames: [], valuesDef: undefined, loopEnterNames: [], maximumIterationsName: "", nestedContexts: [],
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.contextName = r.string(); break;
      case (2 << 3) | VARINT: m.parallelIterations = r.int32(); break;
      case (3 << 3) | VARINT: m.backProp = r.bool(); break;
      case (4 << 3) | VARINT: m.swapMemory = r.bool(); break;
      case (5 << 3) | LEN: m.pivotName = r.string(); break;
      case (6 << 3) | LEN: m.pivotForPredName = r.string(); break;
      case (7 << 3) | LEN: m.pivotForBodyName = r.string(); break;
      case (8 << 3) | LEN: m.loopExitNames = push(m.loopExitNames, r.string()); break;
      case (9 << 3) | LEN: m.valuesDef = ValuesDef.read(r, m.valuesDef); break;
      case (10 << 3) | LEN: m.loopEnterNames = push(m.loopEnterNames, r.string()); break;
      case (11 << 3) | LEN: m.maximumIterationsName = r.string(); break;
      case (12 << 3) | LEN: m.nestedContexts = push(m.nestedContexts, ControlFlowContextDef.read(r)); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.contextName);
    w.int32(2, m.parallelIterations);
    w.bool(3, m.backProp);
    w.bool(4, m.swapMemory);
    w.string(5, m.pivotName);
    w.string(6, m.pivotForPredName);
    w.string(7, m.pivotForBodyName);
    w.repeated(8, "string", m.loopExitNames);
    w.message(9, ValuesDef, m.valuesDef);
    w.repeated(10, "string", m.loopEnterNames);
    w.string(11, m.maximumIterationsName);
    w.repeated(12, ControlFlowContextDef, m.nestedContexts);
    w.unknown(m.$unknown);
  },
});
