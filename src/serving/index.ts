export * from "../messages/serving/index.ts";
export { GrpcError, type GrpcErrorCode } from "./grpc-error.ts";
export { type GrpcWebClient, grpcWebClient } from "./grpc-web/client.ts";
export type { GrpcWebOptions } from "./grpc-web/options.ts";
export { type PredictRequestInit, predictOutputs, predictRequest } from "./predict.ts";
export { ModelService, PredictionService, type UnaryMethod } from "./services.ts";
