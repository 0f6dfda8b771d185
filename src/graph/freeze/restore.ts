// Which tensor of the checkpoint each variable gets. The model's own restoring op says so, whoever saved it.

import type { MetaGraphDef } from "../../messages/model/meta-graph.ts";
import type { Limits } from "../../options/limits.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { constantOf } from "../attrs.ts";
import { type Edge, isIdentity, isVariable, type Node, nodesOf } from "../nodes.ts";
import { inlineCalls } from "./inline.ts";
import { variableId } from "./variables.ts";

/** Where a variable's value is stored. */
export interface StoredValue {
  key: string;
  /** For a part of a partitioned variable: the whole shape and the part's extents, as in `4 6 -:0,3`. */
  slice: string;
}

/** The stored value of each variable, by `variableId`. */
export function storedValues(
  { graphDef, saverDef, metaInfoDef }: MetaGraphDef,
  limits: Limits,
): Map<string, StoredValue> {
  const stored = new Map<string, StoredValue>();
  if (!graphDef || !saverDef?.restoreOpName) return stored;
  const cut = { feeds: new Map(), fetches: [], targets: [saverDef.restoreOpName] };
  const nodes = nodesOf(inlineCalls(graphDef, cut, metaInfoDef?.strippedOpList?.op ?? [], limits));
  const direct = (edge: Edge): Edge => (isIdentity(edge.node) && edge.node.inputs[edge.index]) || edge;
  const lists = new Map<Node, (string | undefined)[]>();

  /** One `RestoreV2` reads all tensors, so its list of names is decoded once. */
  function textAt(edge: Edge | undefined, at: number): string | undefined {
    const proto = edge && constantOf(edge.node);
    if (!proto) return undefined;
    if (!lists.has(edge.node)) {
      const tensor = tensorFromProto(proto, limits);
      lists.set(edge.node, tensor.dtype === "string" ? tensor.data.map(decodeUtf8) : []);
    }
    return lists.get(edge.node)?.[at];
  }

  for (const node of nodes) {
    node.inputs = node.inputs.map(direct);
    const [variable, value] = node.inputs;
    if (!/^Assign(VariableOp)?$/.test(node.op) || !value?.node.op.startsWith("Restore")) continue;
    const key = textAt(value.node.inputs[1], value.index);
    if (key === undefined || !isVariable(variable.node)) continue;
    stored.set(variableId(variable.node), { key, slice: textAt(value.node.inputs[2], value.index) ?? "" });
  }
  return stored;
}
