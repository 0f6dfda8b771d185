import { defineConfig } from "tsup";

export default defineConfig([
  {
    entry: {
      index: "src/index.ts",
      wire: "src/wire/index.ts",
      wkt: "src/wkt/index.ts",
      schema: "src/schema/index.ts",
      serving: "src/serving/index.ts",
      files: "src/files/index.ts",
      inspect: "src/inspect/index.ts",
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
    clean: ["!view/**"],
    removeNodeProtocol: false,
    dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  },
  {
    entry: ["src/view/main.ts", "src/view/style.css"],
    outDir: "dist/view",
    format: "esm",
    platform: "browser",
    target: "es2022",
    splitting: false,
    minify: true,
    clean: true,
  },
]);
