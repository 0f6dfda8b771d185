import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, LEN, type Message, push, REPEATED, STRING, UINT64, VARINT } from "../../wire/index.ts";
import { TensorShapeProto } from "./tensor-shape.ts";
import { DataType } from "./types.ts";

/** Where a running process keeps a variable, a table or other state. */
export interface ResourceHandleProto extends Message {
  device: string;
  /** The namespace within which `name` is unique. */
  container: string;
  name: string;
  /** Identifies the resource's C++ class, within the process that made the handle. */
  hashCode: bigint;
  /** That class in words, if the build keeps type names. */
  maybeTypeName: string;
  /** What the resource's tensors look like. */
  dtypesAndShapes: ResourceHandleProto_DtypeAndShape[];
}

export const ResourceHandleProto: Codec<ResourceHandleProto> = /* @__PURE__ */ defineMessage<ResourceHandleProto>({
  typeName: "tensorflow.ResourceHandleProto",
  fields: () => ({
    device: [1, "string"],
    container: [2, "string"],
    name: [3, "string"],
    hashCode: [4, "uint64"],
    maybeTypeName: [5, "string"],
    dtypesAndShapes: [6, ResourceHandleProto_DtypeAndShape, REPEATED],
  }),
  read(r, m = { device: "", container: "", name: "", hashCode: 0n, maybeTypeName: "", dtypesAndShapes: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.device = STRING.read(r); break;
      case (2 << 3) | LEN: m.container = STRING.read(r); break;
      case (3 << 3) | LEN: m.name = STRING.read(r); break;
      case (4 << 3) | VARINT: m.hashCode = UINT64.read(r); break;
      case (5 << 3) | LEN: m.maybeTypeName = STRING.read(r); break;
      case (6 << 3) | LEN: m.dtypesAndShapes = push(ResourceHandleProto_DtypeAndShape.read(r), m.dtypesAndShapes); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.device);
    STRING.write(w, 2, m.container);
    STRING.write(w, 3, m.name);
    UINT64.write(w, 4, m.hashCode);
    STRING.write(w, 5, m.maybeTypeName);
    w.repeated(6, ResourceHandleProto_DtypeAndShape, m.dtypesAndShapes);
    w.unknown(m.$unknown);
  },
});

/** Describes one tensor behind a handle. */
export interface ResourceHandleProto_DtypeAndShape extends Message {
  dtype: DataType;
  shape: TensorShapeProto | undefined;
}

export const ResourceHandleProto_DtypeAndShape: Codec<ResourceHandleProto_DtypeAndShape> = /* @__PURE__ */ defineMessage<ResourceHandleProto_DtypeAndShape>({
  typeName: "tensorflow.ResourceHandleProto.DtypeAndShape",
  fields: () => ({
    dtype: [1, DataType],
    shape: [2, TensorShapeProto],
  }),
  read(r, m = { dtype: 0, shape: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.dtype);
    w.message(2, TensorShapeProto, m.shape);
    w.unknown(m.$unknown);
  },
});
