import assert from "node:assert/strict";
import { test } from "uvu";
import { readRecordBatches, readRecords } from "../../src/files/index.ts";
import { localFile } from "../../src/fs/index.ts";
import { corpusEntries } from "../support/corpus.ts";
import { toArray } from "../support/iterate.ts";
import { sha256 } from "../support/tensor-json.ts";

for (const entry of corpusEntries("records")) {
  test(`readRecords and readRecordBatches read ${entry.name} as TensorFlow does`, async () => {
    const records = await toArray(readRecords(localFile(entry.path)));
    assert.deepEqual([records.length, sha256(Buffer.concat(records))], [entry.count, entry.sha256]);
    assert.deepEqual((await toArray(readRecordBatches(localFile(entry.path), { batchSize: 100 }))).flat(), records);
  });
}

test.run();
