import type { TensorShapeProto } from "../messages/tensor/tensor-shape.ts";
import { DecodeError } from "../wire/errors.ts";

export const MAX_RANK = 254;

export function elementCount(shape: readonly number[]): number {
  return shape.includes(0) ? 0 : shape.reduce((count, size) => count * size, 1);
}

/** Whether every dimension is known, or with `least` of -1, at least valid. */
export function isShape(shape: unknown, least = 0): shape is number[] {
  return (
    Array.isArray(shape) &&
    shape.length <= MAX_RANK &&
    shape.every((size) => Number.isSafeInteger(size) && size >= least)
  );
}

/** The dimensions, with -1 for one of unknown size; undefined for an unknown rank. */
export function partialShapeOf(proto: TensorShapeProto | undefined): number[] | undefined {
  return proto?.unknownRank ? undefined : (proto?.dim.map(({ size }) => Number(size)) ?? []);
}

/** The shape of a tensor that has values. */
export function shapeOf(proto: TensorShapeProto | undefined): number[] {
  const shape = partialShapeOf(proto) ?? [];
  if (isShape(shape) && Number.isSafeInteger(elementCount(shape))) return shape;
  const found = shape.length > MAX_RANK ? `${shape.length} dimensions` : `[${shape}]`;
  const reason = `expected at most ${MAX_RANK} known dimensions and 2^53 elements, found ${found}`;
  throw new DecodeError("BAD_VALUE", reason, "TensorShapeProto");
}

export function shapeToProto(shape: readonly number[] | undefined): TensorShapeProto {
  return { dim: (shape ?? []).map((size) => ({ size: BigInt(size), name: "" })), unknownRank: shape === undefined };
}
