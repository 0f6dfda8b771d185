import type { MetaGraphDef, TensorInfo } from "../../messages/model/meta-graph.ts";
import { type DType, dtypeOf } from "../../tensor/dtypes.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import { member } from "../../wire/lists.ts";

/** An input or an output of a signature. */
export interface SignatureTensor {
  /** A composite value, such as a ragged tensor, is described in full by `metaGraph.signatureDef`. */
  kind: "tensor" | "sparse" | "composite";
  /** The tensor's name in the graph. Only a plain tensor has one. */
  name: string | undefined;
  /** Undefined if the model records none, or one that is newer than this release. */
  dtype: DType | undefined;
  /** -1 for a dimension of unknown size; undefined if even the rank is unknown. */
  shape: number[] | undefined;
}

export interface Signature {
  /** Such as `tensorflow/serving/predict`. */
  methodName: string;
  inputs: Record<string, SignatureTensor>;
  outputs: Record<string, SignatureTensor>;
}

function describeAll(tensors: Map<string, TensorInfo>): Record<string, SignatureTensor> {
  return Object.fromEntries(
    Array.from(tensors, ([key, { encoding, dtype, tensorShape }]): [string, SignatureTensor] => {
      const kind =
        encoding?.case === "cooSparse" ? "sparse" : encoding?.case === "compositeTensor" ? "composite" : "tensor";
      return [
        key,
        {
          kind,
          name: member(encoding, "name"),
          dtype: dtypeOf(dtype),
          shape: tensorShape && partialShapeOf(tensorShape),
        },
      ];
    }),
  );
}

/** The signatures that can be called, without the entries in which TensorFlow keeps its own ops. */
export function signaturesOf(metaGraph: MetaGraphDef): Map<string, Signature> {
  const real = [...metaGraph.signatureDef].filter(
    ([name]) => name !== "__saved_model_init_op" && name !== "__saved_model_train_op",
  );
  return new Map(
    real.map(([name, { methodName, inputs, outputs }]) => [
      name,
      { methodName, inputs: describeAll(inputs), outputs: describeAll(outputs) },
    ]),
  );
}
