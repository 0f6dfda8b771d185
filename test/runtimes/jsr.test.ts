import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "uvu";
import { projectPath } from "../support/files.ts";
import { run } from "../support/tools.ts";
import { tool } from "./setup.ts";

const [jsr, npm] = ["jsr.json", "package.json"].map((name) => JSON.parse(readFileSync(projectPath(name), "utf8")));

test("jsr.json has the package's version and entry points", () => {
  assert.equal(jsr.version, npm.version);
  assert.deepEqual([...Object.keys(jsr.exports), "./package.json"], Object.keys(npm.exports));
});

test("Deno would publish the source", () => {
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };
  assert.doesNotThrow(() =>
    run(tool("deno"), ["publish", "--dry-run", "--allow-dirty"], { env, cwd: projectPath(".") }),
  );
});

test.run();
