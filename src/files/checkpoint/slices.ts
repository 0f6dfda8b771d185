import type { TensorSliceProto } from "../../messages/tensor/tensor-slice.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { FileError, type FilePlace } from "../file-error.ts";
import type { TypedShape } from "./variables.ts";

/** TensorFlow's order-preserving signed number: big-endian in the fewest 7-bit units, that many top bits flipped. */
function orderedNumber(value: bigint): number[] {
  let size = 1;
  while (BigInt.asIntN(7 * size, value) !== value) size++;
  const bits = BigInt.asUintN(8 * size, value) ^ (((1n << BigInt(size)) - 1n) << BigInt(7 * size));
  return Array.from({ length: size }, (_, index) => Number((bits >> BigInt(8 * (size - 1 - index))) & 255n));
}

/** The table key of one slice. It is built from the extents as stored, since a whole dimension has two spellings. */
export function sliceKey(name: Uint8Array, { extent }: TensorSliceProto): Uint8Array {
  const escaped = [...name].flatMap((byte) => (byte === 0 || byte === 255 ? [byte, 255 - byte] : [byte]));
  const rank = extent.length === 0 ? [0] : [1, extent.length];
  const bounds = extent.flatMap(({ start, length }) => [...orderedNumber(start), ...orderedNumber(length ?? -1n)]);
  return Uint8Array.from([0, ...escaped, 0, 1, ...rank, ...bounds]);
}

/** Where a slice lies in its tensor. */
export interface Box {
  start: number[];
  shape: number[];
}

const OVERLAP = "expected slices that do not overlap, found two that do";

function badSlices(reason: string): FileError {
  return new FileError("BAD_FORMAT", reason);
}

export function missingSlice({ start }: Box, place: FilePlace): FileError {
  return new FileError("NOT_FOUND", `expected a slice at [${start}], found none`, place);
}

function boxOf(shape: number[], { extent }: TensorSliceProto): Box {
  const start = extent.map((each) => Number(each.start));
  const sizes = extent.map(({ length = -1n }, axis) => (length === -1n ? shape[axis] : Number(length)));
  const isInside = sizes.every((size, axis) => size >= 0 && start[axis] >= 0 && start[axis] + size <= shape[axis]);
  if (isInside && extent.length === shape.length) return { start, shape: sizes };
  throw badSlices(`expected a slice within [${shape}], found [${sizes}] at [${start}]`);
}

/** Where the slices lie. They must add up to the whole tensor, which is checked before any is read. */
export function boxesOf(shape: number[], slices: readonly TensorSliceProto[]): Box[] {
  const boxes = slices.map((slice) => boxOf(shape, slice));
  const wanted = elementCount(shape);
  const covered = boxes.reduce((sum, box) => sum + elementCount(box.shape), 0);
  if (covered !== wanted) throw badSlices(`expected slices with ${wanted} elements in all, found ${covered}`);
  // One slice listed many times would make a huge tensor out of a small file.
  const starts = boxes.filter((box) => elementCount(box.shape) > 0).map(({ start }) => `${start}`);
  if (new Set(starts).size < starts.length) throw badSlices(OVERLAP);
  return boxes;
}

/** Puts a tensor together from its slices, which may cut any dimension and come in any order. */
export function assemble({ info, shape }: TypedShape, boxes: readonly Box[], parts: readonly Tensor[]): Tensor {
  const { dtype, Data, lanes } = info;
  if (parts.length === 1) return parts[0];
  const count = elementCount(shape);
  const data = Data ? new Data(count * lanes) : new Array(count);
  const isFilled = new Uint8Array(count);
  boxes.forEach((box, index) => {
    const values = parts[index].data;
    const rowLength = box.shape.at(-1) ?? 1;
    for (let from = 0; from < values.length / lanes; from += rowLength) {
      let to = 0;
      for (let axis = shape.length - 1, rest = from, stride = 1; axis >= 0; stride *= shape[axis--]) {
        to += (box.start[axis] + (rest % box.shape[axis])) * stride;
        rest = Math.floor(rest / box.shape[axis]);
      }
      for (let i = 0; i < rowLength; i++) {
        if (isFilled[to + i]++) throw badSlices(OVERLAP);
      }
      for (let i = 0; i < rowLength * lanes; i++) data[to * lanes + i] = values[from * lanes + i];
    }
  });
  return { dtype, shape, data } as Tensor;
}
