import { openShards, readRecordBatches, writeRecords, writeShards } from "../../dist/files.js";
import { localDirectory, localFile } from "../../dist/fs.js";
import { exampleParser } from "../../dist/index.js";
import { racePasses, withRecords } from "../shard-sets.js";

const CASES = {
  "1,024 shards to columns": { count: 1024, parses: true },
  "1,024 shards to records": { count: 1024 },
  "32 shards to records": { count: 32 },
};
const batchSize = 256;

export const title = "512 MiB of token Examples in shards and in one file, opening included, MB/s";
export const rows = Object.keys(CASES);
export const runs = 1;

export function measure(row) {
  return withRecords("token Examples", 2 ** 29, async (set) => {
    const directory = localDirectory(set.folder);
    await directory.write("whole", writeRecords(set.records()));
    await writeShards(directory, "train", set.records(), { count: CASES[row].count });
    const parse = CASES[row].parses ? exampleParser(set.spec) : (records) => records;
    async function count(batches) {
      let total = 0;
      for await (const records of batches) {
        globalThis.kept = parse(records);
        total += records.length;
      }
      return total;
    }
    return racePasses(set, {
      tfwire: async () => count((await openShards(directory, "train-*")).batches({ batchSize })),
      "one file": () => count(readRecordBatches(localFile(`${set.folder}/whole`), { batchSize })),
    });
  });
}
