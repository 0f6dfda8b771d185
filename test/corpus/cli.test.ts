import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { fileWith, inspected, jsonLines, succeeds, tfwire } from "../support/command.ts";
import { corpusEntries } from "../support/corpus.ts";
import { readBytes } from "../support/files.ts";

const RECORD_TYPES = [
  [/^ev-/, "tensorflow.Event"],
  [/^rec-sequence/, "tensorflow.SequenceExample"],
  [/^rec-(scala|taxi)/, "tensorflow.Example"],
];

/** A copy under a name that tells nothing. */
const nameless = (path) => fileWith(readBytes(path));

test("inspect tells each message's type and format", async () => {
  for (const { name, path, type, check } of [...corpusEntries("binary"), ...corpusEntries("text")]) {
    const report = await inspected(nameless(path));
    assert.deepEqual([report.type, report.format], [type, check], name);
  }
});

test("each binary message is the same after a trip through JSON or text", async () => {
  for (const { name, path } of corpusEntries("binary")) {
    const { stdout: json } = await tfwire(["decode", path]);
    for (const format of ["json", "text"]) {
      const converted = await tfwire(["decode", path, "--to", format]);
      const encoded = await succeeds(["encode", "-"], { stdin: converted.bytes });
      assert.ok((await succeeds(["decode", "-"], { stdin: encoded.bytes })).stdout === json, `${name} as ${format}`);
    }
  }
});

test("inspect and cat agree with TensorFlow on each file of records", async () => {
  for (const { name, path, count } of corpusEntries("records")) {
    const { type, records } = await inspected(nameless(path));
    assert.deepEqual([type, records], [RECORD_TYPES.find(([pattern]) => pattern.test(name))?.[1], count], name);
    assert.equal(jsonLines((await succeeds(["cat", path])).stdout).length, count, name);
  }
});

test("inspect lists each model's signatures and each graph's queue runners", async () => {
  for (const { name, path, names } of corpusEntries("signatures")) {
    const found = (await inspected(path)).graphs[0].signatures.map(({ signature }) => signature);
    assert.deepEqual([...new Set(found)].sort(), names, name);
  }
  for (const { name, path, names } of corpusEntries("queueRunners")) {
    assert.deepEqual(
      (await inspected(path)).queueRunners.map(({ queue }) => queue),
      names,
      name,
    );
  }
});

test("inspect lists each checkpoint, and verify passes it unless its data is missing", async () => {
  for (const { name, path, tensors } of corpusEntries("checkpoint")) {
    const keys = Object.keys(tensors).filter((key) => key !== "_CHECKPOINTABLE_OBJECT_GRAPH");
    assert.deepEqual((await inspected(path)).variables.map((variable) => variable.keys[0]).sort(), keys.sort(), name);
    assert.equal((await tfwire(["verify", path])).status, tensors[keys[0]].sha256 === null ? 1 : 0, name);
  }
});

test("scalars gives TensorFlow's points", async () => {
  for (const { name, path, count, last } of corpusEntries("scalars")) {
    const points = jsonLines((await succeeds(["scalars", path, "--json", "--keep-discarded"])).stdout);
    const { tag, step, value } = points.at(-1);
    assert.deepEqual([points.length, [tag, Number(step), value]], [count, last.at(-1)], name);
  }
});

test("inspect knows every file and folder", async () => {
  const folder = process.env.TFWIRE_CORPUS;
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => !each.endsWith(".json"))) {
    const { stdout, stderr } = await tfwire(["inspect", join(folder, name)]);
    assert.doesNotMatch(stdout, /does not tell its type/, name);
    // The corpus has only some of a set's shards.
    assert.match(stderr, /^$|one of \d+ shards, found none/, name);
  }
});

test.run();
