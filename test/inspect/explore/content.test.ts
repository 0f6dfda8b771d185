import assert from "node:assert/strict";
import { test } from "uvu";
import { GraphDef, MetaGraphDef, tensorToProto } from "../../../src/index.ts";
import { explore, rowsAt, TASK, textsOf } from "../../support/explorer.ts";
import { png } from "../../support/view-data.ts";

const open = (content, name = "f") =>
  explore(name, { [name]: typeof content === "string" ? new TextEncoder().encode(content) : content });
const hex = (text) => new Uint8Array(Buffer.from(text.replaceAll(" ", ""), "hex"));

const value = {
  value: { case: "tensor", value: tensorToProto({ dtype: "float32", shape: [2], data: Float32Array.of(0.1, -0) }) },
};
const node = Array.from({ length: 250 }, (_, at) => ({ name: `n${at}`, op: "Const", attr: { value } }));
const graph = GraphDef.encode(GraphDef.create({ node }));

test("a message is a tree of its set fields, a hundred at a time, with unknown ones by their numbers", async () => {
  const explorer = open(new Uint8Array([...graph, ...hex("f8 06 07")]));
  const [nodes, unknown] = await rowsAt(explorer, []);
  assert.deepEqual([nodes.type, unknown.name, unknown.text], ["NodeDef × 250", "111", "7"]);
  const { rows, total } = await explorer.branch({ path: [0], start: 200 }, TASK);
  assert.deepEqual([total, rows.length, rows[0].name], [250, 50, "200"]);
  assert.match(rows[0].text, /^\{name: "n200", op: "Const", attr: \{value: \{tensor: \{dtype: DT_FLOAT, /);
  assert.deepEqual(textsOf(await rowsAt(explorer, ["node", "0", "attr", "value", "tensor", "(decoded)"])), {
    values: "[0.1, -0]",
  });
});

test("an Any shows what it holds, and a SavedModel's folder has the tree of its message", async () => {
  const anyInfo = { typeUrl: "type.googleapis.com/tensorflow.VersionDef", value: hex("08 05") };
  const explorer = open(MetaGraphDef.encode(MetaGraphDef.create({ metaInfoDef: { tags: ["serve"], anyInfo } })));
  assert.equal(textsOf(await rowsAt(explorer, ["meta_info_def", "any_info"]))["(decoded)"], "{producer: 5}");
  assert.equal(
    textsOf(await rowsAt(explore("cases/saved_model/tf2"), ["meta_graphs", "0", "meta_info_def"])).tags,
    '["serve"]',
  );
});

test("raw fields show each likely reading, and keep their bytes", async () => {
  const explorer = open(
    hex("08 ffffffffffffffffff01 15 0000c03f 19 000000000000f83f 22 05 0a03616263 2a 02 6869 33 0801 34 3a 01 ff"),
  );
  assert.deepEqual(textsOf(await rowsAt(explorer, [])), {
    1: "18446744073709551615 (signed -1)",
    2: "1069547520 (float 1.5)",
    3: "4609434218613702656 (double 1.5)",
    4: '{1: "abc"}',
    5: "hi",
    6: "{1: 1}",
    7: "<ff>",
  });
  assert.equal(textsOf(await rowsAt(explorer, ["4"]))["(bytes)"], "<0a 03 61 62 63>");
});

test("a message that is cut short shows the fields before the cut, and those inside it", async () => {
  const explorer = open(graph.subarray(0, graph.indexOf(0x12, 50) + 3), "model.pb");
  const [whole, cut] = await rowsAt(explorer, []);
  assert.match(whole.text, /^\{1: "n0", 2: "Const"/);
  assert.match(cut.text, /^<cut short: \d+ B of \d+ B>$/);
  assert.equal((await explorer.branch({ path: [1], start: 0 }, TASK)).rows[0].text, "n1");
  assert.deepEqual(textsOf(await rowsAt(open(hex("08 01 07 07"), "a.pb"), [])), { 1: "1", "(unreadable)": "<07 07>" });
});

test("any other file shows as text in whole characters, as an image, or in hexadecimal", async () => {
  const text = `- ${"😀".repeat(3000)}\n${"line\n".repeat(2000)}`;
  const blocks = await rowsAt(open(`x${text}`), []);
  assert.equal(blocks.map((row) => row.text).join(""), `x${text}`);
  assert.ok(blocks.length > 2 && blocks.every((row) => row.text.isWellFormed()));
  assert.equal((await rowsAt(open(png(1, 1, () => [0, 0, 0])), []))[0].image.type, "image/png");
  const large = open(new Uint8Array(2 ** 24 + 1000).fill(7));
  assert.equal((await rowsAt(large, []))[1].name, "00000010");
  assert.deepEqual(textsOf((await large.branch({ path: [], start: 2 ** 20 }, TASK)).rows), {
    "(not shown)": "1 kB more",
  });
});

test.run();
