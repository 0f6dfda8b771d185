// Every export is a promise, so none comes or goes without a change to exports.txt.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import ts from "typescript";
import { test } from "uvu";
import { projectPath, readJson } from "./support/files.ts";

const entries = Object.keys(readJson(projectPath("package.json")).exports).filter((entry) => !entry.endsWith(".json"));
const sourceOf = (entry) => projectPath(`src/${entry}/index.ts`);

/** Plain data, so that the compiler's program does not stay in the heap that all tests share. */
function findExports() {
  const program = ts.createProgram(entries.map(sourceOf), { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  return entries.flatMap((entry) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(sourceOf(entry)))).map((symbol) => {
      const { flags, declarations } = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      const isValue = flags & ts.SymbolFlags.Value && !symbol.declarations.some(ts.isTypeOnlyExportDeclaration);
      const hasComment = declarations.some((each) => ts.getJSDocCommentsAndTags(each).length > 0);
      return { line: `tfwire${entry.slice(1)} ${isValue ? "" : "type "}${symbol.name}`, hasComment };
    }),
  );
}

const exported = findExports();

test("the values and types exported are those of exports.txt", () => {
  const listed = readFileSync(projectPath("test/exports.txt"), "utf8").trim().split(/\r?\n/);
  assert.deepEqual(exported.map(({ line }) => line).sort(), listed);
});

test("every export has a doc comment", () => {
  const bare = exported.filter(({ hasComment }) => !hasComment);
  assert.deepEqual(
    bare.map(({ line }) => line),
    [],
  );
});

test.run();
