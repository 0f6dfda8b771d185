import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, MAP, type Message, push, REPEATED, STRING, STRING_KEY } from "../../wire/index.ts";
import { AttrValue } from "./attr-value.ts";
import { FullTypeDef } from "./full-type.ts";

/** One step of a graph: an op, its settings, and where its inputs come from. */
export interface NodeDef extends Message {
  /** Unique within the graph. */
  name: string;
  /** The op or library function to run, such as `MatMul`. */
  op: string;
  /** `node` or `node:index` for data, then `^node` for each node that only has to run first. */
  input: string[];
  /** Where the node asks to run, such as `/device:GPU:0`. Empty leaves that to the runtime. */
  device: string;
  attr: Map<string, AttrValue>;
  experimentalDebugInfo: NodeDef_ExperimentalDebugInfo | undefined;
  /** The types of the node's outputs. */
  experimentalType: FullTypeDef | undefined;
}

export const NodeDef: Codec<NodeDef> = /* @__PURE__ */ defineMessage<NodeDef>({
  typeName: "tensorflow.NodeDef",
  fields: () => ({
    name: [1, "string"],
    op: [2, "string"],
    input: [3, "string", REPEATED],
    device: [4, "string"],
    attr: [5, AttrValue, { mapKey: "string" }],
    experimentalDebugInfo: [6, NodeDef_ExperimentalDebugInfo],
    experimentalType: [7, FullTypeDef],
  }),
  read(r, m = { name: "", op: "", input: [], device: "", attr: new Map(), experimentalDebugInfo: undefined, experimentalType: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.op = STRING.read(r); break;
      case (3 << 3) | LEN: m.input = push(STRING.read(r), m.input); break;
      case (4 << 3) | LEN: m.device = STRING.read(r); break;
      case (5 << 3) | LEN: MAP.read(r, STRING_KEY, AttrValue, m.attr); break;
      case (6 << 3) | LEN: m.experimentalDebugInfo = NodeDef_ExperimentalDebugInfo.read(r, m.experimentalDebugInfo); break;
      case (7 << 3) | LEN: m.experimentalType = FullTypeDef.read(r, m.experimentalType); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.op);
    w.repeated(3, STRING, m.input);
    STRING.write(w, 4, m.device);
    MAP.write(w, 5, STRING_KEY, AttrValue, m.attr);
    w.message(6, NodeDef_ExperimentalDebugInfo, m.experimentalDebugInfo);
    w.message(7, FullTypeDef, m.experimentalType);
    w.unknown(m.$unknown);
  },
});

/** What a node was before the graph was rewritten, so that errors can name what the user wrote. */
export interface NodeDef_ExperimentalDebugInfo extends Message {
  originalNodeNames: string[];
  /** The function in which each of those nodes stood. */
  originalFuncNames: string[];
}

export const NodeDef_ExperimentalDebugInfo: Codec<NodeDef_ExperimentalDebugInfo> = /* @__PURE__ */ defineMessage<NodeDef_ExperimentalDebugInfo>({
  typeName: "tensorflow.NodeDef.ExperimentalDebugInfo",
  fields: () => ({
    originalNodeNames: [1, "string", REPEATED],
    originalFuncNames: [2, "string", REPEATED],
  }),
  read(r, m = { originalNodeNames: [], originalFuncNames: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.originalNodeNames = push(STRING.read(r), m.originalNodeNames); break;
      case (2 << 3) | LEN: m.originalFuncNames = push(STRING.read(r), m.originalFuncNames); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, STRING, m.originalNodeNames);
    w.repeated(2, STRING, m.originalFuncNames);
    w.unknown(m.$unknown);
  },
});
