import { utf8 } from "./bytes.ts";
import { toArray } from "./iterate.ts";
import { tensorJson } from "./tensor-json.ts";

export const int64 = (value) => ({ dtype: "int64", shape: [], data: BigInt64Array.of(BigInt(value)) });
export const int64s = (values, shape = [values.length]) => ({
  dtype: "int64",
  shape,
  data: BigInt64Array.from(values, BigInt),
});
export const floats = (values, shape = [values.length]) => ({
  dtype: "float32",
  shape,
  data: Float32Array.from(values),
});
export const strings = (values) => ({ dtype: "string", shape: [values.length], data: values.map(utf8) });

export const INT64_SPEC = { kind: "tensor", dtype: "int64", shape: [] };
export const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
/** The elements of `tf.data.Dataset.range`. */
export const counting = (count, from = 0) => range(count, from).map(int64);
export const numberOf = (tensor) => Number(tensor.data[0]);
export const numbers = async (elements) => (await toArray(elements)).map(numberOf);

/** An element with a part of every kind. Its shapes and its optional vary with `n`. */
export const mixedElement = (n) => ({
  9: floats(range(2 * n), [n, 2]),
  10: int64(n),
  B: null,
  a: [strings(["", `é${n}`]), { inner: { dtype: "bool", shape: [], data: Uint8Array.of(n % 2) } }],
  maybe: { kind: "optional", value: n % 2 ? undefined : [int64(n), strings(["x"])] },
  ragged: { kind: "ragged", values: floats(range(n + 1)), rowSplits: [int64s([0, 2]), int64s([0, 0, n + 1])] },
  sparse: { kind: "sparse", indices: int64s([0, n], [1, 2]), values: strings(["s"]), denseShape: int64s([2, 9]) },
  Ａ: int64(-1),
  "😀": int64(2n ** 63n - 1n),
});

/** An element in the form of the fixtures' expected.json. */
export function elementJson(element, spec) {
  const fields = () => [...spec.fields].map(([key, field]) => [key, elementJson(element[key], field)]);
  if (element === null) return null;
  if (spec.kind === "tuple") return { tuple: element.map((item, index) => elementJson(item, spec.items[index])) };
  if (spec.kind === "dict") return { dict: Object.fromEntries(fields()) };
  if (spec.kind === "namedtuple") return { namedtuple: { name: spec.name, fields: fields() } };
  const { kind, value, values, rowSplits, indices, denseShape } = element;
  if (kind === "optional") return { optional: value === undefined ? null : elementJson(value, spec.value) };
  if (kind === "ragged") {
    return { ragged: { flat_values: tensorJson(values), nested_row_splits: rowSplits.map(tensorJson) } };
  }
  if (kind !== "sparse") return tensorJson(element);
  return { sparse: { indices: tensorJson(indices), values: tensorJson(values), dense_shape: tensorJson(denseShape) } };
}
