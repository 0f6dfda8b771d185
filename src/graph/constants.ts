import type { GraphDef } from "../messages/graph/graph.ts";
import type { TensorProto } from "../messages/tensor/tensor.ts";
import { checkExpansion, LIMIT_OPTIONS, type Limits, type SizeOptions } from "../options/limits.ts";
import { parseOptions } from "../options/options.ts";
import { numericTensor } from "../tensor/content.ts";
import { findDType, type OwnedTensor } from "../tensor/dtypes.ts";
import { elementCount, shapeOf } from "../tensor/shape.ts";
import { tensorFromProto } from "../tensor/tensor-proto.ts";
import { DecodeError, refuseValue, show } from "../wire/errors.ts";
import { member } from "../wire/fields.ts";
import type { DepthOptions } from "../wire/types.ts";

/** The value of each constant node, by the node's name, not yet expanded. */
export function constantProtos({ node }: GraphDef): Map<string, TensorProto> {
  const protos = new Map<string, TensorProto>();
  for (const { name, op, attr } of node) {
    const proto = op === "Const" || op === "HostConst" ? member(attr.get("value")?.value, "tensor") : undefined;
    if (proto) protos.set(name, proto);
  }
  return protos;
}

/** Runs some work on one constant, and makes its faults name the node. */
export function aboutConstant<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(error.code, error.reason, `GraphDef.node[${show(name)}]`, undefined, error.option);
  }
}

/** What a string counts as, since plain arrays live on the heap. */
const OBJECT_BYTES = 128;

/** The bytes that a tensor takes, if it is stored as fewer values than it has. */
function expansionOf(proto: TensorProto): number {
  const info = findDType(proto.dtype);
  if (!info || proto.tensorContent.length > 0) return 0;
  const length = elementCount(shapeOf(proto.tensorShape)) * info.lanes;
  return proto[info.field].length < length ? length * (info.Data?.BYTES_PER_ELEMENT ?? OBJECT_BYTES) : 0;
}

/**
 * Gives a function that reads constants which will all be in memory at once, so `maxBytes` bounds the sum of those
 * that it expands. Unless it `copies`, a tensor may view its proto's bytes.
 */
export function constantReader(limits: Limits, copies = false): (proto: TensorProto, path?: string) => OwnedTensor {
  let expandedBytes = 0;
  return (proto, path = "TensorProto") => {
    expandedBytes += expansionOf(proto);
    checkExpansion(expandedBytes, 1, limits, path);
    const info = findDType(proto.dtype);
    if (copies || !info?.Data || proto.tensorContent.length === 0) return tensorFromProto(proto, limits);
    return numericTensor(info, shapeOf(proto.tensorShape), proto.tensorContent, true);
  };
}

/**
 * The tensor of each `Const` node of a graph, by the node's name. In a frozen graph, the weights are among them.
 * `maxBytes` bounds the sum of those that are expanded from fewer values. Throws `DecodeError`.
 */
export function graphConstants(graph: GraphDef, options?: SizeOptions & DepthOptions): Map<string, OwnedTensor> {
  if (!Array.isArray(graph?.node)) {
    refuseValue("graph", "a GraphDef, such as GraphDef.decode(bytes) or metaGraph.graphDef", graph);
  }
  const read = constantReader(parseOptions(options, LIMIT_OPTIONS), true);
  return new Map(Array.from(constantProtos(graph), ([name, proto]) => [name, aboutConstant(name, () => read(proto))]));
}
