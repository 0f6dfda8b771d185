import { TensorProto, type VariantTensorDataProto } from "../../messages/tensor/tensor.ts";
import type { Tensor, TensorInput, TensorSpec } from "../../tensor/dtypes.ts";
import { tensorToProto } from "../../tensor/tensor-proto.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { show } from "../../wire/errors.ts";
import { OPTIONAL_VARIANT, RAGGED_VARIANT, TENSOR_VARIANT } from "./components.ts";
import {
  childrenOf,
  type Element,
  type ElementSpec,
  matchesSpec,
  type OptionalElement,
  type RaggedTensor,
  type SparseTensor,
  specText,
} from "./element.ts";
import { inferElementSpec, kindOf, leafSpec, refuse } from "./infer-spec.ts";
import { checkedSpec } from "./spec-proto.ts";

function variant(typeName: string, tensors: Tensor[], metadata = EMPTY_BYTES): VariantTensorDataProto {
  return { typeName, metadata, tensors: tensors.map(tensorToProto) };
}

function variantTensor(shape: number[], data: VariantTensorDataProto[]): Tensor {
  return { dtype: "variant", shape, data };
}

function sparseComponent({ indices, values, denseShape }: SparseTensor): Tensor {
  const parts = [indices, values, denseShape].map((part) => variant(TENSOR_VARIANT, [part]));
  return variantTensor([parts.length], parts);
}

function splitsText(spec: ElementSpec): string {
  return spec.kind === "ragged" ? `${spec.raggedRank} of ${spec.rowSplitsDtype}` : "none";
}

/** Turns elements into the records that store them, and checks each against the spec or infers the spec from them. */
export class ElementEncoder {
  /** Without a given spec, dimensions in which the elements so far differ are -1. */
  spec: ElementSpec | undefined;
  count = 0;
  readonly #infers: boolean;

  constructor(spec: ElementSpec | undefined) {
    // A bad spec is found now, and not after all the data has been written.
    this.spec = spec && checkedSpec(spec);
    this.#infers = !spec;
  }

  encode(input: Element<TensorInput>): Uint8Array[] {
    const element = input as Element;
    const path = `elements[${this.count++}]`;
    this.spec ??= inferElementSpec(element, path);
    const components = this.#flatten(this.spec, element, path);
    if (components.length === 0) refuse(path, "at least one tensor", "none");
    return components.map((tensor) => TensorProto.encode(tensorToProto(tensor)));
  }

  /** The spec, once all elements have passed. */
  finalSpec(): ElementSpec {
    return this.spec ?? refuse("elements", "an element to take the spec from, or the option elementSpec", "none");
  }

  #flatten(spec: ElementSpec, element: Element, path: string): Tensor[] {
    const kind = kindOf(element, path);
    const isRow = spec.kind === "ragged" && spec.raggedRank <= 0;
    const wanted = isRow ? "tensor" : spec.kind === "namedtuple" ? "dict" : spec.kind;
    if (kind !== wanted) refuse(path, `the kind ${wanted}`, kind);
    if ("dtype" in spec) return [this.#leaf(spec, element, kind, path)];
    if (spec.kind === "optional") {
      const { value } = element as OptionalElement;
      const tensors = value === undefined ? [] : this.#flatten(spec.value, value, `${path}.value`);
      const hasValue = Uint8Array.of(value === undefined ? 0 : 1);
      return [variantTensor([], [variant(OPTIONAL_VARIANT, tensors, hasValue)])];
    }
    const children = childrenOf(spec) ?? [];
    const parts = (element ?? {}) as Record<string, Element>;
    const keys = Object.keys(parts);
    if (keys.length !== children.length || !children.every(([key]) => Object.hasOwn(parts, key))) {
      refuse(path, `the keys ${children.map(([key]) => key).join(", ")}`, keys.join(", ") || "none");
    }
    return children.flatMap(([key, child]) => this.#flatten(child, parts[key], `${path}[${show(key)}]`));
  }

  #leaf(spec: ElementSpec & TensorSpec, element: Element, kind: ElementSpec["kind"], path: string): Tensor {
    const found = leafSpec(element, kind, path, spec.shape);
    if (this.#infers && !matchesSpec(found, spec)) {
      const isSameRank = spec.shape?.length === found.shape?.length;
      spec.shape = isSameRank ? spec.shape?.map((size, axis) => (size === found.shape?.[axis] ? size : -1)) : undefined;
    }
    if (!matchesSpec(found, spec)) refuse(path, specText(spec), specText(found));
    if (spec.kind === "tensor") return element as Tensor;
    if (spec.kind === "sparse") return sparseComponent(element as SparseTensor);
    // A row of a ragged tensor is a plain one, yet it is stored as ragged.
    if (kind === "tensor") return variantTensor([], [variant(RAGGED_VARIANT, [element as Tensor])]);
    if (splitsText(found) !== splitsText(spec)) refuse(`${path}.rowSplits`, splitsText(spec), splitsText(found));
    const { values, rowSplits } = element as RaggedTensor;
    return variantTensor([], [variant(RAGGED_VARIANT, [...rowSplits, values])]);
  }
}
