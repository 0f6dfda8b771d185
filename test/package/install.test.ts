import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import { casePath } from "../support/cases.ts";
import { projectPath, readJson } from "../support/files.ts";
import { installTools, run } from "../support/tools.ts";
import { consumerOf, packed } from "./consumer.ts";

const tool = installTools("test/package");

/** One class of errors must serve all the entries, or `instanceof` would fail between them. */
const program = (load) => `(async () => {
  const [tf, wire, wkt, files, fs] = await Promise.all(["", "/wire", "/wkt", "/files", "/fs"].map((name) => ${load}("tfwire" + name)));
  const model = await files.openSavedModel(fs.localDirectory(process.argv[1]));
  console.log(JSON.stringify([model.tags, tf.DecodeError === wire.DecodeError, tf.FileError === files.FileError, tf.Any === wkt.Any]));
})()`;

for (const [route, origin] of Object.entries({
  "npm pack": packed,
  "a git URL": () => `git+${pathToFileURL(projectPath(""))}`,
})) {
  test(`installed from ${route}, import, require and the command work`, () => {
    const cwd = consumerOf(origin());
    const installed = readdirSync(join(cwd, "node_modules")).filter((name) => name[0] !== ".");
    assert.deepEqual(installed, ["tfwire"]);
    for (const load of ["import", "require"]) {
      const output = run(process.execPath, ["-e", program(load), casePath("saved_model/tf2")], { cwd });
      assert.deepEqual(JSON.parse(output), [["serve"], true, true, true]);
    }
    const command = join(cwd, "node_modules/.bin/tfwire");
    assert.ok(run(command, ["--version"]).includes(readJson(projectPath("package.json")).version));
    assert.match(run(command, ["inspect", casePath("saved_model/tf2")]), /serving_default/);
  });
}

test("publint finds nothing", () => {
  assert.match(run(tool("publint"), ["--strict", packed()]), /All good/);
});

test("attw finds types for every entry, under every kind of resolution", () => {
  assert.match(run(tool("attw"), [packed(), "--profile", "strict", "--no-color"]), /No problems found/);
});

test.run();
