import { defineMessage } from "../../wire/define.ts";
import { type Codec, FLOAT, I32, LEN, type Message, push, REPEATED } from "../../wire/index.ts";
import { Input } from "./input.ts";
import { ModelSpec } from "./model.ts";

/** The number that a model estimates for one Example. */
export interface Regression extends Message {
  value: number;
}

export const Regression: Codec<Regression> = /* @__PURE__ */ defineMessage<Regression>({
  typeName: "tensorflow.serving.Regression",
  fields: () => ({
    value: [1, "float"],
  }),
  read(r, m = { value: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I32: m.value = FLOAT.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    FLOAT.write(w, 1, m.value);
    w.unknown(m.$unknown);
  },
});

/** A model's estimates for a batch. */
export interface RegressionResult extends Message {
  /** One for each Example, in their order. */
  regressions: Regression[];
}

export const RegressionResult: Codec<RegressionResult> = /* @__PURE__ */ defineMessage<RegressionResult>({
  typeName: "tensorflow.serving.RegressionResult",
  fields: () => ({
    regressions: [1, Regression, REPEATED],
  }),
  read(r, m = { regressions: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.regressions = push(Regression.read(r), m.regressions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Regression, m.regressions);
    w.unknown(m.$unknown);
  },
});

/** What a Regress call sends. */
export interface RegressionRequest extends Message {
  modelSpec: ModelSpec | undefined;
  input: Input | undefined;
}

export const RegressionRequest: Codec<RegressionRequest> = /* @__PURE__ */ defineMessage<RegressionRequest>({
  typeName: "tensorflow.serving.RegressionRequest",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    input: [2, Input],
  }),
  read(r, m = { modelSpec: undefined, input: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: m.input = Input.read(r, m.input); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    w.message(2, Input, m.input);
    w.unknown(m.$unknown);
  },
});

/** What a Regress call gets back. */
export interface RegressionResponse extends Message {
  result: RegressionResult | undefined;
  /** The version and the signature that answered. */
  modelSpec: ModelSpec | undefined;
}

export const RegressionResponse: Codec<RegressionResponse> = /* @__PURE__ */ defineMessage<RegressionResponse>({
  typeName: "tensorflow.serving.RegressionResponse",
  fields: () => ({
    result: [1, RegressionResult],
    modelSpec: [2, ModelSpec],
  }),
  read(r, m = { result: undefined, modelSpec: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.result = RegressionResult.read(r, m.result); break;
      case (2 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, RegressionResult, m.result);
    w.message(2, ModelSpec, m.modelSpec);
    w.unknown(m.$unknown);
  },
});
