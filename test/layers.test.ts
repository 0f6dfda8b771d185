import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "uvu";
import { projectPath, readJson } from "./support/files.ts";

const LAYERS = [
  "cli",
  "view",
  "fs",
  "inspect",
  "files",
  "serving",
  "graph",
  "tensor",
  "schema",
  "reflect",
  "messages",
  "wkt",
  "options",
  "wire",
];

const modules = readdirSync(projectPath("src"), { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const source = readFileSync(projectPath(`src/${path}`), "utf8");
    const file = path.replaceAll("\\", "/");
    const imports = Array.from(
      source.matchAll(/(?:^(?:import|export|\}).* from |^import |\bimport\()"([^"\n]+)"(?:;|\)| with )/gm),
      ([, name]) => name,
    );
    return { file, layer: file.split("/")[0], source, imports };
  });

test("imports point down only", () => {
  let seen = 0;
  for (const { file, layer, imports } of modules.filter(({ file }) => file !== "index.ts")) {
    assert.ok(LAYERS.includes(layer), `${file} is in no layer`);
    for (const name of imports.filter((name) => name.endsWith(".ts"))) {
      const target = posix.join(posix.dirname(file), name).split("/")[0];
      assert.ok(LAYERS.indexOf(target) >= LAYERS.indexOf(layer), `${file} imports ${name}`);
      seen++;
    }
  }
  assert.ok(seen > modules.length);
});

test("no module's values depend on itself, but for messages that hold one another", () => {
  const valueImports = ({ file, source }) =>
    Array.from(source.matchAll(/^(?:import|export) (?!type )[^;]*? from "(\.[^"]+\.ts)";/gm), ([, name]) =>
      posix.join(posix.dirname(file), name),
    );
  const imports = new Map(modules.map((module) => [module.file, valueImports(module)]));
  const done = new Set();
  function visit(file, chain) {
    assert.ok(!chain.includes(file), [...chain.slice(chain.indexOf(file)), file].join(" imports "));
    if (done.has(file) || file.startsWith("messages/")) return;
    for (const target of imports.get(file)) visit(target, [...chain, file]);
    done.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
});

test("only fs and cli use Node, and nothing uses a package", () => {
  for (const { file, layer, source, imports } of modules) {
    const mayUseNode = layer === "fs" || layer === "cli";
    for (const name of imports) {
      assert.ok(name.startsWith(".") || (mayUseNode && name.startsWith("node:")), `${file} imports ${name}`);
    }
    if (!mayUseNode) assert.doesNotMatch(source, /\b(Buffer|process)\.\w|\brequire\(/, file);
  }
  assert.equal(readJson(projectPath("package.json")).dependencies, undefined);
});

test.run();
