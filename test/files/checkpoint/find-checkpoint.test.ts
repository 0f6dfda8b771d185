import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import { test } from "uvu";
import { memoryDirectory, openCheckpoint, writeCheckpoint } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { CheckpointState, fromText } from "../../../src/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { countingDirectory } from "../../support/directories.ts";
import { fixturePath, readBytes } from "../../support/files.ts";
import { folderFiles } from "../../support/folder-files.ts";
import { protoJson } from "../../support/meta-graph-json.ts";
import { float32 } from "../../support/tensors.ts";

const prefixOf = async (directory, given?) => (await openCheckpoint(directory, given)).prefix;
const stateFor = (path) => `model_checkpoint_path: ${JSON.stringify(path)}\n`;
const unlisted = ({ open }) => ({ open });

/** The folder `run`, with ckpt-2, ckpt-3 and this state file. */
function runWith(state) {
  const directory = memoryDirectory(folderFiles(casePath("checkpoint/objects"), "run/"));
  if (state === undefined) directory.files.delete("run/checkpoint");
  else directory.files.set("run/checkpoint", utf8(state));
  return directory;
}

test("openCheckpoint follows the state files that TensorFlow wrote", async () => {
  for (const { name, path, state } of casesOf("checkpoint_state")) {
    assert.equal(await prefixOf(localDirectory(casePath("")), dirname(name)), state.model_checkpoint_path);
    const stored = protoJson(CheckpointState, fromText(CheckpointState, readBytes(path)));
    // TensorFlow puts the folder before each path as it reads them.
    assert.deepEqual(stored, {
      ...state,
      model_checkpoint_path: basename(state.model_checkpoint_path),
      all_model_checkpoint_paths: state.all_model_checkpoint_paths.map((each) => basename(each)),
    });
  }
});

test("openCheckpoint takes a prefix, any of its files, the state file or the folder", async () => {
  const directory = runWith(stateFor("ckpt-2"));
  const names = ["ckpt-2", "ckpt-2.index", "ckpt-2.data-00000-of-00001", "ckpt-2.meta", "checkpoint", "", "."];
  for (const name of names) {
    assert.equal(await prefixOf(directory, `run/${name}`), "run/ckpt-2");
    assert.equal(await prefixOf(unlisted(directory), `./run/${name}`), "run/ckpt-2");
  }
});

test("openCheckpoint reads a state file however it was saved or edited", async () => {
  for (const state of [
    `\ufeff${stateFor("ckpt-2")}`,
    'all_model_checkpoint_paths: "ckpt-3"\r\n\r\nmodel_checkpoint_path: "ckpt-2"\r\n',
    "# model_checkpoint_path: \"ckpt-3\"\n\tmodel_checkpoint_path : 'ckpt-2'  # the best so far",
    `${stateFor("ckpt-2")}from_a_later_release { x: 1 }`,
    stateFor("ckpt-2.index"),
    stateFor("./ckpt-2"),
  ]) {
    assert.equal(await prefixOf(runWith(state), "run"), "run/ckpt-2", state);
  }
});

test("openCheckpoint looks only inside the folder for a stored path that is stale", async () => {
  for (const path of [
    "/content/drive/My Drive/old/ckpt-2",
    "C:\\Users\\me\\old\\ckpt-2",
    "C:/old\\ckpt-2",
    "\\\\server\\share\\ckpt-2",
    "gs://bucket/old/ckpt-2",
    "old/run/ckpt-2",
    "/../../outside/ckpt-2",
    "old/../ckpt-2",
    `${"deep/".repeat(10_000)}ckpt-2`,
  ]) {
    const directory = countingDirectory(runWith(stateFor(path)));
    assert.equal(await prefixOf(directory, "run"), "run/ckpt-2");
    assert.deepEqual(
      directory.opened.filter((name) => !name.startsWith("run") || name.includes("..")),
      [],
    );
    assert.ok(directory.opened.length < 30);
  }
});

test("openCheckpoint follows a stored path that goes up, and never takes a namesake in the folder for it", async () => {
  for (const path of ["../best/ckpt-2", "..\\best\\ckpt-2", "./old/../../best/ckpt-2.index"]) {
    const directory = runWith(stateFor(path));
    await assert.rejects(openCheckpoint(directory, "run"), { code: "NOT_FOUND", file: "run/checkpoint" });
    await writeCheckpoint(directory, "best/ckpt-2", {});
    assert.equal(await prefixOf(unlisted(directory), "run"), "best/ckpt-2");
  }
  const outside = { code: "BAD_PATH", message: /open a directory further up/ };
  await assert.rejects(openCheckpoint(runWith(stateFor("../../outside/ckpt-2")), "run"), outside);
  const atRoot = memoryDirectory(folderFiles(casePath("checkpoint/objects")));
  atRoot.files.set("checkpoint", utf8(stateFor("../best/ckpt-2")));
  await assert.rejects(openCheckpoint(atRoot), outside);
});

test("openCheckpoint finds a prefix that starts like a drive, within a folder", async () => {
  const directory = memoryDirectory();
  await writeCheckpoint(directory, "run/x:1", {});
  assert.equal(await prefixOf(directory, "run"), "run/x:1");
});

