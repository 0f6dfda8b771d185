export {
  type DType,
  dtypeOf,
  type OwnedTensor,
  type Tensor,
  type TensorData,
  type TensorInput,
  type TensorSpec,
} from "./dtypes.ts";
export type { FeatureSpec, RaggedColumn } from "./example-parser/column.ts";
export { type Columns, exampleParser } from "./example-parser/example-parser.ts";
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
export { tensorFromProto, tensorToProto } from "./tensor-proto.ts";
export { toFloat32 } from "./to-float32.ts";
