import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "uvu";
import { toMemmapped, writeMemmapped } from "../../src/files/index.ts";
import { DataType, GraphDef, tensorToProto } from "../../src/index.ts";
import { hex } from "../support/bytes.ts";
import { temporaryFolder } from "../support/files.ts";
import { constNode, EVERY_DTYPE, float32, tensorBytes } from "../support/tensors.ts";
import { runPython } from "./python.ts";

const { string: _, ...TENSORS } = EVERY_DTYPE;
const T = { value: { case: "type", value: DataType.DT_FLOAT } };
// The mapped constants go through Pack, as TensorFlow 2.19 crashes when an op such as AddV2 reuses their memory.
const FROZEN = GraphDef.create({
  node: [
    constNode("layer/weights", tensorToProto(float32(1, 2, 3))),
    constNode("layer_weights", { ...tensorToProto(float32(0, 0, 0)), tensorContent: hex(""), floatVal: [10] }),
    constNode("small", tensorToProto(float32(0.5))),
    {
      name: "both",
      op: "Pack",
      input: ["layer/weights", "layer_weights"],
      attr: { T, N: { value: { case: "i", value: 2 } } },
    },
    { name: "sum", op: "AddV2", input: ["both", "small"], attr: { T } },
  ],
});

const folder = temporaryFolder();
writeFileSync(`${folder}/written`, writeMemmapped({ raw: hex("010203"), ...TENSORS }));
writeFileSync(`${folder}/converted`, toMemmapped(FROZEN, { minBytes: 12 }));
const seen = runPython("memmapped.py", { folder, regions: ["raw", ...Object.keys(TENSORS)] });

test("TensorFlow's reader maps each region of our package, aligned", () => {
  const expected = Object.entries(TENSORS).map(([name, tensor]) => [name, tensorBytes(tensor).toString("hex")]);
  assert.deepEqual(seen.regions, { raw: "010203", ...Object.fromEntries(expected) });
});

test("TensorFlow runs the graph that toMemmapped made", () => {
  assert.deepEqual(seen.graph, {
    mapped: ["layer/weights", "layer_weights"],
    output: [[1.5, 2.5, 3.5], Array(3).fill(10.5)],
  });
});

test.run();
