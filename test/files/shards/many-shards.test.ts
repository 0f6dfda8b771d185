import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { linkSync, writeFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { test } from "uvu";
import { numberedNames } from "../../../src/files/find/names.ts";
import { writeShards } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { Example, exampleFrom } from "../../../src/index.ts";
import { range } from "../../support/elements.ts";
import { temporaryFolder } from "../../support/files.ts";
import { programOn } from "../../support/killed.ts";
import { frames } from "../../support/records.ts";
import { ascending } from "../../support/shards.ts";

const MIB = 2 ** 20;

test("1,024 shards are read with 64 descriptors, in memory that does not grow", () => {
  const folder = temporaryFolder();
  const [first, ...others] = numberedNames(`${folder}/train`, 1024, "");
  writeFileSync(first, frames(range(32).map(() => new Uint8Array(4096))));
  // NTFS allows a file 1,024 names.
  for (const name of others) linkSync(first, name);
  const program = programOn(
    folder,
    `// The modules are loaded by now. Whatever that took, 40 descriptors are left, which with Node's own makes 64.
    const { closeSync, openSync } = await import("node:fs");
    const taken = [];
    try {
      while (process.platform !== "win32") taken.push(openSync(process.execPath));
    } catch (error) {
      if (error.code !== "EMFILE") throw error;
    }
    for (const descriptor of taken.slice(-40)) closeSync(descriptor);
    const passes = [];
    for (const shuffle of [undefined, { seed: 1 }]) {
      const shards = await files.openShards(directory, "train-*");
      const held = [];
      let count = 0;
      for await (const batch of shards.batches({ shuffle, batchSize: 64 })) {
        count += batch.length;
        if (count % 8192 !== 64) continue;
        // The second collection waits for the first to free its buffers.
        gc();
        gc();
        const { heapUsed, arrayBuffers } = process.memoryUsage();
        held.push(heapUsed + arrayBuffers);
      }
      passes.push({ count, held });
    }
    console.log(JSON.stringify(passes));`,
  );
  const node = [process.execPath, "--expose-gc", ...program];
  const [command, ...args] =
    process.platform === "win32" ? node : ["sh", "-c", 'ulimit -n 1000 && exec "$@"', "sh", ...node];
  const passes = JSON.parse(execFileSync(command, args, { encoding: "utf8" }));
  assert.deepEqual(
    passes.map(({ count, held }) => [count, held.length]),
    Array(2).fill([32_768, 4]),
  );
  // Between the first look and the last lie 96 MiB of records.
  for (const { held } of passes) assert.ok(Math.max(...held) - held[0] < 6 * MIB, String(held));
});

test("threads parse their parts of one set, and transfer the columns", async () => {
  const folder = temporaryFolder();
  const records = range(500).map((id) => Example.encode(exampleFrom({ id: BigInt(id), half: id / 2 })));
  await writeShards(localDirectory(folder), "train", records, { count: 2 });
  const urlOf = (path) => JSON.stringify(new URL(`../../../src/${path}`, import.meta.url));
  const program = `(async () => {
    const { parentPort, workerData } = require("node:worker_threads");
    (await import("tsx/esm/api")).register();
    const { exampleParser } = await import(${urlOf("index.ts")});
    const { openShards } = await import(${urlOf("files/index.ts")});
    const { localDirectory } = await import(${urlOf("fs/index.ts")});
    const parse = exampleParser({ id: { dtype: "int64", shape: [] }, half: { dtype: "float32", shape: [] } });
    const shards = await openShards(localDirectory(workerData.folder));
    for await (const batch of shards.batches({ shard: workerData.shard, shuffle: { seed: 1 }, batchSize: 32 })) {
      const { id, half } = parse(batch);
      parentPort.postMessage({ id, half }, [id.data.buffer, half.data.buffer, batch[0].buffer]);
      if (id.data.length > 0) throw new Error("The column was copied.");
    }
  })();`;
  const ids = [];
  const exits = range(3).map((index) => {
    const worker = new Worker(program, { eval: true, workerData: { folder, shard: { index, count: 3 } } });
    worker.on("message", ({ id, half }) => {
      ids.push(...Array.from(id.data, (value, at) => (Number(value) === 2 * half.data[at] ? Number(value) : -1)));
    });
    return once(worker, "exit");
  });
  await Promise.all(exits);
  assert.deepEqual(ascending(ids), range(500));
});

test.run();
