// From elements to the records that store them, and the spec that they share.

import { TensorProto, type VariantTensorDataProto } from "../../messages/tensor/tensor.ts";
import { checkTensor } from "../../tensor/content.ts";
import type { Tensor, TensorInput, TensorSpec } from "../../tensor/dtypes.ts";
import { tensorToProto } from "../../tensor/tensor-proto.ts";
import { DEFAULT_MAX_DEPTH } from "../../wire/constants.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { EncodeError, show } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { OPTIONAL_VARIANT, RAGGED_VARIANT, TENSOR_VARIANT } from "./components.ts";
import {
  childrenOf,
  type Element,
  type ElementSpec,
  matchesSpec,
  type OptionalElement,
  type RaggedSpec,
  type RaggedTensor,
  rowLengths,
  type SparseTensor,
  specText,
} from "./element.ts";

export function refuse(path: string, expected: string, found: string): never {
  throw new EncodeError("BAD_VALUE", `expected ${expected}, found ${found}`, path);
}

/** A dict's values are never strings, so a `dtype` or a `kind` that is one marks a leaf. */
export function kindOf(element: Element, path: string): ElementSpec["kind"] {
  if (element === null) return "none";
  if (Array.isArray(element)) return "tuple";
  if (!isPlainObject(element)) {
    refuse(path, "a tensor { dtype, shape, data }, or an array or object of them", show(element));
  }
  if (typeof element.dtype === "string") return "tensor";
  const { kind } = element as { kind?: unknown };
  return kind === "ragged" || kind === "sparse" || kind === "optional" ? kind : "dict";
}

/** A ragged dimension is -1, unless `wanted` gives it a size that all its rows have. */
export function raggedSpec({ values, rowSplits }: RaggedTensor, path: string, wanted?: readonly number[]): RaggedSpec {
  checkTensor(values, `${path}.values`);
  if (!Array.isArray(rowSplits) || rowSplits.length === 0) {
    refuse(`${path}.rowSplits`, "one or more tensors", show(rowSplits));
  }
  if (values.shape.length === 0) refuse(`${path}.values`, "one or more dimensions", specText(values));
  let [rows, ...shape] = values.shape;
  for (let axis = rowSplits.length; axis > 0; axis--) {
    const splits = rowSplits[axis - 1];
    checkTensor(splits, `${path}.rowSplits`);
    const isVector =
      /^int(32|64)$/.test(splits.dtype) && matchesSpec(splits, { dtype: rowSplits[0]?.dtype, shape: [-1] });
    const lengths = isVector ? rowLengths(splits) : [];
    const [start, end] = [splits.data[0], splits.data.at(-1)];
    if (!isVector || Number(start) !== 0 || Number(end) !== rows || lengths.some((length) => length < 0)) {
      const found = `${specText(splits)} ending at ${end}`;
      refuse(`${path}.rowSplits`, `vectors of one integer dtype that rise from 0 to ${rows}`, found);
    }
    const size = wanted?.[axis] ?? -1;
    shape = [lengths.every((length) => length === size) ? size : -1, ...shape];
    rows = lengths.length;
  }
  const { dtype } = values;
  const [raggedRank, rowSplitsDtype] = [rowSplits.length, rowSplits[0].dtype];
  return { kind: "ragged", dtype, shape: [rows, ...shape], raggedRank, rowSplitsDtype };
}

export function sparseSpec({ indices, values, denseShape }: SparseTensor, path: string): ElementSpec & TensorSpec {
  for (const [name, part] of Object.entries({ indices, values, denseShape })) checkTensor(part, `${path}.${name}`);
  const wanted: TensorSpec = { dtype: "int64", shape: [values.shape[0], denseShape.shape[0]] };
  if (values.shape.length !== 1) refuse(`${path}.values`, "a vector", specText(values));
  if (!matchesSpec(denseShape, { dtype: "int64", shape: [-1] })) {
    refuse(`${path}.denseShape`, "an int64 vector", specText(denseShape));
  }
  if (!matchesSpec(indices, wanted)) refuse(`${path}.indices`, specText(wanted), specText(indices));
  return { kind: "sparse", dtype: values.dtype, shape: Array.from(denseShape.data, Number) };
}

function leafSpec(
  element: Element,
  kind: ElementSpec["kind"],
  path: string,
  wanted?: readonly number[],
): ElementSpec & TensorSpec {
  if (kind === "ragged") return raggedSpec(element as RaggedTensor, path, wanted);
  if (kind === "sparse") return sparseSpec(element as SparseTensor, path);
  return { kind: "tensor", dtype: checkTensor(element as Tensor, path).dtype, shape: [...(element as Tensor).shape] };
}

function inferElementSpec(element: Element, path: string, depth = 0): ElementSpec {
  if (depth > DEFAULT_MAX_DEPTH) {
    throw new EncodeError("TOO_DEEP", `nested deeper than the limit of ${DEFAULT_MAX_DEPTH} levels`, path);
  }
  const kind = kindOf(element, path);
  const infer = (child: Element, key: unknown): ElementSpec =>
    inferElementSpec(child, `${path}[${show(key)}]`, depth + 1);
  if (kind === "none") return { kind };
  if (kind === "tuple") return { kind, items: (element as Element[]).map(infer) };
  if (kind === "dict") {
    return { kind, fields: new Map(Object.entries(element as object).map(([key, child]) => [key, infer(child, key)])) };
  }
  if (kind !== "optional") return leafSpec(element, kind, path);
  const { value } = element as OptionalElement;
  if (value === undefined) {
    refuse(path, "a value to take the spec from, or the option elementSpec", "an empty optional");
  }
  return { kind, value: infer(value, "value") };
}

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
    this.spec = spec;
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
