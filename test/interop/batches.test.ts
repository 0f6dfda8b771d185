import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "uvu";
import { openSnapshot, saveSnapshot } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { elementJson, range } from "../support/elements.ts";
import { temporaryFolder } from "../support/files.ts";
import { toArray } from "../support/iterate.ts";
import { runPython } from "./python.ts";

const SEEDS = range(80);
const root = temporaryFolder();
const pathOf = (...names) => join(root, names.join("-"));
const open = (seed) => openSnapshot(localDirectory(pathOf(seed)));
const pipelines = SEEDS.map((seed) => ({ seed, path: pathOf(seed) }));
const loaded = runPython("batches.py", pipelines);

test("openSnapshot gives what Dataset.load does, for random batched pipelines", async () => {
  for (const seed of SEEDS) {
    const snapshot = await open(seed);
    const elements = (await toArray(snapshot.elements())).map((element) => elementJson(element, snapshot.elementSpec));
    assert.ok(elements.length > 0, `seed ${seed}`);
    assert.deepEqual({ seed, elements }, { seed, ...loaded[seed] });
  }
});

test("Dataset.load gives the same from our copies of them, with the spec given or inferred", async () => {
  const copies = SEEDS.flatMap((seed) => [true, false].map((isGiven) => ({ seed, isGiven })));
  for (const { seed, isGiven } of copies) {
    const snapshot = await open(seed);
    const options = isGiven ? { elementSpec: snapshot.elementSpec } : {};
    await saveSnapshot(localDirectory(pathOf(seed, isGiven)), snapshot.elements(), options);
  }
  const jobs = copies.map(({ seed, isGiven }) => ({ path: pathOf(seed, isGiven) }));
  runPython("batches.py", jobs).forEach((answer, at) => {
    assert.deepEqual({ ...copies[at], ...answer }, { ...copies[at], ...loaded[copies[at].seed] });
  });
});

test.run();
