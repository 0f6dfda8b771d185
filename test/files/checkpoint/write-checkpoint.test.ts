import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "uvu";
import { memoryDirectory, openCheckpoint, writeCheckpoint } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { CheckpointState, fromText, ResourceHandleProto } from "../../../src/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { readEvery } from "../../support/checkpoints.ts";
import { DISK_FULL, failEachChange, stallingDirectory, withoutRename } from "../../support/directories.ts";
import { temporaryFolder } from "../../support/files.ts";
import { folderFiles } from "../../support/folder-files.ts";
import { runUntilKilled } from "../../support/killed.ts";
import { EVERY_DTYPE, float32, tensorBytes } from "../../support/tensors.ts";

const OLD = { w: float32(1, 2) };
const NEW = { w: float32(3, 4), extra: float32(5) };

const readFrom = async (directory, prefix?) => readEvery(await openCheckpoint(directory, prefix));
const stateOf = (directory) => fromText(CheckpointState, directory.files.get("checkpoint"));

async function holding(prefix, tensors) {
  const directory = memoryDirectory();
  await writeCheckpoint(directory, prefix, tensors);
  return directory;
}

test("writeCheckpoint writes every dtype, and replaces it on disk with nothing left over", async () => {
  const folder = temporaryFolder();
  for (const tensors of [EVERY_DTYPE, NEW, {}]) {
    await writeCheckpoint(localDirectory(folder), "run/model", tensors);
    assert.deepEqual(await readFrom(localDirectory(folder), "run"), tensors);
    assert.deepEqual(readdirSync(`${folder}/run`).sort(), ["checkpoint", "model.data-00000-of-00001", "model.index"]);
  }
});

test("writeCheckpoint stores each tensor in the bytes that TensorFlow does", async () => {
  const original = memoryDirectory(folderFiles(casePath("checkpoint/dtypes")));
  const tensors = await readFrom(original);
  const theirs = tensorBytes({ data: original.files.get("model.data-00000-of-00001") });
  for (const [name, tensor] of Object.entries(tensors)) {
    const directory = await holding("c", [[name, tensor]]);
    assert.ok(theirs.includes(directory.files.get("c.data-00000-of-00001")), name);
    assert.deepEqual(await readFrom(directory), { [name]: tensor });
  }
});

test("writeCheckpoint sorts names by their bytes, over several index blocks", async () => {
  const names = ["\u{1f600}", "\uff21", "a", "B", "9", "10"].map((start) => start + "x".repeat(100_000));
  const directory = await holding("c", new Map(names.map((name, index) => [name, float32(index)])));
  const checkpoint = await openCheckpoint(directory);
  assert.deepEqual([...checkpoint.entries.keys()], names.toReversed());
  assert.deepEqual(await checkpoint.read(names[1]), float32(1));
});

test("writeCheckpoint names itself the latest, and keeps the earlier ones listed", async () => {
  const directory = memoryDirectory(folderFiles(casePath("checkpoint/objects")));
  for (const prefix of ["mine", "ckpt-2"]) await writeCheckpoint(directory, prefix, NEW);
  await writeCheckpoint(directory, "aside", OLD, { updateState: false });
  const state = stateOf(directory);
  assert.equal(state.modelCheckpointPath, "ckpt-2");
  assert.deepEqual(state.allModelCheckpointPaths, ["ckpt-3", "mine", "ckpt-2"]);
  assert.equal(state.allModelCheckpointTimestamps.length, 3);
  assert.deepEqual(await readFrom(directory), NEW);
});

test("writeCheckpoint removes the shards of the checkpoint that it replaces, and no other file", async () => {
  const directory = memoryDirectory([
    ...folderFiles(casePath("checkpoint/many_shards")),
    ["model.data-notes", utf8("")],
  ]);
  await writeCheckpoint(directory, "model", NEW, { updateState: false });
  assert.deepEqual([...directory.files.keys()].sort(), [
    "model.data-00000-of-00001",
    "model.data-notes",
    "model.index",
  ]);
});

for (const prefix of ["c", ".hidden"]) {
  test(`writeCheckpoint leaves the old or the new ${prefix} whole, wherever it fails`, async () => {
    async function assertWhole(directory, error) {
      const found = await readFrom(directory);
      assert.deepEqual(found, error && !found.extra ? OLD : NEW);
    }
    const replace = (directory) => writeCheckpoint(directory, prefix, NEW);
    // What one failure leaves behind must not endanger the next write.
    async function failAgain(directory, error) {
      await assertWhole(directory, error);
      await failEachChange(() => memoryDirectory(directory.files), replace, assertWhole);
    }
    assert.ok((await failEachChange(() => holding(prefix, OLD), replace, failAgain)) >= 18);
  });
}

test("writeCheckpoint makes a new prefix the latest only once it is whole", async () => {
  const write = (directory) => writeCheckpoint(directory, "next", NEW);
  async function verify(directory, error) {
    assert.equal(error ?? DISK_FULL, DISK_FULL);
    assert.ok(error || stateOf(directory).modelCheckpointPath === "next");
    assert.deepEqual(await readFrom(directory), stateOf(directory).modelCheckpointPath === "c" ? OLD : NEW);
    if (directory.files.has("next.index")) assert.deepEqual(await readFrom(directory, "next"), NEW);
  }
  assert.ok((await failEachChange(() => holding("c", OLD), write, verify)) > 9);
});

