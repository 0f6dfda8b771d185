import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";

/** How far a tensor reaches along each axis, as far as that is known. */
export interface TensorShapeProto extends Message {
  /** The axes, outermost first. A scalar has none. */
  dim: TensorShapeProto_Dim[];
  /** Not even the number of axes is known, and `dim` is empty. */
  unknownRank: boolean;
}

export const TensorShapeProto: Codec<TensorShapeProto> = /* @__PURE__ */ defineMessage<TensorShapeProto>({
  typeName: "tensorflow.TensorShapeProto",
  fields: () => ({
    dim: [2, TensorShapeProto_Dim, REPEATED],
    unknownRank: [3, "bool"],
  }),
  read(r, m = { dim: [], unknownRank: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (2 << 3) | LEN: m.dim = push(TensorShapeProto_Dim.read(r), m.dim); break;
      case (3 << 3) | VARINT: m.unknownRank = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(2, TensorShapeProto_Dim, m.dim);
    BOOL.write(w, 3, m.unknownRank);
    w.unknown(m.$unknown);
  },
});

/** One axis of a shape. */
export interface TensorShapeProto_Dim extends Message {
  /** -1 where it is not known. */
  size: bigint;
  name: string;
}

export const TensorShapeProto_Dim: Codec<TensorShapeProto_Dim> = /* @__PURE__ */ defineMessage<TensorShapeProto_Dim>({
  typeName: "tensorflow.TensorShapeProto.Dim",
  fields: () => ({
    size: [1, "int64"],
    name: [2, "string"],
  }),
  read(r, m = { size: 0n, name: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.size = INT64.read(r); break;
      case (2 << 3) | LEN: m.name = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.size);
    STRING.write(w, 2, m.name);
    w.unknown(m.$unknown);
  },
});
