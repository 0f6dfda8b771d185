// What `inspect` says of named tensors, and how two of them differ.

import { FileError } from "../files/file-error.ts";
import { collect } from "../files/io/byte-queue.ts";
import { constantTensors, sizeOf, type TensorEntry, type TensorLayout, type TensorSet } from "../files/tensors.ts";
import { type GraphDef, ResourceHandleProto, VariantTensorDataProto } from "../messages/index.ts";
import { findDType, type NumericData, type Tensor } from "../tensor/dtypes.ts";
import { isNarrowFloat } from "../tensor/narrow-floats.ts";
import { elementCount } from "../tensor/shape.ts";
import { toFloat32 } from "../tensor/to-float32.ts";
import { sameBytes } from "../wire/bytes.ts";
import { mismatch } from "../wire/errors.ts";
import type { Context } from "./context.ts";
import type { Weights } from "./subject.ts";

/** `size` is in bytes, and strings have none. */
export interface LayoutFacts {
  dtype: string;
  shape: number[];
  values: number;
  size?: number;
}

export interface TensorFacts extends LayoutFacts {
  name: string;
}

type Sized = TensorLayout & Pick<TensorEntry, "stored">;

function bytesOfTensor(tensor: Sized): number | undefined {
  return sizeOf(tensor) ?? tensor.stored?.size;
}

export function layoutFacts(tensor: Sized): LayoutFacts {
  const { dtype, shape } = tensor;
  return { dtype, shape, values: elementCount(shape), size: bytesOfTensor(tensor) };
}

export function tensorFacts(tensors: TensorSet): TensorFacts[] {
  return Array.from(tensors, ([name, tensor]) => ({ name, ...layoutFacts(tensor) }));
}

/** How many values the tensors have, and their bytes without strings. */
export function totalFacts(tensors: Iterable<Sized>): { values: number; dataSize: number } {
  const totals = { values: 0, dataSize: 0 };
  for (const tensor of tensors) {
    totals.values += elementCount(tensor.shape);
    totals.dataSize += bytesOfTensor(tensor) ?? 0;
  }
  return totals;
}

const VARIABLE_OP = /^(Variable|VariableV2|VarHandleOp)$/;

/** A constant goes by its node's name, or by that of the node's output, which ends in `:0`. */
export function constantWeights(graph: GraphDef, { limits }: Context): Weights {
  const tensors = constantTensors(graph, limits);
  const hasVariables = graph.node.some(({ op }) => VARIABLE_OP.test(op));
  return {
    caveat: hasVariables ? "this graph is not frozen: the values of its variables are in a checkpoint" : undefined,
    tensors: async () => tensors,
    async read(name) {
      const constant = tensors.get(name) ?? tensors.get(name.replace(/:0$/, ""));
      if (constant) return constant.read();
      throw new FileError("NOT_FOUND", mismatch("the name of a constant", name));
    },
  };
}

/** `greatest` is undefined for values that are no numbers, and NaN where only one of two values is. */
export interface Difference {
  count: number;
  greatest: number | undefined;
}

function encodings(tensor: Tensor): Uint8Array[] | undefined {
  if (tensor.dtype === "variant") return tensor.data.map((each) => VariantTensorDataProto.encode(each));
  if (tensor.dtype === "resource") return tensor.data.map((each) => ResourceHandleProto.encode(each));
  return tensor.dtype === "string" ? tensor.data : undefined;
}

/** A numeric tensor's values, with narrow floats widened. */
export function numbersOf(tensor: Tensor): NumericData {
  return isNarrowFloat(tensor.dtype) ? toFloat32(tensor) : (tensor.data as NumericData);
}

/** 64-bit integers are subtracted exactly. */
function distance(a: number | bigint, b: number | bigint): number {
  if (Object.is(a, b)) return 0;
  return Math.abs(typeof a === "bigint" && typeof b === "bigint" ? Number(a - b) : Number(a) - Number(b));
}

/** Two NaNs count as the same value. 0 and -0 do not, since they divide differently. */
function isSame(a: number | bigint, b: number | bigint): boolean {
  return typeof a === typeof b ? Object.is(a, b) : distance(a, b) === 0 && !Object.is(a, -0) && !Object.is(b, -0);
}

/** Undefined if the dtypes are of kinds that cannot be compared, such as strings and numbers. */
function valueDifference(a: Tensor, b: Tensor): Difference | undefined {
  const [bytesA, bytesB] = [encodings(a), encodings(b)];
  if (bytesA || bytesB) {
    if (!bytesA || !bytesB || a.dtype !== b.dtype) return undefined;
    return { count: bytesA.filter((bytes, at) => !sameBytes(bytes, bytesB[at])).length, greatest: undefined };
  }
  const lanes = findDType(a.dtype)?.lanes ?? 1;
  if (lanes !== findDType(b.dtype)?.lanes) return undefined;
  const [x, y] = [numbersOf(a), numbersOf(b)];
  let [count, greatest] = [0, 0];
  for (let at = 0; at < x.length; at += lanes) {
    const real = distance(x[at], y[at]);
    const apart = lanes === 1 ? real : Math.hypot(real, distance(x[at + 1], y[at + 1]));
    if (isSame(x[at], y[at]) && (lanes === 1 || isSame(x[at + 1], y[at + 1]))) continue;
    count++;
    greatest = Math.max(greatest, apart);
  }
  return { count, greatest };
}

/**
 * How far the values of two tensors of one shape are apart. Those of a dtype that tfwire lacks are compared as bytes,
 * so of a difference only this much is known: the result is undefined.
 */
export async function differenceOf(a: TensorEntry, b: TensorEntry): Promise<Difference | undefined> {
  if (findDType(a.dtype) && findDType(b.dtype)) return valueDifference(await a.read(), await b.read());
  if (a.dtype !== b.dtype) return undefined;
  if (!a.stored || !b.stored) return valueDifference(await a.read(), await b.read());
  const isEqual = sameBytes(await collect(a.stored.chunks()), await collect(b.stored.chunks()));
  return isEqual ? { count: 0, greatest: undefined } : undefined;
}
