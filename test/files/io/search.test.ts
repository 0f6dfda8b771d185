import assert from "node:assert/strict";
import { test } from "uvu";
import {
  httpDirectory,
  memoryDirectory,
  openCheckpoint,
  openSavedModel,
  openSnapshot,
  saveSnapshot,
  writeCheckpoint,
} from "../../../src/files/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { fileHandler, withServer } from "../../support/http-server.ts";
import { toArray } from "../../support/iterate.ts";
import { caseDirectory } from "../../support/snapshots.ts";

const TENSOR = { dtype: "float32", shape: [2], data: Float32Array.of(1, 2) };
const DENIED = { code: "IO", message: /HTTP status 403/ };
const elementsOf = async (directory) => toArray((await openSnapshot(directory)).elements());
const serving = (files, absent, use) => withServer(fileHandler(files, { absent }), use);
const denying = (files, pattern) =>
  new Map([...files].map(([path, bytes]) => [path, pattern.test(path) ? 403 : bytes]));

async function checkpointFiles() {
  const directory = memoryDirectory({ "folder/checkpoint": utf8('model_checkpoint_path: "/old/place/m"') });
  await writeCheckpoint(directory, "folder/m", { w: TENSOR });
  return directory.files;
}

for (const [what, absent] of [
  ["403", 403],
  ["410", 410],
  ["a page", utf8("<!doctype html><title>App</title>")],
]) {
  test(`a dataset and a checkpoint's folder open where absent paths give ${what}`, async () => {
    const saved = caseDirectory("save/gzip");
    await serving(saved.files, absent, async ({ url }) => {
      assert.deepEqual(await elementsOf(httpDirectory(url)), await elementsOf(saved));
    });
    await serving(await checkpointFiles(), absent, async ({ url }) => {
      assert.deepEqual(await (await openCheckpoint(httpDirectory(url), "folder")).read("w"), TENSOR);
    });
  });
}

test("probing ends where every absent path gives something that is no page", async () => {
  await serving(caseDirectory("save/gzip").files, utf8('{"error":"not found"}'), async ({ url, requests }) => {
    await assert.rejects(elementsOf(httpDirectory(url)), { name: "FileError" });
    assert.ok(requests.length < 30);
  });
});

test("a server that denies everything is reported as doing so", async () => {
  await serving(new Map(), 403, async ({ url }) => {
    for (const open of [openSnapshot, openCheckpoint, openSavedModel]) {
      await assert.rejects(open(httpDirectory(url)), DENIED);
    }
  });
});

test("the denial of any one file that is needed is reported as one", async () => {
  const dataset = memoryDirectory();
  await saveSnapshot(dataset, [{ x: TENSOR }, { x: TENSOR }]);
  const [path, bytes] = [...dataset.files].find(([path]) => path.includes(".shard"));
  dataset.files.set(path, bytes.subarray(0, bytes.length / 2));
  dataset.files.set(path.replace("0.shard", "1.shard"), bytes.subarray(bytes.length / 2));
  assert.equal((await elementsOf(dataset)).length, 2);
  for (const absent of [403, 404]) {
    for (const pattern of [/metadata$/, /dataset_spec/, /0\.shard/, /1\.shard/]) {
      await serving(denying(dataset.files, pattern), absent, async ({ url }) => {
        await assert.rejects(elementsOf(httpDirectory(url)), DENIED);
        await assert.rejects(elementsOf(httpDirectory(url, { files: [...dataset.files.keys()] })), DENIED);
      });
    }
    for (const pattern of [/checkpoint$/, /index$/, /data-/]) {
      await serving(denying(await checkpointFiles(), pattern), absent, async ({ url }) => {
        await assert.rejects(async () => (await openCheckpoint(httpDirectory(url), "folder")).read("w"), DENIED);
      });
    }
  }
});

test("50 reads of a checkpoint at once fetch its data once from a server without Range", async () => {
  await withServer(fileHandler(await checkpointFiles(), { ignoresRange: true }), async ({ url, requests }) => {
    const checkpoint = await openCheckpoint(httpDirectory(url), "folder/m");
    assert.deepEqual(await Promise.all(Array.from({ length: 50 }, () => checkpoint.read("w"))), Array(50).fill(TENSOR));
    assert.equal(requests.filter(({ url }) => url.includes("data-")).length, 2);
  });
});

test.run();
