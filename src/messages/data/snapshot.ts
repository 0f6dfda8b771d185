import { defineMessage } from "../../wire/define.ts";
import { BOOL, BYTES, type Codec, EMPTY_BYTES, ENUM_LIST, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";

/** One element of a dataset that was saved to disk. */
export interface SnapshotRecord extends Message {
  /** One for each component of the element. */
  tensor: TensorProto[];
}

export const SnapshotRecord: Codec<SnapshotRecord> = /* @__PURE__ */ defineMessage<SnapshotRecord>({
  typeName: "tensorflow.data.experimental.SnapshotRecord",
  fields: () => ({
    tensor: [1, TensorProto, REPEATED],
  }),
  read(r, m = { tensor: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tensor = push(TensorProto.read(r), m.tensor); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, TensorProto, m.tensor);
    w.unknown(m.$unknown);
  },
});

/** Describes a saved dataset as a whole: what `snapshot.metadata` holds. */
export interface SnapshotMetadataRecord extends Message {
  /** Identifies the pipeline that made the data. */
  graphHash: string;
  /** Names the folder that holds the shards. */
  runId: string;
  /** Microseconds since 1970. */
  creationTimestamp: bigint;
  /** The revision of the shards' format. */
  version: bigint;
  /** One for each component of an element. */
  dtype: DataType[];
  numElements: bigint;
  /** The writer reached the end of the data. */
  finalized: boolean;
}

export const SnapshotMetadataRecord: Codec<SnapshotMetadataRecord> = /* @__PURE__ */ defineMessage<SnapshotMetadataRecord>({
  typeName: "tensorflow.data.experimental.SnapshotMetadataRecord",
  fields: () => ({
    graphHash: [1, "string"],
    runId: [2, "string"],
    creationTimestamp: [3, "int64"],
    version: [4, "int64"],
    dtype: [5, DataType, REPEATED],
    numElements: [6, "int64"],
    finalized: [1000, "bool"],
  }),
  read(r, m = { graphHash: "", runId: "", creationTimestamp: 0n, version: 0n, dtype: [], numElements: 0n, finalized: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.graphHash = STRING.read(r); break;
      case (2 << 3) | LEN: m.runId = STRING.read(r); break;
      case (3 << 3) | VARINT: m.creationTimestamp = INT64.read(r); break;
      case (4 << 3) | VARINT: m.version = INT64.read(r); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.dtype = ENUM_LIST.read(r, m.dtype); break;
      case (6 << 3) | VARINT: m.numElements = INT64.read(r); break;
      case (1000 << 3) | VARINT: m.finalized = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.graphHash);
    STRING.write(w, 2, m.runId);
    INT64.write(w, 3, m.creationTimestamp);
    INT64.write(w, 4, m.version);
    ENUM_LIST.write(w, 5, m.dtype);
    INT64.write(w, 6, m.numElements);
    BOOL.write(w, 1000, m.finalized);
    w.unknown(m.$unknown);
  },
});

/** What a reader needs to cut one tensor out of a compressed element. */
export interface TensorMetadata extends Message {
  tensorShape: TensorShapeProto | undefined;
  /** Before compression. */
  tensorSizeBytes: bigint;
}

export const TensorMetadata: Codec<TensorMetadata> = /* @__PURE__ */ defineMessage<TensorMetadata>({
  typeName: "tensorflow.data.experimental.TensorMetadata",
  fields: () => ({
    tensorShape: [2, TensorShapeProto],
    tensorSizeBytes: [3, "int64"],
  }),
  read(r, m = { tensorShape: undefined, tensorSizeBytes: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: m.tensorShape = TensorShapeProto.read(r, m.tensorShape); break;
      case (3 << 3) | VARINT: m.tensorSizeBytes = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(2, TensorShapeProto, m.tensorShape);
    INT64.write(w, 3, m.tensorSizeBytes);
    w.unknown(m.$unknown);
  },
});

/** The header of a compressed element, with an entry for each of its tensors. */
export interface SnapshotTensorMetadata extends Message {
  tensorMetadata: TensorMetadata[];
}

export const SnapshotTensorMetadata: Codec<SnapshotTensorMetadata> = /* @__PURE__ */ defineMessage<SnapshotTensorMetadata>({
  typeName: "tensorflow.data.experimental.SnapshotTensorMetadata",
  fields: () => ({
    tensorMetadata: [1, TensorMetadata, REPEATED],
  }),
  read(r, m = { tensorMetadata: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tensorMetadata = push(TensorMetadata.read(r), m.tensorMetadata); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, TensorMetadata, m.tensorMetadata);
    w.unknown(m.$unknown);
  },
});

/** Describes a dataset that the workers of a tf.data service saved together. */
export interface DistributedSnapshotMetadata extends Message {
  /** An encoded `StructuredValue` that gives the layout of an element. */
  elementSpec: Uint8Array;
  /** The name of the method, such as `SNAPPY`. Empty means none. */
  compression: string;
}

export const DistributedSnapshotMetadata: Codec<DistributedSnapshotMetadata> = /* @__PURE__ */ defineMessage<DistributedSnapshotMetadata>({
  typeName: "tensorflow.data.experimental.DistributedSnapshotMetadata",
  fields: () => ({
    elementSpec: [1, "bytes"],
    compression: [2, "string"],
  }),
  read(r, m = { elementSpec: EMPTY_BYTES, compression: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.elementSpec = BYTES.read(r); break;
      case (2 << 3) | LEN: m.compression = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BYTES.write(w, 1, m.elementSpec);
    STRING.write(w, 2, m.compression);
    w.unknown(m.$unknown);
  },
});
