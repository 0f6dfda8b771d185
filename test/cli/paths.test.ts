import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { test } from "uvu";
import { Example, exampleFrom } from "../../src/index.ts";
import { casePath } from "../support/cases.ts";
import { fails, folderWith, inspected, jsonLines, recordsOf, succeeds, tfwire } from "../support/command.ts";
import { pathsBelow, readBytes } from "../support/files.ts";
import { fileHandler, withServer } from "../support/http-server.ts";

const shardOf = (...numbers) => recordsOf(numbers.map((n) => Example.encode(exampleFrom({ n: BigInt(n) }))));
const SET = {
  "train-00000-of-00003": await shardOf(1, 2),
  "train-00001-of-00003": new Uint8Array(0),
  "train-00002-of-00003": await shardOf(6),
};
const { "train-00001-of-00003": _, ...INCOMPLETE } = SET;
const numbersIn = ({ stdout }) => jsonLines(stdout).map(({ n }) => Number(n));

async function readsWhole(paths) {
  assert.deepEqual(numbersIn(await succeeds(["cat", ...paths])), [1, 2, 6]);
  const { kind, files, records, statistics } = await inspected(...paths);
  assert.deepEqual([kind, files, records], ["dataset", 3, 3]);
  assert.deepEqual(statistics, [{ name: "n", share: 1, min: "1", mean: 3, max: "6" }]);
  assert.deepEqual(JSON.parse((await succeeds(["verify", ...paths, "--json"])).stdout).checksumsMatch, { records: 3 });
}

async function missesShard(paths) {
  for (const command of ["cat", "inspect", "verify"]) await fails([command, ...paths], 1, /train-00001-of-00003: /);
  const { records, lostShards } = await inspected(...paths);
  assert.deepEqual([records, lostShards.map(({ file }) => basename(file))], [3, ["train-00001-of-00003"]]);
  const skipping = await tfwire(["cat", ...paths, "--skip-damaged"]);
  assert.deepEqual([skipping.status, numbersIn(skipping)], [1, [1, 2, 6]]);
}

for (const pattern of ["train-*", "train@3", "train@*", "../*/tra?n-0000[0-2]-*"]) {
  test(`${pattern} names a set, and a lost shard is noticed`, async () => {
    const within = (files) => [
      `${folderWith(Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`in/${name}`, bytes])))}/in/${pattern}`,
    ];
    await readsWhole(within(SET));
    await missesShard(within(INCOMPLETE));
  });
}

test("shards that the shell has listed are one set, and one that is only left out is not lost", async () => {
  const pathsOf = (files, folder = folderWith(files)) => Object.keys(files).map((name) => join(folder, name));
  await readsWhole(pathsOf(SET));
  await missesShard(pathsOf(INCOMPLETE));
  assert.match((await succeeds(["inspect", ...pathsOf(INCOMPLETE, folderWith(SET))])).stdout, /covers 2 of 3 shards/);
  assert.deepEqual(numbersIn(await succeeds(["cat", ...pathsOf(SET), "--limit", "2"])), [1, 2]);
});

test("inspect keeps the sets of a folder apart, beside its items", async () => {
  const folder = folderWith({ ...SET, "test-00000-of-00001": await shardOf(9), "notes.txt": "hello" });
  const { kind, items, datasets } = await inspected(folder);
  assert.deepEqual([kind, items.length, datasets.map(({ records }) => records)], ["folder", 5, [1, 3]]);
});

test("inspect of a folder tells of a lost or ruined shard, and fails", async () => {
  for (const [files, told] of [
    [INCOMPLETE, /train-00001-of-00003: expected/],
    [{ "a-00000-of-00002": await shardOf(1) }, /a-00001-of-00002: expected/],
    [{ ...SET, "train-00001-of-00003": new Uint8Array(99) }, /train-00001-of-00003: expected/],
  ]) {
    await fails(["inspect", folderWith(files)], 1, told);
  }
});

test("unlike paths each get a report, and an error names its own", async () => {
  const [model, records] = [casePath("saved_model/tf2"), casePath("example/batch")];
  const { kind, reports } = await inspected(model, records);
  assert.deepEqual([kind, ...reports.map(({ kind }) => kind)], ["several", "savedModel", "records"]);
  await fails(["inspect", model, "no/such"], 1, /^tfwire: no\/such: /);
  await fails(["cat", records, records, "no/such"], 1, /^tfwire: no\/such: /);
  await fails(["verify", model, "no/such"], 1, /^tfwire: 1 fault found in no\/such: /);
  await fails(["inspect", model, "no/such-*"], 1, /^tfwire: no\/such-\*: no such file/);
  await fails(["cat", "-", "-"], 2, /only once/);
});

test("a name that looks like a pattern is a file first, and a tensor's name is no file", async () => {
  const folder = folderWith({ "a[1]": await shardOf(1), a1: await shardOf(2), "b@2": await shardOf(3) });
  assert.deepEqual(numbersIn(await succeeds(["cat", join(folder, "a[1]"), join(folder, "b@2")])), [1, 3]);
  for (const name of ["src", "w@0", "w[z-a]", "w".repeat(300)]) {
    await fails(["cat", casePath("checkpoint/slices/model"), name], 1, /"(src|w)/);
  }
});

const served = (files, quirks) => fileHandler(new Map(Object.entries(files)), quirks);

for (const quirks of [{}, { ignoresRange: true }, { ignoresRange: true, hidesLength: true }]) {
  test(`a set is read over HTTP from a server with ${JSON.stringify(quirks)}`, async () => {
    await withServer(served(SET, quirks), ({ url }) => readsWhole([`${url}/train@3`]));
    await withServer(served(INCOMPLETE, quirks), ({ url }) => missesShard([`${url}/train@3`]));
  });
}

for (const absent of [404, 403, Buffer.from("<!doctype html><title>Index</title>")]) {
  test(`models and checkpoints are read over HTTP where an absent file gives ${absent}`, async () => {
    const filesOf = (name) =>
      pathsBelow(casePath(name)).map((path) => [`${name}/${path}`, readBytes(join(casePath(name), path))]);
    const files = Object.fromEntries(["saved_model/tf2", "checkpoint/slices"].flatMap(filesOf));
    await withServer(served(files, { absent }), async ({ url }) => {
      for (const name of ["saved_model/tf2", "saved_model/tf2/", "checkpoint/slices/model"]) {
        assert.deepEqual((await inspected(`${url}/${name}`)).variables, (await inspected(casePath(name))).variables);
        await succeeds(["verify", `${url}/${name}`]);
      }
      assert.equal(jsonLines((await succeeds(["cat", `${url}/checkpoint/slices/model`, "rows"])).stdout).length, 70);
      await fails(["inspect", `${url}/nothing`], 1, /nothing: .*(found none|403|a web page)/);
    });
  });
}

test("a URL's query and password go to the server and nowhere else", async () => {
  await withServer(served(INCOMPLETE), async ({ url, requests }) => {
    const signed = (name) => `${url.replace("//", "//me:secret@")}/${name}?key=secret`;
    for (const command of ["cat", "inspect", "verify"]) {
      for (const name of ["train@3", "train-00000-of-00003", "absent"]) {
        const { stdout, stderr } = await tfwire([command, signed(name)]);
        assert.doesNotMatch(stdout + stderr, /secret/);
      }
    }
    assert.ok(
      requests.length > 0 && requests.every(({ url, headers }) => url.endsWith("?key=secret") && headers.authorization),
    );
    await fails(["cat", `${url}/train-*`], 2, /cannot list a folder/);
  });
});

test.run();
