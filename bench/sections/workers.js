import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { openShards, writeShards } from "../../dist/files.js";
import { localDirectory } from "../../dist/fs.js";
import { exampleParser } from "../../dist/index.js";
import { racePasses, withRecords } from "../shard-sets.js";

export const title = "2 GiB in 64 shards to columns of numbers, with a worker for each core, starting included, MB/s";
export const rows = ["tabular Examples", "token Examples"];
export const runs = 1;

const rowsIn = (columns) => Object.values(columns)[0].shape[0];

async function inMainThread({ folder, spec }) {
  const parse = exampleParser(spec);
  const shards = await openShards(localDirectory(folder), "train");
  let total = 0;
  for await (const records of shards.batches({ batchSize: 1024 })) total += rowsIn(parse(records));
  return total;
}

async function inWorkers({ folder, spec }, count) {
  let total = 0;
  const exits = Array.from({ length: count }, (_, index) => {
    const workerData = { folder, spec, shard: { index, count } };
    const worker = new Worker(new URL("../shard-worker.js", import.meta.url), { workerData });
    worker.on("message", (columns) => {
      total += rowsIn(columns);
    });
    return once(worker, "exit");
  });
  await Promise.all(exits);
  return total;
}

export function measure(row) {
  return withRecords(row, 2 ** 31, async (set) => {
    await writeShards(localDirectory(set.folder), "train", set.records(), { count: 64 });
    return racePasses(set, {
      tfwire: () => inWorkers(set, availableParallelism()),
      "no workers": () => inMainThread(set),
    });
  });
}
