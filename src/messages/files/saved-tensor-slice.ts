import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { VersionDef } from "../graph/versions.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { TensorSliceProto } from "../tensor/tensor-slice.ts";
import { DataType } from "../tensor/types.ts";

/** One tensor of a V1 checkpoint, and which parts of it the file holds. */
export interface SavedSliceMeta extends Message {
  name: string;
  /** Of the whole tensor. */
  shape: TensorShapeProto | undefined;
  type: DataType;
  slice: TensorSliceProto[];
}

export const SavedSliceMeta: Codec<SavedSliceMeta> = /* @__PURE__ */ defineMessage<SavedSliceMeta>({
  typeName: "tensorflow.SavedSliceMeta",
  fields: () => ({
    name: [1, "string"],
    shape: [2, TensorShapeProto],
    type: [3, DataType],
    slice: [4, TensorSliceProto, REPEATED],
  }),
  read(r, m = { name: "", shape: undefined, type: 0, slice: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      case (3 << 3) | VARINT: m.type = ENUM.read(r); break;
      case (4 << 3) | LEN: m.slice = push(TensorSliceProto.read(r), m.slice); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    w.message(2, TensorShapeProto, m.shape);
    ENUM.write(w, 3, m.type);
    w.repeated(4, TensorSliceProto, m.slice);
    w.unknown(m.$unknown);
  },
});

/** The table of contents of a V1 checkpoint file. */
export interface SavedTensorSliceMeta extends Message {
  tensor: SavedSliceMeta[];
  versions: VersionDef | undefined;
}

export const SavedTensorSliceMeta: Codec<SavedTensorSliceMeta> = /* @__PURE__ */ defineMessage<SavedTensorSliceMeta>({
  typeName: "tensorflow.SavedTensorSliceMeta",
  fields: () => ({
    tensor: [1, SavedSliceMeta, REPEATED],
    versions: [2, VersionDef],
  }),
  read(r, m = { tensor: [], versions: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tensor = push(SavedSliceMeta.read(r), m.tensor); break;
      case (2 << 3) | LEN: m.versions = VersionDef.read(r, m.versions); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, SavedSliceMeta, m.tensor);
    w.message(2, VersionDef, m.versions);
    w.unknown(m.$unknown);
  },
});

/** The values of one part of a tensor in a V1 checkpoint. */
export interface SavedSlice extends Message {
  /** The tensor to which the part belongs. */
  name: string;
  slice: TensorSliceProto | undefined;
  /** Only its values count: the type and the shape are in the table of contents. */
  data: TensorProto | undefined;
}

export const SavedSlice: Codec<SavedSlice> = /* @__PURE__ */ defineMessage<SavedSlice>({
  typeName: "tensorflow.SavedSlice",
  fields: () => ({
    name: [1, "string"],
    slice: [2, TensorSliceProto],
    data: [3, TensorProto],
  }),
  read(r, m = { name: "", slice: undefined, data: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.slice = TensorSliceProto.read(r, m.slice); break;
      case (3 << 3) | LEN: m.data = TensorProto.read(r, m.data); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    w.message(2, TensorSliceProto, m.slice);
    w.message(3, TensorProto, m.data);
    w.unknown(m.$unknown);
  },
});

/** One record of a V1 checkpoint file. The first has `meta`, and all the others have `data`. */
export interface SavedTensorSlices extends Message {
  meta: SavedTensorSliceMeta | undefined;
  data: SavedSlice | undefined;
}

export const SavedTensorSlices: Codec<SavedTensorSlices> = /* @__PURE__ */ defineMessage<SavedTensorSlices>({
  typeName: "tensorflow.SavedTensorSlices",
  fields: () => ({
    meta: [1, SavedTensorSliceMeta],
    data: [2, SavedSlice],
  }),
  read(r, m = { meta: undefined, data: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.meta = SavedTensorSliceMeta.read(r, m.meta); break;
      case (2 << 3) | LEN: m.data = SavedSlice.read(r, m.data); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, SavedTensorSliceMeta, m.meta);
    w.message(2, SavedSlice, m.data);
    w.unknown(m.$unknown);
  },
});
