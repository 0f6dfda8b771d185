import assert from "node:assert/strict";
import { test } from "uvu";
import { projectPath, temporaryFolder } from "../support/files.ts";
import { run } from "../support/tools.ts";
import { bundle, CASES, env, PASSED, tool } from "./setup.ts";

const built = await bundle("disk");
const source = projectPath("test/runtimes/entries/disk.ts");
const deno = [tool("deno"), "run", "--no-lock", "--allow-read", "--allow-write"];

for (const [name, [program, ...args]] of Object.entries({
  "Node, without code generation from strings": [process.execPath, "--disallow-code-generation-from-strings", built],
  "Deno, on the build": [...deno, built],
  "Deno, on the source": [...deno, source],
  "Bun, on the build": [tool("bun"), built],
  "Bun, on the source": [tool("bun"), source],
})) {
  test(`the checks pass in ${name}`, () => {
    assert.match(run(program, [...args, CASES, temporaryFolder()], { env }), PASSED);
  });
}

test("the properties of packed lists hold in Deno, where short ones take a path of their own", () => {
  const [program, ...args] = [...deno, "--allow-env", "--allow-sys", projectPath("test/wire/lists.test.ts")];
  assert.match(run(program, args, { env: { ...env, NO_COLOR: "1" } }), /Total: +([1-9]\d*)\s+Passed: +\1\s/);
});

test.run();
