import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { RunMetadata, RunOptions } from "../session/config.ts";
import { NamedTensorProto } from "../tensor/named-tensor.ts";
import { ModelSpec } from "./model.ts";

/** Asks a server for one step of a model's graph, as `Session.run` takes it. */
export interface SessionRunRequest extends Message {
  modelSpec: ModelSpec | undefined;
  feed: NamedTensorProto[];
  /** The tensors to send back. */
  fetch: string[];
  /** Nodes to run for their effects. */
  target: string[];
  options: RunOptions | undefined;
  /** The names are those of the signature, not those of the graph. */
  tensorNameIsAlias: boolean;
}

export const SessionRunRequest: Codec<SessionRunRequest> = /* @__PURE__ */ defineMessage<SessionRunRequest>({
  typeName: "tensorflow.serving.SessionRunRequest",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    feed: [2, NamedTensorProto, REPEATED],
    fetch: [3, "string", REPEATED],
    target: [4, "string", REPEATED],
    options: [5, RunOptions],
    tensorNameIsAlias: [6, "bool"],
  }),
  read(r, m = { modelSpec: undefined, feed: [], fetch: [], target: [], options: undefined, tensorNameIsAlias: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: m.feed = push(NamedTensorProto.read(r), m.feed); break;
      case (3 << 3) | LEN: m.fetch = push(STRING.read(r), m.fetch); break;
      case (4 << 3) | LEN: m.target = push(STRING.read(r), m.target); break;
      case (5 << 3) | LEN: m.options = RunOptions.read(r, m.options); break;
      case (6 << 3) | VARINT: m.tensorNameIsAlias = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    w.repeated(2, NamedTensorProto, m.feed);
    w.repeated(3, STRING, m.fetch);
    w.repeated(4, STRING, m.target);
    w.message(5, RunOptions, m.options);
    BOOL.write(w, 6, m.tensorNameIsAlias);
    w.unknown(m.$unknown);
  },
});

/** The results of the step that a `SessionRunRequest` asked for. */
export interface SessionRunResponse extends Message {
  tensor: NamedTensorProto[];
  metadata: RunMetadata | undefined;
  modelSpec: ModelSpec | undefined;
}

export const SessionRunResponse: Codec<SessionRunResponse> = /* @__PURE__ */ defineMessage<SessionRunResponse>({
  typeName: "tensorflow.serving.SessionRunResponse",
  fields: () => ({
    tensor: [1, NamedTensorProto, REPEATED],
    metadata: [2, RunMetadata],
    modelSpec: [3, ModelSpec],
  }),
  read(r, m = { tensor: [], metadata: undefined, modelSpec: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tensor = push(NamedTensorProto.read(r), m.tensor); break;
      case (2 << 3) | LEN: m.metadata = RunMetadata.read(r, m.metadata); break;
      case (3 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, NamedTensorProto, m.tensor);
    w.message(2, RunMetadata, m.metadata);
    w.message(3, ModelSpec, m.modelSpec);
    w.unknown(m.$unknown);
  },
});
