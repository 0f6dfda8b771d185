// TensorFlow.js has one dtype for all integers and one for all floats. No value may change on its way into them.

import { DataType } from "../../messages/tensor/types.ts";
import type { Limits } from "../../options/limits.ts";
import { type DType, dtypeOf, type Tensor } from "../../tensor/dtypes.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { toFloat32 } from "../../tensor/to-float32.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { constantOf, getNumber } from "../attrs.ts";
import type { Edge, Node } from "../nodes.ts";
import { cast, constant, float, like, op, type Rewrites, typeOf, valuesOf, zeroUnless } from "./build.ts";
import { allOps } from "./ops.ts";

/** The dtypes of TensorFlow.js that a converted model uses. */
export type TfjsDType = "float32" | "int32" | "bool" | "string";

/** The greatest integer of TensorFlow.js. */
export const MAX_INT32 = 0x7fffffff;

/** Whether values of this dtype can be weights and outputs. */
export function isHeld(dtype: DType | undefined): boolean {
  return !!dtype && !!allOps().get("Const")?.dtypes.includes(dtype);
}

/** The dtype in which TensorFlow.js holds values of this one. */
export function heldAs(dtype: DType | undefined): TfjsDType {
  if (dtype === "bool" || dtype === "string") return dtype;
  return dtype?.includes("int") ? "int32" : "float32";
}

/** A tensor in a dtype of TensorFlow.js, or what is wrong with a value that would change. */
export function narrow(tensor: Tensor): Tensor<TfjsDType> | string {
  if (tensor.dtype === "float32" || tensor.dtype === "int32" || tensor.dtype === "bool") return tensor;
  if (tensor.dtype === "string") {
    return tensor.data.every((bytes) => decodeUtf8(bytes) !== undefined) ? tensor : "with a string that is not UTF-8";
  }
  const { shape } = tensor;
  const values = tensor.data as ArrayLike<number | bigint>;
  const held: Tensor<"int32" | "float32"> =
    heldAs(tensor.dtype) === "int32"
      ? { dtype: "int32", shape, data: Int32Array.from(values, Number) }
      : { dtype: "float32", shape, data: toFloat32(tensor) };
  const mayChange = held.dtype === "int32" || tensor.dtype === "float64";
  const at = mayChange ? held.data.findIndex((value, index) => !Object.is(value, Number(values[index]))) : -1;
  return at < 0 ? held : `with the value ${values[at]}, which does not fit ${held.dtype}`;
}

/** Fails if a value reaches the limit. */
function checked(result: Edge, estimate: Edge, limit = 2 ** 31): Edge {
  const isBeyond = op("GreaterEqual", op("Abs", op("Reshape", estimate, [-1])), float(limit));
  return op("AddV2", result, zeroUnless(op("Any", isBeyond, 0)));
}

/** With a greater factor, ids as small as those of a vocabulary would pass int32. */
const GREATEST_FACTOR = 32_768;

/** Arithmetic on int64 is repeated in float32, which tells when int32 has wrapped. */
function wideArithmetic(node: Node, ...inputs: Edge[]): Edge | string | undefined {
  if (typeOf(node) !== DataType.DT_INT64) return undefined;
  const factors = node.op === "Mul" ? inputs.flatMap((input) => valuesOf(input) ?? []) : [];
  const factor = factors.find((each) => Math.abs(each) > GREATEST_FACTOR);
  if (factor !== undefined) return `of int64 by ${factor}, which may not fit int32`;
  const hasAxes = /Sum|Prod|^Cum/.test(node.op);
  const estimates = inputs.map((input, at) => (hasAxes && at > 0 ? input : cast(input, DataType.DT_FLOAT)));
  return checked(like(node, inputs), like(node, estimates));
}

function convert(node: Node, x: Edge, limits: Limits): Edge | string | undefined {
  const [from, to] = ["SrcT", "DstT"].map((name) => dtypeOf(typeOf(node, name)) as DType);
  const proto = constantOf(x.node);
  if (from === to) return x;
  // Rounding is what the model asks for here, so the constant need not fit.
  if (proto && to === "float32" && /64$/.test(from)) {
    const tensor = tensorFromProto(proto, limits);
    return constant({ dtype: to, shape: tensor.shape, data: toFloat32(tensor) });
  }
  if (to === "int64" && heldAs(from) === "float32") return checked(like(node, [x]), x);
  if (to === "float64" && /int(32|64)/.test(from)) return checked(like(node, [x]), like(node, [x]), 2 ** 24);
  const [, unsigned, bits] = /^(u?)int(8|16)$/.exec(to) ?? [];
  if (bits) {
    const half = unsigned ? 0 : 2 ** (Number(bits) - 1);
    return op("Sub", op("FloorMod", op("AddV2", cast(x, DataType.DT_INT32), half), 2 ** Number(bits)), half);
  }
  return /float16$|^uint/.test(to) ? `to ${to}` : undefined;
}

/** The rewrites that keep values as they are. They apply before any other of the same op. */
export function dtypeRewrites(limits: Limits): Rewrites {
  return {
    Cast: (node, x) => convert(node, x, limits),
    "Add AddV2 AddN Sub Mul Pow Square SquaredDifference Sum Prod Cumsum Cumprod": wideArithmetic,
    StringToHashBucketFast: (node) =>
      getNumber(node, "num_buckets") > MAX_INT32 ? "with buckets beyond int32" : undefined,
  };
}
