import assert from "node:assert/strict";
import { join } from "node:path";
import { fixturePath, readJson } from "./files.ts";

/** TFWIRE_CASES points the same tests at another folder of this layout. */
const FOLDER = process.env.TFWIRE_CASES ?? fixturePath("cases");

export const casePath = (name) => join(FOLDER, name);

/** The recorded cases of one kind: `name`, `path`, and what TensorFlow read. */
export function casesOf(kind) {
  const cases = Object.entries(readJson(casePath("expected.json")).cases)
    .filter(([, facts]) => facts.kind === kind)
    .map(([name, facts]) => ({ ...facts, name, path: casePath(name) }));
  assert.ok(cases.length > 0, `no case of the kind ${kind}`);
  return cases;
}
