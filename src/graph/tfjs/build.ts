// What rewrites are made of. They build only ops that TensorFlow.js has, in forms that it computes rightly.

import { DataType } from "../../messages/tensor/types.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { elementCount, shapeOf as shapeOfProto } from "../../tensor/shape.ts";
import { tensorFromProto, tensorToProto } from "../../tensor/tensor-proto.ts";
import {
  attrsOf,
  constantAttrs,
  constantOf,
  getNumber,
  getType,
  type PartialShape,
  type PlainAttr,
  statedShape,
  typeAttr,
} from "../attrs.ts";
import { type Edge, type Node, newNode, outputOf } from "../nodes.ts";

/** Gives a node's outputs anew, or the reason to refuse it, or undefined to keep it. */
export type Rewrite = (node: Node, ...inputs: Edge[]) => Edge | Edge[] | string | undefined;

/** Rewrites by their ops' names, of which a key may hold several. */
export type Rewrites = Record<string, Rewrite>;

/** A number or an array stands for a constant of int32. */
export type Operand = Edge | number | number[];

/** A new constant. */
export function constant(tensor: Tensor): Edge {
  return outputOf(newNode("Const", "Const", [], constantAttrs(tensorToProto(tensor))));
}

/** A scalar of float32. */
export function float(value: number): Edge {
  return constant({ dtype: "float32", shape: [], data: Float32Array.of(value) });
}

function edgeOf(operand: Operand): Edge {
  if (typeof operand === "object" && "node" in operand) return operand;
  const shape = Array.isArray(operand) ? [operand.length] : [];
  return constant({ dtype: "int32", shape, data: Int32Array.from([operand].flat()) });
}

/** The first output of a new node. */
export function opWith(name: string, attrs: Record<string, PlainAttr>, ...inputs: Operand[]): Edge {
  return outputOf(newNode(name, name, inputs.map(edgeOf), attrsOf(attrs)));
}

/** Like `opWith`, for an op whose attributes all have their defaults. */
export function op(name: string, ...inputs: Operand[]): Edge {
  return opWith(name, {}, ...inputs);
}

/** A node like this one, with other inputs and perhaps other attributes. */
export function like(node: Node, inputs: Operand[], attrs: Record<string, PlainAttr> = {}): Edge {
  return outputOf(newNode(node.name, node.op, inputs.map(edgeOf), new Map([...node.attr, ...attrsOf(attrs)])));
}

/** The dtype of a node's values. */
export function typeOf(node: Node, name = "T"): DataType {
  return getType(node, name) ?? DataType.DT_FLOAT;
}

/** Whether a node's values are of float32. */
export function isFloat(node: Node): boolean {
  return typeOf(node) === DataType.DT_FLOAT;
}

/** Converts values to another dtype. */
export function cast(x: Operand, type: DataType): Edge {
  return opWith("Cast", { DstT: typeAttr(type) }, x);
}

/** A tensor of zeros. */
export function zeros(shape: Operand, type: DataType): Edge {
  return opWith("Fill", { T: typeAttr(type) }, shape, 0);
}

/** Joins tensors along an axis. */
export function concat(parts: Operand[], axis: Operand = 0): Edge {
  return opWith("ConcatV2", { N: parts.length }, ...parts, axis);
}

/** A vector of scalars. */
export function vector(...scalars: Operand[]): Edge {
  return opWith("Pack", { N: scalars.length }, ...scalars);
}

/** The integers from 0 up to a count. */
export function range(count: Operand): Edge {
  return op("Range", 0, count, 1);
}

/** The size of one axis, which may be counted from the end. */
export function sizeAt(x: Edge, axis: number): Edge {
  return opWith("StridedSlice", { shrink_axis_mask: 1 }, op("Shape", x), [axis], [axis + 1], [1]);
}

/** The sizes of the axes from `start` up to `end`, or up to the last. */
export function sizesOf(x: Edge, start: number, end?: number): Edge {
  return opWith("StridedSlice", { end_mask: Number(end === undefined) }, op("Shape", x), [start], [end ?? 0], [1]);
}

/** Adds axes of size 1 at the end until the tensor has this rank, so that it broadcasts along its first axes. */
export function withRank(x: Edge, rank: Operand): Edge {
  const ones = op("Tile", [1], vector(op("Sub", rank, op("Rank", x))));
  return op("Reshape", x, concat([op("Shape", x), ones]));
}

/** The scalar 0. If the condition holds, TensorFlow.js fails instead, with a shape of 2147483647 in its message. */
export function zeroUnless(isFault: Edge): Edge {
  return op("Squeeze", op("Reshape", 0, vector(op("SelectV2", isFault, 2 ** 31 - 1, 1))));
}

/** Looking further back would make the work grow faster than the graph. What stays unknown is computed at run time. */
const MOST_STEPS = 16;

/** TensorFlow 1 passes a value into a branch through these. */
function sourceOf(edge: Edge): Edge {
  let source = edge;
  for (let step = 0; step < MOST_STEPS && (source.node.op === "Identity" || source.node.op === "Switch"); step++) {
    source = source.node.inputs[0];
  }
  return source;
}

/** What is known of an output's shape before the model runs. */
export function shapeOf(edge: Edge): PartialShape {
  return statedShape(edge) ?? statedShape(sourceOf(edge));
}

/** Where `noteChannels` notes the size of a first output's last axis. */
export const CHANNELS = "_channels";

/** The size of an output's last axis, or -1. */
export function channelsOf(edge: Edge): number {
  const { node, index } = sourceOf(edge);
  return shapeOf(edge)?.at(-1) ?? ((index === 0 && getNumber(node, CHANNELS)) || -1);
}

/** More values than this are no axes or sizes. */
const MOST_SETTINGS = 1024;

/** The values of a small constant. Undefined for anything else. */
export function valuesOf(edge: Edge): number[] | undefined {
  const proto = constantOf(sourceOf(edge).node);
  if (!proto || elementCount(shapeOfProto(proto.tensorShape)) > MOST_SETTINGS) return undefined;
  return Array.from(tensorFromProto(proto).data as ArrayLike<unknown>, Number);
}
