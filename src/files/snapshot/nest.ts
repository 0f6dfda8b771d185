import type { TensorProto, VariantTensorDataProto } from "../../messages/tensor/tensor.ts";
import { DEFAULT_MAX_BYTES, type SizeOptions } from "../../options/limits.ts";
import type { OwnedTensor, Tensor, TensorSpec } from "../../tensor/dtypes.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { show } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import { childrenOf, componentSpecs, type Element, type ElementSpec, matchesSpec, specText } from "./element.ts";

// The type names inside variants.
export const RAGGED_VARIANT = "RaggedTensorVariant";
export const TENSOR_VARIANT = "tensorflow::Tensor";
export const OPTIONAL_VARIANT = "tensorflow::data::Optional";

/** The parts of an element share the limit on expansion, or many small ones could each claim all of it. */
export function shareOf({ maxBytes = DEFAULT_MAX_BYTES }: SizeOptions, parts: number): SizeOptions {
  return { maxBytes: Math.floor(maxBytes / Math.max(1, parts)) };
}

export function tensorsFrom(protos: readonly TensorProto[], options: SizeOptions): OwnedTensor[] {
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

function variantsOf(tensor: Tensor, typeName: string, count: number): VariantTensorDataProto[] {
  const { data } = tensor as Tensor<"variant">;
  if (data.length === count && data.every((variant) => variant.typeName === typeName)) return data;
  const found = `${data.length} of ${show(data[0]?.typeName)}`;
  throw new FileError("BAD_FORMAT", `expected ${count} of ${typeName} in a variant, found ${found}`);
}

/** Makes the function that builds an element from components that `checkComponents` has passed. */
export function nester(
  spec: ElementSpec,
  options: SizeOptions,
): (components: Iterator<Tensor>) => Element<OwnedTensor> {
  const unwrap = (variant: VariantTensorDataProto): OwnedTensor[] => tensorsFrom(variant.tensors, options);
  switch (spec.kind) {
    case "none":
      return () => null;
    case "tensor":
      return (components) => components.next().value;
    case "ragged":
      return (components) => {
        const parts = unwrap(variantsOf(components.next().value, RAGGED_VARIANT, 1)[0]);
        const rowSplits = parts.slice(0, spec.raggedRank) as OwnedTensor<"int64">[];
        const splitsSpecs = rowSplits.map(() => ({ dtype: spec.rowSplitsDtype, shape: [-1] }));
        checkComponents(parts, [...splitsSpecs, { dtype: spec.dtype }]);
        const values = parts[rowSplits.length];
        return rowSplits.length === 0 ? values : { kind: "ragged", values, rowSplits };
      };
    case "sparse":
      return (components) => {
        const parts = variantsOf(components.next().value, TENSOR_VARIANT, 3).flatMap(unwrap);
        checkComponents(parts, [
          { dtype: "int64", shape: [-1, -1] },
          { dtype: spec.dtype, shape: [-1] },
          { dtype: "int64", shape: [-1] },
        ]);
        const [indices, values, denseShape] = parts as [OwnedTensor<"int64">, OwnedTensor, OwnedTensor<"int64">];
        return { kind: "sparse", indices, values, denseShape };
      };
    case "optional": {
      const nestValue = nester(spec.value, options);
      const specs = componentSpecs(spec.value);
      return (components) => {
        const [variant] = variantsOf(components.next().value, OPTIONAL_VARIANT, 1);
        if (!variant.metadata[0]) return { kind: "optional", value: undefined };
        const parts = unwrap(variant);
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
