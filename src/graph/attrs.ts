// The attributes of nodes, as plain values.

import { type AttrValue, AttrValue_ListValue } from "../messages/graph/attr-value.ts";
import type { TensorProto } from "../messages/tensor/tensor.ts";
import type { DataType } from "../messages/tensor/types.ts";
import { partialShapeOf, shapeToProto } from "../tensor/shape.ts";
import { decodeUtf8, encodeUtf8 } from "../wire/bytes.ts";
import { member } from "../wire/fields.ts";
import type { Edge, Node } from "./nodes.ts";

type HasAttrs = Pick<Node, "attr">;

/** -1 for a dimension of unknown size; undefined if even the rank is unknown. */
export type PartialShape = number[] | undefined;

/** Where saving notes what it knew of a node's outputs. */
export const OUTPUT_SHAPES = "_output_shapes";

/** A number stands for an integer, and an array for a list of integers. */
export type PlainAttr = bigint | boolean | number | string | number[] | AttrValue;

/** The attribute for a plain value. */
export function attrOf(plain: PlainAttr): AttrValue {
  if (typeof plain === "boolean") return { value: { case: "b", value: plain } };
  if (typeof plain === "number" || typeof plain === "bigint") return { value: { case: "i", value: BigInt(plain) } };
  if (typeof plain === "string") return { value: { case: "s", value: encodeUtf8(plain) } };
  return Array.isArray(plain) ? listAttr({ i: BigInt64Array.from(plain, BigInt) }) : plain;
}

/** A node's attributes, from plain values. */
export function attrsOf(plain: Record<string, PlainAttr>): Map<string, AttrValue> {
  return new Map(Object.entries(plain).map(([name, value]) => [name, attrOf(value)]));
}

/** An attribute that holds a list. */
export function listAttr(list: Partial<AttrValue_ListValue>): AttrValue {
  return { value: { case: "list", value: { ...AttrValue_ListValue.create(), ...list } } };
}

/** An attribute that holds a float. */
export function floatAttr(value: number): AttrValue {
  return { value: { case: "f", value: Math.fround(value) } };
}

/** An attribute that holds a dtype. */
export function typeAttr(value: DataType): AttrValue {
  return { value: { case: "type", value } };
}

/** An attribute that holds a shape. */
export function shapeAttr(shape: PartialShape): AttrValue {
  return { value: { case: "shape", value: shapeToProto(shape) } };
}

/** An attribute that holds a shape for each output. */
export function shapesAttr(shapes: readonly PartialShape[]): AttrValue {
  return listAttr({ shape: shapes.map(shapeToProto) });
}

/** The attributes of a `Const`. */
export function constantAttrs(value: TensorProto): Map<string, AttrValue> {
  return attrsOf({ dtype: typeAttr(value.dtype), value: { value: { case: "tensor", value } } });
}

/** The list in an attribute, if it holds one. */
export function getList({ attr }: HasAttrs, name: string): AttrValue_ListValue | undefined {
  return member(attr.get(name)?.value, "list");
}

/** The integers in an attribute. */
export function getIntegers(node: HasAttrs, name: string): number[] {
  return Array.from(getList(node, name)?.i ?? [], Number);
}

/** The integer or float in an attribute, or 0. */
export function getNumber({ attr }: HasAttrs, name: string): number {
  const value = attr.get(name)?.value;
  return Number(member(value, "i") ?? member(value, "f") ?? 0);
}

/** Whether an attribute is there and true. */
export function getFlag({ attr }: HasAttrs, name: string): boolean {
  return member(attr.get(name)?.value, "b") ?? false;
}

/** The text in an attribute, or an empty one. */
export function getText({ attr }: HasAttrs, name: string): string {
  const bytes = member(attr.get(name)?.value, "s");
  return (bytes && decodeUtf8(bytes)) ?? "";
}

/** The dtype in an attribute, if it holds one. */
export function getType({ attr }: HasAttrs, name: string): DataType | undefined {
  return member(attr.get(name)?.value, "type");
}

/** The shape in an attribute, if it holds one. */
export function getShape({ attr }: HasAttrs, name: string): PartialShape {
  const shape = member(attr.get(name)?.value, "shape");
  return shape && partialShapeOf(shape);
}

/** The value of a constant. Undefined for any other node. */
export function constantOf({ op, attr }: Pick<Node, "op" | "attr">): TensorProto | undefined {
  return op === "Const" ? member(attr.get("value")?.value, "tensor") : undefined;
}

/** What the graph itself says of an output's shape. */
export function statedShape({ node, index }: Edge): PartialShape {
  const constant = constantOf(node);
  if (constant) return partialShapeOf(constant.tensorShape);
  if (node.op.startsWith("Placeholder")) return getShape(node, "shape");
  const shape = getList(node, OUTPUT_SHAPES)?.shape[index];
  return shape && partialShapeOf(shape);
}

/** The attributes of a `Placeholder`. */
export function placeholderAttrs(type: DataType, shape: PartialShape): Map<string, AttrValue> {
  return attrsOf({ dtype: typeAttr(type), shape: shapeAttr(shape) });
}
