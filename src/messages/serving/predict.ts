import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, BYTES, type Codec, EMPTY_INT64, ENUM, INT32, INT64, INT64_LIST, LEN, MAP, type Message, OPTIONAL, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { ModelSpec } from "./model.ts";

/** A way to make a model that generates text answer the same each time. */
export const PredictRequest_RequestOptions_DeterministicMode = {
  DETERMINISTIC_MODE_UNSPECIFIED: 0,
  FIXED_DECODER_SLOT: 1,
} as const;
export type PredictRequest_RequestOptions_DeterministicMode = number;

/** The part that one request plays in a stream of them. */
export const PredictStreamedOptions_RequestState = {
  /** It is whole. */
  NONE: 0,
  /** It is a piece, and more follow. */
  SPLIT: 1,
  /** It is the last piece. */
  END_SPLIT: 2,
  CANCEL: 3,
} as const;
export type PredictStreamedOptions_RequestState = number;

/** What a Predict call sends. `predictRequest` builds one from tensors. */
export interface PredictRequest extends Message {
  modelSpec: ModelSpec | undefined;
  /** By their names in the signature. */
  inputs: Map<string, TensorProto>;
  /** The outputs to send back. Empty means all. */
  outputFilter: string[];
  predictStreamedOptions: PredictStreamedOptions | undefined;
  /** Marks the requests of one caller. */
  clientId: Uint8Array | undefined;
  requestOptions: PredictRequest_RequestOptions | undefined;
}

export const PredictRequest: Codec<PredictRequest> = /* @__PURE__ */ defineMessage<PredictRequest>({
  typeName: "tensorflow.serving.PredictRequest",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    inputs: [2, TensorProto, { mapKey: "string" }],
    outputFilter: [3, "string", REPEATED],
    predictStreamedOptions: [5, PredictStreamedOptions],
    clientId: [6, "bytes", OPTIONAL],
    requestOptions: [7, PredictRequest_RequestOptions],
  }),
  read(r, m = { modelSpec: undefined, inputs: new Map(), outputFilter: [], predictStreamedOptions: undefined, clientId: undefined, requestOptions: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, TensorProto, m.inputs); break;
      case (3 << 3) | LEN: m.outputFilter = push(STRING.read(r), m.outputFilter); break;
      case (5 << 3) | LEN: m.predictStreamedOptions = PredictStreamedOptions.read(r, m.predictStreamedOptions); break;
      case (6 << 3) | LEN: m.clientId = BYTES.read(r); break;
      case (7 << 3) | LEN: m.requestOptions = PredictRequest_RequestOptions.read(r, m.requestOptions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    MAP.write(w, 2, STRING_KEY, TensorProto, m.inputs);
    w.repeated(3, STRING, m.outputFilter);
    w.message(5, PredictStreamedOptions, m.predictStreamedOptions);
    if (m.clientId !== undefined) BYTES.write(w, 6, m.clientId, ALWAYS);
    w.message(7, PredictRequest_RequestOptions, m.requestOptions);
    w.unknown(m.$unknown);
  },
});

/** Settings of one request that only some servers act on, chiefly those of models that generate text. */
export interface PredictRequest_RequestOptions extends Message {
  /** Marks the requests of one caller. */
  clientId: Uint8Array | undefined;
  deterministicMode: PredictRequest_RequestOptions_DeterministicMode | undefined;
  returnAdditionalArraysFromPrefill: boolean | undefined;
  returnStoptokens: BigInt64Array;
  maxCacheLength: bigint | undefined;
  returnAllStoptokens: boolean | undefined;
}

