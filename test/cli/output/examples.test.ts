import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import { Example, exampleFrom, SequenceExample, sequenceExampleFrom } from "../../../src/index.ts";
import { casePath } from "../../support/cases.ts";
import { fails, fileWith, folderWith, jsonLines, recordsOf, succeeds, tfwire } from "../../support/command.ts";
import { PNG } from "../../support/tensors.ts";

const bytesOf = (...rows) => recordsOf(rows.map((row) => Example.encode(exampleFrom(row))));
const fileOf = async (...rows) => fileWith(await bytesOf(...rows));
const printed = async (...args) => (await succeeds(["cat", ...args])).stdout;
const ROWS = [
  { id: 2n ** 63n - 1n, score: 2, tags: ["a", 'b"'] },
  { id: -1n, note: 'x, "y"\nz', score: -Infinity, tags: [] },
  { note: "", score: [0.1, -0], raw: Uint8Array.of(255) },
];

test("--flat prints one value bare, integers with every digit, and floats as floats", async () => {
  assert.deepEqual((await printed(await fileOf(...ROWS, {}), "--flat")).split("\n"), [
    '{"id":9223372036854775807,"score":2.0,"tags":["a","b\\""]}',
    '{"id":-1,"note":"x, \\"y\\"\\nz","score":"-Infinity","tags":[]}',
    '{"note":"","score":[0.1,-0.0],"raw":{"base64":"/w=="}}',
    "{}",
    "",
  ]);
});

test("--csv has a column for every feature, however late, from a file or a pipe", async () => {
  const expected = [
    "id,note,score,raw,tags",
    '9223372036854775807,,2.0,,"[""a"",""b\\""""]"',
    '-1,"x, ""y""\nz",-Infinity,,',
    ',"","[0.1,-0.0]","{""base64"":""/w==""}",',
    "",
  ].join("\n");
  assert.equal(await printed(await fileOf(...ROWS), "--csv"), expected);
  assert.equal((await succeeds(["cat", "-", "--csv"], { stdin: await bytesOf(...ROWS) })).stdout, expected);
});

test("--features picks and orders, and --skip and --limit count across files", async () => {
  const [a, b] = [await fileOf(...ROWS), await fileOf({ id: 4n, "a,b": 1n }, { id: 5n })];
  assert.equal(await printed(a, b, "--csv", "--features", "id", "--skip", "1", "-n", "3"), 'id\n-1\n""\n4\n');
  assert.equal(await printed(b, "--features", "a\\,b,id"), '{"a,b":["1"],"id":["4"]}\n{"id":["5"]}\n');
  assert.equal(await printed(b, "--csv", "--features", "id", "--skip", "9"), "id\n");
  assert.equal(await printed(casePath("save/ragged_rows"), "--skip", "2"), '["c"]\n');
  await fails(["cat", a, "--features", "Id"], 1, /names "Id", which none of these records has \(they have "id", /);
  await fails(["cat", a, "--features", "raw", "-n", "1"], 0, /names "raw"/);
});

test("--flat and --features apply to both parts of a SequenceExample, and --csv refuses it", async () => {
  const example = sequenceExampleFrom({
    context: { a: 1n, b: 2n },
    featureLists: { c: [1n, [2n, 3n]], d: ["x"], e: [] },
  });
  const path = fileWith(await recordsOf([SequenceExample.encode(example)]));
  assert.equal(
    await printed(path, "--flat", "--features", "b,d,c"),
    '{"context":{"b":2},"featureLists":{"d":["x"],"c":[1,[2,3]]}}\n',
  );
  await fails(["cat", path, "--csv"], 2, /cannot hold a SequenceExample/);
});

test("a string that a spreadsheet would run gets an apostrophe and a note, and a number never does", async () => {
  const path = await fileOf({ "=n": -1n, f: -0.5, s: "=1+1" }, { s: " @x" }, { s: "a;-b" }, { s: "a-b" });
  const { stdout } = await fails(["cat", path, "--csv"], 0, /4 strings.*--keep-formulas/);
  assert.equal(stdout, `'=n,f,s\n-1,-0.5,'=1+1\n,,' @x\n,,"a;'-b"\n,,a-b\n`);
  assert.equal(await printed(path, "--csv", "--keep-formulas", "-n", "1"), "=n,f,s\n-1,-0.5,=1+1\n");
});

test("CSV on a terminal has no control characters", async () => {
  const { stdout } = await tfwire(["cat", await fileOf({ s: "a\x1b[2J" }), "--csv"], { terminal: { isTTY: true } });
  assert.equal(stdout, "s\na\\u001b[2J\n");
});

test("--csv prints the rows before damage, and reports it once", async () => {
  const bytes = await bytesOf({ a: 1n }, { a: 2n }, { a: 3n });
  bytes[bytes.length >> 1] ^= 1;
  assert.equal((await fails(["cat", fileWith(bytes), "--csv"], 1, /record 1/)).stdout, "a\n1\n");
  const { stdout, stderr } = await tfwire(["cat", fileWith(bytes), "--csv", "--skip-damaged"]);
  assert.deepEqual([stdout, stderr.split("\n").length], ["a\n1\n3\n", 3]);
});

test("--save-files stores binary values inside its folder, whatever the names, and follows no link", async () => {
  const silence = new Uint8Array(Buffer.from("RIFF\0\0\0\0WAVE"));
  const path = await fileOf({ "../../x": [PNG, silence, Uint8Array.of(255), "text"] });
  const root = folderWith({ victim: "kept" });
  const folder = join(root, "files");
  const [{ "../../x": values }] = jsonLines(await printed(path, "--save-files", folder));
  assert.deepEqual(
    values.map((value) => value.split(".").at(-1)),
    ["png", "wav", "bin", "text"],
  );
  assert.deepEqual(values.slice(0, 3).map(dirname), [folder, folder, folder]);
  unlinkSync(values[0]);
  symlinkSync(join(root, "victim"), values[0]);
  await printed(path, "--save-files", folder);
  assert.deepEqual(
    [new Uint8Array(readFileSync(values[0])), readFileSync(join(root, "victim"), "utf8")],
    [PNG, "kept"],
  );
  assert.equal(readdirSync(folder).length, 3);
  assert.deepEqual(jsonLines(await printed(fileWith(await recordsOf([PNG])), "--save-files", folder)), [values[0]]);
  await fails(["cat", path, "--save-files", join(root, "victim"), "--skip-damaged"], 1, /victim/);
});

for (const [args, pattern] of [
  [[casePath("save/nested"), "--flat"], /--flat is for Examples/],
  [[casePath("tfrecord/basic_none"), "--csv"], /--csv is for Examples/],
  [[casePath("saved_model/tf2"), "weights", "--csv"], /not for a tensor/],
  [["x", "--csv", "--json"], /contradict/],
  [["x", "--flat", "--proto"], /contradict/],
  [["x", "--keep-formulas"], /is for --csv/],
  [["x", "--features", "a,a"], /names "a" twice/],
]) {
  test(`cat exits with 2 for ${pattern.source}`, () => fails(["cat", ...args], 2, pattern));
}

test.run();
