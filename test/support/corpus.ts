import assert from "node:assert/strict";
import { join } from "node:path";
import { readJson } from "./files.ts";

/** What TensorFlow read from the public files, for one kind of check: `name`, `path` and the facts. */
export function corpusEntries(check) {
  const folder = process.env.TFWIRE_CORPUS;
  assert.ok(folder, "Set TFWIRE_CORPUS to the folder of public files.");
  const entries = readJson(join(folder, "expected.json")).filter((entry) => entry.check === check);
  assert.ok(entries.length > 0, `no entry for the check ${check}`);
  return entries.map((entry) => ({ ...entry, name: entry.path, path: join(folder, entry.path) }));
}
