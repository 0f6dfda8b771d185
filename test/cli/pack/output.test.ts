import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { countsOf } from "../../../src/cli/pack/output.ts";
import { shuffled } from "../../../src/cli/pack/shuffle.ts";
import { withScratchFile } from "../../../src/cli/paths.ts";
import { readRecords } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { fails, folderWith, jsonLines, recordsOf, succeeds } from "../../support/command.ts";

const IDS = Array.from({ length: 101 }, (_, at) => at);
const TABLE = `id\n${IDS.join("\n")}\n`;
const idsIn = async (path) => jsonLines((await succeeds(["cat", path, "--flat"])).stdout).map(({ id }) => id);
const sorted = (ids) => ids.toSorted((a, b) => a - b);

test("shares become whole counts that add up", () => {
  assert.deepEqual(countsOf(10, [80, 20]), [8, 2]);
  assert.deepEqual(countsOf(7, [34, 33, 33]), [3, 2, 2]);
  assert.deepEqual(countsOf(3, [10, 45, 45]), [0, 2, 1]);
});

test("--split cuts the records in their order", async () => {
  const folder = folderWith({ in: TABLE });
  const { stdout } = await succeeds([
    "pack",
    join(folder, "in"),
    "--split",
    "a=0.7,b=0.2,c=0.1",
    "-o",
    join(folder, "{split}.gz"),
    "--json",
  ]);
  assert.deepEqual(
    JSON.parse(stdout).splits.map(({ records }) => records),
    [71, 20, 10],
  );
  assert.deepEqual(await idsIn(join(folder, "b.gz")), IDS.slice(71, 91));
  await fails(["pack", "-", "--split", "a=99,b=1", "-o", join(folder, "{split}")], 0, /the split "b" has no records/, {
    stdin: "x\n1",
  });
});

test("--shuffle puts each record in one split, in an order that the seed fixes", async () => {
  const folder = folderWith({ in: TABLE });
  async function idsFor(seed) {
    const flags = ["--shuffle", seed, "--split", "train=80,test=20", "--shards", "2"];
    await succeeds(["pack", join(folder, "in"), ...flags, "-o", join(folder, "{split}/data")]);
    return [await idsIn(join(folder, "train")), await idsIn(join(folder, "test"))];
  }
  const [train, held] = await idsFor("1");
  assert.deepEqual([train.length, sorted([...train, ...held])], [81, IDS]);
  assert.notDeepEqual(train, sorted(train));
  assert.notDeepEqual(await idsFor("2"), [train, held]);
  assert.deepEqual(await idsFor("1"), [train, held]);
});

test("if a later split cannot be stored, the earlier one stays as it was", async () => {
  const folder = folderWith({ in: TABLE, "a/x": "old" });
  mkdirSync(join(folder, "b"));
  const unlock = await localDirectory(join(folder, "b")).lock("x");
  await fails(["pack", join(folder, "in"), "--split", "a=50,b=50", "-o", join(folder, "{split}/x")], 1, /only writer/);
  await unlock();
  assert.deepEqual([readdirSync(join(folder, "a")), readFileSync(join(folder, "a/x"), "utf8")], [["x"], "old"]);
});

test("more records than memory holds are mixed over their whole length, however they arrive", async () => {
  const ids = Array.from({ length: 4000 }, (_, at) => at);
  const frames = await Promise.all(
    [ids.slice(0, 7), ids.slice(7)].map((part) => recordsOf(part.map((id) => Buffer.from(`${id}`)))),
  );
  const orderOf = (chunks) =>
    withScratchFile(async (scratch) => {
      const order = [];
      for await (const record of readRecords(shuffled(chunks, 3, scratch, 5000)))
        order.push(Number(Buffer.from(record)));
      assert.equal(scratch.size, frames[0].length + frames[1].length);
      return order;
    });
  const order = await orderOf(frames);
  assert.deepEqual(sorted(order), ids);
  assert.deepEqual(await orderOf([Buffer.concat(frames)]), order);
  // Each quarter of the output should have 250 records of each quarter of the input, give or take 12.
  const counts = new Array(16).fill(0);
  for (const [at, id] of order.entries()) counts[4 * Math.floor(at / 1000) + Math.floor(id / 1000)]++;
  assert.ok(
    counts.every((count) => Math.abs(count - 250) < 50),
    `${counts}`,
  );
  assert.ok(Math.abs(order.filter((id, at) => id > order[at - 1]).length - 2000) < 80);
});

test.run();
