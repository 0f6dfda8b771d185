// What must and must not compile for a user of tensors and Examples. It is compiled, and never run.
import {
  type Columns,
  type ExampleInput,
  type ExampleOptions,
  exampleFrom,
  exampleParser,
  type FeatureData,
  type FeatureSpec,
  inferSpec,
  type RaggedColumn,
  type SequenceExampleInput,
  sequenceExampleFrom,
  sequenceExampleParser,
  type Tensor,
  type TensorProto,
  tensorFrom,
  tensorFromProto,
  tensorToArray,
  tensorToProto,
  toFloat32,
} from "tfwire";

declare const proto: TensorProto;
declare const records: Uint8Array[];
declare const floats: Float32Array;
declare const row: ExampleInput;
declare const sequence: SequenceExampleInput;
declare const options: ExampleOptions;
declare const either: { a: number } | { b: number };
declare const sometimes: { a: number; b?: number };

// Returned data goes to web APIs.
const tensor = tensorFromProto(proto);
if (tensor.dtype === "float32") new Response(tensor.data);
if (tensor.dtype === "string") new Blob(tensor.data);
new Response(toFloat32(tensor));
new Response(tensorFrom([[1], [2]]).data);

// Any tensor goes in.
const given: Tensor = { dtype: "float32", shape: [1], data: floats };
for (const each of [given, tensor] satisfies Tensor[]) tensorToProto(each);
tensorToProto({ dtype: "uint8", shape: [1, 1, 4], data: new ImageData(1, 1).data });
// @ts-expect-error Pixels are no int8.
tensorToProto({ dtype: "int8", shape: [4], data: new Uint8ClampedArray(4) });

// `dtypes` names features.
exampleFrom({ label: 1, weight: 2 }, { dtypes: { label: "int64" } });
// @ts-expect-error Misspelt.
exampleFrom({ label: 1 }, { dtypes: { lable: "int64" } });
// @ts-expect-error Misspelt beside a right one.
exampleFrom({ label: 1, id: 2 }, { dtypes: { id: "int64", lable: "int64" } });
// @ts-expect-error No feature.
exampleFrom({ label: {} });
// @ts-expect-error No object.
exampleFrom(1);
exampleFrom(row, { dtypes: { any: "int64" } });
exampleFrom({ label: 1 }, options);
exampleFrom({}, options);
exampleFrom({ 7: 1 }, { dtypes: { 7: "int64" } });
exampleFrom(either, { dtypes: { a: "int64", b: "int64" } });
exampleFrom(sometimes, { dtypes: { b: "int64" } });
exampleFrom(JSON.parse("{}"), { dtypes: { any: "int64" } });
const shared = { dtypes: { label: "int64", id: "int64" } } as const;
exampleFrom({ label: 1 }, shared);
export const generic = <Row extends ExampleInput>(each: Row) => exampleFrom(each, { dtypes: { label: "int64" } });
sequenceExampleFrom(
  { context: { id: 1 }, featureLists: { tokens: [[1]] } },
  { dtypes: { id: "int64", tokens: "int64" } },
);
sequenceExampleFrom(sequence, { dtypes: { any: "int64" } });
sequenceExampleFrom({}, options);
// @ts-expect-error Misspelt.
sequenceExampleFrom({ featureLists: { tokens: [[1]] } }, { dtypes: { token: "int64" } });
// @ts-expect-error A feature outside the context.
sequenceExampleFrom({ context: {}, label: 1 });

// Columns follow their spec.
const columns = exampleParser({
  label: { dtype: "int64", as: "int32", shape: [] },
  name: { dtype: "string", as: "text", shape: [] },
  words: { dtype: "string", as: "text" },
  ids: { dtype: "int64" },
  pixels: { dtype: "float32", shape: [4] },
})(records);
columns.label satisfies Tensor<"int32">;
columns.name.data satisfies string[];
columns.words.values satisfies string[];
columns.ids satisfies RaggedColumn<"int64">;
new Response(columns.pixels.data);
new Response(columns.ids.values);
new Response(columns.ids.rowSplits);
// @ts-expect-error Floats are no text.
exampleParser({ a: { dtype: "float32", as: "text" } });

const spec: Record<string, FeatureSpec> = inferSpec(records);
const inferred: Columns<typeof spec> = exampleParser(spec)(records);
("data" in inferred.a ? inferred.a.data : inferred.a.values) satisfies FeatureData;
inferred.a satisfies Tensor | RaggedColumn;
export const parserOf = <Spec extends Record<string, FeatureSpec>>(each: Spec): Columns<Spec> =>
  exampleParser(each)(records);

const batch = sequenceExampleParser({
  featureLists: { frames: { dtype: "float32", shape: [2], allowMissing: true }, ids: { dtype: "int64", as: "int32" } },
})(records);
batch.featureLists.frames satisfies Tensor<"float32">;
batch.featureLists.ids satisfies { values: Int32Array; rowSplits: [Int32Array, Int32Array] };
batch.lengths.frames satisfies Int32Array;
// @ts-expect-error Not in the spec.
batch.context.id;

tensorFrom([1n]) satisfies Tensor<"int64">;
tensorFrom([["a"]]) satisfies Tensor<"string">;
tensorFrom(true) satisfies Tensor<"bool">;
tensorFrom([1], "int32") satisfies Tensor<"int32">;
type Nested<Value> = Value | Nested<Value>[];
tensorToArray(tensorFrom(["a"])) satisfies Nested<string>;
tensorToArray(tensorFrom([1n])) satisfies Nested<bigint>;
