import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "uvu";
import { casePath } from "../support/cases.ts";
import { projectPath } from "../support/files.ts";
import { run } from "../support/tools.ts";
import { consumerOf, packed } from "./consumer.ts";

const cwd = consumerOf(packed());
const command = join(cwd, "node_modules/.bin/tfwire");

/** The page that the tests in Chromium drive. */
const script = readFileSync(projectPath("dist/view/main.js"), "utf8");

test("the installed command saves the page, whose script nothing in it can end early", () => {
  assert.equal(run(command, ["view", "--output", "viewer.html"], { cwd }), "");
  assert.ok(readFileSync(join(cwd, "viewer.html"), "utf8").includes(script));
  assert.doesNotMatch(script, /<\/script|<!--|\r|\0/i);
});

test("the installed command serves the page and its path, and prints only the address", async () => {
  const child = spawn(command, ["view", casePath("saved_model/tf2"), "--no-open"], { cwd });
  try {
    const [url] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(30_000) });
    const get = async (path) => (await fetch(url + path)).text();
    assert.ok((await get("")).includes(script));
    assert.equal(
      await get("files/tf2/assets/vocabulary.txt"),
      readFileSync(casePath("saved_model/tf2/assets/vocabulary.txt"), "utf8"),
    );
  } finally {
    child.kill();
  }
});

test.run();
