import { checkExpansion, SIZE_OPTIONS, type SizeOptions } from "../options/limits.ts";
import { parseOptions } from "../options/options.ts";
import { decodeUtf8 } from "../wire/bytes.ts";
import { DecodeError } from "../wire/errors.ts";
import { unlessIndex } from "./arguments.ts";
import { checkTensor } from "./content.ts";
import type { DType, TensorData, TensorInput } from "./dtypes.ts";
import { isNarrowFloat } from "./narrow-floats.ts";
import { elementCount } from "./shape.ts";
import { toFloat32 } from "./to-float32.ts";

type NestedArray<Value> = Value | NestedArray<Value>[];
type ValueOf<D extends DType> = D extends "string" ? string : D extends "bool" ? boolean : TensorData[D][number];

function textOf(bytes: Uint8Array, index: number): string {
  const text = decodeUtf8(bytes);
  if (text !== undefined) return text;
  throw new DecodeError("BAD_UTF8", "expected UTF-8 text, found other bytes", `Tensor.data[${index}]`);
}

function flatValues(tensor: TensorInput): ArrayLike<unknown> {
  if (tensor.dtype === "string") return tensor.data.map(textOf);
  if (tensor.dtype === "bool") return Array.from(tensor.data, Boolean);
  return isNarrowFloat(tensor.dtype) ? toFloat32(tensor) : tensor.data;
}

/**
 * A tensor's values as nested arrays, or for a scalar its value. Strings come as text, 64-bit integers as `bigint`s
 * and a complex number as a pair. Throws `DecodeError` for a string that is not UTF-8.
 */
export function tensorToArray<T extends TensorInput>(
  tensor: T,
  options?: SizeOptions,
): NestedArray<ValueOf<T["dtype"]>> {
  const limits = parseOptions(unlessIndex(options), SIZE_OPTIONS);
  const { lanes } = checkTensor(tensor);
  const shape = lanes > 1 ? [...tensor.shape, lanes] : tensor.shape;
  // A tensor with no values can still claim any number of empty rows.
  if (shape.includes(0)) checkExpansion(elementCount(shape.slice(0, shape.indexOf(0))), undefined, limits, "Tensor");
  const values = flatValues(tensor);
  let next = 0;
  function nest(axis: number): unknown {
    if (axis === shape.length) return values[next++];
    const items = new Array(shape[axis]);
    for (let at = 0; at < items.length; at++) items[at] = nest(axis + 1);
    return items;
  }
  return nest(0) as NestedArray<ValueOf<T["dtype"]>>;
}
