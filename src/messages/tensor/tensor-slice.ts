import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, INT64, LEN, type Message, push, REPEATED, VARINT } from "../../wire/index.ts";

/** A rectangular part of a tensor. */
export interface TensorSliceProto extends Message {
  /** One for each axis. */
  extent: TensorSliceProto_Extent[];
}

export const TensorSliceProto: Codec<TensorSliceProto> = /* @__PURE__ */ defineMessage<TensorSliceProto>({
  typeName: "tensorflow.TensorSliceProto",
  fields: () => ({
    extent: [1, TensorSliceProto_Extent, REPEATED],
  }),
  read(r, m = { extent: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.extent = push(TensorSliceProto_Extent.read(r), m.extent); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, TensorSliceProto_Extent, m.extent);
    w.unknown(m.$unknown);
  },
});

/** The range that a slice covers on one axis. */
export interface TensorSliceProto_Extent extends Message {
  start: bigint;
  /** Absent when the slice takes the whole axis. */
  length: bigint | undefined;
}

export const TensorSliceProto_Extent: Codec<TensorSliceProto_Extent> = /* @__PURE__ */ defineMessage<TensorSliceProto_Extent>({
  typeName: "tensorflow.TensorSliceProto.Extent",
  fields: () => ({
    start: [1, "int64"],
    length: [2, "int64", { optional: true }],
  }),
  read(r, m = { start: 0n, length: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.start = INT64.read(r); break;
      case (2 << 3) | VARINT: m.length = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.start);
    if (m.length !== undefined) INT64.write(w, 2, m.length, ALWAYS);
    w.unknown(m.$unknown);
  },
});
