import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const fixturePath = (path) => projectPath(`fixtures/${path}`);
export const readBytes = (path) => new Uint8Array(readFileSync(path));
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The paths of the files at any depth of a folder, with `/` between names. */
export const pathsBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll("\\", "/"));

/** What Python's protobuf wrote for each message. */
export const pythonSamples = () =>
  readFileSync(fixturePath("protobuf/samples.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

let scratch: string | undefined;

/** A new empty folder, removed when the process ends. */
export function temporaryFolder() {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), "tfwire-"));
    process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratch, "t"));
}
