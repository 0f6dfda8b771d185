// `Dataset.batch` leaves ragged and sparse values as they are, in a tensor of variants with the batch's shape.
// These functions join them, as TensorFlow does on loading. The parts have been checked, each by itself.
// An empty batch comes with one part that has no values, for its dtype and sizes.

import { checkExpansion, type SizeOptions } from "../../options/limits.ts";
import { type DType, findDType, type OwnedTensor } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { FileError } from "../file-error.ts";
import { type RaggedTensor, rowLengths, type SparseTensor } from "./element.ts";

type Ragged = RaggedTensor<OwnedTensor>;
type Sparse = SparseTensor<OwnedTensor>;
type SplitsDType = "int32" | "int64";

function commonShape(shapes: readonly number[][], what: string): number[] {
  const [first] = shapes;
  const other = shapes.find((shape) => shape.length !== first.length || shape.some((size, at) => size !== first[at]));
  if (!other) return first;
  throw new FileError("BAD_FORMAT", `expected ${what} of one shape in a batch, found [${first}] and [${other}]`);
}

/** The values of all parts, one after another. */
function joined(dtype: DType, shape: number[], parts: readonly OwnedTensor[]): OwnedTensor {
  const Data = findDType(dtype)?.Data;
  if (!Data) return { dtype, shape, data: parts.flatMap(({ data }) => data as unknown[]) } as OwnedTensor;
  const data = new Data(parts.reduce((length, part) => length + part.data.length, 0));
  let at = 0;
  for (const part of parts) {
    data.set(part.data as never, at);
    at += part.data.length;
  }
  return { dtype, shape, data } as OwnedTensor;
}

function splitsOf(dtype: SplitsDType, rowLengths: readonly number[]): OwnedTensor<SplitsDType> {
  const splits = [0];
  for (const length of rowLengths) splits.push(splits[splits.length - 1] + length);
  const shape = [splits.length];
  if (dtype === "int64") return { dtype, shape, data: BigInt64Array.from(splits, BigInt) };
  const total = splits[splits.length - 1];
  if (total >= 2 ** 31) throw new FileError("BAD_FORMAT", `expected row splits that int32 holds, found ${total}`);
  return { dtype, shape, data: Int32Array.from(splits) };
}

function rowCount({ values, rowSplits: [outer] }: Ragged): number {
  return outer ? outer.data.length - 1 : values.shape[0];
}

/** Joins tensors of one shape. */
export function stackDense(batch: readonly number[], parts: readonly OwnedTensor[]): OwnedTensor {
  const shapes = parts.map(({ shape }) => shape);
  return joined(parts[0].dtype, [...batch, ...commonShape(shapes, "values")], parts);
}

/** Joins parts of one ragged rank, which may be 0. Each dimension of the batch adds a ragged one. */
export function stackRagged(batch: readonly number[], parts: readonly Ragged[], splitsDType: SplitsDType): Ragged {
  const ofBatch = batch.slice(1).map((size, axis) => new Array(elementCount(batch.slice(0, axis + 1))).fill(size));
  const ofParts = parts.slice(0, elementCount(batch)).map(rowCount);
  const inParts = parts[0].rowSplits.map((_, axis) => parts.flatMap(({ rowSplits }) => rowLengths(rowSplits[axis])));
  const rowSplits = [...ofBatch, ofParts, ...inParts].map((lengths) => splitsOf(splitsDType, lengths));
  const values = parts.map((part) => part.values);
  const rowShapes = values.map(({ shape }) => shape.slice(1));
  const shape = [values.reduce((rows, { shape }) => rows + shape[0], 0), ...commonShape(rowShapes, "rows")];
  return { kind: "ragged", values: joined(values[0].dtype, shape, values), rowSplits };
}

/** Joins parts of one rank. Each index gains the place of its part, and each size is the greatest. */
export function stackSparse(batch: readonly number[], parts: readonly Sparse[], options: SizeOptions): Sparse {
  const rankShapes = parts.map(({ denseShape }) => denseShape.shape);
  const [partRank] = commonShape(rankShapes, "dense shapes");
  const rank = batch.length + partRank;
  const values = parts.map((part) => part.values);
  const count = values.reduce((sum, { shape }) => sum + shape[0], 0);
  checkExpansion(count * batch.length, BigInt64Array.BYTES_PER_ELEMENT, options, "SparseTensor.indices");
  const indices = new BigInt64Array(count * rank);
  const sizes = BigInt64Array.from([...batch.map(BigInt), ...parts[0].denseShape.data]);
  const strides = batch.map((_, axis) => elementCount(batch.slice(axis + 1)));
  let at = 0;
  parts.forEach((part, number) => {
    const place = batch.map((size, axis) => Math.floor(number / strides[axis]) % size);
    for (let row = 0; row < part.values.shape[0]; row++) {
      for (const index of place) indices[at++] = BigInt(index);
      for (let axis = 0; axis < partRank; axis++) indices[at++] = part.indices.data[row * partRank + axis];
    }
    part.denseShape.data.forEach((size, axis) => {
      if (size > sizes[batch.length + axis]) sizes[batch.length + axis] = size;
    });
  });
  return {
    kind: "sparse",
    indices: { dtype: "int64", shape: [count, rank], data: indices },
    values: joined(values[0].dtype, [count], values),
    denseShape: { dtype: "int64", shape: [rank], data: sizes },
  };
}
