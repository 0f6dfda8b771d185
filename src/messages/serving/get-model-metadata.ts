import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, MAP, type Message, push, REPEATED, STRING, STRING_KEY } from "../../wire/index.ts";
import { Any } from "../../wkt/any.ts";
import { SignatureDef } from "../model/meta-graph.ts";
import { ModelSpec } from "./model.ts";

/** A model's signatures, as a GetModelMetadata call gets them under `signature_def`. */
export interface SignatureDefMap extends Message {
  signatureDef: Map<string, SignatureDef>;
}

export const SignatureDefMap: Codec<SignatureDefMap> = /* @__PURE__ */ defineMessage<SignatureDefMap>({
  typeName: "tensorflow.serving.SignatureDefMap",
  fields: () => ({
    signatureDef: [1, SignatureDef, { mapKey: "string" }],
  }),
  read(r, m = { signatureDef: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, SignatureDef, m.signatureDef); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, SignatureDef, m.signatureDef);
    w.unknown(m.$unknown);
  },
});

/** What a GetModelMetadata call sends. */
export interface GetModelMetadataRequest extends Message {
  modelSpec: ModelSpec | undefined;
  /** What to tell of the model. TensorFlow Serving knows only `signature_def`. */
  metadataField: string[];
}

export const GetModelMetadataRequest: Codec<GetModelMetadataRequest> = /* @__PURE__ */ defineMessage<GetModelMetadataRequest>({
  typeName: "tensorflow.serving.GetModelMetadataRequest",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    metadataField: [2, "string", REPEATED],
  }),
  read(r, m = { modelSpec: undefined, metadataField: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: m.metadataField = push(STRING.read(r), m.metadataField); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    w.repeated(2, STRING, m.metadataField);
    w.unknown(m.$unknown);
  },
});

/** What a GetModelMetadata call gets back. */
export interface GetModelMetadataResponse extends Message {
  modelSpec: ModelSpec | undefined;
  /** One for each name that was asked for. That of `signature_def` holds a `SignatureDefMap`. */
  metadata: Map<string, Any>;
}

export const GetModelMetadataResponse: Codec<GetModelMetadataResponse> = /* @__PURE__ */ defineMessage<GetModelMetadataResponse>({
  typeName: "tensorflow.serving.GetModelMetadataResponse",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    metadata: [2, Any, { mapKey: "string" }],
  }),
  read(r, m = { modelSpec: undefined, metadata: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, Any, m.metadata); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    MAP.write(w, 2, STRING_KEY, Any, m.metadata);
    w.unknown(m.$unknown);
  },
});
