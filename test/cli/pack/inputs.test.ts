import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { TextFile } from "../../../src/cli/pack/lines.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { fails, folderWith, jsonLines, LFS_POINTER, recordsOf, succeeds, tfwire } from "../../support/command.ts";
import { packed, refused } from "../../support/pack.ts";
import { PNG } from "../../support/tensors.ts";

const rowsIn = async (path) => jsonLines((await succeeds(["cat", path, "--flat"])).stdout);

test("several tables, gzipped or not, share their dtypes", async () => {
  const folder = folderWith({
    "a.csv": "n,s\n1,x\n",
    "b.csv.gz": gzipSync("s;n\ny;0,5\n"),
    "c.jsonl": '{"n":2}',
    "d.csv": "n,s\n",
    e: "",
  });
  const { stdout } = await succeeds([
    "pack",
    ...readdirSync(folder).map((name) => join(folder, name)),
    "-o",
    join(folder, "out"),
  ]);
  assert.match(stdout, /3 records from CSV .* and JSON Lines in 5 files.*n +float32/s);
  assert.deepEqual(await rowsIn(join(folder, "out")), [{ n: 1, s: "x" }, { n: 0.5, s: "y" }, { n: 2 }]);
});

test("a pattern names tables too, and headers that differ get a warning", async () => {
  const folder = folderWith({ "a.csv": "age\n1\n", "b.csv": "Age\n2\n" });
  await fails(
    ["pack", join(folder, "*.csv"), "-o", join(folder, "out")],
    0,
    /only one of .*a.csv and .*b.csv has "age", "Age"/,
  );
});

test("records of any type are merged, resharded and recompressed as they are", async () => {
  const records = Array.from({ length: 7 }, (_, at) => new Uint8Array(at).fill(255));
  const folder = folderWith({ a: await recordsOf(records.slice(0, 3), { compression: "ZLIB" }) });
  const stdin = await recordsOf(records.slice(3));
  await succeeds(
    ["pack", join(folder, "a"), "-", "-o", join(folder, "set/x"), "--shards", "3", "--compression", "gzip"],
    { stdin },
  );
  assert.deepEqual((await tfwire(["pack", join(folder, "set"), "-o", "-"])).bytes, await recordsOf(records));
  await fails(["pack", join(folder, "set/x@3"), "-o", join(folder, "set/x"), "--shards", "2"], 2, /the input itself/);
  await fails(["pack", join(folder, "set/x@4"), "-o", "-"], 1, /x/);
  await fails(["pack", join(folder, "a"), "-o", "-", "--dtype", "a=string"], 2, /are for tables/);
  assert.equal((await fails(["pack", "-", "-o", "-"], 1, /record 3/, { stdin: stdin.subarray(0, -1) })).stdout, "");
});

test("rows that join records take their dtypes", async () => {
  const folder = folderWith({ old: "x\n0.5\n", new: "x\n2\n" });
  await succeeds(["pack", join(folder, "old"), "-o", join(folder, "a")]);
  await succeeds(["pack", join(folder, "a"), join(folder, "new"), "-o", join(folder, "b")]);
  assert.equal((await succeeds(["cat", join(folder, "b")])).stdout, '{"x":[0.5]}\n{"x":[2]}\n');
});

test("cat and --like pass over compressed shards with no records, and --like refuses raw ones", async () => {
  const folder = folderWith({ in: "x\n0.5\n", raw: await recordsOf([Uint8Array.of(255)]) });
  const [input, set] = [join(folder, "in"), join(folder, "set.gz")];
  await succeeds(["pack", input, "-o", set, "--shards", "3"]);
  assert.equal((await succeeds(["cat", `${set}@3`, "--csv"])).stdout, "x\n0.5\n");
  assert.equal((await packed("x\n1\n", "--like", `${set}@3`)).report.features[0].dtype, "float32");
  await refused("x\n1\n", /of Examples to take the dtypes from/, "--like", join(folder, "raw"));
});

