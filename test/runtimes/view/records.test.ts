import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { saveSnapshot } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { folderWith, recordsOf } from "../../support/command.ts";
import { detectionExample, example, png } from "../../support/view-data.ts";
import { cellsOf, factsOf, link, pageSuite, press, rowsOf, shows } from "./checks.ts";

const test = pageSuite("records");

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"><script>alert(2)</script></svg>';
const MARKUP = "<img src=x onerror=alert(3)>";

const numbered = (first, count) =>
  Array.from({ length: count }, (_, at) =>
    example({ id: BigInt(first + at), pet: at % 4 ? "cat" : "dog", xy: [0.5, at % 2] }),
  );
const box = { xmin: 0.25, xmax: 0.5, ymin: 0.5, ymax: 0.75 };
const tall = {
  image: png(100, 2000, () => [9, 9, 9]),
  ...Object.fromEntries(Object.entries(box).map(([edge, at]) => [`image/object/bbox/${edge}`, at])),
};

const root = folderWith({
  "pets/train-00000-of-00002": await recordsOf(numbered(0, 6000)),
  "pets/train-00001-of-00002": await recordsOf(numbered(6000, 6000), { compression: "GZIP" }),
  "shapes.tfrecord": await recordsOf([detectionExample(0), example(tall)]),
  "markup.tfrecord": await recordsOf([
    example({
      [MARKUP]: MARKUP,
      "image/encoded": SVG,
      "image/format": "svg",
      png: png(9, 9, () => [0, 0, 0]).subarray(0, 20),
    }),
  ]),
  "large.tfrecord": await recordsOf(numbered(0, 1000)),
});
truncateSync(join(root, "large.tfrecord"), 2 ** 31 + 1);
const element = (label) => ({
  image: {
    dtype: "uint8",
    shape: [8, 9, 3],
    data: new Uint8Array(216).map((_, at) => (at < 27 ? [200, 100, 50][at % 3] : 0)),
  },
  label: { dtype: "int32", shape: [], data: Int32Array.of(label) },
});
await saveSnapshot(localDirectory(join(root, "snapshot")), [7, 8, 12].map(element));

test.bothWays("shards are one table to page through and jump in, with Back", join(root, "pets"), async (page) => {
  async function isAt(position, first) {
    await shows(page.locator(".position"), [`Records ${position} of 12,000`]);
    await shows(cellsOf(rowsOf(page, "Records").first()), [first]);
  }
  await isAt("0 to 24", ["0", "0", "dog", "[0.5, 0]"]);
  await link(page, "Next").press("Enter");
  await isAt("25 to 49", ["25", "25", "cat", "[0.5, 1]"]);
  // The keyboard has stayed on the link.
  await page.keyboard.press("Enter");
  await isAt("50 to 74", ["50", "50", "cat", "[0.5, 0]"]);
  await page.getByLabel("Go to record").fill("7,001");
  await page.keyboard.press("Enter");
  await isAt("7,001 to 7,025", ["7,001", "7001", "cat", "[0.5, 1]"]);
  await link(page, "7,002").click();
  await shows(page.getByLabel("Values").locator(".value"), ["7002", "cat", "[0.5, 0]"]);
  await shows(page.locator("main"), /of pets\/train-00001-of-00002/);
  await page.goBack();
  await shows(page.locator(":focus"), ["7,002"]);
  await link(page, "Last").click();
  await isAt("11,975 to 11,999", ["11,975", "11975", "cat", "[0.5, 1]"]);
});

test.bothWays("each feature has its statistics, from a sample and then from all", join(root, "pets"), async (page) => {
  await link(page, "Statistics").click();
  await shows(cellsOf(rowsOf(page, "Features").first()), [["id", "int64", "1", "100%", "0", "4999.5", "9,999", ""]]);
  await press(page, "Read all records");
  await shows(cellsOf(rowsOf(page, "Features")), [
    ["id", "int64", "1", "100%", "0", "5999.5", "11,999", ""],
    ["pet", "string", "1", "100%", "", "", "", '"cat" 9,000, "dog" 3,000'],
    ["xy", "float32", "2", "100%", "0", "0.5", "1", ""],
  ]);
});

/** The label of an image's first box, and its edges as percentages of the image as it is shown. */
const firstBox = (picture) => () =>
  picture.evaluate((frame) => {
    const [image, box] = ["img", ".box"].map((name) => frame.querySelector(name)?.getBoundingClientRect());
    const edges = box && [
      (box.left - image.left) / image.width,
      (box.top - image.top) / image.height,
      box.width / image.width,
      box.height / image.height,
    ];
    return edges && [frame.querySelector(".box").textContent, ...edges.map((share) => Math.round(200 * share) / 2)];
  });

test.bothWays(
  "images have their boxes and labels, as thumbnails and in full",
  join(root, "shapes.tfrecord"),
  async (page) => {
    await shows(firstBox(page.locator("td .picture").nth(0)), ["disc", 12.5, 25, 37.5, 50]);
    await link(page, "0").click();
    await shows(page.locator("figcaption"), ["image/encoded · 160 × 120 · 2 boxes"]);
    await shows(page.locator("figure .box"), ["disc", "diamond"]);
    await link(page, "Next").click();
    await shows(page.locator("figcaption"), ["image · 100 × 2000 · 1 box"]);
    await shows(firstBox(page.locator("figure .picture")), ["", 25, 50, 25, 25]);
  },
);

test.bothWays(
  "a snapshot has its elements, with pixels as images, and their statistics",
  join(root, "snapshot"),
  async (page) => {
    await shows(cellsOf(rowsOf(page, "Elements")), [
      ["0", "", "7"],
      ["1", "", "8"],
      ["2", "", "12"],
    ]);
    const corner = () =>
      page
        .locator("td img")
        .first()
        .evaluate((image) => {
          const context = new OffscreenCanvas(9, 8).getContext("2d");
          context.drawImage(image, 0, 0);
          return [image.naturalWidth, ...context.getImageData(0, 0, 1, 1).data];
        });
    await shows(corner, [9, 200, 100, 50, 255]);
    await link(page, "Statistics").click();
    await shows(cellsOf(rowsOf(page, "Features").last()), [["label", "int32", "1", "100%", "7", "9", "12"]]);
    await shows(factsOf(page), { Elements: "3", "Data files": "1" });
  },
);

test.bothWays(
  "markup and an SVG stay text, and the policy would stop them too",
  join(root, "markup.tfrecord"),
  async (page) => {
    await shows(cellsOf(rowsOf(page, "Records")), [["0", "Damaged image", MARKUP, SVG, "svg"]]);
    await link(page, "0").click();
    await shows(page.getByLabel("Values").locator(".value").nth(1), [SVG]);
    assert.equal(await page.locator("main :is(svg, script, img)").count(), 0);
    const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
    assert.match(policy, /^default-src 'none'; script-src 'sha256-[^ ]+';/);
  },
);

test.bothWays(
  "the first records of 2 GiB take a small part of it",
  join(root, "large.tfrecord"),
  async (page, server) => {
    let fetched = 0;
    page.on("response", (response) => {
      if (response.url().includes("/files/")) fetched += Number(response.headers()["content-length"]);
    });
    if (server) await page.reload();
    await shows(cellsOf(rowsOf(page, "Records").last()), [["24", "24", "dog", "[0.5, 0]"]]);
    await shows(page.locator(".what"), /2\.15 GB/);
    if (server) assert.ok(fetched > 0 && fetched < 2 ** 20, `${fetched} bytes`);
  },
);

test.run();
