import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readColumns, writeRecords } from "../../dist/files.js";
import { localDirectory, localFile } from "../../dist/fs.js";
import { inferSpec } from "../../dist/index.js";
import { bestSeconds } from "../tensorflow.js";
import { mapValues, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

const FILE_BYTES = 32e6;
const KINDS = {
  "a plain file to columns": ["reading", ""],
  "a gzip file to columns": ["reading", "GZIP"],
  "records to a plain file": ["writing", ""],
  "records to a gzip file": ["writing", "GZIP"],
};
const names = workloadNames.filter((name) => name.endsWith("Examples"));

export const title = "Whole jobs on 32 MB of records, MB/s. tfwire syncs what it writes, and TensorFlow does not";
export const rows = Object.keys(KINDS).flatMap((kind) => names.map((name) => `${kind}: ${name}`));
export const runs = 1;

export async function measure(row) {
  const [job, name] = row.split(": ");
  const [kind, compression] = KINDS[job];
  const sample = workload(name).records;
  const records = Array(Math.ceil(FILE_BYTES / totalLength(sample)))
    .fill(sample)
    .flat();
  const spec = inferSpec(sample);
  const [first] = Object.keys(spec);
  const folder = mkdtempSync(join(tmpdir(), "tfwire-"));
  const path = join(folder, "data");
  const jobs = {
    writing: () => localDirectory(folder).write("data", writeRecords(records, { compression })),
    async reading() {
      let count = 0;
      for await (const columns of readColumns(localFile(path), spec, { batchSize: 256 })) {
        count += columns[first].shape[0];
      }
      assert.equal(count, records.length);
    },
  };
  try {
    await jobs.writing();
    const theirs = { kind, path, compression, spec, count: records.length };
    const seconds = await bestSeconds({ tfwire: jobs[kind] }, "TensorFlow", theirs);
    return mapValues(seconds, (each) => totalLength(records) / each / 1e6);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
