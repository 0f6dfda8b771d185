import type { MetaGraphDef, TensorInfo } from "../../messages/model/meta-graph.ts";
import { type DType, dtypeOf } from "../../tensor/dtypes.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import { member } from "../../wire/fields.ts";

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

/** One way to call a model. */
export interface Signature {
  /** Such as `tensorflow/serving/predict`. */
  methodName: string;
  inputs: Record<string, SignatureTensor>;
  outputs: Record<string, SignatureTensor>;
}

const INIT_SIGNATURE = "__saved_model_init_op";

/** TensorFlow keeps ops of its own among the signatures. */
const NOT_CALLABLE = [INIT_SIGNATURE, "__saved_model_train_op"];

function describe({ encoding, dtype, tensorShape }: TensorInfo): SignatureTensor {
  const kinds = { name: "tensor", cooSparse: "sparse", compositeTensor: "composite" } as const;
  return {
    kind: kinds[encoding?.case ?? "name"],
    name: member(encoding, "name"),
    dtype: dtypeOf(dtype),
    shape: tensorShape && partialShapeOf(tensorShape),
  };
}

function describeAll(tensors: Map<string, TensorInfo>): Record<string, SignatureTensor> {
  return Object.fromEntries([...tensors].map(([key, info]) => [key, describe(info)]));
}

/** The ops that TensorFlow runs once it has restored the variables. */
export function initOps({ signatureDef, collectionDef }: MetaGraphDef): string[] {
  const name = member(signatureDef.get(INIT_SIGNATURE)?.outputs.get(INIT_SIGNATURE)?.encoding, "name");
  const collection = collectionDef.get("saved_model_main_op") ?? collectionDef.get("legacy_init_op");
  return name ? [name] : (member(collection?.kind, "nodeList")?.value ?? []);
}

/** The signatures that can be called. */
export function signaturesOf({ signatureDef }: MetaGraphDef): Map<string, Signature> {
  const signatures = new Map<string, Signature>();
  for (const [name, { methodName, inputs, outputs }] of signatureDef) {
    if (NOT_CALLABLE.includes(name)) continue;
    signatures.set(name, { methodName, inputs: describeAll(inputs), outputs: describeAll(outputs) });
  }
  return signatures;
}
