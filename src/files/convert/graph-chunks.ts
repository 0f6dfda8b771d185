// A GraphDef in chunks that view its weights, where encoding it whole would copy them.

import { constantOf } from "../../graph/attrs.ts";
import { GraphDef } from "../../messages/graph/graph.ts";
import { NodeDef } from "../../messages/graph/node-def.ts";
import { TensorProto } from "../../messages/tensor/tensor.ts";
import { encodeUtf8 } from "../../wire/bytes.ts";
import { LEN } from "../../wire/constants.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { varints } from "../checkpoint/table.ts";
import { FileError } from "../file-error.ts";

/** Protobuf's libraries read no larger message. */
const MAX_GRAPH_BYTES = 0x7fffffff;

function sizeOf(parts: readonly Uint8Array[]): number {
  return parts.reduce((size, { length }) => size + length, 0);
}

/** A field of bytes or of a message. */
function field(number: number, parts: readonly Uint8Array[]): Uint8Array[] {
  return [varints([(number << 3) | LEN, sizeOf(parts)]), ...parts];
}

function nodeParts(node: NodeDef, options: DepthOptions): Uint8Array[] {
  const proto = constantOf(node);
  if (!proto?.tensorContent.length) return [NodeDef.encode(node, options)];
  const attr = new Map([...node.attr].filter(([name]) => name !== "value"));
  // From the inside out: TensorProto.tensor_content, AttrValue.tensor, and an entry of NodeDef.attr.
  const tensor = [TensorProto.encode({ ...proto, tensorContent: EMPTY_BYTES }), ...field(4, [proto.tensorContent])];
  const entry = [...field(1, [encodeUtf8("value")]), ...field(2, field(8, tensor))];
  return [NodeDef.encode({ ...node, attr }, options), ...field(5, entry)];
}

/** The bytes of a graph. One that TensorFlow could not read for its size is refused. */
export function graphChunks(graph: GraphDef, { maxDepth }: DepthOptions): Uint8Array[] {
  const nodes = graph.node.flatMap((node) => field(1, nodeParts(node, { maxDepth })));
  const chunks = [...nodes, GraphDef.encode({ ...graph, node: [] }, { maxDepth })];
  if (sizeOf(chunks) <= MAX_GRAPH_BYTES) return chunks;
  const reason = `expected a graph of under 2 GiB, found ${sizeOf(chunks)} bytes (a memmapped package can be larger)`;
  throw new FileError("TOO_LARGE", reason);
}
