import assert from "node:assert/strict";
import { test } from "uvu";
import { filesDirectory } from "../../../src/files/index.ts";
import { range } from "../../support/elements.ts";
import { frames } from "../../support/records.ts";
import { numbered, readSet } from "../../support/shards.ts";

const fileOf = (name, number = 0) => new File([frames(numbered(1, number))], name);
const picked = (path, number?) => Object.assign(fileOf(path.split("/").pop(), number), { webkitRelativePath: path });
const listed = async (directory, path = "") => (await directory.list(path)).sort();

/** A dropped file or folder. A folder gives its entries a hundred at a time, as Chromium's does. */
function entryOf(name, content) {
  if (content instanceof File) return { name, isDirectory: false, file: (resolve) => resolve(content) };
  function createReader() {
    const left = Object.entries(content).map((pair) => entryOf(...pair));
    return { readEntries: (resolve) => resolve(left.splice(0, 100)) };
  }
  return { name, isDirectory: true, createReader };
}

/** Its items are void after the event, as a browser's are. */
function dropOf(contents) {
  let isOver = false;
  queueMicrotask(() => {
    isOver = true;
  });
  const items = Object.entries(contents).map(([name, content]) => ({
    kind: "file",
    getAsFile: () => (isOver || !(content instanceof File) ? null : content),
    webkitGetAsEntry: () => (isOver ? null : entryOf(name, content)),
  }));
  return { items: [...items, { kind: "string", getAsFile: () => null }] };
}

test("a folder from an input is the root", async () => {
  const directory = filesDirectory({ 0: picked("set/a/x", 1), 1: picked("set/y", 2), length: 2 });
  assert.deepEqual(await listed(directory), ["a", "y"]);
  assert.deepEqual(await readSet(directory, "a"), [1]);
  assert.equal(await directory.open("x"), undefined);
  assert.deepEqual(Object.keys(directory), ["open", "list"]);
});

test("single files, and several folders, keep their names", async () => {
  assert.deepEqual(await listed(filesDirectory([fileOf("x")])), ["x"]);
  assert.deepEqual(await listed(filesDirectory([picked("a/x"), picked("ab/x")])), ["a", "ab"]);
  assert.deepEqual(await listed(filesDirectory([])), []);
});

test("a drop gives all files of its folders", async () => {
  const parts = Object.fromEntries(range(250, 100).map((number) => [`p${number}`, fileOf(`p${number}`, number)]));
  assert.deepEqual(await readSet(filesDirectory(dropOf({ set: { train: parts } })), "train"), range(250, 100));
  assert.deepEqual(await listed(filesDirectory(dropOf({ set: parts, x: fileOf("x") }).items)), ["set", "x"]);
});

test("two files of one name, and what is no list of files, are refused", async () => {
  await assert.rejects(filesDirectory([fileOf("x"), fileOf("x")]).open("x"), { code: "AMBIGUOUS" });
  for (const files of [undefined, "folder", fileOf("x"), ["x"], [new Blob([])], Promise.resolve([])]) {
    assert.throws(() => filesDirectory(files), { code: "UNSUPPORTED" });
  }
});

test.run();
