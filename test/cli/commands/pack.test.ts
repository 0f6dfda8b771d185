import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { Example, exampleFrom, SequenceExample, sequenceExampleFrom } from "../../../src/index.ts";
import { fails, folderWith, inspected, jsonLines, recordsOf, succeeds, tfwire } from "../../support/command.ts";
import { fileHandler, withServer } from "../../support/http-server.ts";
import { packed, refused } from "../../support/pack.ts";

const PEOPLE = "id,name,score\n1,Ada,0.5\n2,Bo,\n3,Cy,2\n";
const ROWS = [
  { id: ["1"], name: ["Ada"], score: [0.5] },
  { id: ["2"], name: ["Bo"] },
  { id: ["3"], name: ["Cy"], score: [2] },
];

test("pack writes an Example for each row, and prints the dtypes that it chose", async () => {
  const folder = folderWith({ "people.csv": PEOPLE });
  const { stdout } = await succeeds(["pack", join(folder, "people.csv"), "--output", join(folder, "out")]);
  assert.match(stdout, /3 records from CSV with commas.*id +int64 +3.*name +string +3.*score +float32 +2/s);
  assert.deepEqual(jsonLines((await succeeds(["cat", join(folder, "out")])).stdout), ROWS);
});

test("pack writes shards, compressed as the flag or a .gz name says", async () => {
  const folder = folderWith({ in: PEOPLE });
  const [input, prefix] = [join(folder, "in"), join(folder, "data/train")];
  const { stdout } = await succeeds(["pack", input, "-o", prefix, "--shards", "2", "--compression", "ZLIB", "--json"]);
  assert.deepEqual(JSON.parse(stdout).files, [`${prefix}-00000-of-00002`, `${prefix}-00001-of-00002`]);
  assert.deepEqual(jsonLines((await succeeds(["cat", `${prefix}@2`])).stdout), ROWS);
  assert.equal((await inspected(`${prefix}@2`)).compression, "ZLIB");
  await succeeds(["pack", input, "-o", `${prefix}.gz`]);
  assert.equal((await inspected(`${prefix}.gz`)).compression, "GZIP");
});

test("pack reads a pipe in any chunks, or a URL, and can write to a pipe", async () => {
  const text = Buffer.from('\ufeffa,b\r\n"é\r\nx",1\r\n');
  async function* byteByByte() {
    for (const byte of text) yield Uint8Array.of(byte);
  }
  const piped = await tfwire(["pack", "-", "-o", "-"], { stdin: byteByByte() });
  assert.match(piped.stderr, /b +int64/);
  assert.equal((await succeeds(["cat", "-"], { stdin: piped.bytes })).stdout, '{"a":["é\\r\\nx"],"b":["1"]}\n');
  await withServer(fileHandler(new Map([["t.csv", text]])), async ({ url }) => {
    assert.deepEqual((await tfwire(["pack", `${url}/t.csv`, "-o", "-"])).bytes, piped.bytes);
  });
});

test("a bad row publishes nothing, and leaves what was there", async () => {
  const folder = folderWith({ good: PEOPLE, bad: `id\n${"1\n".repeat(30_000)}x\n` });
  for (const flags of [[], ["--shards", "2"]]) {
    const pack = (input) => ["pack", join(folder, input), "-o", join(folder, "out"), "--dtype", "id=int64", ...flags];
    const files = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
    for (let round = 0; round < 2; round++) {
      const before = files();
      await fails(pack("bad"), 1, /bad: line 30002, column 1 \("id"\): expected int64, found "x"/);
      assert.deepEqual(files(), before);
      await succeeds(pack("good"));
    }
  }
});

const AWKWARD = {
  ints: [-(2n ** 63n), 2n ** 63n - 1n, 2n ** 53n + 1n],
  floats: Float32Array.of(1, -0, 0.1, Number.NaN, -Infinity, 1e-45, 3.4028234e38, 123456792),
  whole: Float32Array.of(3),
  strings: ["007", "", "NaN", "\ufeffa\u2028\x1b", Uint8Array.of(0xff, 0), '{"base64":"AA=="}'],
  digits: "12",
  none: new BigInt64Array(0),
  ["__proto__"]: "data",
  context: Uint8Array.of(0x80),
};

