import { Example, SequenceExample, TensorProto } from "../../messages/index.ts";
import { ExampleListWithContext } from "../../messages/serving/index.ts";
import { toJson } from "../../reflect/json/to-json.ts";
import { sequenceExampleValues } from "../../tensor/examples.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import type { Codec, JsonValue } from "../../wire/types.ts";
import { anyOptions, type Context } from "../context.ts";
import { type Decoded, decodeAs } from "../messages/traits.ts";
import { featureJson, tensorJson } from "../report/values.ts";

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
    const tensor = tensorFromProto(message as TensorProto, context.limits);
    return { dtype: tensor.dtype, shape: tensor.shape, values: tensorJson(tensor) };
  }
  return codec === Example ? exampleJson(message as Example) : sequenceJson(message as SequenceExample);
}
