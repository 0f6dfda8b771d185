import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, type Message, push, REPEATED, STRING, UINT64, VARINT } from "../../wire/index.ts";

/** Where one region of a memmapped package lies. */
export interface MemmappedFileSystemDirectoryElement extends Message {
  /** Bytes from the start of the file. */
  offset: bigint;
  /** Starts with `memmapped_package://`. */
  name: string;
  /** Bytes without padding. Old files leave it 0. */
  length: bigint;
}

export const MemmappedFileSystemDirectoryElement: Codec<MemmappedFileSystemDirectoryElement> = /* @__PURE__ */ defineMessage<MemmappedFileSystemDirectoryElement>({
  typeName: "tensorflow.MemmappedFileSystemDirectoryElement",
  fields: () => ({
    offset: [1, "uint64"],
    name: [2, "string"],
    length: [3, "uint64"],
  }),
  read(r, m = { offset: 0n, name: "", length: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.offset = UINT64.read(r); break;
      case (2 << 3) | LEN: m.name = STRING.read(r); break;
      case (3 << 3) | VARINT: m.length = UINT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    UINT64.write(w, 1, m.offset);
    STRING.write(w, 2, m.name);
    UINT64.write(w, 3, m.length);
    w.unknown(m.$unknown);
  },
});

/** The table of contents near the end of a memmapped package. */
export interface MemmappedFileSystemDirectory extends Message {
  /** The regions, by rising offset. */
  element: MemmappedFileSystemDirectoryElement[];
}

export const MemmappedFileSystemDirectory: Codec<MemmappedFileSystemDirectory> = /* @__PURE__ */ defineMessage<MemmappedFileSystemDirectory>({
  typeName: "tensorflow.MemmappedFileSystemDirectory",
  fields: () => ({
    element: [1, MemmappedFileSystemDirectoryElement, REPEATED],
  }),
  read(r, m = { element: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.element = push(MemmappedFileSystemDirectoryElement.read(r), m.element); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, MemmappedFileSystemDirectoryElement, m.element);
    w.unknown(m.$unknown);
  },
});
