// Builds elements from their components, among them the ragged and sparse values that are stored as variants.

import type { TensorProto, VariantTensorDataProto } from "../../messages/tensor/tensor.ts";
import { checkExpansion, type Limits } from "../../options/limits.ts";
import { type DType, findDType, type OwnedTensor, type Tensor, type TensorSpec } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { EncodeError } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import {
  checkComponents,
  OPTIONAL_VARIANT,
  RAGGED_VARIANT,
  shareOf,
  TENSOR_VARIANT,
  tensorsFrom,
  variantsOf,
} from "./components.ts";
import {
  childrenOf,
  componentSpecs,
  type Element,
  type ElementSpec,
  matchesSpec,
  type RaggedSpec,
  type RaggedTensor,
  type SparseTensor,
  specText,
} from "./element.ts";
import { raggedSpec, sparseSpec } from "./encoder.ts";
import { stackDense, stackRagged, stackSparse } from "./stack.ts";

type Ragged = RaggedTensor<OwnedTensor>;
type Sparse = SparseTensor<OwnedTensor>;

/** A sparse value is three variants: its indices, its values and its dense shape. */
const SPARSE_PARTS = 3;

/** Holds what a file stores to the rules for what a caller gives. */
function stored<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof EncodeError ? new FileError("BAD_FORMAT", error.message) : error;
  }
}

function checkShape(found: TensorSpec, spec: TensorSpec): void {
  if (matchesSpec(found, spec)) return;
  throw new FileError("BAD_FORMAT", `expected a value of ${specText(spec)}, found ${specText(found)}`);
}

/** An empty batch stores no part to tell the sizes from `axis` on, so they come from the spec. */
function sizesFrom({ shape = [] }: TensorSpec, axis: number): number[] {
  return shape.slice(axis).map((size) => Math.max(size, 0));
}

function emptyTensor<D extends DType>(dtype: D, shape: number[]): OwnedTensor<D> {
  return { dtype, shape, data: new (findDType(dtype)?.Data ?? Array)(0) } as OwnedTensor<D>;
}

function int64s(values: number[]): OwnedTensor<"int64"> {
  return { dtype: "int64", shape: [values.length], data: BigInt64Array.from(values, BigInt) };
}

function raggedPart(protos: readonly TensorProto[], rank: number, spec: RaggedSpec, limits: Limits): Ragged {
  const tensors = tensorsFrom(protos, limits);
  const splitsSpecs = Array.from({ length: rank }, () => ({ dtype: spec.rowSplitsDtype, shape: [-1] }));
  checkComponents(tensors, [...splitsSpecs, { dtype: spec.dtype }]);
  const part = { kind: "ragged", values: tensors[rank], rowSplits: tensors.slice(0, rank) } as Ragged;
  if (spec.raggedRank > 0 && part.values.shape.length === 0) {
    throw new FileError("BAD_FORMAT", "expected the rows of a ragged value, found a scalar");
  }
  if (rank > 0) stored(() => raggedSpec(part, "RaggedTensor"));
  return part;
}

/** With a ragged rank below 1, which the rows of a ragged tensor have, the result is a plain tensor. */
export function readRagged(component: Tensor, spec: RaggedSpec, limits: Limits): Ragged | OwnedTensor {
  const batch = component.shape;
  const { dtype, raggedRank, rowSplitsDtype } = spec;
  const partRank = raggedRank > 0 ? raggedRank - batch.length : 0;
  if (partRank < 0) {
    throw new FileError("BAD_FORMAT", `expected at most ${raggedRank} dimensions of batch, found [${batch}]`);
  }
  const variants = variantsOf(component, RAGGED_VARIANT, elementCount(batch));
  const share = shareOf(limits, variants.length);
  const parts = variants.map(({ tensors }) => raggedPart(tensors, partRank, spec, share));

  if (raggedRank <= 0) {
    const rows =
      parts.length > 0 ? parts.map(({ values }) => values) : [emptyTensor(dtype, sizesFrom(spec, batch.length))];
    const tensor = batch.length > 0 ? stackDense(batch, rows) : rows[0];
    checkShape(tensor, spec);
    return tensor;
  }
  if (parts.length === 0) {
    const outerRows = elementCount(batch.slice(0, batch.indexOf(0)));
    checkExpansion(outerRows * batch.length, undefined, limits, "RaggedTensor.rowSplits");
    const values = emptyTensor(dtype, [0, ...sizesFrom(spec, raggedRank + 1)]);
    parts.push({ kind: "ragged", values, rowSplits: new Array(partRank).fill(int64s([0])) });
  }
  const ragged = batch.length > 0 ? stackRagged(batch, parts, rowSplitsDtype) : parts[0];
  checkShape(raggedSpec(ragged, "RaggedTensor", spec.shape), spec);
  return ragged;
}

