// A worker that parses its part of a set of shards, and transfers each batch's columns.
import { parentPort, workerData } from "node:worker_threads";
import { openShards } from "../dist/files.js";
import { localDirectory } from "../dist/fs.js";
import { exampleParser } from "../dist/index.js";

const { folder, spec, shard } = workerData;
const parse = exampleParser(spec);
const shards = await openShards(localDirectory(folder), "train");
for await (const records of shards.batches({ shard, batchSize: 1024 })) {
  const columns = parse(records);
  parentPort.postMessage(
    columns,
    Object.values(columns).map(({ data }) => data.buffer),
  );
}
