// Every export is a promise, so none comes or goes without a change to exports.txt.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import ts from "typescript";
import { test } from "uvu";
import { projectPath, readJson } from "./support/files.ts";

const entries = Object.keys(readJson(projectPath("package.json")).exports).filter((entry) => !entry.endsWith(".json"));
const sourceOf = (entry) => projectPath(`src/${entry}/index.ts`);

test("the values and types exported are those of exports.txt", () => {
  const program = ts.createProgram(entries.map(sourceOf), { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const found = entries.flatMap((entry) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(sourceOf(entry)))).map((symbol) => {
      const { flags } = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      const isValue = flags & ts.SymbolFlags.Value && !symbol.declarations.some(ts.isTypeOnlyExportDeclaration);
      return `tfwire${entry.slice(1)} ${isValue ? "" : "type "}${symbol.name}`;
    }),
  );
  assert.deepEqual(found.sort(), readFileSync(projectPath("test/exports.txt"), "utf8").trim().split(/\r?\n/));
});

test.run();
