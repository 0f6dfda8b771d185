import { defineMessage } from "../../wire/define.ts";
import { type Codec, FLOAT, I32, LEN, type Message, push, REPEATED, STRING } from "../../wire/index.ts";
import { Input } from "./input.ts";
import { ModelSpec } from "./model.ts";

/** One class that an Example may belong to. */
export interface Class extends Message {
  /** Empty if the model gives only scores. */
  label: string;
  /** Most often a probability. */
  score: number;
}

export const Class: Codec<Class> = /* @__PURE__ */ defineMessage<Class>({
  typeName: "tensorflow.serving.Class",
  fields: () => ({
    label: [1, "string"],
    score: [2, "float"],
  }),
  read(r, m = { label: "", score: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.label = STRING.read(r); break;
      case (2 << 3) | I32: m.score = FLOAT.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.label);
    FLOAT.write(w, 2, m.score);
    w.unknown(m.$unknown);
  },
});

/** A classifier's answer for one Example. */
export interface Classifications extends Message {
  classes: Class[];
}

export const Classifications: Codec<Classifications> = /* @__PURE__ */ defineMessage<Classifications>({
  typeName: "tensorflow.serving.Classifications",
  fields: () => ({
    classes: [1, Class, REPEATED],
  }),
  read(r, m = { classes: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.classes = push(Class.read(r), m.classes); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Class, m.classes);
    w.unknown(m.$unknown);
  },
});

/** A classifier's answers for a batch. */
export interface ClassificationResult extends Message {
  /** One for each Example, in their order. */
  classifications: Classifications[];
}

export const ClassificationResult: Codec<ClassificationResult> = /* @__PURE__ */ defineMessage<ClassificationResult>({
  typeName: "tensorflow.serving.ClassificationResult",
  fields: () => ({
    classifications: [1, Classifications, REPEATED],
  }),
  read(r, m = { classifications: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.classifications = push(Classifications.read(r), m.classifications); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Classifications, m.classifications);
    w.unknown(m.$unknown);
  },
});

/** What a Classify call sends. */
export interface ClassificationRequest extends Message {
  modelSpec: ModelSpec | undefined;
  input: Input | undefined;
}

export const ClassificationRequest: Codec<ClassificationRequest> = /* @__PURE__ */ defineMessage<ClassificationRequest>({
  typeName: "tensorflow.serving.ClassificationRequest",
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

/** What a Classify call gets back. */
export interface ClassificationResponse extends Message {
  result: ClassificationResult | undefined;
  /** The version and the signature that answered. */
  modelSpec: ModelSpec | undefined;
}

export const ClassificationResponse: Codec<ClassificationResponse> = /* @__PURE__ */ defineMessage<ClassificationResponse>({
  typeName: "tensorflow.serving.ClassificationResponse",
  fields: () => ({
    result: [1, ClassificationResult],
    modelSpec: [2, ModelSpec],
  }),
  read(r, m = { result: undefined, modelSpec: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.result = ClassificationResult.read(r, m.result); break;
      case (2 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ClassificationResult, m.result);
    w.message(2, ModelSpec, m.modelSpec);
    w.unknown(m.$unknown);
  },
});
