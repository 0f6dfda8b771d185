// A lowered graph as TensorFlow.js loads it: the nodes as JSON, and the constants' bytes end to end.

import type { AttrValue } from "../../messages/graph/attr-value.ts";
import type { FunctionDef } from "../../messages/graph/function.ts";
import type { GraphDef } from "../../messages/graph/graph.ts";
import type { NodeDef } from "../../messages/graph/node-def.ts";
import type { OpDef_ArgDef } from "../../messages/graph/op-def.ts";
import { toBase64 } from "../../reflect/json/base64.ts";
import { type DType, dtypeOf, type Tensor } from "../../tensor/dtypes.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import { bytesOf, concatBytes } from "../../wire/bytes.ts";
import type { PartialShape } from "../attrs.ts";
import { heldAs, type TfjsDType } from "./dtypes.ts";

/** A weight in the manifest. Its place among the bytes follows from the sizes of those before it. */
export interface WeightSpec {
  name: string;
  shape: number[];
  dtype: TfjsDType;
}

/** The name of the dtype in which TensorFlow.js holds values of this one. */
export function typeJson(dtype: DType | undefined): string {
  return `DT_${heldAs(dtype).toUpperCase().replace("FLOAT32", "FLOAT")}`;
}

/** A shape with every size spelt out. ProtoJSON would leave out a size of 0, which TensorFlow.js then reads as NaN. */
export function shapeJson(shape: PartialShape): object {
  return shape ? { dim: shape.map((size) => ({ size: String(size) })) } : { unknownRank: true };
}

/** Only what TensorFlow.js reads. */
function attrJson({ value }: AttrValue): object | undefined {
  switch (value?.case) {
    case "s":
      return { s: toBase64(value.value) };
    case "i":
      return { i: String(value.value) };
    case "f":
    case "b":
      return { [value.case]: value.value };
    case "type":
      return { type: typeJson(dtypeOf(value.value)) };
    case "shape":
      return { shape: shapeJson(partialShapeOf(value.value)) };
    case "func":
      return { func: { name: value.value.name } };
    case "list":
      return value.value.type.length + value.value.shape.length > 0
        ? undefined
        : { list: { i: Array.from(value.value.i, String) } };
    default:
      return undefined;
  }
}

function nodeJson({ name, op, input, attr }: NodeDef): object {
  const attrs = [...attr].map(([key, value]) => [key, key.startsWith("_") ? undefined : attrJson(value)]);
  return { name, op, input, attr: Object.fromEntries(attrs.filter(([, json]) => json)) };
}

function functionJson({ signature, nodeDef, ret }: FunctionDef): object {
  const argsJson = (args: OpDef_ArgDef[] = []): object[] =>
    args.map(({ name, type }) => ({ name, type: typeJson(dtypeOf(type)) }));
  return {
    signature: {
      name: signature?.name,
      inputArg: argsJson(signature?.inputArg),
      outputArg: argsJson(signature?.outputArg),
    },
    nodeDef: nodeDef.map(nodeJson),
    ret: Object.fromEntries(ret),
  };
}

/** The graph, with the empty parts that ProtoJSON would leave out, since TensorFlow.js fails without them. */
export function topologyJson({ node, library }: GraphDef, { versions }: GraphDef): object {
  return {
    node: node.map(nodeJson),
    library: { function: library?.function.map(functionJson) ?? [] },
    versions: { producer: versions?.producer ?? 0, minConsumer: versions?.minConsumer ?? 0 },
  };
}

/** A bool takes one byte, and a string has its length in four before it. */
export function weightBytes(tensor: Tensor<TfjsDType>): Uint8Array {
  if (tensor.dtype !== "string") return bytesOf(tensor.data);
  return concatBytes(tensor.data.flatMap((text) => [bytesOf(Uint32Array.of(text.length)), text]));
}
