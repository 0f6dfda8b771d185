// TensorFlow Serving's messages, which tfwire/serving exports. They lie here so that codecFor can find them.
export * from "./classification.ts";
export * from "./get-model-metadata.ts";
export * from "./get-model-status.ts";
export * from "./inference.ts";
export * from "./input.ts";
export * from "./logging.ts";
export * from "./logging-config.ts";
export * from "./model.ts";
export * from "./predict.ts";
export * from "./prediction-log.ts";
export * from "./regression.ts";
export * from "./session-service.ts";
export * from "./status.ts";
