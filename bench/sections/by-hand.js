import { checkCodec } from "../../dist/schema.js";
import {
  ALWAYS,
  defineMessage,
  EMPTY_UINT32,
  LEN,
  OPTIONAL,
  push,
  REPEATED,
  STRING,
  UINT32,
  UINT32_LIST,
  VARINT,
} from "../../dist/wire.js";
import { contenders } from "../rivals.js";
import { shape, shapesSchema } from "../shapes.js";
import { mapValues, onEach, race, totalLength } from "../timing.js";

export const title = "A hand-written serializer for packed 32-bit lists, MB/s";
export const rows = ["decode", "encode"];

// biome-ignore format: one line a field
const Outline = defineMessage({
  typeName: "bench.Outline",
  fields: () => ({ id: [1, "uint32", OPTIONAL], labels: [2, "uint32", REPEATED], points: [3, "uint32", REPEATED] }),
  read(r, m = { id: undefined, labels: EMPTY_UINT32, points: EMPTY_UINT32 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.id = UINT32.read(r); break;
      case (2 << 3) | LEN: case (2 << 3) | VARINT: m.labels = UINT32_LIST.read(r, m.labels); break;
      case (3 << 3) | LEN: case (3 << 3) | VARINT: m.points = UINT32_LIST.read(r, m.points); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.id !== undefined) UINT32.write(w, 1, m.id, ALWAYS);
    UINT32_LIST.write(w, 2, m.labels);
    UINT32_LIST.write(w, 3, m.points);
    w.unknown(m.$unknown);
  },
});

// biome-ignore format: one line a field
const Atlas = defineMessage({
  typeName: "bench.Atlas",
  fields: () => ({ name: [1, "string", OPTIONAL], outlines: [2, Outline, REPEATED] }),
  read(r, m = { name: undefined, outlines: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.outlines = push(Outline.read(r), m.outlines); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.name !== undefined) STRING.write(w, 1, m.name, ALWAYS);
    w.repeated(2, Outline, m.outlines);
    w.unknown(m.$unknown);
  },
});

export async function measure(row) {
  const { records } = shape("packed 32-bit lists");
  const job = ({ inputs, decode, encode }) =>
    row === "decode" ? onEach(inputs, decode) : onEach(inputs.map(decode), encode);
  const figures = await race(totalLength(records), mapValues(contenders(Atlas, records, shapesSchema), job));
  checkCodec(Atlas);
  return figures;
}
