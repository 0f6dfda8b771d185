import { ModelSpec } from "../messages/serving/model.ts";
import { PredictRequest, type PredictResponse } from "../messages/serving/predict.ts";
import { SIZE_OPTIONS, type SizeOptions } from "../options/limits.ts";
import { checkKeys, parseOptions } from "../options/options.ts";
import { checkTensor } from "../tensor/content.ts";
import type { OwnedTensor, TensorInput } from "../tensor/dtypes.ts";
import { tensorFromProto, tensorToProto } from "../tensor/tensor-proto.ts";
import { DecodeError, refuseValue } from "../wire/errors.ts";
import { isMap, isPlainObject } from "../wire/kinds.ts";

/** What `predictRequest` builds a request from. */
export interface PredictRequestInit {
  /** The name under which the server has the model. */
  model: string;
  /** By default, the newest version answers. */
  version?: number | bigint | undefined;
  /** In place of `version`, a name that the server's settings give to one, such as `stable`. */
  label?: string | undefined;
  /** By default, `serving_default`. */
  signature?: string | undefined;
  /** A tensor for each input of the signature. */
  inputs: Readonly<Record<string, TensorInput>> | ReadonlyMap<string, TensorInput>;
  /** The outputs to send back. By default, all. */
  outputs?: readonly string[] | undefined;
}

function versionChoice({ version, label }: PredictRequestInit): ModelSpec["versionChoice"] {
  if (version === undefined) return label === undefined ? undefined : { case: "versionLabel", value: label };
  if (label !== undefined) refuseValue("label", "no label beside a version", label);
  const isWhole = typeof version === "bigint" || Number.isSafeInteger(version);
  if (!isWhole || version < 0) refuseValue("version", "a whole number from 0 (a name goes in label)", version);
  return { case: "version", value: { value: BigInt(version) } };
}

/** Builds the request of a Predict call. It views the tensors' data. Throws `EncodeError`. */
export function predictRequest(init: PredictRequestInit): PredictRequest {
  if (!isPlainObject(init)) refuseValue("request", "an object with a model and its inputs", init);
  checkKeys(init, "request", ["model", "version", "label", "signature", "inputs", "outputs"]);
  const { model, signature, inputs, outputs } = init;
  if (typeof model !== "string" || model === "") refuseValue("model", "the name of a model", model);
  if (!isMap(inputs) && !isPlainObject(inputs)) refuseValue("inputs", "tensors by name", inputs);
  const modelSpec = ModelSpec.create({ name: model, versionChoice: versionChoice(init), signatureName: signature });
  const request = PredictRequest.create({ modelSpec, outputFilter: outputs });
  const entries = (isMap(inputs) ? inputs : Object.entries(inputs)) as Iterable<[string, TensorInput]>;
  for (const [name, tensor] of entries) {
    const path = `inputs[${JSON.stringify(name)}]`;
    if (!isPlainObject(tensor)) refuseValue(path, "a tensor, such as tensorFrom makes", tensor);
    checkTensor(tensor, path);
    request.inputs.set(name, tensorToProto(tensor));
  }
  return request;
}

/** The tensors that a Predict call got back, by their names in the signature. Throws `DecodeError`. */
export function predictOutputs(response: PredictResponse, options?: SizeOptions): Record<string, OwnedTensor> {
  if (!isMap(response?.outputs)) refuseValue("response", "a PredictResponse", response);
  const limits = parseOptions(options, SIZE_OPTIONS);
  const entries = Array.from(response.outputs, ([name, proto]) => {
    try {
      return [name, tensorFromProto(proto, limits)];
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      throw new DecodeError(
        error.code,
        error.reason,
        `PredictResponse.outputs[${JSON.stringify(name)}]`,
        undefined,
        error.option,
      );
    }
  });
  return Object.fromEntries(entries);
}
