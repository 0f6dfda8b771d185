// Tensors, features, records and dataset elements as plain JSON that loses nothing.

import type { Element, ElementSpec, OptionalElement, RaggedTensor, SparseTensor } from "../files/snapshot/element.ts";
import { Example, SequenceExample, TensorProto } from "../messages/index.ts";
import { ExampleListWithContext } from "../messages/serving/index.ts";
import { ResourceHandleProto } from "../messages/tensor/resource-handle.ts";
import { VariantTensorDataProto } from "../messages/tensor/tensor.ts";
import { limitsOf } from "../options/limits.ts";
import { scalarJson, toJson } from "../reflect/json/to-json.ts";
import { shortestFloat } from "../reflect/numbers.ts";
import type { Tensor } from "../tensor/dtypes.ts";
import { sequenceExampleValues } from "../tensor/examples.ts";
import type { FeatureData } from "../tensor/feature-values.ts";
import { isNarrowFloat } from "../tensor/narrow-floats.ts";
import { elementCount } from "../tensor/shape.ts";
import { tensorFromProto } from "../tensor/tensor-proto.ts";
import { toFloat32 } from "../tensor/to-float32.ts";
import { decodeUtf8 } from "../wire/bytes.ts";
import type { Codec, JsonValue } from "../wire/types.ts";
import { anyOptions, type Context } from "./context.ts";
import { type Decoded, decodeAs } from "./messages/fields.ts";

export function bytesJson(bytes: Uint8Array): JsonValue {
  return decodeUtf8(bytes) ?? { base64: scalarJson(bytes) };
}

function floatJson(value: number): JsonValue {
  return scalarJson(shortestFloat(value));
}

function featureJson(data: FeatureData): JsonValue[] {
  if (Array.isArray(data)) return data.map(bytesJson);
  return data instanceof Float32Array ? Array.from(data, floatJson) : Array.from(data, scalarJson);
}

/** Makes the function that gives a tensor's element by its flat index. */
export function elementReader(tensor: Tensor): (index: number) => JsonValue {
  switch (tensor.dtype) {
    case "string":
      return (index) => bytesJson(tensor.data[index]);
    case "variant":
      return (index) => toJson(VariantTensorDataProto, tensor.data[index]);
    case "resource":
      return (index) => toJson(ResourceHandleProto, tensor.data[index]);
    case "bool":
      return (index) => tensor.data[index] !== 0;
  }
  const data = isNarrowFloat(tensor.dtype) ? toFloat32(tensor) : tensor.data;
  const number = (index: number) => (data instanceof Float32Array ? floatJson(data[index]) : scalarJson(data[index]));
  return tensor.dtype.startsWith("complex") ? (index) => [number(2 * index), number(2 * index + 1)] : number;
}

/** The slices along the first axis, as nested arrays. A scalar is one row, and a tensor without values has none. */
export function* tensorRows(tensor: Tensor): Generator<JsonValue> {
  const { shape } = tensor;
  const elementAt = elementReader(tensor);
  let index = 0;
  const nest = (axis: number): JsonValue =>
    axis < shape.length ? Array.from({ length: shape[axis] }, () => nest(axis + 1)) : elementAt(index++);
  for (const count = elementCount(shape); index < count; ) yield nest(1);
}

export function tensorJson(tensor: Tensor): JsonValue {
  const rows = [...tensorRows(tensor)];
  return tensor.shape.length === 0 ? rows[0] : rows;
}

function raggedJson({ values, rowSplits }: RaggedTensor): JsonValue {
  let rows = [...tensorRows(values)];
  for (const { data } of rowSplits.toReversed()) {
    const [inner, splits] = [rows, Array.from<number | bigint, number>(data, Number)];
    rows = splits.slice(1).map((end, at) => inner.slice(splits[at], end));
  }
  return rows;
}

/** It goes by the spec, as a dict may have keys such as `kind` or `dtype`. */
export function elementJson(element: Element, spec: ElementSpec): JsonValue {
  switch (spec.kind) {
    case "none":
      return null;
    case "tensor":
      return tensorJson(element as Tensor);
    case "ragged":
      return spec.raggedRank > 0 ? raggedJson(element as RaggedTensor) : tensorJson(element as Tensor);
    case "sparse": {
      const { indices, values, denseShape } = element as SparseTensor;
      return { indices: tensorJson(indices), values: tensorJson(values), denseShape: tensorJson(denseShape) };
    }
    case "optional": {
      const { value } = element as OptionalElement;
      return value === undefined ? null : elementJson(value, spec.value);
    }
    case "tuple":
      return spec.items.map((item, at) => elementJson((element as Element[])[at], item));
  }
  const fields = element as Record<string, Element>;
  return Object.fromEntries(Array.from(spec.fields, ([key, field]) => [key, elementJson(fields[key], field)]));
}

function mapValues<T>(object: Record<string, T>, convert: (value: T) => JsonValue): JsonValue {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value)]));
}

function exampleJson({ features }: Partial<Example> = {}): JsonValue {
  return mapValues(sequenceExampleValues({ context: features, featureLists: undefined }).context, featureJson);
}

function sequenceJson(example: SequenceExample): JsonValue {
  const { context, featureLists } = sequenceExampleValues(example);
  return {
    context: mapValues(context, featureJson),
    featureLists: mapValues(featureLists, (steps) => steps.map(featureJson)),
  };
}

/** An Example that turns out to have feature lists is decoded as the SequenceExample that it is. */
export function decodeRecord(codec: Codec, record: Uint8Array, limits: Context["limits"]): Decoded {
  const decoded = decodeAs(codec, record, limits);
  if (codec !== Example || !decoded.message.$unknown) return decoded;
  const sequence = decodeAs(SequenceExample, record, limits);
  return sequence.unknown.count < decoded.unknown.count ? sequence : decoded;
}

/** Examples, lists of them and tensors as their plain values, and any other message as ProtoJSON. */
export function recordJson({ codec, message }: Decoded, proto: boolean, context: Context): JsonValue {
  if (codec === ExampleListWithContext && !proto) {
    const list = message as ExampleListWithContext;
    return { context: exampleJson(list.context), examples: list.examples.map(exampleJson) };
  }
  if (proto || !([Example, SequenceExample, TensorProto] as Codec[]).includes(codec))
    return toJson(codec, message, anyOptions(context));
  if (codec === TensorProto) {
    const tensor = tensorFromProto(message as TensorProto, limitsOf(context.limits));
    return { dtype: tensor.dtype, shape: tensor.shape, values: tensorJson(tensor) };
  }
  return codec === Example ? exampleJson(message as Example) : sequenceJson(message as SequenceExample);
}
