import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { projectPath } from "./files.ts";

export const run = (program, args, options = {}) =>
  execFileSync(program, args, { encoding: "utf8", stdio: "pipe", timeout: 300_000, ...options });

/** Installs the tools of a folder that has a package.json of its own. Returns the path of a program among them. */
export function installTools(folder) {
  if (!existsSync(projectPath(`${folder}/node_modules`))) run("npm", ["ci"], { cwd: projectPath(folder) });
  return (program) => projectPath(`${folder}/node_modules/.bin/${program}`);
}
