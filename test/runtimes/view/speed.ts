// Times the built page on large files, which take 2 GB of the disk: node --import tsx test/runtimes/view/speed.ts [WAY]
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { recordsOf } from "../../support/command.ts";
import { temporaryFolder } from "../../support/files.ts";
import { curve, eventFile } from "../../support/logs.ts";
import { randomBelow } from "../../support/random.ts";
import { example, png } from "../../support/view-data.ts";
import { drop, launch, withPage } from "./browser.ts";
import { link, shows } from "./checks.ts";

const below = randomBelow();
const [images, log] = ["images.tfrecord", "events.out.tfevents.1"].map((name) => join(temporaryFolder(), name));
const image = png(200, 170, () => [below(256), below(256), below(256)]);
const block = await recordsOf(Array.from({ length: 200 }, (_, label) => example({ image, label: BigInt(label) })));
for (let size = 0; size < 2e9; size += block.length) appendFileSync(images, block);
for (let step = 0; step < 1e6; step += 20_000) {
  appendFileSync(
    log,
    await eventFile(
      curve(
        "loss",
        Array.from({ length: 20_000 }, () => below(1000)),
        step,
      ),
    ),
  );
}

// Otherwise the disk would still be busy with them.
execFileSync("sync");

const browser = await launch();
for (const way of process.argv.length > 2 ? process.argv.slice(2) : ["served", "dropped"]) {
  async function time(what, work) {
    const start = performance.now();
    await work();
    console.log(`${way}: ${what}: ${Math.round(performance.now() - start)} ms`);
  }
  /** The page starts out with no files, so that all the work of opening them is timed. */
  const withPath = (path, use) =>
    withPage(browser, way === "served" ? way : "saved", path, async (page, server) => {
      if (server) await page.goto("about:blank");
      await use(page, () => (server ? page.goto(server.url) : drop(page, path)));
    });

  await withPath(images, async (page, open) => {
    await time("the first records of 2 GB", () => open().then(() => shows(page.locator(".position"), /0 to 24/)));
    await time("the last records", () =>
      link(page, "Last")
        .click()
        .then(() => shows(page.locator(".position"), / of /)),
    );
  });
  await withPath(log, async (page, open) => {
    const isDrawn = async () =>
      (await page.locator(".plot:has-text('900K')").count()) > (await page.locator(".working").count());
    await time("a curve of a million points", () => open().then(() => shows(isDrawn, true)));
    await time("smoothing it", () =>
      page
        .getByLabel("Smoothing")
        .fill("0.9")
        .then(() => shows(() => page.locator(".raw").count(), 1)),
    );
  });
}
await browser.close();