export const PredictRequest_RequestOptions: Codec<PredictRequest_RequestOptions> = /* @__PURE__ */ defineMessage<PredictRequest_RequestOptions>({
  typeName: "tensorflow.serving.PredictRequest.RequestOptions",
  fields: () => ({
    clientId: [1, "bytes", OPTIONAL],
    deterministicMode: [2, PredictRequest_RequestOptions_DeterministicMode, OPTIONAL],
    returnAdditionalArraysFromPrefill: [3, "bool", OPTIONAL],
    returnStoptokens: [4, "int64", REPEATED],
    maxCacheLength: [6, "int64", OPTIONAL],
    returnAllStoptokens: [9, "bool", OPTIONAL],
  }),
  read(r, m = {
    clientId: undefined, deterministicMode: undefined, returnAdditionalArraysFromPrefill: undefined, returnStoptokens: EMPTY_INT64,
    maxCacheLength: undefined, returnAllStoptokens: undefined,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.clientId = BYTES.read(r); break;
      case (2 << 3) | VARINT: m.deterministicMode = ENUM.read(r); break;
      case (3 << 3) | VARINT: m.returnAdditionalArraysFromPrefill = BOOL.read(r); break;
      case (4 << 3) | LEN: case (4 << 3) | VARINT: m.returnStoptokens = INT64_LIST.read(r, m.returnStoptokens); break;
      case (6 << 3) | VARINT: m.maxCacheLength = INT64.read(r); break;
      case (9 << 3) | VARINT: m.returnAllStoptokens = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.clientId !== undefined) BYTES.write(w, 1, m.clientId, ALWAYS);
    if (m.deterministicMode !== undefined) ENUM.write(w, 2, m.deterministicMode, ALWAYS);
    if (m.returnAdditionalArraysFromPrefill !== undefined) BOOL.write(w, 3, m.returnAdditionalArraysFromPrefill, ALWAYS);
    INT64_LIST.write(w, 4, m.returnStoptokens);
    if (m.maxCacheLength !== undefined) INT64.write(w, 6, m.maxCacheLength, ALWAYS);
    if (m.returnAllStoptokens !== undefined) BOOL.write(w, 9, m.returnAllStoptokens, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** How a request that is sent in pieces is put together again. */
export interface PredictStreamedOptions extends Message {
  requestState: PredictStreamedOptions_RequestState;
  /** For each input, the axis along which it was cut. */
  splitDimensions: Map<string, number>;
  /** Asks for one response, in place of a stream. */
  returnSingleResponse: boolean;
}

export const PredictStreamedOptions: Codec<PredictStreamedOptions> = /* @__PURE__ */ defineMessage<PredictStreamedOptions>({
  typeName: "tensorflow.serving.PredictStreamedOptions",
  fields: () => ({
    requestState: [1, PredictStreamedOptions_RequestState],
    splitDimensions: [2, "int32", { mapKey: "string" }],
    returnSingleResponse: [3, "bool"],
  }),
  read(r, m = { requestState: 0, splitDimensions: new Map(), returnSingleResponse: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.requestState = ENUM.read(r); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, INT32, m.splitDimensions); break;
      case (3 << 3) | VARINT: m.returnSingleResponse = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.requestState);
    MAP.write(w, 2, STRING_KEY, INT32, m.splitDimensions);
    BOOL.write(w, 3, m.returnSingleResponse);
    w.unknown(m.$unknown);
  },
});

/** What a Predict call gets back. `predictOutputs` takes the tensors from it. */
export interface PredictResponse extends Message {
  /** By their names in the signature. */
  outputs: Map<string, TensorProto>;
  /** The version and the signature that answered. */
  modelSpec: ModelSpec | undefined;
}

export const PredictResponse: Codec<PredictResponse> = /* @__PURE__ */ defineMessage<PredictResponse>({
  typeName: "tensorflow.serving.PredictResponse",
  fields: () => ({
    outputs: [1, TensorProto, { mapKey: "string" }],
    modelSpec: [2, ModelSpec],
  }),
  read(r, m = { outputs: new Map(), modelSpec: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, TensorProto, m.outputs); break;
      case (2 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, TensorProto, m.outputs);
    w.message(2, ModelSpec, m.modelSpec);
    w.unknown(m.$unknown);
  },
});
