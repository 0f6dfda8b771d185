import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import { test } from "uvu";
import { httpDirectory, memoryDirectory, openCheckpoint, writeCheckpoint } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { checkpointJson } from "../../support/checkpoint-json.ts";
import { folderFiles } from "../../support/folder-files.ts";
import { fileHandler, withServer } from "../../support/http-server.ts";
import { float32 } from "../../support/tensors.ts";

const openCase = (folder, options?) => openCheckpoint(localDirectory(casePath(folder)), "", options);

for (const { name, path, tensors, object_graph } of casesOf("checkpoint")) {
  test(`openCheckpoint reads what TensorFlow does from ${name}`, async () => {
    const checkpoint = await openCheckpoint(localDirectory(dirname(path)), basename(path));
    assert.equal(checkpoint.version, 2);
    assert.deepEqual(await checkpointJson(checkpoint), { tensors, ...(object_graph && { object_graph }) });
  });
}

test("keyOf follows an object path, in either spelling of its names", async () => {
  const checkpoint = await openCase("checkpoint/objects");
  const escaped = "model/table/a.Sb..c/.ATTRIBUTES/VARIABLE_VALUE";
  for (const [path, key] of [
    ["model/items/1", "model/items/1/.ATTRIBUTES/VARIABLE_VALUE"],
    [["model", "table", "a/b.c"], escaped],
    ["model/table/a.Sb..c", escaped],
    ["model/items", undefined],
    ["model/absent/0", undefined],
  ]) {
    assert.equal(await checkpoint.keyOf(path), key);
  }
  assert.equal(await (await openCase("graph/tf1")).keyOf("partitioned"), undefined);
});

test("read takes an object path, and refuses what is neither that nor a key", async () => {
  const checkpoint = await openCase("checkpoint/objects");
  assert.deepEqual((await checkpoint.read("save_counter")).data, BigInt64Array.of(3n));
  for (const name of ["model", undefined]) {
    await assert.rejects(checkpoint.read(name), { code: "NOT_FOUND", message: /a key or an object path/ });
  }
});

test("read gives a tensor that can be changed without harm", async () => {
  const directory = memoryDirectory();
  await writeCheckpoint(directory, "c", { w: float32(1, 2) });
  const checkpoint = await openCheckpoint(directory);
  const tensor = await checkpoint.read("w");
  tensor.data.fill(9);
  tensor.shape.push(9);
  assert.deepEqual(await checkpoint.read("w"), float32(1, 2));
});

test("read over HTTP fetches the index and that tensor's range only", async () => {
  const directory = memoryDirectory();
  const large = { dtype: "uint8", shape: [100_000], data: new Uint8Array(100_000) };
  await writeCheckpoint(directory, "c", { before: large, w: float32(1, 2), after: large });
  await withServer(fileHandler(directory.files), async ({ url, requests }) => {
    assert.deepEqual(await (await openCheckpoint(httpDirectory(url), "c")).read("w"), float32(1, 2));
    // A request for one byte finds a file's size.
    assert.deepEqual(
      requests.map(({ url, range }) => `${url} ${range}`),
      [
        "/c.index bytes=0-0",
        `/c.index bytes=0-${directory.files.get("c.index").length - 1}`,
        "/c.data-00000-of-00001 bytes=0-0",
        "/c.data-00000-of-00001 bytes=100000-100007",
      ],
    );
  });
});

test("openCheckpoint lists an index whose data is missing, and read names the file", async () => {
  const files = folderFiles(casePath("graph/tf1"));
  files.delete("model-7.data-00000-of-00001");
  const checkpoint = await openCheckpoint(memoryDirectory(files));
  assert.deepEqual([...checkpoint.entries], [["partitioned", { dtype: "float32", shape: [5, 2] }]]);
  await assert.rejects(checkpoint.read("partitioned"), { code: "NOT_FOUND", file: "model-7.data-00000-of-00001" });
});

test("openCheckpoint and read stop at an abort", async () => {
  const signal = AbortSignal.abort();
  await assert.rejects(openCase("graph/tf1", { signal }), { name: "AbortError" });
  await assert.rejects((await openCase("graph/tf1")).read("partitioned", { signal }), { name: "AbortError" });
});

test.run();
