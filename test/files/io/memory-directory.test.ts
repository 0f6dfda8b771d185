import assert from "node:assert/strict";
import { File } from "node:buffer";
import { test } from "uvu";
import { memoryDirectory, readRecords, writeCheckpoint, writeMemmapped } from "../../../src/files/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { toArray } from "../../support/iterate.ts";
import { frames } from "../../support/records.ts";
import { BROKEN, reusedChunks, thenBreaks } from "../../support/sources.ts";

const RECORDS = [utf8("a"), utf8("bc")];
const BYTES = frames(RECORDS);

test("memoryDirectory takes any source, and opens each as often as asked", async () => {
  const sources = {
    buffer: BYTES.slice().buffer,
    blob: new Blob([BYTES]),
    file: new File([BYTES], "given"),
    response: new Response(BYTES),
    stream: new Blob([BYTES]).stream(),
    chunks: reusedChunks(BYTES, 5),
    ranged: { size: BYTES.length, read: (offset, length) => BYTES.subarray(offset, offset + length) },
  };
  const directory = memoryDirectory(sources);
  assert.deepEqual(await directory.list(""), Object.keys(sources));
  for (const path of Object.keys(sources)) {
    const read = async () => toArray(readRecords(await directory.open(path)));
    assert.deepEqual([...(await Promise.all([read(), read()])), await read()], [RECORDS, RECORDS, RECORDS]);
    await directory.write(path, [frames([])]);
    assert.deepEqual(await read(), []);
  }
});

test("memoryDirectory reports a stream's failure each time, and removes a source like any file", async () => {
  const directory = memoryDirectory({ a: thenBreaks([BYTES]) });
  for (let time = 0; time < 2; time++) await assert.rejects(directory.open("a"), BROKEN);
  await directory.remove("a");
  assert.deepEqual([await directory.open("a"), await directory.list("")], [undefined, []]);
});

test("memoryDirectory refuses what is no source, and two for one path", () => {
  for (const source of ["text", 1, undefined, Promise.resolve(BYTES), Float32Array.of(1)]) {
    assert.throws(() => memoryDirectory({ a: source }), { code: "UNSUPPORTED", file: "a" });
  }
});

test("the last entry for a path stands, whatever its kind", async () => {
  for (const last of [BYTES, new Blob([BYTES])]) {
    const directory = memoryDirectory({ a: new Uint8Array(99), "./a": last });
    assert.equal((await directory.open("a")).size, BYTES.length);
    assert.equal((await directory.list("")).length, 1);
  }
});

test("memoryDirectory lists what its caller sets in files or takes out", async () => {
  const { files, list } = memoryDirectory({ "a/b/c": BYTES, a: BYTES });
  files.set("a/d", BYTES).set("e/f", BYTES);
  assert.deepEqual([await list(""), await list("a"), await list("a/x")], [["a", "e"], ["b", "d"], []]);
  assert.deepEqual(
    ["a", "a/b", "a/b/c", "e/f", "x/y"].map((path) => files.delete(path)),
    [true, false, true, true, false],
  );
  assert.deepEqual([await list(""), await list("a")], [["a"], ["d"]]);
  files.clear();
  assert.deepEqual([await list(""), files], [[], new Map()]);
});

test("memoryDirectory lists a folder without going through all files", async () => {
  const { files, list } = memoryDirectory({ "a/b": BYTES });
  for (const method of ["keys", "entries", "forEach", Symbol.iterator]) files[method] = assert.fail;
  assert.deepEqual(await list("a"), ["b"]);
});

test("memoryDirectory copies what a generator yields, which may be one buffer refilled", () => {
  function* refilled() {
    const buffer = Buffer.alloc(1);
    for (const name of "ab") yield [name, buffer.fill(name)];
  }
  assert.deepEqual([...memoryDirectory(refilled()).files.values()], [utf8("a"), utf8("b")]);
});

test("whatever takes values by name refuses other things, and says what to do", async () => {
  for (const take of [memoryDirectory, writeMemmapped, (named) => writeCheckpoint(memoryDirectory(), "m", named)]) {
    for (const [named, message] of [
      [Promise.resolve({}), /await it first/],
      [thenBreaks([]), /collect them with for await/],
      [new Blob([]), /expected an object, a Map or pairs/],
      [new Uint8Array(0), /expected an object, a Map or pairs/],
      ["", /expected an object, a Map or pairs/],
      [7, /expected an object, a Map or pairs/],
      [null, /expected an object, a Map or pairs/],
      [[new File([], "a")], /a pair of a name and a value/],
      [new Map([[1, BYTES]]), /a pair of a name and a value/],
    ]) {
      await assert.rejects(async () => take(named), { name: "EncodeError", message });
    }
  }
});

test.run();
