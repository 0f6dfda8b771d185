// Every TypeScript block of the manual is a whole program, checked against the published types and then run.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { fixturePath, projectPath, temporaryFolder } from "../support/files.ts";
import { consumerOf, packed } from "./consumer.ts";

const consumer = consumerOf(packed());
const pages = ["README.md", ...readdirSync(projectPath("docs")).map((name) => `docs/${name}`)];
const examples = pages.flatMap((page) =>
  Array.from(readFileSync(projectPath(page), "utf8").matchAll(/^```ts\n(.*?)^```/gms), ([, code], index) => {
    const name = `${page.replace(/\W/g, "-")}-${index + 1}`;
    writeFileSync(join(consumer, `${name}.ts`), code);
    return name;
  }),
);

function node(args, cwd) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", timeout: 120_000 });
  assert.equal(status, 0, stdout + stderr);
}

test("the examples type-check", () => {
  assert.ok(examples.length > pages.length);
  const compilerOptions = {
    strict: true,
    target: "es2023",
    module: "nodenext",
    types: ["node"],
    typeRoots: [projectPath("node_modules/@types")],
  };
  writeFileSync(join(consumer, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  node([projectPath("node_modules/typescript/bin/tsc")], consumer);
});

for (const name of examples) {
  test(`example ${name} runs`, () => {
    const folder = temporaryFolder();
    cpSync(fixturePath("cases"), folder, { recursive: true });
    cpSync(fixturePath("schemas"), join(folder, "schemas"), { recursive: true });
    node([join(consumer, `${name}.js`)], folder);
  });
}

test.run();
