import assert from "node:assert/strict";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { field, hex, utf8 } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { fails, fileWith, folderWith, LFS_POINTER, recordsOf, succeeds } from "../../support/command.ts";
import { readBytes } from "../../support/files.ts";

const GRAPH = hex("0a090a017812044e6f4f70");
const GRAPH_TEXT = 'node {\n  name: "x"\n  op: "NoOp"\n}\n';
const GRAPH_JSON = { node: [{ name: "x", op: "NoOp" }] };
const MODEL = hex("0801120d120b0a090a017812044e6f4f70");

test("decode prints ProtoJSON, with or without a type", async () => {
  for (const flags of [[], ["--type", "GraphDef"], ["--type=tensorflow.graphdef"], ["--json"], ["--to", "JSON"]]) {
    assert.deepEqual(JSON.parse((await succeeds(["decode", ...flags, fileWith(GRAPH)])).stdout), GRAPH_JSON);
  }
});

test("decode and encode convert from each format to each other, through standard input", async () => {
  const forms = { binary: GRAPH, text: utf8(GRAPH_TEXT), json: utf8(`${JSON.stringify(GRAPH_JSON, null, 2)}\n`) };
  for (const [from, stdin] of Object.entries(forms)) {
    assert.deepEqual((await succeeds(["encode", "-", "--from", from], { stdin })).bytes, GRAPH);
    for (const [to, expected] of Object.entries(forms)) {
      assert.deepEqual((await succeeds(["decode", "-", "--to", to], { stdin })).bytes, expected, `${from} to ${to}`);
    }
  }
});

test("a MetaGraphDef that TensorFlow wrote comes back from JSON and text byte for byte", async () => {
  const [{ path }] = casesOf("meta_graph");
  for (const format of ["json", "text"]) {
    const { bytes: stdin } = await succeeds(["decode", path, "--to", format]);
    assert.deepEqual((await succeeds(["encode", "-"], { stdin })).bytes, readBytes(path), format);
  }
});

test("decode takes a SavedModel's folder", async () => {
  const { metaGraphs } = JSON.parse((await succeeds(["decode", casePath("saved_model/tf1")])).stdout);
  assert.deepEqual(metaGraphs[1].metaInfoDef.tags, ["serve", "gpu"]);
});

test("decode takes binary that has no control character", async () => {
  const name = "q".repeat(40);
  const { stdout } = await succeeds(["decode", "-t", "QueueRunnerDef", "-"], { stdin: field(1, utf8(name)) });
  assert.deepEqual(JSON.parse(stdout), { queueName: name });
});

for (const [type, content, pattern] of [
  ["GraphDef", MODEL, /expected a GraphDef, found a SavedModel \(--type\)/],
  ["SavedModel", GRAPH, /expected a SavedModel, found a GraphDef/],
  ["OpList", GRAPH_TEXT, /expected an OpList, found a GraphDef/],
  ["Example", hex("12160a140a0173120f0a051a030a01010a061a040a020203"), /found a SequenceExample/],
  ["GraphDef", LFS_POINTER, /expected a GraphDef, found a Git LFS pointer/],
  ["Example", readBytes(casePath("example/batch")), /found a TFRecord file .*tfwire cat/],
  ["GraphDef", GRAPH.subarray(0, 8), /input: GraphDef.node.*at byte 0/],
  ["GraphDef", 'node {\n  name: "x"\n  op: 7\n}', /input:3:7: GraphDef.node\[0\].op/],
  ["GraphDef", '{"node": [{"name": 7}]}', /input:1:\d+: GraphDef.node\[0\].name/],
]) {
  test(`decode --type ${type} refuses with ${pattern.source}`, async () => {
    assert.equal((await fails(["decode", "--type", type, fileWith(content)], 1, pattern)).stdout, "");
  });
}

test("decode says that an empty file is empty", async () => {
  assert.equal((await fails(["decode", "-t", "GraphDef", fileWith("")], 0, /an empty file/)).stdout, "{}\n");
  await fails(["decode", fileWith("")], 1, /found an empty file/);
});

