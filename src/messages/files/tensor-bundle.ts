import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, FIXED32, I32, INT32, INT64, LEN, type Message, push, REPEATED, VARINT } from "../../wire/index.ts";
import { VersionDef } from "../graph/versions.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { TensorSliceProto } from "../tensor/tensor-slice.ts";
import { DataType } from "../tensor/types.ts";

/** The byte order of the numbers in a checkpoint's data files. */
export const BundleHeaderProto_Endianness = {
  LITTLE: 0,
  BIG: 1,
} as const;
export type BundleHeaderProto_Endianness = number;

/** Describes a whole checkpoint. Its `.index` file keeps this under the empty key. */
export interface BundleHeaderProto extends Message {
  /** How many `.data` files there are. */
  numShards: number;
  endianness: BundleHeaderProto_Endianness;
  version: VersionDef | undefined;
}

export const BundleHeaderProto: Codec<BundleHeaderProto> = /* @__PURE__ */ defineMessage<BundleHeaderProto>({
  typeName: "tensorflow.BundleHeaderProto",
  fields: () => ({
    numShards: [1, "int32"],
    endianness: [2, BundleHeaderProto_Endianness],
    version: [3, VersionDef],
  }),
  read(r, m = { numShards: 0, endianness: 0, version: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.numShards = INT32.read(r); break;
      case (2 << 3) | VARINT: m.endianness = ENUM.read(r); break;
      case (3 << 3) | LEN: m.version = VersionDef.read(r, m.version); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.numShards);
    ENUM.write(w, 2, m.endianness);
    w.message(3, VersionDef, m.version);
    w.unknown(m.$unknown);
  },
});

/** What one tensor of a checkpoint looks like, and where its bytes are. */
export interface BundleEntryProto extends Message {
  dtype: DataType;
  shape: TensorShapeProto | undefined;
  /** Which `.data` file holds it. */
  shardId: number;
  /** In bytes, from the start of that file. */
  offset: bigint;
  /** In bytes. */
  size: bigint;
  /** The checksum of those bytes, masked as in a TFRecord file. */
  crc32c: number;
  /** For a tensor saved in parts, the parts. Each has an entry of its own, and this one then points to no bytes. */
  slices: TensorSliceProto[];
}

export const BundleEntryProto: Codec<BundleEntryProto> = /* @__PURE__ */ defineMessage<BundleEntryProto>({
  typeName: "tensorflow.BundleEntryProto",
  fields: () => ({
    dtype: [1, DataType],
    shape: [2, TensorShapeProto],
    shardId: [3, "int32"],
    offset: [4, "int64"],
    size: [5, "int64"],
    crc32c: [6, "fixed32"],
    slices: [7, TensorSliceProto, REPEATED],
  }),
  read(r, m = { dtype: 0, shape: undefined, shardId: 0, offset: 0n, size: 0n, crc32c: 0, slices: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      case (3 << 3) | VARINT: m.shardId = INT32.read(r); break;
      case (4 << 3) | VARINT: m.offset = INT64.read(r); break;
      case (5 << 3) | VARINT: m.size = INT64.read(r); break;
      case (6 << 3) | I32: m.crc32c = FIXED32.read(r); break;
      case (7 << 3) | LEN: m.slices = push(TensorSliceProto.read(r), m.slices); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.dtype);
    w.message(2, TensorShapeProto, m.shape);
    INT32.write(w, 3, m.shardId);
    INT64.write(w, 4, m.offset);
    INT64.write(w, 5, m.size);
    FIXED32.write(w, 6, m.crc32c);
    w.repeated(7, TensorSliceProto, m.slices);
    w.unknown(m.$unknown);
  },
});
