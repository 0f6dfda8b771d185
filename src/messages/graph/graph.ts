import { defineMessage } from "../../wire/define.ts";
import { type Codec, INT32, LEN, type Message, push, REPEATED, VARINT } from "../../wire/index.ts";
import { FunctionDefLibrary } from "./function.ts";
import { GraphDebugInfo } from "./graph-debug-info.ts";
import { NodeDef } from "./node-def.ts";
import { VersionDef } from "./versions.ts";

/** A computation as nodes that feed one another: what a frozen model's `.pb` file holds. */
export interface GraphDef extends Message {
  /** In no set order. */
  node: NodeDef[];
  library: FunctionDefLibrary | undefined;
  /** Deprecated: `versions` took its place. */
  version: number;
  versions: VersionDef | undefined;
  debugInfo: GraphDebugInfo | undefined;
}

export const GraphDef: Codec<GraphDef> = /* @__PURE__ */ defineMessage<GraphDef>({
  typeName: "tensorflow.GraphDef",
  fields: () => ({
    node: [1, NodeDef, REPEATED],
    library: [2, FunctionDefLibrary],
    version: [3, "int32"],
    versions: [4, VersionDef],
    debugInfo: [5, GraphDebugInfo],
  }),
  read(r, m = { node: [], library: undefined, version: 0, versions: undefined, debugInfo: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.node = push(NodeDef.read(r), m.node); break;
      case (2 << 3) | LEN: m.library = FunctionDefLibrary.read(r, m.library); break;
      case (3 << 3) | VARINT: m.version = INT32.read(r); break;
      case (4 << 3) | LEN: m.versions = VersionDef.read(r, m.versions); break;
      case (5 << 3) | LEN: m.debugInfo = GraphDebugInfo.read(r, m.debugInfo); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, NodeDef, m.node);
    w.message(2, FunctionDefLibrary, m.library);
    INT32.write(w, 3, m.version);
    w.message(4, VersionDef, m.versions);
    w.message(5, GraphDebugInfo, m.debugInfo);
    w.unknown(m.$unknown);
  },
});
