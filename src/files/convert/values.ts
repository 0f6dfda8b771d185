// Gives a graph's variables their values from the checkpoint.

import { constantAttrs } from "../../graph/attrs.ts";
import type { StoredValue } from "../../graph/freeze/restore.ts";
import type { Variable } from "../../graph/freeze/variables.ts";
import type { Node } from "../../graph/nodes.ts";
import { type DTypeInfo, dtypeOf, findDType, type Tensor } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { tensorToProto } from "../../tensor/tensor-proto.ts";
import { mismatch, show } from "../../wire/errors.ts";
import type { Checkpoint } from "../checkpoint/open.ts";
import { FileError } from "../file-error.ts";
import type { ReadOptions } from "../io/source.ts";

/** The part of a partitioned variable that a text such as `4 6 -:0,3` means: all rows, and three columns from 0. */
function partOf(whole: Tensor, slice: string): Tensor {
  const extents = slice.slice(slice.lastIndexOf(" ") + 1).split(":");
  const box = extents.map((extent, axis) => (extent === "-" ? [0, whole.shape[axis]] : extent.split(",").map(Number)));
  const isInside = box.every(([start, size], axis) => start + size <= whole.shape[axis]);
  if (!/^(\d+ )+((-|\d+,\d+)(:|$))+$/.test(slice) || !isInside || box.length !== whole.shape.length) {
    throw new FileError("BAD_FORMAT", mismatch(`a slice within [${whole.shape}]`, slice));
  }
  const { Data, lanes } = findDType(whole.dtype) as DTypeInfo;
  const shape = box.map(([, size]) => size);
  const data = Data ? new Data(elementCount(shape) * lanes) : new Array(elementCount(shape));
  const rowLength = (shape.at(-1) ?? 1) * lanes;
  for (let to = 0; to < data.length; to += rowLength) {
    let from = 0;
    for (let axis = shape.length - 1, rest = to / lanes, stride = lanes; axis >= 0; stride *= whole.shape[axis--]) {
      from += (box[axis][0] + (rest % shape[axis])) * stride;
      rest = Math.floor(rest / shape[axis]);
    }
    for (let i = 0; i < rowLength; i++) data[to + i] = whole.data[from + i];
  }
  return { dtype: whole.dtype, shape, data } as Tensor;
}

function checkFit({ dtype, shape }: Tensor, variable: Variable, key: string): void {
  const wanted = variable.shape;
  const hasShape =
    !wanted || (wanted.length === shape.length && wanted.every((size, at) => size < 0 || size === shape[at]));
  if (hasShape && dtype === dtypeOf(variable.type)) return;
  const reason = `expected ${dtypeOf(variable.type)} [${wanted ?? "..."}], as the graph says, found ${dtype} [${shape}]`;
  throw new FileError("BAD_FORMAT", `tensor ${show(key)}: ${reason}`);
}

/** Makes each node a constant. It reads no tensor that the nodes do not need. */
export async function setValues(
  variables: readonly (readonly [Node, Variable, StoredValue])[],
  checkpoint: Checkpoint,
  options: ReadOptions,
): Promise<void> {
  const tensors = await checkpoint.readMany(new Set(variables.map(([, , { key }]) => key)), options);
  for (const [node, variable, { key, slice }] of variables) {
    const whole = tensors.get(key) as Tensor;
    const value = slice ? partOf(whole, slice) : whole;
    checkFit(value, variable, key);
    Object.assign(node, { op: "Const", attr: constantAttrs(tensorToProto(value)) });
  }
}
