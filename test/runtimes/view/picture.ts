// Remakes docs/view.png, after a build: node --import tsx test/runtimes/view/picture.ts
import { join } from "node:path";
import { projectPath, temporaryFolder } from "../../support/files.ts";
import { launch, withPage } from "./browser.ts";
import { writeTraining } from "./training.ts";

const logs = join(temporaryFolder(), "logs");
await writeTraining(logs);

async function capture(page) {
  await page.getByLabel("Smoothing").fill("0.9");
  await page.getByLabel("Smoothing").blur();
  await page.locator(".plot .raw").nth(7).waitFor({ state: "attached" });
  await page.locator(".plot").nth(1).hover();
  await page.screenshot({ path: projectPath("docs/view.png") });
}

const browser = await launch();
await withPage(browser, "served", logs, capture, { viewport: { width: 1100, height: 650 } }).finally(() =>
  browser.close(),
);
