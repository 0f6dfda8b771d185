// The programs of the page on datasets read what its command makes of its table, so they run here, in one folder.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { projectPath } from "../support/files.ts";
import { consumerOf, packed } from "./consumer.ts";

const page = readFileSync(projectPath("docs/datasets.md"), "utf8");
const blocksIn = (language) =>
  Array.from(page.matchAll(new RegExp(`^\`{3}${language}\n(.*?)^\`{3}`, "gms")), ([, text]) => text);

test("the page leads from a table to shuffled columns, a resumed pass and threads", () => {
  const cwd = consumerOf(packed());
  const options = { cwd, encoding: "utf8", stdio: "pipe", env: { ...process.env, FORCE_COLOR: "0" } };
  writeFileSync(join(cwd, "people.csv"), blocksIn("csv")[0]);
  execSync(blocksIn("sh")[0], options);
  const [shuffled, resumed, threaded, ...others] = blocksIn("js").map((code) => {
    writeFileSync(join(cwd, "program.mjs"), code);
    return execFileSync(process.execPath, ["program.mjs"], options);
  });
  const names = shuffled.match(/(?<=')[A-Z]\w+/g);
  assert.deepEqual(names.toSorted(), ["Ada", "Bo", "Cy", "Di", "Ed"]);
  assert.notDeepEqual(names, names.toSorted());
  assert.equal(resumed, "2\n3\n");
  assert.deepEqual(threaded.match(/Float32Array\(\d\)/g).sort(), ["Float32Array(2)", "Float32Array(3)"]);
  assert.deepEqual(others, []);
});

test.run();