test("decode says when it leaves unknown fields out, and binary keeps them", async () => {
  const stdin = field(1, hex("0a0178 12044e6f4f70 f80101 f00101"));
  const { stdout } = await fails(["decode", "-"], 0, /left out 2 unknown fields \(the first is field 31 of NodeDef\)/, {
    stdin,
  });
  assert.deepEqual(JSON.parse(stdout), GRAPH_JSON);
  assert.deepEqual((await succeeds(["decode", "-", "--to", "binary"], { stdin })).bytes, stdin);
});

test("encode refuses an unknown name, or with --ignore-unknown says that it skips it", async () => {
  const stdin = 'node { name: "x" op: "NoOp" novelty: 1 }';
  for (const type of [[], ["--type", "GraphDef"]]) {
    await fails(["encode", "-", ...type], 1, /1:29: .*novelty/, { stdin });
    assert.deepEqual(
      (await fails(["encode", "-", "--ignore-unknown", ...type], 0, /skipped.*novelty/, { stdin })).bytes,
      GRAPH,
    );
  }
});

test("encode keeps binary off a terminal", async () => {
  const { stdout } = await fails(["encode", "-"], 2, /--output/, { stdin: GRAPH_TEXT, terminal: { isTTY: true } });
  assert.equal(stdout, "");
});

test("--output replaces a file only on success, and leaves nothing else behind", async () => {
  const folder = folderWith({ graph: "old" });
  const path = join(folder, "graph");
  await fails(["encode", "-", "-t", "GraphDef", "-o", path], 1, /1:7/, { stdin: "node {" });
  assert.equal(readFileSync(path, "utf8"), "old");
  await succeeds(["encode", "-", "-o", path], { stdin: GRAPH_TEXT, terminal: { isTTY: true } });
  await fails(["decode", path, "--to", "text", "-o", path], 2, /names the input itself/);
  assert.deepEqual(
    [(await succeeds(["decode", path, "--to", "text"])).stdout, readdirSync(folder)],
    [GRAPH_TEXT, ["graph"]],
  );
});

test("--output writes through a link, and keeps the file's permissions", async () => {
  if (process.platform === "win32") return;
  const folder = folderWith({ graph: "old" });
  const [path, link] = [join(folder, "graph"), join(folder, "link")];
  chmodSync(path, 0o600);
  symlinkSync(path, link);
  await succeeds(["encode", "-", "-o", link], { stdin: GRAPH_TEXT });
  assert.deepEqual(
    [readBytes(path), statSync(path).mode & 0o777, lstatSync(link).isSymbolicLink()],
    [GRAPH, 0o600, true],
  );
  await fails(["encode", "-", "-o", folder], 1, /EISDIR/, { stdin: GRAPH_TEXT });
});

test("decode --raw prints fields by number, of a known type, an unknown one or each record", async () => {
  const raw = async (stdin) => (await succeeds(["decode", "--raw", "-"], { stdin })).stdout;
  const graph = (await succeeds(["encode", "-"], { stdin: 'node { name: "a" op: "NoOp" }' })).bytes;
  assert.equal(await raw(graph), '1 {\n  1: "a"\n  2: "NoOp"\n}\n');
  assert.equal(await raw("\n\vhello world"), '1: "hello world"\n');
  const records = await recordsOf([Uint8Array.of(8, 7), new Uint8Array(0), Uint8Array.of(255)]);
  const { stdout } = await fails(["decode", "--raw", "-"], 1, /record 2/, { stdin: records });
  assert.equal(stdout, "# record 0\n1: 7\n# record 1\n");
  await fails(["decode", "--raw", "-"], 1, /expected a binary message/, { stdin: GRAPH_TEXT });
  for (const flag of ["--json", "--to=binary", "--type=GraphDef", "--from=text"]) {
    await fails(["decode", "--raw", "-", flag], 2, /--raw/, { stdin: graph });
  }
});

test.run();
