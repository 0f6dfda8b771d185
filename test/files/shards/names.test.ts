import assert from "node:assert/strict";
import { test } from "uvu";
import { lostShards, parseShardName, shardName, shardSets } from "../../../src/files/find/names.ts";

test("parseShardName takes a name apart, and shardName puts it together", () => {
  for (const [name, index, count] of [
    ["train.tfrecord-00001-of-00003", 1, 3],
    ["flowers_train_00004-of-00005.tfrecord.gz", 4, 5],
    ["1-of-2/part-7-of-12", 7, 12],
    ["000-of-001", 0, 1],
  ]) {
    const shard = parseShardName(name);
    assert.deepEqual([shard.index, shard.count, shardName(shard, index)], [index, count, name]);
  }
});

test("parseShardName leaves other names alone", () => {
  for (const name of ["part-00001", "a-00000-of-00000", "a-00009-of-00003", "a-1-of-12345678901", "a-?????-of-00002"]) {
    assert.equal(parseShardName(name), undefined, name);
  }
});

for (const [names, lost] of [
  [["a-00-of-03", "a-02-of-03", "notes"], ["a-01-of-03"]],
  [["a-01-of-03.gz", "a-03-of-03.gz"], ["a-02-of-03.gz"]],
  [
    ["a-0-of-2", "a-1-of-2", "a-1-of-3", "a-2-of-3", "b-1-of-2"],
    ["a-0-of-3", "b-0-of-2"],
  ],
  [[0, 1, 2, 3, 4, 5, 6, 7, 8, 10].map((index) => `a${index}-of-11`), ["a9-of-11"]],
]) {
  test(`lostShards finds ${lost}`, () => {
    assert.deepEqual(
      shardSets(names).flatMap((set) => [...lostShards(set)]),
      lost,
    );
  });
}

test.run();
