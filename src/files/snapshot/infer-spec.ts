import { checkTensor } from "../../tensor/content.ts";
import type { Tensor, TensorSpec } from "../../tensor/dtypes.ts";
import { DEFAULT_MAX_DEPTH } from "../../wire/constants.ts";
import { EncodeError, show } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import {
  type Element,
  type ElementSpec,
  matchesSpec,
  type OptionalElement,
  type RaggedTensor,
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

function raggedSpec({ values, rowSplits }: RaggedTensor, path: string): ElementSpec & { kind: "ragged" } {
  checkTensor(values, `${path}.values`);
  if (!Array.isArray(rowSplits) || rowSplits.length === 0) {
    refuse(`${path}.rowSplits`, "one or more tensors", show(rowSplits));
  }
  let rows = values.shape[0];
  for (const splits of rowSplits.toReversed()) {
    checkTensor(splits, `${path}.rowSplits`);
    const ends = Array.from(splits.data as Int32Array, Number);
    const rises = ends[0] === 0 && ends.at(-1) === rows && ends.every((end, row) => end >= (ends[row - 1] ?? 0));
    const isVector =
      /^int(32|64)$/.test(splits.dtype) && matchesSpec(splits, { dtype: rowSplits[0].dtype, shape: [-1] });
    if (!rises || !isVector) {
      const found = `${specText(splits)} ending at ${ends.at(-1)}`;
      refuse(`${path}.rowSplits`, `vectors of one integer dtype that rise from 0 to ${rows}`, found);
    }
    rows = ends.length - 1;
  }
  const shape = [rows, ...rowSplits.map(() => -1), ...values.shape.slice(1)];
  const raggedRank = rowSplits.length;
  return { kind: "ragged", dtype: values.dtype, shape, raggedRank, rowSplitsDtype: rowSplits[0].dtype };
}

function sparseSpec({ indices, values, denseShape }: SparseTensor, path: string): ElementSpec & TensorSpec {
  for (const [name, part] of Object.entries({ indices, values, denseShape })) checkTensor(part, `${path}.${name}`);
  const wanted: TensorSpec = { dtype: "int64", shape: [values.shape[0], denseShape.shape[0]] };
  if (values.shape.length !== 1) refuse(`${path}.values`, "a vector", specText(values));
  if (!matchesSpec(denseShape, { dtype: "int64", shape: [-1] })) {
    refuse(`${path}.denseShape`, "an int64 vector", specText(denseShape));
  }
  if (!matchesSpec(indices, wanted)) refuse(`${path}.indices`, specText(wanted), specText(indices));
  return { kind: "sparse", dtype: values.dtype, shape: Array.from(denseShape.data, Number) };
}

export function leafSpec(element: Element, kind: ElementSpec["kind"], path: string): ElementSpec & TensorSpec {
  if (kind === "ragged") return raggedSpec(element as RaggedTensor, path);
  if (kind === "sparse") return sparseSpec(element as SparseTensor, path);
  return { kind: "tensor", dtype: checkTensor(element as Tensor, path).dtype, shape: [...(element as Tensor).shape] };
}

export function inferSpec(element: Element, path: string, depth = 0): ElementSpec {
  if (depth > DEFAULT_MAX_DEPTH) {
    throw new EncodeError("TOO_DEEP", `nested deeper than the limit of ${DEFAULT_MAX_DEPTH} levels`, path);
  }
  const kind = kindOf(element, path);
  const infer = (child: Element, key: unknown): ElementSpec => inferSpec(child, `${path}[${show(key)}]`, depth + 1);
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
