import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { installTools, run } from "../support/tools.ts";
import { consumerOf, packed } from "./consumer.ts";

const tool = installTools("test/package");
const cwd = consumerOf(packed());
const bundle = (input) => run(tool("esbuild"), ["--bundle", "--minify", "--format=esm"], { cwd, input });

// Alarms against code that slips into every bundle. Speed and clarity come first.
const BUDGETS = { QueueRunnerDef: 8000, Example: 9000, SavedModel: 20_000 };

for (const [name, budget] of Object.entries(BUDGETS)) {
  test(`importing ${name} costs at most ${budget} bytes, minified and gzipped`, () => {
    const size = gzipSync(bundle(`export { ${name} } from "tfwire";`)).length;
    console.log(`${name}: ${size} bytes`);
    assert.ok(size <= budget, `${size} bytes`);
  });
}

test("a bundle of hand-written messages holds nothing of tfwire/schema, nor proto2's readers", () => {
  const marks = [/--include_imports/, /writeList/, /readEntry/];
  const [own, schema] = ['export { SavedModel } from "tfwire";', 'export * from "tfwire/schema";'].map(bundle);
  for (const mark of marks) assert.ok(mark.test(schema) && !mark.test(own), mark);
});

test("importing does no work that a bundler has to keep", () => {
  // Outside their package, the files lose "sideEffects": false, and esbuild judges each statement.
  cpSync(join(cwd, "node_modules/tfwire/dist"), join(cwd, "copy"), { recursive: true });
  const imports = ["index", "wire", "wkt", "schema", "serving", "files", "inspect"].map(
    (entry) => `import "./copy/${entry}.js";`,
  );
  assert.equal(bundle(imports.join("")).trim(), "");
});

test.run();
