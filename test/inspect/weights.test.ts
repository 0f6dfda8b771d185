import assert from "node:assert/strict";
import { test } from "uvu";
import { writeSafetensors } from "../../src/files/index.ts";
import { inspect, verify } from "../../src/inspect/index.ts";
import { frozenGraph, inMemory, KERAS_EXPORT, keyOf, matrix, safetensorsOf } from "../support/checkpoints.ts";
import { fails, fileWith, folderWith, inspected, LFS_POINTER, succeeds } from "../support/command.ts";
import { streamBytes } from "../support/iterate.ts";
import { float32 } from "../support/tensors.ts";

const TENSORS = { bias: float32(1), kernel: matrix(2, 1, 2, 3, 4) };
const ROWS = [
  { name: "bias", dtype: "float32", shape: [1], values: 1, size: 4 },
  { name: "kernel", dtype: "float32", shape: [2, 2], values: 4, size: 16 },
];
const printed = async (...args) => (await succeeds(args)).stdout;

test("inspect and cat go by the own names of a Keras 3 export, and count each variable once", async () => {
  const { variableCount, values, variables } = await inspected(KERAS_EXPORT);
  const [{ ownName, keys }] = variables;
  assert.deepEqual(
    [variableCount, values, keys[0], ownName, keys.length],
    [8, 23, keyOf("variables/0"), "net/hidden/kernel", 2],
  );
  const text = await printed("inspect", KERAS_EXPORT);
  assert.match(text, /net\/hidden\/kernel +float32 +\[3, 2\]/);
  assert.doesNotMatch(text, /_all_variables/);
  assert.equal(await printed("cat", KERAS_EXPORT, "net/out/kernel"), "[30]\n[31]\n");
});

test("inspect falls back on keys if the object graph cannot be read", async () => {
  const directory = inMemory(KERAS_EXPORT);
  directory.files.delete("variables/variables.data-00000-of-00001");
  const { variableCount, notes } = await inspect(directory);
  assert.equal(variableCount, 16);
  assert.match(notes[0], /listed by their keys/);
});

test("inspect lists a frozen graph's constants, the largest first, and cat prints one", async () => {
  const path = fileWith(frozenGraph(TENSORS));
  assert.deepEqual((await inspected(path)).constants, ROWS.toReversed());
  for (const name of ["kernel", "kernel:0"]) assert.equal(await printed("cat", path, name), "[1,2]\n[3,4]\n");
  await fails(["cat", path, "x"], 1, /the name of a constant/);
});

test("inspect, cat and verify know a safetensors file", async () => {
  const bytes = await streamBytes(writeSafetensors(TENSORS, { metadata: { format: "pt" } }));
  const { kind, tensors, metadata, values } = await inspect(bytes);
  assert.deepEqual([kind, tensors, metadata, values], ["safetensors", ROWS, [{ key: "format", value: "pt" }], 5]);
  assert.equal(await printed("cat", fileWith(bytes), "bias"), "1\n");
  assert.deepEqual((await verify(bytes)).readable, { tensors: 2 });
  assert.equal((await verify(bytes.subarray(0, -1))).faults[0].code, "TRUNCATED");
  await fails(
    ["verify", folderWith({ "a.safetensors": LFS_POINTER, "b.safetensors": bytes })],
    1,
    /a\.safetensors.*LFS/,
  );
});

test("a safetensors file is told even if its header's size looks like the mark of zlib", async () => {
  for (const size of [0x0178, 0x9c78]) {
    assert.equal((await inspect(safetensorsOf("{}".padEnd(size)))).kind, "safetensors", `${size}`);
  }
});

test.run();
