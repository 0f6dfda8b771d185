import { openShards, readRecordBatches, writeRecords, writeShards } from "../../dist/files.js";
import { localDirectory, localFile } from "../../dist/fs.js";
import { exampleParser } from "../../dist/index.js";
import { raceInTurns, withRecords } from "../shard-sets.js";

const SHARDS = 1024;
const CASES = {
  "4 MiB each, to columns": { shardBytes: 2 ** 22, parses: true },
  "4 MiB each, to records": { shardBytes: 2 ** 22 },
  "512 KiB each, to columns": { shardBytes: 2 ** 19, parses: true },
  "512 KiB each, to records": { shardBytes: 2 ** 19 },
};
const batchSize = 256;

export const title = "Token Examples in 1,024 shards and in one file, opening included, MB/s";
export const rows = Object.keys(CASES);
export const runs = 1;

export function measure(row) {
  return withRecords("token Examples", SHARDS * CASES[row].shardBytes, async (set) => {
    const directory = localDirectory(set.folder);
    await directory.write("whole", writeRecords(set.records()));
    await writeShards(directory, "train", set.records(), { count: SHARDS });
    const parse = CASES[row].parses ? exampleParser(set.spec) : (records) => records;
    async function* counts(open) {
      for await (const records of await open()) {
        globalThis.kept = parse(records);
        yield records.length;
      }
    }
    return raceInTurns(set, {
      tfwire: () => counts(async () => (await openShards(directory, "train-*")).batches({ batchSize })),
      "one file": () => counts(() => readRecordBatches(localFile(`${set.folder}/whole`), { batchSize })),
    });
  });
}
