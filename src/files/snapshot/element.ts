import type { DType, Tensor, TensorInput, TensorSpec } from "../../tensor/dtypes.ts";
import { compareUtf8 } from "../../wire/bytes.ts";
import { refuseValue } from "../../wire/errors.ts";

/** Nested lists of several lengths. */
export interface RaggedTensor<T extends TensorInput = Tensor> {
  kind: "ragged";
  values: T;
  /** For each ragged dimension, outermost first, where each row starts and where the last ends. */
  rowSplits: (T & { dtype: "int32" | "int64" })[];
}

/** A tensor that lists only some of its values. */
export interface SparseTensor<T extends TensorInput = Tensor> {
  kind: "sparse";
  /** A row of coordinates for each value. */
  indices: T & { dtype: "int64" };
  values: T;
  denseShape: T & { dtype: "int64" };
}

/** A value that may be missing. */
export interface OptionalElement<T extends TensorInput = Tensor> {
  kind: "optional";
  /** Undefined when there is none. */
  value: Element<T> | undefined;
}

/**
 * One element of a dataset. Python's tuples are arrays, its dicts and namedtuples are objects, and `None` is `null`.
 * `T` is the type of its tensors.
 */
export type Element<T extends TensorInput = Tensor> =
  T | RaggedTensor<T> | SparseTensor<T> | OptionalElement<T> | null | Element<T>[] | { [key: string]: Element<T> };

/** The elements of a dataset, in order. */
export type Elements<T extends TensorInput = Tensor> = AsyncIterable<Element<T>> | Iterable<Element<T>>;

export interface RaggedSpec extends TensorSpec {
  kind: "ragged";
  /** The number of ragged dimensions. Slices of a ragged tensor have 0 or less, and are plain tensors. */
  raggedRank: number;
  rowSplitsDtype: "int32" | "int64";
}

/** The structure that all elements of a dataset share. */
export type ElementSpec =
  | ({ kind: "tensor" | "sparse" } & TensorSpec)
  | RaggedSpec
  | { kind: "optional"; value: ElementSpec }
  | { kind: "none" }
  | { kind: "tuple"; items: ElementSpec[] }
  | { kind: "dict"; fields: Map<string, ElementSpec> }
  | { kind: "namedtuple"; name: string; fields: Map<string, ElementSpec> };

/** The parts of a tuple, dict or namedtuple in the order in which they are stored: a dict's by code point. */
export function childrenOf(spec: ElementSpec): [string | number, ElementSpec][] | undefined {
  if (spec.kind === "tuple") return [...spec.items.entries()];
  if (spec.kind === "namedtuple") return [...spec.fields];
  return spec.kind === "dict" ? [...spec.fields].sort(([a], [b]) => compareUtf8(a, b)) : undefined;
}

/** The tensors that store one element. A ragged, sparse or optional value is one variant. */
export function componentSpecs(spec: ElementSpec): TensorSpec[] {
  if (spec.kind === "tensor") return [{ dtype: spec.dtype, shape: spec.shape }];
  if (spec.kind === "none") return [];
  return childrenOf(spec)?.flatMap(([, child]) => componentSpecs(child)) ?? [{ dtype: "variant" }];
}

/** The spec of a snapshot that stores only its dtypes: a tuple, or for one component that tensor. */
export function flatSpec(dtypes: readonly DType[]): ElementSpec {
  const items = dtypes.map((dtype): ElementSpec => ({ kind: "tensor", dtype, shape: undefined }));
  return items.length === 1 ? items[0] : { kind: "tuple", items };
}

export function specText({ dtype, shape }: TensorSpec): string {
  return `${dtype} ${shape ? `[${shape.join(", ")}]` : "of any shape"}`;
}

export function matchesSpec(found: TensorSpec, { dtype, shape }: TensorSpec): boolean {
  if (found.dtype !== dtype) return false;
  if (!shape) return true;
  return shape.length === found.shape?.length && shape.every((size, axis) => size < 0 || size === found.shape?.[axis]);
}

/** The length of each row, along one ragged dimension. */
export function rowLengths({ data }: RaggedTensor["rowSplits"][number]): number[] {
  return Array.from({ length: data.length - 1 }, (_, row) => Number(data[row + 1]) - Number(data[row]));
}

/** Refuses what stands where a writer's elements belong, such as one element or a promise of them. */
export function checkElements(elements: unknown, path: string): void {
  const given = Object(elements);
  if (given === elements && (Symbol.iterator in given || Symbol.asyncIterator in given)) return;
  const hint = typeof given.then === "function" ? " (await it first)" : "";
  refuseValue(path, `an array or another iterable of elements${hint}`, elements);
}
