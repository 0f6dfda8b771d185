// Schemas in the shapes that TensorFlow's lacks, each with seeded messages.
import { codecsFrom, FileDescriptorSet, FieldDescriptorProto_Type as TYPES } from "../dist/schema.js";
import { below, fraction, pick, recordsOf, times, WORDS } from "./workloads.js";

const LABELS = { optional: 1, required: 2, repeated: 3, packed: 3 };

/** A message of proto2, from lines such as `"repeated float weights"`. Fields are numbered in order. */
function message(name, lines) {
  const field = lines.map((line, index) => {
    const [label, type, fieldName] = line.split(" ");
    const scalar = TYPES[`TYPE_${type.toUpperCase()}`];
    const typed = scalar ? { type: scalar } : { type: TYPES.TYPE_MESSAGE, typeName: `.bench.${type}` };
    const options = label === "packed" ? { packed: true } : undefined;
    return { name: fieldName, number: index + 1, label: LABELS[label], options, ...typed };
  });
  return { name, field };
}

const messageType = [
  message("Network", ["repeated Layer layers"]),
  message("Layer", ["optional string name", "repeated int64 sizes", "repeated float weights", "repeated sint32 steps"]),
  message("Atlas", ["optional string name", "repeated Outline outlines"]),
  message("Outline", ["optional uint32 id", "packed uint32 labels", "packed uint32 points"]),
  message("Fleet", ["repeated Reading readings"]),
  message("Reading", [
    ...times(6, (at) => `optional uint32 count${at}`),
    ...times(4, (at) => `optional bool flag${at}`),
    ...times(3, (at) => `optional double level${at}`),
    ...times(3, (at) => `optional string note${at}`),
  ]),
  message("Ledger", ["required string owner", "repeated Entry entries"]),
  message("Entry", ["required string account", "required Amount amount", "optional int64 time"]),
  message("Amount", ["required int32 cents", "required string currency"]),
];

export const shapesSchema = FileDescriptorSet.encode(
  FileDescriptorSet.create({ file: [{ name: "bench.proto", package: "bench", messageType }] }),
);

const word = () => `${pick(WORDS)}${below(100)}`;

const layer = () => ({
  name: word(),
  sizes: times(1 + below(4), () => below(2048)),
  weights: times(below(120), fraction),
  steps: times(below(40), () => below(400) - 200),
});

const outline = (id) => ({
  id,
  labels: times(2 * below(10), () => below(60)),
  points: times(3 + 2 * below(25), () => below(2 ** (3 + below(9)))),
});

function reading() {
  const some = (prefix, count, make) => times(count, (at) => [`${prefix}${at}`, make()]).filter(() => below(3) === 0);
  return Object.fromEntries([
    ...some("count", 6, () => below(5000)),
    ...some("flag", 4, () => below(2) === 1),
    ...some("level", 3, fraction),
    ...some("note", 3, word),
  ]);
}

const entry = (at) => ({
  account: word(),
  amount: { cents: below(1e6), currency: pick(["EUR", "JPY", "USD"]) },
  time: 1.75e9 + at,
});

const SHAPES = {
  "unpacked lists": ["Network", () => ({ layers: times(40, layer) })],
  "packed 32-bit lists": ["Atlas", () => ({ name: word(), outlines: times(300, outline) })],
  "many small optional fields": ["Fleet", () => ({ readings: times(500, reading) })],
  "proto2 with required fields": ["Ledger", () => ({ owner: word(), entries: times(500, entry) })],
};

export const shapeNames = Object.keys(SHAPES);

/** Like `workload`, with a codec from `codecsFrom`. */
export function shape(name) {
  const [typeName, make] = SHAPES[name];
  const codec = codecsFrom(shapesSchema).message(`bench.${typeName}`);
  return { codec, records: recordsOf(codec, 12, make) };
}
