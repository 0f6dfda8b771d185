import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import { test } from "uvu";
import { openCheckpoint } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { corpusEntries } from "../support/corpus.ts";
import { sha256 } from "../support/tensor-json.ts";
import { tensorBytes } from "../support/tensors.ts";

/** Null where the data file is missing. */
async function hashOf(checkpoint, name) {
  try {
    return sha256(tensorBytes(await checkpoint.read(name)));
  } catch (error) {
    assert.match(error.message, /\.data-\d+-of-\d+: .*expected a file, found none/);
    return null;
  }
}

for (const { name, path, tensors } of corpusEntries("checkpoint")) {
  test(`openCheckpoint reads what TensorFlow does from ${name}, given its folder alone`, async () => {
    const checkpoint = await openCheckpoint(localDirectory(dirname(path)));
    assert.equal(checkpoint.prefix, basename(path));
    const found = {};
    for (const [key, entry] of checkpoint.entries) found[key] = { ...entry, sha256: await hashOf(checkpoint, key) };
    assert.deepEqual(found, tensors);
  });
}

test.run();
