// Folders, models, messages, damage, and the frame of the page.
import assert from "node:assert/strict";
import { cpSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { writeSafetensors } from "../../../src/files/index.ts";
import { casePath } from "../../support/cases.ts";
import { folderWith, LFS_POINTER, recordsOf } from "../../support/command.ts";
import { readBytes } from "../../support/files.ts";
import { streamBytes } from "../../support/iterate.ts";
import { curve, eventFile } from "../../support/logs.ts";
import { example } from "../../support/view-data.ts";
import { drop, withPage } from "./browser.ts";
import { cellsOf, factsOf, link, pageSuite, press, rowsOf, shows } from "./checks.ts";

const test = pageSuite("files");

const shard = await recordsOf([example({ id: 1n })]);
const tensors = {
  "dense/kernel": { dtype: "float32", shape: [2, 3], data: Float32Array.of(-2, 0, 0, 6, NaN, NaN) },
  "dense/bias": { dtype: "float32", shape: [3], data: Float32Array.of(1, 2, 3) },
};
const root = folderWith({
  "all/10:00 #1?/<img src=x onerror=alert(1)>": shard,
  "all/10:00 #1?/notes.txt": "hello",
  "all/logs/run/events.out.tfevents.1": await eventFile(curve("loss", [1])),
  "all/train-00000-of-00002": shard,
  "all/train-00001-of-00002": shard,
  "all/weights.safetensors": await streamBytes(writeSafetensors(tensors)),
  "odd/bad_data": readBytes(casePath("tfrecord/bad_data")),
  "odd/cut.pb": readBytes(casePath("saved_model/tf2/saved_model.pb")).subarray(0, 3000),
  "odd/empty": "",
  "odd/noise": new Uint8Array(40).fill(7),
  "odd/pointer.tfrecord": LFS_POINTER,
  "raw.pb": Buffer.from("08960112050a03616263", "hex"),
  "long.tfrecord": await recordsOf(Array.from({ length: 1000 }, () => example({ id: 1n }))),
});
const [all, odd] = [join(root, "all"), join(root, "odd")];
cpSync(casePath("saved_model/tf2"), join(all, "model"), { recursive: true });
// The rest is a hole, which takes no room on the disk and long to search for records.
truncateSync(join(root, "long.tfrecord"), 2 ** 34);

test.inWays(["served", "dropped", "chosen"])(
  "a folder says what each item is, with a way into each and back",
  all,
  async (page) => {
    await shows(cellsOf(rowsOf(page, "Files")), [
      ["10:00 #1?", "a folder of 2 items", ""],
      ["logs", "a folder of TensorBoard logs", ""],
      ["model", "a SavedModel", ""],
      ["train-*-of-00002", "a dataset of Example messages in 2 TFRecord files", ""],
      ["weights.safetensors", "a safetensors file", "180 B"],
    ]);
    await link(page, "10:00 #1?").click();
    await link(page, "<img src=x onerror=alert(1)>").click();
    await shows(cellsOf(rowsOf(page, "Records")), [["0", "1"]]);
    await page.goBack();
    await shows(page.locator("h1"), ["10:00 #1?"]);
    await page.goForward();
    await link(page.getByLabel("Path"), "all").click();
    await shows(page.locator(".what"), ["A folder of 6 items"]);
  },
);

test.bothWays("a model has its signatures, its op counts and its weights", join(all, "model"), async (page) => {
  await shows(cellsOf(rowsOf(page, "Signatures")), [
    ["serving_default", "input", "x", "float32", "[?, 2]", "serving_default_x:0"],
    ["serving_default", "output", "y", "float32", "[?, 2]", "StatefulPartitionedCall:0"],
  ]);
  await page.getByLabel("Search the ops").fill("placeh");
  await shows(cellsOf(rowsOf(page, "Ops")), [["Placeholder", "3"]]);
  await link(page, "Weights").click();
  await shows(cellsOf(rowsOf(page, "Weights")), /,float32,\[2\],2,8 B$/);
});

test.bothWays(
  "weights can be searched, and one has its range, NaN count and histogram",
  join(all, "weights.safetensors"),
  async (page) => {
    await page.getByLabel("Search the weights").fill("KERN");
    await shows(cellsOf(rowsOf(page, "Weights")), [["dense/kernel", "float32", "[2, 3]", "6", "24 B"]]);
    await link(page, "dense/kernel").click();
    await shows(factsOf(page.getByLabel("Tensor")), {
      Min: "-2",
      Mean: "1",
      Max: "6",
      NaN: "2",
      Infinite: "0",
      Zero: "2",
    });
    const bars = () => page.locator(".histogram li:has(i)").evaluateAll((items) => items.map(({ title }) => title));
    await shows(bars, ["-2 to -1.8: 1 value", "0 to 0.2: 2 values", "5.8 to 6: 1 value"]);
  },
);

const linesOf = (page) => async () =>
  (await page.locator(".tree .line:visible").allInnerTexts()).map((line) => line.replace(/\s+/g, " "));

test.bothWays("a message is a tree to fold, also by keyboard", casePath("graph/tf1/model-7.meta"), async (page) => {
  await link(page, "Message").click();
  await shows(linesOf(page), /^meta_info_def MetaGraphDef\.MetaInfoDef,.*tensorflow_version string 2\.19\.1/);
  await page.locator("summary").first().press("Enter");
  await shows(async () => (await linesOf(page)())[1].split(" ")[0], "graph_def");
  await page.locator("summary").first().press("Enter");
  await shows(linesOf(page), /tensorflow_version string 2\.19\.1/);
});

test.bothWays("a message of no known type has its raw fields", join(root, "raw.pb"), async (page) => {
  await shows(linesOf(page), ["1 varint 150", "2 len", "1 len abc", "(bytes) <0a 03 61 62 63>"]);
});

test.bothWays("a damaged, empty or unknown file has a plain message, and what could be read", odd, async (page) => {
  for (const [name, expected] of Object.entries({
    bad_data: /plain.*record 2, byte 37: expected a record with the checksum.*hé😀/s,
    "cut.pb": /cut short, damaged or of no TensorFlow format.*<cut short: 3 kB of 11\.5 kB>/s,
    empty: /An empty file.*a write or download that failed/s,
    noise: /of no TensorFlow format.*00000020\s+07 07/s,
    "pointer.tfrecord": /git lfs pull.*oid sha256:4d7a/s,
  })) {
    await link(page, name).click();
    await shows(page.locator("main"), expected);
    await page.goBack();
  }
});

test.bothWays("verify gives each fault's place, which leads there", odd, async (page) => {
  await link(page, "Verify").click();
  await press(page, "Start verifying");
  await shows(page.getByRole("alert"), ["3 faults found."]);
  await shows(cellsOf(rowsOf(page, "Faults").first()), /^odd\/bad_data,2,37,expected a record with the checksum/);
  await link(page, "2").click();
  await shows(page.locator("main"), /Record 2 of 5.*byte 37: expected a record with the checksum/s);
});

test.bothWays("verify says what it found sound", all, async (page) => {
  await link(page, "Verify").click();
  await press(page, "Start verifying");
  await shows(page.locator(".notice"), ["No damage found."]);
  await shows(async () => (await factsOf(page)())["Checksums match"], /4 records/);
});

test.bothWays(
  "verify shows its progress, leaves the page usable, and can be cancelled",
  join(root, "long.tfrecord"),
  async (page) => {
    await link(page, "Verify").click();
    await shows(() => page.workers().length, 1);
    await press(page, "Start verifying");
    await shows(page.locator(".working"), /Verifying\s+long\.tfrecord: [\d.]+ kB of 17\.2 GB/);
    await link(page, "Records").click();
    await shows(page.locator(".position"), ["Records 0 to 24"]);
    await page.goBack();
    await press(page, "Cancel");
    await shows(page.locator(".notice span"), ["Cancelled."]);
    await shows(() => page.workers().length, 1);
  },
);

test("several files can be dropped, also on a served page, and Back leads to what was there", ({ browser }) =>
  withPage(browser, "served", odd, async (page) => {
    await drop(page, join(all, "train-00000-of-00002"), join(all, "train-00001-of-00002"));
    await shows(page.locator(".position"), ["Records 0 to 1 of 2"]);
    await drop(page, all);
    await shows(page.locator(".what"), ["A folder of 6 items"]);
    await page.reload();
    await shows(page.locator(".notice"), /Choose them once more/);
    await page.goBack();
    await page.goBack();
    await shows(page.locator("h1"), ["odd"]);
  }));

test("a link that leads outside says so, and so does a server that has stopped", ({ browser }) => {
  const folder = folderWith({ "a.tfrecord": shard });
  symlinkSync(join(root, "raw.pb"), join(folder, "out.pb"));
  return withPage(browser, "served", folder, async (page, server) => {
    await shows(rowsOf(page, "Files").last(), /a link that leads outside/);
    await server.stop();
    await link(page, "a.tfrecord").click();
    await shows(page.getByRole("alert"), /is tfwire view still running\?/);
  });
});

test.inWays(["served"])(
  "a dark and narrow window has a dark page that is no wider",
  all,
  async (page) => {
    const start = page.url();
    for (const route of [
      "path=all",
      "path=all/model",
      "path=all/model&tab=message",
      "path=all/logs",
      "path=all/train-*-of-00002",
      "path=all/weights.safetensors&tensor=dense/bias",
    ]) {
      await page.goto(`${start}#${route}`);
      await page.locator("td, .curve, .tree").first().waitFor({ state: "attached" });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, route);
    }
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(15, 18, 24)");
  },
  { colorScheme: "dark", viewport: { width: 360, height: 700 } },
);

test.run();
