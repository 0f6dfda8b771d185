// The published declarations, in the oldest and the newest compiler that we support.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { projectPath } from "../support/files.ts";
import { installTools, run } from "../support/tools.ts";
import { consumerOf, packed } from "./consumer.ts";

installTools("test/package");
const cwd = consumerOf(packed());
const programs = readdirSync(projectPath("test")).flatMap((folder) => {
  const path = projectPath(`test/${folder}/consumer-types.ts`);
  if (!existsSync(path)) return [];
  cpSync(path, join(cwd, `${folder}.ts`));
  return [`${folder}.ts`];
});

for (const [version, module, moduleResolution] of [
  ["5.0", "nodenext", "nodenext"],
  ["5.0", "commonjs", "node10"],
  ["5.9", "esnext", "bundler"],
  ["newest", "nodenext", "nodenext"],
]) {
  test(`the types hold in TypeScript ${version} with ${moduleResolution} resolution`, () => {
    const compilerOptions = { strict: true, noEmit: true, skipLibCheck: false, types: [], module, moduleResolution };
    const settings = { ...compilerOptions, target: "es2022", lib: ["es2023", "dom", "dom.iterable"] };
    writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions: settings, files: programs }));
    const tsc = projectPath(`test/package/node_modules/typescript-${version}/bin/tsc`);
    const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd, encoding: "utf8" });
    assert.ok(programs.length > 1);
    assert.equal(status, 0, stdout + stderr);
  });
}

test("every entry loads where TextDecoder and TextEncoder are missing, as under Jest with jsdom", () => {
  const program = `
    const missing = ["TextDecoder", "TextEncoder", "ReadableStream", "Response", "fetch", "structuredClone"];
    for (const name of missing) delete globalThis[name];
    const entries = Object.keys(require("tfwire/package.json").exports);
    for (const entry of entries) require("tfwire" + entry.slice(1));
    const { VersionDef } = require("tfwire");
    console.log(VersionDef.decode(VersionDef.encode(VersionDef.create({ producer: 7 }))).producer);`;
  assert.equal(run(process.execPath, ["--input-type=commonjs", "-e", program], { cwd }).trim(), "7");
});

test.run();
