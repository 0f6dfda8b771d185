import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { test } from "uvu";
import { Paths } from "../../../src/cli/paths.ts";
import { servedPaths } from "../../../src/cli/view/served.ts";
import { casePath } from "../../support/cases.ts";
import { folderWith, recordsOf } from "../../support/command.ts";

const names = async (path) =>
  (await servedPaths(path, { paths: new Paths([], {}), settings: { limits: {} } })).map((each) => basename(each));

test("a checkpoint's prefix stands for its files, and no others", async () => {
  assert.deepEqual(await names(casePath("checkpoint/objects/ckpt-2")), ["ckpt-2.data-00000-of-00001", "ckpt-2.index"]);
  assert.deepEqual(await names(casePath("graph/tf1/model-7")), [
    "model-7.data-00000-of-00001",
    "model-7.index",
    "model-7.meta",
  ]);
  assert.deepEqual(await names(casePath("graph/tf1/model-7.meta")), ["model-7.meta"]);
});

test("a pattern stands for what it matches in one folder", async () => {
  const shard = await recordsOf([Uint8Array.of(1)]);
  const folder = folderWith({
    "a/train-00000-of-00002": shard,
    "a/train-00001-of-00002": shard,
    "a/test": shard,
    "b/test": shard,
  });
  for (const pattern of ["a/train-*", "a/train@2"])
    assert.deepEqual(await names(join(folder, pattern)), ["train-00000-of-00002", "train-00001-of-00002"]);
  assert.deepEqual(await names(join(folder, "*")), ["a", "b"]);
  await assert.rejects(names(join(folder, "*/test")), /several folders/);
});

test.run();
