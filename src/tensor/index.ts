export {
  type DType,
  dtypeOf,
  type OwnedTensor,
  type Tensor,
  type TensorData,
  type TensorInput,
  type TensorSpec,
} from "./dtypes.ts";
export { type ColumnInput, encodeExamples } from "./encode-examples.ts";
export { type Columns, exampleParser } from "./example-parser/example-parser.ts";
export { type FeatureListSpec, type SequenceColumns, sequenceExampleParser } from "./example-parser/sequence-parser.ts";
export type { ColumnSpec, FeatureSpec, RaggedColumn } from "./example-parser/spec.ts";
export {
  type ExampleInput,
  type ExampleOptions,
  exampleFrom,
  exampleValues,
  type SequenceExampleInput,
  sequenceExampleFrom,
  sequenceExampleValues,
} from "./examples.ts";
export type { FeatureData, FeatureDType, FeatureInput } from "./feature-values.ts";
export { inferSpec } from "./infer-spec.ts";
export { tensorFrom } from "./tensor-from.ts";
export { tensorFromProto, tensorToProto } from "./tensor-proto.ts";
export { tensorToArray } from "./tensor-to-array.ts";
export { toFloat32 } from "./to-float32.ts";