test("writeCheckpoint refuses bad input before it changes anything", async () => {
  const directory = await holding("c", OLD);
  directory.files.set("broken/checkpoint", utf8("{"));
  const before = new Map(directory.files);
  const resource = { dtype: "resource", shape: [], data: [ResourceHandleProto.create()] };
  for (const [prefix, tensors, expected, options] of [
    ["", NEW, { code: "BAD_PATH" }],
    ["../c", NEW, { code: "BAD_PATH" }],
    [NEW, undefined, { code: "BAD_PATH" }],
    ["c", { "": NEW.w }, { path: "tensors" }],
    ["c", { "\0w": NEW.w }, { path: "tensors" }],
    ["c", [...Object.entries(OLD), ...Object.entries(NEW)], { path: "tensors" }],
    ["c", { w: { ...NEW.w, shape: [3] } }, { path: 'tensors["w"].data' }],
    ["c", { resource }, { message: /found resource/ }],
    ["c", Promise.resolve(NEW), { message: /await it first/ }],
    ["c", (async function* () {})(), { message: /for await/ }],
    ["c", NEW, { path: "options.updateState" }, { updateState: "false" }],
    ["broken/c", NEW, { file: "broken/checkpoint" }],
    ["c", NEW, { name: "AbortError" }, { signal: AbortSignal.abort() }],
  ]) {
    await assert.rejects(writeCheckpoint(directory, prefix, tensors, options), expected);
  }
  await assert.rejects(writeCheckpoint({ open: directory.open }, "c", NEW), { code: "UNSUPPORTED" });
  assert.deepEqual(directory.files, before);
});

test("writeCheckpoint stores each tensor as it was when it was handed over", async () => {
  const directory = await holding("c", OLD);
  const tensor = float32(0);
  function* refilled() {
    for (const name of ["a", "b"]) {
      tensor.data[0]++;
      yield [name, tensor];
    }
  }
  const writing = writeCheckpoint(directory, "c", refilled());
  tensor.data[0] = 9;
  await writing;
  assert.deepEqual(await readFrom(directory), { a: float32(1), b: float32(2) });
});

test("writeCheckpoint keeps another folder's checkpoint of the same name listed", async () => {
  const directory = memoryDirectory({ "run/checkpoint": utf8('all_model_checkpoint_paths: ["../best/c", "./c"]') });
  await writeCheckpoint(directory, "run/c", NEW);
  const state = fromText(CheckpointState, directory.files.get("run/checkpoint"));
  assert.deepEqual(state.allModelCheckpointPaths, ["../best/c", "c"]);
});

for (const [kind, make] of Object.entries({
  "in memory": memoryDirectory,
  "on disk": () => localDirectory(temporaryFolder()),
  "without rename": () => withoutRename(memoryDirectory()),
})) {
  test(`a second writer of one prefix ${kind} is refused, and the first is unharmed`, async () => {
    const directory = stallingDirectory(make(), /\.data-/);
    const first = writeCheckpoint(directory, "c", OLD);
    await directory.reached;
    await assert.rejects(writeCheckpoint(directory, "c", NEW), { code: "CONFLICT", file: "c.index" });
    directory.resume();
    await first;
    assert.deepEqual(await readFrom(directory), OLD);
  });

  test(`writers of different prefixes ${kind} all succeed, and all are listed`, async () => {
    const [directory, prefixes] = [make(), [..."abcde"]];
    await Promise.all(prefixes.map((prefix) => writeCheckpoint(directory, prefix, NEW)));
    const file = await directory.open("checkpoint");
    assert.deepEqual(fromText(CheckpointState, await file.read(0, file.size)).allModelCheckpointPaths.sort(), prefixes);
  });

  test(`a checkpoint ${kind} that is replaced after it was opened says so`, async () => {
    const directory = make();
    await writeCheckpoint(directory, "c", OLD);
    const checkpoint = await openCheckpoint(directory);
    await writeCheckpoint(directory, "c", NEW);
    await assert.rejects(checkpoint.read("w"), { code: "CHANGED" });
  });
}

test("a writer that is killed blocks no later one, which removes what it left", async () => {
  const folder = temporaryFolder();
  await writeCheckpoint(localDirectory(folder), "c", OLD);
  runUntilKilled(
    folder,
    `const write = (path, chunks) => directory.write(path, (async function* () { yield* chunks; die(); })());
    await files.writeCheckpoint({ ...directory, write }, "c", { w: int64(1) });`,
  );
  assert.deepEqual([await readFrom(localDirectory(folder)), readdirSync(folder).length], [OLD, 5]);
  await writeCheckpoint(localDirectory(folder), "c", NEW);
  assert.deepEqual([await readFrom(localDirectory(folder)), readdirSync(folder).length], [NEW, 3]);
});

test.run();
