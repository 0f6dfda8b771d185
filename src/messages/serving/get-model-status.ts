import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, INT64, LEN, type Message, push, VARINT } from "../../wire/index.ts";
import { ModelSpec } from "./model.ts";
import { ServingStatusProto } from "./status.ts";

/** The stages through which a version of a model passes on a server, in order. */
export const ModelVersionStatus_State = {
  UNKNOWN: 0,
  /** The server has found it. */
  START: 10,
  LOADING: 20,
  /** It answers calls. */
  AVAILABLE: 30,
  UNLOADING: 40,
  /** It was unloaded, or failed to load. */
  END: 50,
} as const;
export type ModelVersionStatus_State = number;

/** What a GetModelStatus call sends. */
export interface GetModelStatusRequest extends Message {
  /** Without a version, it asks about all. */
  modelSpec: ModelSpec | undefined;
}

export const GetModelStatusRequest: Codec<GetModelStatusRequest> = /* @__PURE__ */ defineMessage<GetModelStatusRequest>({
  typeName: "tensorflow.serving.GetModelStatusRequest",
  fields: () => ({
    modelSpec: [1, ModelSpec],
  }),
  read(r, m = { modelSpec: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    w.unknown(m.$unknown);
  },
});

/** How one version of a model is doing. */
export interface ModelVersionStatus extends Message {
  version: bigint;
  state: ModelVersionStatus_State;
  status: ServingStatusProto | undefined;
}

export const ModelVersionStatus: Codec<ModelVersionStatus> = /* @__PURE__ */ defineMessage<ModelVersionStatus>({
  typeName: "tensorflow.serving.ModelVersionStatus",
  fields: () => ({
    version: [1, "int64"],
    state: [2, ModelVersionStatus_State],
    status: [3, ServingStatusProto],
  }),
  read(r, m = { version: 0n, state: 0, status: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.version = INT64.read(r); break;
      case (2 << 3) | VARINT: m.state = ENUM.read(r); break;
      case (3 << 3) | LEN: m.status = ServingStatusProto.read(r, m.status); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.version);
    ENUM.write(w, 2, m.state);
    w.message(3, ServingStatusProto, m.status);
    w.unknown(m.$unknown);
  },
});

/** What a GetModelStatus call gets back. */
export interface GetModelStatusResponse extends Message {
  modelVersionStatus: ModelVersionStatus[];
}

export const GetModelStatusResponse: Codec<GetModelStatusResponse> = /* @__PURE__ */ defineMessage<GetModelStatusResponse>({
  typeName: "tensorflow.serving.GetModelStatusResponse",
  fields: () => ({
    modelVersionStatus: [1, ModelVersionStatus, { repeated: true, jsonName: "model_version_status" }],
  }),
  read(r, m = { modelVersionStatus: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelVersionStatus = push(ModelVersionStatus.read(r), m.modelVersionStatus); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, ModelVersionStatus, m.modelVersionStatus);
    w.unknown(m.$unknown);
  },
});
