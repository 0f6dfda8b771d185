import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { defineConfig, type Options } from "tsup";

const ENTRIES = {
  index: "src/index.ts",
  wire: "src/wire/index.ts",
  wkt: "src/wkt/index.ts",
  schema: "src/schema/index.ts",
  serving: "src/serving/index.ts",
  files: "src/files/index.ts",
  inspect: "src/inspect/index.ts",
  fs: "src/fs/index.ts",
};

/** The entries whose types an entry's results may have. A user's declarations can only name those that are loaded. */
const USES_TYPES_OF: Record<string, string[]> = {
  index: ["wire"],
  wkt: ["wire"],
  schema: ["wire"],
  serving: ["index"],
  files: ["index"],
  inspect: ["index"],
  fs: ["files"],
};

const LIBRARY: Options = {
  target: "es2022",
  // Without it, each CJS entry would have a core of its own.
  splitting: true,
  treeshake: { moduleSideEffects: false },
  // It folds each tag into one number. Full minifying would strip the marks that let bundlers drop messages.
  minifySyntax: true,
  removeNodeProtocol: false,
};

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * Writes one tree of declarations for both formats, with only the files that the entries lead to.
 * It checks nothing, and takes a tenth of the time of tsup's option `dts`.
 */
async function writeDeclarations(): Promise<void> {
  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const emit = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const program = ts.createProgram(Object.values(ENTRIES), { ...options, ...emit });
  const sources = new Set(Object.values(ENTRIES).map((path) => resolve(path)));
  for (const source of sources) {
    const { emitSkipped } = program.emit(program.getSourceFile(source), (_, text) => {
      const published = text.replace(/"(\.[^"]*)\.ts"/g, (_, path) => {
        sources.add(resolve(dirname(source), `${path}.ts`));
        return `"${path}.js"`;
      });
      write(resolve("dist/types", relative("src", source)).replace(/\.ts$/, ".d.ts"), published);
    });
    if (emitSkipped) throw new Error(`${source} has no declarations: run npm run typecheck`);
  }
  // Both formats can import the declarations of CommonJS.
  write("dist/types/package.json", '{ "type": "commonjs" }\n');
  for (const [name, source] of Object.entries(ENTRIES)) {
    for (const [code, types] of [
      ["js", "d.ts"],
      ["cjs", "d.cts"],
    ]) {
      const imports = (USES_TYPES_OF[name] ?? []).map((other) => `import "./${other}.${code}";\n`);
      write(
        `dist/${name}.${types}`,
        `${imports.join("")}export * from "${source.replace(/^src(.*)ts$/, "./types$1js")}";\n`,
      );
    }
  }
}

// `tsup --no-dts` leaves the declarations out.
export default defineConfig(async ({ dts }) => {
  rmSync("dist", { recursive: true, force: true });
  if (dts !== false) await writeDeclarations();
  return [
    { ...LIBRARY, format: "esm", entry: { ...ENTRIES, cli: "src/cli/main.ts" } },
    { ...LIBRARY, format: "cjs", entry: ENTRIES },
    {
      entry: ["src/view/main.ts", "src/view/style.css"],
      outDir: "dist/view",
      format: "esm",
      platform: "browser",
      target: "es2022",
      splitting: false,
      minify: true,
    },
  ];
});
