// The inputs and outputs of a frozen graph.

import type { GraphDef } from "../../messages/graph/graph.ts";
import type { DataType } from "../../messages/tensor/types.ts";
import { type DType, dtypeOf, findDType } from "../../tensor/dtypes.ts";
import { show } from "../../wire/errors.ts";
import {
  attrsOf,
  getList,
  getShape,
  getType,
  type PartialShape,
  placeholderAttrs,
  statedShape,
  typeAttr,
} from "../attrs.ts";
import { badGraph, baseType, type Edge, type Node, newNode, outputOf } from "../nodes.ts";
import { allOps } from "../tfjs/ops.ts";
import { tensorName } from "./inline.ts";

/** An input or an output of a frozen graph. */
export interface FrozenTensor {
  /** The tensor's name in the graph, such as `x:0`. */
  name: string;
  /** Undefined for an output of a bare graph whose op does not tell. */
  dtype: DType | undefined;
  /** -1 for a dimension of unknown size; undefined if even the rank is unknown. */
  shape: number[] | undefined;
}

/** A graph that needs no checkpoint, with its inputs and outputs under the signature's names. */
export interface FrozenModel {
  graph: GraphDef;
  inputs: Record<string, FrozenTensor>;
  outputs: Record<string, FrozenTensor>;
}

/** Up to this version of the graph format, a placeholder without dimensions takes any shape, not just a scalar. */
const LAST_LOOSE_VERSION = 21;

/** The shapes that a graph's placeholder takes. */
export function placeholderShape(node: Pick<Node, "attr">, { versions }: GraphDef): PartialShape {
  const shape = getShape(node, "shape");
  return shape?.length === 0 && (versions?.producer ?? 0) <= LAST_LOOSE_VERSION ? undefined : shape;
}

function dataTypeOf(dtype: DType | undefined): DataType {
  return baseType(dtype && findDType(dtype)?.dataType);
}

/** A placeholder for each input, under its key, by the tensor that it takes the place of. */
export function feedsOf(inputs: Record<string, FrozenTensor>): Map<string, Node> {
  const feeds = new Map<string, Node>();
  for (const [key, { name, dtype, shape }] of Object.entries(inputs)) {
    if (feeds.has(tensorName(name))) throw badGraph(`expected one input for tensor ${show(name)}, found several`);
    feeds.set(tensorName(name), newNode(key, "Placeholder", [], placeholderAttrs(dataTypeOf(dtype), shape)));
  }
  return feeds;
}

/** A node of its own for a result, named for its key. */
export function namedResult(key: string, result: Edge, dtype: DType | undefined): Edge {
  return outputOf(newNode(key, "Identity", [result], attrsOf({ T: typeAttr(dataTypeOf(dtype)) })));
}

/** These ops give another dtype than the one that they take. */
const CHANGES_TYPE = /^(Arg|Is|Less|Greater|Equal|NotEqual|NonMax|Shape|Size|Rank|Where|Resize|Crop|Bucket)|Bound$/;

/** What a bare graph tells of a tensor. For an op that is not in the table of ops, that is only the shape. */
export function describe(edge: Edge, name: string): FrozenTensor {
  const { node, index } = edge;
  const known = allOps().get(node.op);
  const stated = ["DstT", "output_type", "out_type", "Tout", "dtype", "Tparams"].map((each) => getType(node, each));
  const own = CHANGES_TYPE.test(node.op) ? undefined : getType(node, "T");
  const single = known && (index === 0 || !known.outputs) ? (stated.find(Boolean) ?? own) : undefined;
  const listed = known && (getList(node, "Tout") ?? getList(node, "T"))?.type[index];
  return { name, dtype: dtypeOf(listed ?? single ?? 0), shape: statedShape(edge) };
}
