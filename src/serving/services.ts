import { ClassificationRequest, ClassificationResponse } from "../messages/serving/classification.ts";
import { GetModelMetadataRequest, GetModelMetadataResponse } from "../messages/serving/get-model-metadata.ts";
import { GetModelStatusRequest, GetModelStatusResponse } from "../messages/serving/get-model-status.ts";
import { MultiInferenceRequest, MultiInferenceResponse } from "../messages/serving/inference.ts";
import { PredictRequest, PredictResponse } from "../messages/serving/predict.ts";
import { RegressionRequest, RegressionResponse } from "../messages/serving/regression.ts";
import type { Codec, Init, Message } from "../wire/types.ts";

/** `Buffer` in a program that has Node's types, and `Uint8Array` in any other. */
type GrpcBytes = typeof globalThis extends { Buffer: { concat(list: never): infer Bytes } }
  ? // The Workers' types declare `Buffer` as `any`, from which nothing can be inferred.
    unknown extends Bytes
    ? Uint8Array
    : Bytes
  : Uint8Array;

/** A call with one request and one response, in the form that `@grpc/grpc-js` takes. */
export interface UnaryMethod<Request, Response> {
  /** Such as `/tensorflow.serving.PredictionService/Predict`. */
  readonly path: string;
  /** The call's second name, with a small first letter. */
  readonly originalName: string;
  readonly requestStream: false;
  readonly responseStream: false;
  readonly requestSerialize: (request: Request | Init<Request>) => GrpcBytes;
  readonly requestDeserialize: (bytes: Uint8Array) => Request;
  readonly responseSerialize: (response: Response | Init<Response>) => GrpcBytes;
  readonly responseDeserialize: (bytes: Uint8Array) => Response;
}

/** `Predict` as `predict`. */
export function uncapitalized(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

/** grpc-js calls methods that only a `Buffer` has. Where there is no such class, there is no grpc-js either. */
function serialize<T extends Message>(codec: Codec<T>, init: T | Init<T>): GrpcBytes {
  const bytes = codec.encode(codec.create(init as Init<T>));
  const { Buffer: NodeBuffer } = globalThis as { Buffer?: { from(buffer: ArrayBufferLike): Uint8Array } };
  return (NodeBuffer ? NodeBuffer.from(bytes.buffer) : bytes) as GrpcBytes;
}

function unary<Request extends Message, Response extends Message>(
  path: string,
  request: Codec<Request>,
  response: Codec<Response>,
): UnaryMethod<Request, Response> {
  return {
    path: `/tensorflow.serving.${path}`,
    originalName: uncapitalized(path.split("/")[1]),
    requestStream: false,
    responseStream: false,
    requestSerialize: (message) => serialize(request, message),
    requestDeserialize: (bytes) => request.decode(bytes),
    responseSerialize: (message) => serialize(response, message),
    responseDeserialize: (bytes) => response.decode(bytes),
  };
}

/** The calls that run a model or describe it. `grpcWebClient` and `@grpc/grpc-js` make clients from it. */
export const PredictionService: {
  readonly Classify: UnaryMethod<ClassificationRequest, ClassificationResponse>;
  readonly Regress: UnaryMethod<RegressionRequest, RegressionResponse>;
  readonly Predict: UnaryMethod<PredictRequest, PredictResponse>;
  readonly MultiInference: UnaryMethod<MultiInferenceRequest, MultiInferenceResponse>;
  readonly GetModelMetadata: UnaryMethod<GetModelMetadataRequest, GetModelMetadataResponse>;
} = {
  Classify: /* @__PURE__ */ unary("PredictionService/Classify", ClassificationRequest, ClassificationResponse),
  Regress: /* @__PURE__ */ unary("PredictionService/Regress", RegressionRequest, RegressionResponse),
  Predict: /* @__PURE__ */ unary("PredictionService/Predict", PredictRequest, PredictResponse),
  MultiInference: /* @__PURE__ */ unary(
    "PredictionService/MultiInference",
    MultiInferenceRequest,
    MultiInferenceResponse,
  ),
  GetModelMetadata: /* @__PURE__ */ unary(
    "PredictionService/GetModelMetadata",
    GetModelMetadataRequest,
    GetModelMetadataResponse,
  ),
};

/** The call that tells which versions of a model a server has loaded. It is used as `PredictionService` is. */
export const ModelService: {
  readonly GetModelStatus: UnaryMethod<GetModelStatusRequest, GetModelStatusResponse>;
} = {
  GetModelStatus: /* @__PURE__ */ unary("ModelService/GetModelStatus", GetModelStatusRequest, GetModelStatusResponse),
};
