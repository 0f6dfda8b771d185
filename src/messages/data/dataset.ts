import { defineMessage } from "../../wire/define.ts";
import { BYTES, type Codec, EMPTY_BYTES, EMPTY_UINT64, ENUM, INT32, LEN, type Message, push, REPEATED, UINT64_LIST, VARINT } from "../../wire/index.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";

/** What a reader needs to cut one tensor out of a `CompressedElement`. */
export interface CompressedComponentMetadata extends Message {
  dtype: DataType;
  tensorShape: TensorShapeProto | undefined;
  /** One size for the whole tensor, or for a tensor of strings one for each string. */
  uncompressedBytes: BigUint64Array;
}

export const CompressedComponentMetadata: Codec<CompressedComponentMetadata> = /* @__PURE__ */ defineMessage<CompressedComponentMetadata>({
  typeName: "tensorflow.data.CompressedComponentMetadata",
  fields: () => ({
    dtype: [1, DataType],
    tensorShape: [2, TensorShapeProto],
    uncompressedBytes: [4, "uint64", REPEATED],
  }),
  read(r, m = { dtype: 0, tensorShape: undefined, uncompressedBytes: EMPTY_UINT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (2 << 3) | LEN: m.tensorShape = TensorShapeProto.read(r, m.tensorShape); break;
      case (4 << 3) | LEN: case (4 << 3) | VARINT: m.uncompressedBytes = UINT64_LIST.read(r, m.uncompressedBytes); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.dtype);
    w.message(2, TensorShapeProto, m.tensorShape);
    UINT64_LIST.write(w, 4, m.uncompressedBytes);
    w.unknown(m.$unknown);
  },
});

/** One element of a dataset, packed small to be sent between processes. */
export interface CompressedElement extends Message {
  /** All its tensors end to end, compressed with Snappy. */
  data: Uint8Array;
  componentMetadata: CompressedComponentMetadata[];
  /** The revision of the layout of `data`. */
  version: number;
}

export const CompressedElement: Codec<CompressedElement> = /* @__PURE__ */ defineMessage<CompressedElement>({
  typeName: "tensorflow.data.CompressedElement",
  fields: () => ({
    data: [1, "bytes"],
    componentMetadata: [2, CompressedComponentMetadata, REPEATED],
    version: [3, "int32"],
  }),
  read(r, m = { data: EMPTY_BYTES, componentMetadata: [], version: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.data = BYTES.read(r); break;
      case (2 << 3) | LEN: m.componentMetadata = push(CompressedComponentMetadata.read(r), m.componentMetadata); break;
      case (3 << 3) | VARINT: m.version = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BYTES.write(w, 1, m.data);
    w.repeated(2, CompressedComponentMetadata, m.componentMetadata);
    INT32.write(w, 3, m.version);
    w.unknown(m.$unknown);
  },
});

/** One element of a dataset, as plain tensors. */
export interface UncompressedElement extends Message {
  components: TensorProto[];
}

export const UncompressedElement: Codec<UncompressedElement> = /* @__PURE__ */ defineMessage<UncompressedElement>({
  typeName: "tensorflow.data.UncompressedElement",
  fields: () => ({
    components: [1, TensorProto, REPEATED],
  }),
  read(r, m = { components: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.components = push(TensorProto.read(r), m.components); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, TensorProto, m.components);
    w.unknown(m.$unknown);
  },
});
