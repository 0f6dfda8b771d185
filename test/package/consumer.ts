import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectPath, temporaryFolder } from "../support/files.ts";
import { run } from "../support/tools.ts";

let tarball: string | undefined;

/** The path of what `npm pack` makes, which also builds dist/. */
export function packed() {
  if (!tarball) {
    const folder = temporaryFolder();
    const name = run("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: projectPath("") });
    tarball = join(folder, name.trim().split("\n").at(-1));
  }
  return tarball;
}

/** A new project that has installed tfwire from a tarball or a URL. */
export function consumerOf(origin) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  run("npm", ["install", "--no-audit", "--no-fund", origin], { cwd });
  return cwd;
}