test("openCheckpoint finds a prefix with a time, spaces or accents in it, with or without the state file", async () => {
  for (const prefix of ["model-2024-01-01T10:00:00", "mod\u00e8le final", "weights.meta", "checkpoint"]) {
    const directory = memoryDirectory();
    await writeCheckpoint(directory, prefix, {});
    assert.equal(await prefixOf(directory), prefix);
    directory.files.delete("checkpoint");
    assert.equal(await prefixOf(directory), prefix);
  }
});

test("openCheckpoint prefers a subfolder that the state file names", async () => {
  const directory = runWith(stateFor("best/ckpt-2"));
  directory.files.set("run/best/ckpt-2.index", directory.files.get("run/ckpt-2.index"));
  assert.equal(await prefixOf(directory, "run"), "run/best/ckpt-2");
});

test("openCheckpoint says what it found in place of one checkpoint", async () => {
  for (const [state, given, code, message] of [
    [stateFor("ckpt-9"), "run", "NOT_FOUND", /checkpoint: expected .*"ckpt-9".* found "ckpt-2", "ckpt-3"/],
    [stateFor(".."), "run", "NOT_FOUND", /expected the checkpoint "\.\."/],
    ["model_checkpoint_path: ckpt-2", "run", "BAD_FORMAT", /^run\/checkpoint: .*1.*24/],
    [undefined, "run", "AMBIGUOUS", /^run: .*"ckpt-2", "ckpt-3" \(name one of them\)/],
    ["", "run", "AMBIGUOUS", /name one/],
    [undefined, "run/ckpt-9", "NOT_FOUND", /^run\/ckpt-9: expected a checkpoint's \.index file/],
    [undefined, "run/part-00000-of-00002", "NOT_FOUND", /expected a checkpoint's \.index file/],
    [undefined, "../ckpt-2", "BAD_PATH", /stays inside the directory/],
    [undefined, "/run/ckpt-2", "BAD_PATH", /stays inside the directory/],
    [undefined, {}, "BAD_PATH", /expected a prefix/],
  ]) {
    await assert.rejects(openCheckpoint(runWith(state), given), { name: "FileError", code, message });
  }
});

test("openCheckpoint takes the only checkpoint of a folder, or a SavedModel's", async () => {
  assert.equal(await prefixOf(localDirectory(casePath("checkpoint/slices"))), "model");
  assert.equal(await prefixOf(localDirectory(fixturePath("models/v1_dtypes"))), "model.ckpt");
  assert.equal(await prefixOf(localDirectory(casePath("saved_model")), "tf2"), "tf2/variables/variables");
});

test("openCheckpoint finds files that have no name before their endings", async () => {
  for (const folder of ["", "weights/"]) {
    const directory = memoryDirectory(folderFiles(fixturePath("models/nameless"), folder));
    const read = async (given) => (await openCheckpoint(directory, given)).read("w");
    assert.deepEqual(await read(folder), float32(1, 2));
    directory.files.delete(`${folder}checkpoint`);
    for (const given of [folder, `${folder}.index`]) assert.deepEqual(await read(given), float32(1, 2));
  }
});

test("openCheckpoint finds the shards of a V1 checkpoint, without a listing if their number is given", async () => {
  const directory = memoryDirectory(folderFiles(fixturePath("models/v1_sharded")));
  for (const given of ["", "model-3-00001-of-00002"])
    assert.equal(await prefixOf(unlisted(directory), given), "model-3");
  directory.files.delete("checkpoint");
  for (const given of ["", "model-3"]) assert.equal(await prefixOf(directory, given), "model-3");
  for (const file of ["model-3-00000-of-00002", "model-3-00001-of-00002"]) {
    const partial = memoryDirectory([...directory.files].filter(([name]) => name !== file));
    await assert.rejects(openCheckpoint(partial, "model-3"), { code: "NOT_FOUND", file });
  }
});

test("openCheckpoint looks past the page that a web server gives for a folder", async () => {
  const directory = runWith(stateFor("ckpt-2"));
  directory.files.set("run", utf8("<!DOCTYPE html><title>Index of /run</title>"));
  assert.equal(await prefixOf(unlisted(directory), "run"), "run/ckpt-2");
});

test("openCheckpoint names a file that only stands in for a checkpoint", async () => {
  const pointer = utf8("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a214614ab2935\nsize 12345\n");
  for (const file of ["model", "model.index"]) {
    await assert.rejects(openCheckpoint(memoryDirectory({ [file]: pointer }), "model"), { file, message: /Git LFS/ });
  }
});

test("a V1 checkpoint is found among a thousand numbered files, without opening them all", async () => {
  const images = Array.from({ length: 1000 }, (_, index) => [`image-${index}`, utf8("pixels")]);
  const directory = memoryDirectory([...images, ["model", readBytes(fixturePath("models/v1_sliced/model"))]]);
  let opened = 0;
  function open(path) {
    opened++;
    return directory.open(path);
  }
  const counting = { list: (path) => directory.list(path), open };
  assert.equal((await openCheckpoint(counting)).prefix, "model");
  assert.ok(opened < 30, `${opened} files`);
});

test.run();
