import { defineConfig } from "tsup";
import ts from "typescript";

/**
 * esbuild turns each top-level `const` into `var`, which engines must load and check at every use.
 * Turning them back makes decoding about 4% faster in Node.
 */
function restoreConst(code: string): string {
  const file = ts.createSourceFile("chunk.js", code, ts.ScriptTarget.Latest);
  const pieces = file.statements.map((statement) => {
    if (!ts.isVariableStatement(statement)) return statement.getFullText(file);
    // In the source, a top-level `let` has no initial value.
    const declare = (each: ts.VariableDeclaration): string =>
      `\n${each.initializer ? "const" : "var"} ${each.getText(file)};`;
    return statement.declarationList.declarations.map(declare).join("");
  });
  return pieces.join("");
}

export default defineConfig({
  entry: {
    index: "src/index.ts",
    wire: "src/wire/index.ts",
    wkt: "src/wkt/index.ts",
    files: "src/files/index.ts",
    fs: "src/fs/index.ts",
    cli: "src/cli/main.ts",
  },
  format: ["esm", "cjs"],
  target: "es2022",
  // Without it, each CJS entry would have a core of its own, and `instanceof` would fail between them.
  splitting: true,
  treeshake: { moduleSideEffects: false },
  // It folds each tag into one number. Full minifying would strip the marks that let bundlers drop messages.
  minifySyntax: true,
  esbuildOptions(options) {
    // A user's minifier cannot know that these members of Reader and Writer are internal.
    options.mangleProps = /^(arena|arenaUsed|asciiEnd|textStart|isCreating|descend|reserve|refuse)$/;
  },
  clean: true,
  removeNodeProtocol: false,
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  plugins: [{ name: "restore-const", renderChunk: (code) => ({ code: restoreConst(code) }) }],
});
