import { type Codec, defineMessage, LEN, type Message, push, VARINT } from "../../wire/index.ts";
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
  fields: () => [
    [1, "device", "string"],
    [2, "container", "string"],
    [3, "name", "string"],
    [4, "hashCode", "uint64"],
    [5, "maybeTypeName", "string"],
    [6, "dtypesAndShapes", ResourceHandleProto_DtypeAndShape, { repeated: true }],
  ],
  read(r, m = { device: "", container: "", name: "", hashCode: 0n, maybeTypeName: "", dtypesAndShapes: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.device = r.string(); break;
      case (2 << 3) | LEN: m.container = r.string(); break;
      case (3 << 3) | LEN: m.name = r.string(); break;
      case (4 << 3) | VARINT: m.hashCode = r.uint64(); break;
      case (5 << 3) | LEN: m.maybeTypeName = r.string(); break;
      case (6 << 3) | LEN: m.dtypesAndShapes = push(m.dtypesAndShapes, ResourceHandleProto_DtypeAndShape.read(r)); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.device);
    w.string(2, m.container);
    w.string(3, m.name);
    w.uint64(4, m.hashCode);
    w.string(5, m.maybeTypeName);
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
  fields: () => [
    [1, "dtype", DataType],
    [2, "shape", TensorShapeProto],
  ],
  read(r, m = { dtype: 0, shape: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = r.enum(); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.enum(1, m.dtype);
    w.message(2, TensorShapeProto, m.shape);
    w.unknown(m.$unknown);
  },
});
