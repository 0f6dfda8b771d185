// The flat tensors that store an element.

import type { TensorProto, VariantTensorDataProto } from "../../messages/tensor/tensor.ts";
import { type Limits, maxBytesOf } from "../../options/limits.ts";
import type { OwnedTensor, Tensor, TensorSpec } from "../../tensor/dtypes.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { show } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import { matchesSpec, specText } from "./element.ts";

// The type names inside variants.
export const RAGGED_VARIANT = "RaggedTensorVariant";
export const TENSOR_VARIANT = "tensorflow::Tensor";
export const OPTIONAL_VARIANT = "tensorflow::data::Optional";

/** The parts of an element share the limit on expansion, or many small ones could each claim all of it. */
export function shareOf(limits: Limits, parts: number): Limits {
  return { maxBytes: Math.floor(maxBytesOf(limits) / Math.max(1, parts)), maxDepth: limits.maxDepth };
}

export function tensorsFrom(protos: readonly TensorProto[], options: Limits): OwnedTensor[] {
  const share = shareOf(options, protos.length);
  return protos.map((proto) => tensorFromProto(proto, share));
}

/** Refuses components that are not those of the spec. */
export function checkComponents(components: readonly Tensor[], specs: readonly TensorSpec[]): void {
  const fits = (tensor: Tensor, index: number): boolean => matchesSpec(tensor, specs[index]);
  if (components.length === specs.length && components.every(fits)) return;
  const [expected, found] = [specs, components].map((list) => list.map(specText).join(", "));
  throw new FileError("BAD_FORMAT", `expected an element of (${expected}), found (${found})`);
}

export function variantsOf(tensor: Tensor, typeName: string, count: number): VariantTensorDataProto[] {
  const { data } = tensor as Tensor<"variant">;
  // A proto with too few values repeats its last, which TensorFlow does not do for variants.
  if (data.length > 1 && data.at(-1) === data.at(-2)) {
    throw new FileError("BAD_FORMAT", `expected ${count} of ${typeName} in a variant, found fewer`);
  }
  if (data.length === count && data.every((variant) => variant.typeName === typeName)) return data;
  const found = `${data.length} of ${show(data[0]?.typeName)}`;
  throw new FileError("BAD_FORMAT", `expected ${count} of ${typeName} in a variant, found ${found}`);
}