function sparsePart(variants: readonly VariantTensorDataProto[], dtype: DType, limits: Limits): Sparse {
  const protos = variants.flatMap(({ tensors }) => tensors);
  const tensors = tensorsFrom(protos, limits);
  checkComponents(tensors, [{ dtype: "int64" }, { dtype }, { dtype: "int64" }]);
  const [indices, values, denseShape] = tensors;
  const part = { kind: "sparse", indices, values, denseShape } as Sparse;
  stored(() => sparseSpec(part, "SparseTensor"));
  return part;
}

function emptySparse(dtype: DType, sizes: number[]): Sparse {
  const [indices, values] = [emptyTensor("int64", [0, sizes.length]), emptyTensor(dtype, [0])];
  return { kind: "sparse", indices, values, denseShape: int64s(sizes) } as Sparse;
}

export function readSparse(component: Tensor, spec: TensorSpec, limits: Limits): Sparse {
  const hasParts = component.shape.at(-1) === SPARSE_PARTS;
  // `Dataset.rebatch` stores an empty batch without that last dimension.
  if (!hasParts && component.shape.at(-1) !== 0) {
    const reason = `expected a sparse value as variants of the shape [..., ${SPARSE_PARTS}], found [${component.shape}]`;
    throw new FileError("BAD_FORMAT", reason);
  }
  const batch = hasParts ? component.shape.slice(0, -1) : component.shape;
  const count = elementCount(batch);
  const variants = variantsOf(component, TENSOR_VARIANT, count * SPARSE_PARTS);
  const share = shareOf(limits, count);
  const parts = Array.from({ length: count }, (_, at) =>
    sparsePart(variants.slice(at * SPARSE_PARTS, (at + 1) * SPARSE_PARTS), spec.dtype, share),
  );
  if (count === 0) parts.push(emptySparse(spec.dtype, sizesFrom(spec, batch.length)));
  const sparse = batch.length > 0 ? stackSparse(batch, parts, limits) : parts[0];
  const sizes = sparse.denseShape.data;
  // TensorFlow takes the sizes that the spec knows over those stored. A smaller one would cut values off.
  if (spec.shape?.length === sizes.length) {
    spec.shape.forEach((size, axis) => {
      if (size > sizes[axis]) sizes[axis] = BigInt(size);
    });
  }
  checkShape({ dtype: spec.dtype, shape: Array.from(sizes, Number) }, spec);
  return sparse;
}

/** Makes the function that builds an element from components that `checkComponents` has passed. */
export function nester(spec: ElementSpec, options: Limits): (components: Iterator<Tensor>) => Element<OwnedTensor> {
  switch (spec.kind) {
    case "none":
      return () => null;
    case "tensor":
      return (components) => components.next().value;
    case "ragged":
      return (components) => readRagged(components.next().value, spec, options);
    case "sparse":
      return (components) => readSparse(components.next().value, spec, options);
    case "optional": {
      const nestValue = nester(spec.value, options);
      const specs = componentSpecs(spec.value);
      return (components) => {
        const [variant] = variantsOf(components.next().value, OPTIONAL_VARIANT, 1);
        if (!variant.metadata[0]) return { kind: "optional", value: undefined };
        const parts = tensorsFrom(variant.tensors, options);
        checkComponents(parts, specs);
        return { kind: "optional", value: nestValue(parts.values()) };
      };
    }
  }
  const specs = childrenOf(spec) ?? [];
  const children = specs.map(([key, child]) => [key, nester(child, shareOf(options, specs.length))] as const);
  if (spec.kind === "tuple") return (components) => children.map(([, nest]) => nest(components));
  return (components) => Object.fromEntries(children.map(([key, nest]) => [key, nest(components)]));
}
