import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventWriter } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { folderWith } from "../../support/command.ts";
import { curve, eventFile } from "../../support/logs.ts";
import { png } from "../../support/view-data.ts";
import { withPage } from "./browser.ts";
import { cellsOf, link, pageSuite, press, rowsOf, shows } from "./checks.ts";

const test = pageSuite("logs");

const logs = folderWith({});
for (const [run, rate, losses] of [
  ["fast", 0.1, [1000, 10, 1]],
  ["slow", 0.02, [1000, 400, 100]],
]) {
  const log = eventWriter(localDirectory(logs), { run });
  log.hparams({ rate, optimizer: `<b>${run}</b>` });
  for (const [at, loss] of losses.entries()) {
    log.scalar("train/loss", loss, 10 * at);
    log.image(
      "sample",
      png(at + 1, 1, () => [0, 0, 0]),
      10 * at,
    );
  }
  log.scalar("accuracy", run === "fast" ? 0.75 : NaN, 20);
  log.text("notes", `<script>alert(1)</script> ![${run}](x.png)`, 5);
  await log.close();
}

const chart = (page, tag) => page.getByRole("article", { name: tag, exact: true });
const readout = (page) => cellsOf(page.locator(".readout:visible tr:has(td)"));

/** Moves the pointer to a share of the way across a chart's lines, and of the way down. */
async function pointAt(card, across, down = 0.5) {
  await card.locator(".curve").first().waitFor({ state: "attached" });
  const { x, y, width, height } = await card.evaluate((element) =>
    element.querySelector(".curve").getBoundingClientRect().toJSON(),
  );
  await card.page().mouse.move(x + across * width, y + down * height);
}

test.bothWays("each tag has a chart of all runs, to choose, filter, smooth, scale and read", logs, async (page) => {
  await shows(page.locator("h3"), ["accuracy", "train/loss"]);
  await shows(() => chart(page, "accuracy").locator(".not-finite").count(), 1);
  const loss = chart(page, "train/loss");
  await pointAt(loss, 0.5);
  await shows(readout(page), [
    ["slow", "10", "400"],
    ["fast", "10", "10"],
  ]);
  await page.getByLabel("Smoothing").fill("0.5");
  await shows(readout(page), [
    ["slow", "10", "400", "600"],
    ["fast", "10", "10", "340"],
  ]);
  await page.getByLabel("Log scale").check();
  await shows(() => loss.locator("text.y").allTextContents(), ["1", "10", "100", "1000"]);
  await page.getByLabel("Filter tags").fill("LOSS");
  await shows(page.locator("h3"), ["train/loss"]);
  await page.getByRole("checkbox", { name: "slow" }).uncheck();
  await shows(() => loss.locator(".curve").count(), 1);
  await loss.locator(".plot").press("End");
  await page.keyboard.press("ArrowLeft");
  await shows(readout(page), [["fast", "10", "10", "340"]]);
  await press(page, "None");
  await shows(page.locator(".nothing"), ["There are no curves to show."]);
});

test.bothWays("hyperparameters and last values sort, and images and text have their steps", logs, async (page) => {
  await link(page, "Hyperparameters").click();
  const [fast, slow] = [
    ["fast", "<b>fast</b>", "0.1", "0.75", "1"],
    ["slow", "<b>slow</b>", "0.02", "NaN", "100"],
  ];
  await shows(cellsOf(rowsOf(page, "Runs")), [fast, slow]);
  await press(page, "rate");
  await shows(cellsOf(rowsOf(page, "Runs")), [slow, fast]);
  await page.keyboard.press("Enter");
  await shows(cellsOf(rowsOf(page, "Runs")), [fast, slow]);

  await link(page, "Images").click();
  const widths = () =>
    page.locator("article img").evaluateAll((images) => images.map(({ naturalWidth }) => naturalWidth));
  await shows(widths, [3, 3]);
  await page.getByLabel("Step", { exact: true }).first().fill("1");
  await shows(widths, [2, 3]);
  await shows(page.locator("article output"), ["Step 10", "Step 20"]);
  await link(page, "Text").click();
  await shows(
    page.locator("article pre"),
    ["fast", "slow"].map((run) => `<script>alert(1)</script> ![${run}](x.png)`),
  );
});

const long = join(folderWith({}), "events.out.tfevents.1");
for (let first = 0; first < 1e6; first += 20_000) {
  const values = Array.from({ length: 20_000 }, (_, at) => (first + at === 654_321 ? 50 : at % 3));
  appendFileSync(long, await eventFile(curve("loss", values, first)));
}

test.bothWays("a curve of a million points is drawn with few, keeps its spike, and zooms", long, async (page) => {
  const loss = chart(page, "loss");
  await shows(() => loss.locator("text.x").allTextContents(), /900K/);
  await page.locator(".working").waitFor({ state: "detached" });
  await loss.locator(".plot").press("End");
  await shows(readout(page), /,999,999,1$/);
  assert.ok((await loss.locator(".curve").getAttribute("d")).split("L").length < 5000);
  await pointAt(loss, 0.654321, 0);
  await shows(readout(page), /,654,321,50$/);
  await pointAt(loss, 0.1);
  await page.mouse.down();
  await pointAt(loss, 0.2);
  await page.mouse.up();
  await shows(async () => (await loss.locator("text.y").allTextContents()).at(-1), "2");
  await press(page, "Show all steps");
  await shows(async () => (await loss.locator("text.y").allTextContents()).at(-1), "50");
});

test("a served page keeps up with a job, from before its first file", ({ browser }) => {
  const folder = folderWith({});
  const [first, second] = ["a", "b"].map((run) => join(folder, run, "events.out.tfevents.1"));
  return withPage(browser, "served", folder, async (page) => {
    await shows(page.locator(".what"), ["An empty folder"]);
    const more = await eventFile(curve("loss", [2, 1], 1));
    mkdirSync(join(folder, "a"));
    writeFileSync(first, Buffer.concat([await eventFile(curve("loss", [3])), more.subarray(0, 20)]));
    await link(page, "Hyperparameters").click();
    await shows(cellsOf(rowsOf(page, "Runs")), [["a", "3"]]);
    appendFileSync(first, more.subarray(20));
    mkdirSync(join(folder, "b"));
    writeFileSync(second, await eventFile(curve("loss", [9])));
    await shows(cellsOf(rowsOf(page, "Runs")), [
      ["a", "1"],
      ["b", "9"],
    ]);
    await link(page, "Charts").click();
    await shows(() => page.locator(".curve").count(), 2);
    await pointAt(chart(page, "loss"), 0.99);
    appendFileSync(second, await eventFile(curve("loss", [8], 2)));
    await shows(readout(page), [
      ["b", "2", "8"],
      ["a", "2", "1"],
    ]);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
});

test.run();
