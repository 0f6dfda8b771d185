import { exampleParser } from "../../../src/index.ts";
import { randomBelow } from "../../support/random.ts";
import { exampleMaker } from "../../tensor/example-parser/example-bytes.ts";

const SPEC = {
  label: { dtype: "int64", shape: [2], default: [0, 0] },
  ids: { dtype: "int64" },
  point: { dtype: "float32", shape: [2], default: [0, 0] },
  rows: { dtype: "float32", shape: [-1, 2] },
  names: { dtype: "string", shape: [2], default: ["", ""] },
  words: { dtype: "string" },
};
const FEATURES = [
  ...Object.entries(SPEC).map(([name, { dtype }]) => ({ name, dtype, count: name === "rows" ? 18 : 2 })),
  { name: "unwanted", dtype: "int64", count: 1 },
];
const parseBatch = exampleParser(SPEC);

export const samples = [0, 0, 0, 30, 10, 4].map((oddness, index) => {
  const sound = exampleMaker(randomBelow(index + 1), oddness)(FEATURES);
  const expected = parseBatch([sound]).label.data;
  function parse(bytes) {
    const { data } = parseBatch([sound, bytes, sound]).label;
    const neighbours = [...data.subarray(0, 2), ...data.subarray(4)];
    if (neighbours.some((value, at) => value !== expected[at % 2])) throw new Error("It changed another record's row.");
  }
  return { bytes: sound, parse };
});