for (const [name, records] of Object.entries({
  Examples: [AWKWARD, {}, { late: 5n }].map((values) => Example.encode(exampleFrom(values))),
  SequenceExamples: [
    SequenceExample.encode(sequenceExampleFrom({ context: AWKWARD, featureLists: { ints: [[1.5], []], n: [[7n]] } })),
  ],
})) {
  test(`cat and then pack --like gives the same ${name}, byte for byte`, async () => {
    const original = await recordsOf(records);
    const folder = folderWith({ original });
    const { stdout } = await succeeds(["cat", join(folder, "original")]);
    await succeeds(["pack", "-", "--like", join(folder, "original"), "-o", join(folder, "copy")], { stdin: stdout });
    assert.deepEqual(new Uint8Array(readFileSync(join(folder, "copy"))), original);
  });
}

test("--like warns of a column that it lacks, and refuses two dtypes or a changed id", async () => {
  const fileOf = (...rows) => recordsOf(rows.map((row) => Example.encode(exampleFrom(row))));
  const folder = folderWith({ "a-1": await fileOf({ x: 1n, y: 1n }), "a-2": await fileOf({ x: "a" }) });
  const like = ["--like", join(folder, "a-*")];
  assert.match((await packed("y,z\n1,2\n", ...like)).stderr, /--like has no "z", so its values made it int64/);
  await refused("x\n1\n", /int64 in record 0 of .*a-1 and string in record 0 of .*a-2/, ...like);
  assert.deepEqual((await packed("x\n1\n", ...like, "--dtype", "x=float32")).rows, [{ x: [1] }]);
  await refused("y\n007\n", /found "007", which would become 7/, ...like);
});

for (const [flags, pattern] of [
  [[], /needs --output/],
  [["-o", "-", "--shards", "2"], /no room for --shards/],
  [["-o", "-", "--shards", "0"], /--shards takes at least 1/],
  [["-o", "-", "--compression", "zip"], /takes gzip, zlib, snappy or none/],
  [["-o", "-", "--dtype", "a=double"], /takes int64, float32 or string/],
  [["-o", "-", "--dtype", "b=string"], /names "b", which is none of the columns "a"/],
  [["-o", "-", "--delimiter", ";"], /are for CSV/],
  [["-o", "-", "--from", "text"], /--from takes csv/],
  [["-o", "-", "--file", "b"], /--file names "b"/],
  [["-o", "-", "--file", "a", "--dtype", "a=int64"], /--file makes "a" a string/],
  [["-o", "-", "--encoding", "ansi"], /--encoding takes a name/],
  [["-o", "-", "--quotes", "--no-quotes"], /contradict/],
  [["-o", "x", "--split", "a=100"], /go together/],
  [["-o", "{split}"], /go together/],
  [["-o", "{split}", "--split", "a=80,b=10"], /add up to 100 or to 1, not to 90/],
  [["-o", "{split}", "--split", "../a=100"], /takes names and shares/],
  [["-o", "{split}", "--split", "a=50,A=50"], /names "A" twice/],
  [["-o", "src"], /takes a file's name/],
]) {
  test(`pack exits with 2 for ${pattern.source}`, () =>
    fails(["pack", "-", ...flags], 2, pattern, { stdin: '{"a":1}' }));
}

test("cat and --like take what pack wrote for Examples, whatever the names", async () => {
  for (const name of ["Unit\nprice", "", "\x1b"]) {
    const line = `${JSON.stringify({ [name]: ["1"] })}\n`;
    const path = join(folderWith({}), "out");
    await succeeds(["pack", "-", "-o", path], { stdin: line });
    await succeeds(["pack", "-", "--like", path, "-o", `${path}2`], { stdin: line });
    assert.equal((await succeeds(["cat", `${path}2`])).stdout, line);
  }
});

test("pack does not write over its input", async () => {
  const path = join(folderWith({ in: PEOPLE }), "in");
  await fails(["pack", path, "-o", path], 2, /the input itself/);
});

test.run();
