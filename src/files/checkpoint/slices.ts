import type { TensorSliceProto } from "../../messages/tensor/tensor-slice.ts";
import type { DTypeInfo, Tensor } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { FileError } from "../file-error.ts";

/** TensorFlow's order-preserving signed number: big-endian in the fewest 7-bit units, that many top bits flipped. */
function orderedNumber(value: bigint): number[] {
  let size = 1;
  while (BigInt.asIntN(7 * size, value) !== value) size++;
  const bits = BigInt.asUintN(8 * size, value) ^ (((1n << BigInt(size)) - 1n) << BigInt(7 * size));
  return Array.from({ length: size }, (_, index) => Number((bits >> BigInt(8 * (size - 1 - index))) & 255n));
}

/** The table key of one slice of a tensor. It is built from the extents as stored: a whole dimension has two spellings. */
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

function badSlices(reason: string): FileError {
  return new FileError("BAD_FORMAT", reason);
}

/** Where the slices lie. They must add up to the whole tensor, which is checked before any is read. */
export function boxesOf(shape: number[], slices: readonly TensorSliceProto[]): Box[] {
  const boxes = slices.map(({ extent }) => {
    const start = extent.map((each) => Number(each.start));
    const sizes = extent.map(({ length }, axis) =>
      length === undefined || length === -1n ? shape[axis] : Number(length),
    );
    if (
      extent.length !== shape.length ||
      !sizes.every((size, axis) => size >= 0 && start[axis] >= 0 && start[axis] + size <= shape[axis])
    ) {
      throw badSlices(`expected a slice within [${shape}], found [${sizes}] at [${start}]`);
    }
    return { start, shape: sizes };
  });
  const covered = boxes.reduce((sum, box) => sum + elementCount(box.shape), 0);
  if (covered !== elementCount(shape))
    throw badSlices(`expected slices with ${elementCount(shape)} elements in all, found ${covered}`);
  return boxes;
}

/** Puts a tensor together from its slices, which may cut any dimension and come in any order. */
export function assemble(
  { dtype, Data, lanes }: DTypeInfo,
  shape: number[],
  boxes: readonly Box[],
  parts: readonly Tensor[],
): Tensor {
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
        if (isFilled[to + i]++) throw badSlices("expected slices that do not overlap, found two that do");
      }
      for (let i = 0; i < rowLength * lanes; i++) data[to * lanes + i] = values[from * lanes + i];
    }
  });
  return { dtype, shape, data } as Tensor;
}
