// How far the values of two tensors of one shape are apart.

import { ResourceHandleProto } from "../../messages/tensor/resource-handle.ts";
import { VariantTensorDataProto } from "../../messages/tensor/tensor.ts";
import { findDType, type NumericData, type Tensor } from "../../tensor/dtypes.ts";
import { isNarrowFloat, toFloat32 } from "../../tensor/to-float32.ts";
import { sameBytes } from "../../wire/bytes.ts";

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

function numbersOf(tensor: Tensor): NumericData {
  return isNarrowFloat(tensor.dtype) ? toFloat32(tensor) : (tensor.data as NumericData);
}

/** Two NaNs count as the same value. 64-bit integers are subtracted exactly. */
function distance(a: number | bigint, b: number | bigint): number {
  if (a === b || Object.is(a, b)) return 0;
  return Math.abs(typeof a === "bigint" && typeof b === "bigint" ? Number(a - b) : Number(a) - Number(b));
}

/** Undefined if the dtypes are of kinds that cannot be compared, such as strings and numbers. */
export function differenceOf(a: Tensor, b: Tensor): Difference | undefined {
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
    if (apart === 0) continue;
    count++;
    greatest = Math.max(greatest, apart);
  }
  return { count, greatest };
}