test("--encoding is one decoder, and the error for other bytes names it", async () => {
  const text = Buffer.from("a\ncaf\xe9 \x80\n", "latin1");
  await refused(text, /line 2: expected UTF-8.*--encoding/);
  assert.deepEqual((await packed(text, "--encoding", "windows-1252")).rows, [{ a: ["café €"] }]);
  assert.deepEqual((await packed(Buffer.from("\ufeffa\tb\r\né\t1", "utf16le"), "--encoding", "UTF-16")).rows, [
    { a: ["é"], b: ["1"] },
  ]);
  await refused(text, /expected utf-8 text.*--encoding/, "--encoding", "utf8");
  await refused(LFS_POINTER, /found a Git LFS pointer/);
});

test("rows and quoted cells may span many reads", async () => {
  const long = 'é "x"\r\n'.repeat(300_000);
  const { rows } = await packed(`a,b\r${`1,"${long.replaceAll('"', '""')}"\r`.repeat(2)}2,${"y".repeat(1_500_000)}`);
  assert.deepEqual(
    rows.map(({ b }) => b[0] === long || b[0].length),
    [true, true, 1_500_000],
  );
});

test("a second pass refuses a file that was replaced or has grown, and a server's that differs", async () => {
  async function readAll(file) {
    const lines = file.open();
    await lines.skipTo(Infinity).finally(() => lines.close());
  }
  for (const change of [(path) => appendFileSync(path, "2\n"), (path) => renameSync(`${path}2`, path)]) {
    const folder = folderWith({ t: "a\n1\n", t2: "b\n1\n" });
    const file = new TextFile(await localDirectory(folder).open("t"), false, undefined, {});
    await readAll(file);
    change(join(folder, "t"));
    await assert.rejects(readAll(file), { code: "CHANGED" });
  }
  const bytes = Buffer.from("a\n1\n");
  const remote = new TextFile({ size: 4, read: () => bytes }, true, undefined, {});
  await readAll(remote);
  bytes[2]++;
  await assert.rejects(readAll(remote), { code: "CHANGED" });
});

test("--file packs the files that cells name, and cat --save-files gives a table that packs the same", async () => {
  const folder = folderWith({
    "img/a.png": PNG,
    "t.csv": "image,n\nimg/a.png,1\n.\\img\\a.png,2\n,3\n",
    "t.jsonl": '{"image":["img/a.png"]}',
  });
  const pack = async (name) => (await tfwire(["pack", join(folder, name), "--file", "image", "-o", "-"])).bytes;
  const image = { base64: Buffer.from(PNG).toString("base64") };
  writeFileSync(join(folder, "out"), await pack("t.csv"));
  assert.deepEqual(await rowsIn(join(folder, "out")), [{ image, n: 1 }, { image, n: 2 }, { n: 3 }]);
  writeFileSync(
    join(folder, "back.csv"),
    (await succeeds(["cat", join(folder, "out"), "--csv", "--save-files", join(folder, "saved")])).stdout,
  );
  assert.deepEqual(await pack("back.csv"), new Uint8Array(readFileSync(join(folder, "out"))));
  assert.deepEqual(jsonLines((await succeeds(["cat", "-"], { stdin: await pack("t.jsonl") })).stdout), [
    { image: [image] },
  ]);
});

test("no path in a cell leads out of the table's folder", async () => {
  const root = folderWith({ secret: "x", "data-2/a": "x", "data/sub/big": "x".repeat(99) });
  symlinkSync(root, join(root, "data/link"));
  for (const [cell, pattern] of [
    ["../secret", /lies outside/],
    ["sub\\..\\..\\secret", /lies outside/],
    ["../data-2/a", /lies outside/],
    [join(root, "secret"), /lies outside/],
    ["link/secret", /a link takes outside/],
    ["sub", /is no file/],
    ["lost.png", /line 2, column 1 \("f"\).*is not there/],
  ]) {
    writeFileSync(join(root, "data/t.csv"), `f\n${cell}\n`);
    assert.equal((await fails(["pack", join(root, "data/t.csv"), "--file", "f", "-o", "-"], 1, pattern)).stdout, "");
  }
  writeFileSync(join(root, "data/t.csv"), "f\nsub/big\n");
  await fails(
    ["pack", join(root, "data/t.csv"), "--file", "f", "-o", "-", "--max-bytes", "50"],
    1,
    /99 bytes.*--max-bytes/,
  );
});

test.run();
