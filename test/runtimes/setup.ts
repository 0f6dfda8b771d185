import { join } from "node:path";
import { fixturePath, pathsBelow, projectPath, temporaryFolder } from "../support/files.ts";
import { installTools } from "../support/tools.ts";

export const tool = installTools("test/runtimes");
export const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
export const PASSED = /\b[1-9]\d* checks passed/;
export const CASES = fixturePath("cases");
export const casePaths = () => pathsBelow(CASES);

/** Bundles an entry with the built package in place of src/, and returns the bundle's path. */
export async function bundle(entry) {
  const { build } = await import("esbuild");
  const outfile = join(temporaryFolder(), "bundle.mjs");
  const useDist = (builder) =>
    builder.onResolve({ filter: /\/src\/(\w+\/)?index\.ts$/ }, ({ path }) => ({
      path: projectPath(`dist/${/src\/(\w+)/.exec(path)[1]}.js`),
    }));
  await build({
    entryPoints: [projectPath(`test/runtimes/entries/${entry}.ts`)],
    outfile,
    bundle: true,
    format: "esm",
    external: entry === "disk" ? ["node:*"] : [],
    plugins: [{ name: "dist", setup: useDist }],
  });
  return outfile;
}
