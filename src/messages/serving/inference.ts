import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, LEN, type Message, member, push, REPEATED, STRING } from "../../wire/index.ts";
import { ClassificationResult } from "./classification.ts";
import { Input } from "./input.ts";
import { ModelSpec } from "./model.ts";
import { RegressionResult } from "./regression.ts";

/** One signature to run in a MultiInference call. */
export interface InferenceTask extends Message {
  /** All tasks of a call must name the same model. */
  modelSpec: ModelSpec | undefined;
  /** `tensorflow/serving/classify` or `tensorflow/serving/regress`. */
  methodName: string;
}

export const InferenceTask: Codec<InferenceTask> = /* @__PURE__ */ defineMessage<InferenceTask>({
  typeName: "tensorflow.serving.InferenceTask",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    methodName: [2, "string"],
  }),
  read(r, m = { modelSpec: undefined, methodName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: m.methodName = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    STRING.write(w, 2, m.methodName);
    w.unknown(m.$unknown);
  },
});

/** The answer to one task. */
export interface InferenceResult extends Message {
  modelSpec: ModelSpec | undefined;
  result:
    | { case: "classificationResult"; value: ClassificationResult }
    | { case: "regressionResult"; value: RegressionResult }
    | undefined;
}

export const InferenceResult: Codec<InferenceResult> = /* @__PURE__ */ defineMessage<InferenceResult>({
  typeName: "tensorflow.serving.InferenceResult",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    classificationResult: [2, ClassificationResult, { oneof: "result" }],
    regressionResult: [3, RegressionResult, { oneof: "result" }],
  }),
  read(r, m = { modelSpec: undefined, result: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: m.result = { case: "classificationResult", value: ClassificationResult.read(r, member(m.result, "classificationResult")) }; break;
      case (3 << 3) | LEN: m.result = { case: "regressionResult", value: RegressionResult.read(r, member(m.result, "regressionResult")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    switch (m.result?.case) {
      case "classificationResult": w.message(2, ClassificationResult, m.result.value, ALWAYS); break;
      case "regressionResult": w.message(3, RegressionResult, m.result.value, ALWAYS); break;
      default: w.unset(m.result);
    }
    w.unknown(m.$unknown);
  },
});

/** What a MultiInference call sends: several signatures to run on the same Examples. */
export interface MultiInferenceRequest extends Message {
  tasks: InferenceTask[];
  input: Input | undefined;
}

export const MultiInferenceRequest: Codec<MultiInferenceRequest> = /* @__PURE__ */ defineMessage<MultiInferenceRequest>({
  typeName: "tensorflow.serving.MultiInferenceRequest",
  fields: () => ({
    tasks: [1, InferenceTask, REPEATED],
    input: [2, Input],
  }),
  read(r, m = { tasks: [], input: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tasks = push(InferenceTask.read(r), m.tasks); break;
      case (2 << 3) | LEN: m.input = Input.read(r, m.input); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, InferenceTask, m.tasks);
    w.message(2, Input, m.input);
    w.unknown(m.$unknown);
  },
});

/** What a MultiInference call gets back. */
export interface MultiInferenceResponse extends Message {
  /** One for each task, in their order. */
  results: InferenceResult[];
}

export const MultiInferenceResponse: Codec<MultiInferenceResponse> = /* @__PURE__ */ defineMessage<MultiInferenceResponse>({
  typeName: "tensorflow.serving.MultiInferenceResponse",
  fields: () => ({
    results: [1, InferenceResult, REPEATED],
  }),
  read(r, m = { results: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.results = push(InferenceResult.read(r), m.results); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, InferenceResult, m.results);
    w.unknown(m.$unknown);
  },
});
