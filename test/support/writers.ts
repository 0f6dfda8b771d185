// Every writer of several files. `write` stores version 1, 2 or 3, and `read` tells which one it finds whole.
import assert from "node:assert/strict";
import {
  openCheckpoint,
  openSavedModel,
  openSnapshot,
  saveSnapshot,
  snapshotDataset,
  writeCheckpoint,
  writeSavedModel,
  writeShards,
} from "../../src/files/index.ts";
import { inMemory, KERAS_EXPORT, matrix } from "./checkpoints.ts";
import { counting, int64, numberOf, numbers, range } from "./elements.ts";
import { toArray } from "./iterate.ts";
import { numbered, readSet } from "./shards.ts";

const numbersOf = (id) => range(2 + id, 100 * id);

function versionOf(found) {
  const id = found[0] / 100;
  assert.deepEqual(found, numbersOf(id));
  return id;
}

const readSnapshot = async (directory) => versionOf(await numbers((await openSnapshot(directory)).elements()));

const shards = (countOf) => ({
  write: (directory, id) => writeShards(directory, "train", numbered(2 + id, 100 * id), { count: countOf(id) }),
  read: async (directory) => versionOf(await readSet(directory, "train")),
});

export const WRITERS = {
  "shards of one count": shards(() => 3),
  "shards of another count": shards((id) => 4 - id),
  "a checkpoint": {
    write: (directory, id) =>
      writeCheckpoint(
        directory,
        "model",
        numbersOf(id).map((number, at) => [`n${at}`, int64(number)]),
      ),
    async read(directory) {
      const checkpoint = await openCheckpoint(directory);
      const tensors = await Promise.all(Array.from(checkpoint.entries.keys(), (key) => checkpoint.read(key)));
      return versionOf(tensors.map(numberOf));
    },
  },
  "a SavedModel": {
    async write(directory, id) {
      const model = await openSavedModel(inMemory(KERAS_EXPORT));
      const metaInfoDef = { ...model.metaGraph.metaInfoDef, metaGraphVersion: String(id) };
      const weights = { "net/out/kernel": matrix(2, id, id) };
      await writeSavedModel(directory, model, { metaGraph: { ...model.metaGraph, metaInfoDef }, weights });
    },
    async read(directory) {
      const model = await openSavedModel(directory);
      const id = Number(model.metaGraph.metaInfoDef.metaGraphVersion);
      assert.deepEqual(await (await model.variables()).read("net/out/kernel"), matrix(2, id, id));
      return id;
    },
  },
  "a saved dataset": {
    write: (directory, id) => saveSnapshot(directory, counting(2 + id, 100 * id)),
    read: readSnapshot,
  },
  "a named snapshot": {
    write: (directory, id) =>
      toArray(
        snapshotDataset(counting(2 + id, 100 * id), directory, { snapshotName: "n", mode: "write", shardSizeBytes: 1 }),
      ),
    read: readSnapshot,
  },
  "a distributed snapshot": {
    write: (directory, id) =>
      saveSnapshot(directory, counting(2 + id, 100 * id), { flavor: "distributed", chunkSizeBytes: 1 }),
    read: readSnapshot,
    isWrittenOnce: true,
  },
};
