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

export function leafSpec(
  element: Element,
  kind: ElementSpec["kind"],
  path: string,
  wanted?: readonly number[],
): ElementSpec & TensorSpec {
  if (kind === "ragged") return raggedSpec(element as RaggedTensor, path, wanted);
  if (kind === "sparse") return sparseSpec(element as SparseTensor, path);
  return { kind: "tensor", dtype: checkTensor(element as Tensor, path).dtype, shape: [...(element as Tensor).shape] };
}

export function inferElementSpec(element: Element, path: string, depth = 0): ElementSpec {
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
