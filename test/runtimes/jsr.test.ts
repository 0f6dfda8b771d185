import assert from "node:assert/strict";
import { test } from "uvu";
import { projectPath, readJson } from "../support/files.ts";
import { run } from "../support/tools.ts";
import { env, tool } from "./setup.ts";

const [jsr, npm] = ["jsr.json", "package.json"].map((name) => readJson(projectPath(name)));

test("jsr.json has the package's version and entry points", () => {
  assert.equal(jsr.version, npm.version);
  assert.deepEqual([...Object.keys(jsr.exports), "./package.json"], Object.keys(npm.exports));
});

test("Deno would publish the source", () => {
  assert.doesNotThrow(() =>
    run(tool("deno"), ["publish", "--dry-run", "--allow-dirty"], { env, cwd: projectPath(".") }),
  );
});

test.run();
