import assert from "node:assert/strict";
import { test } from "uvu";
import { openSnapshot, saveSnapshot, snapshotDataset } from "../../src/files/index.ts";
import { findBytes } from "../../src/files/io/directory.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { NodeDef, SnapshotMetadataRecord, snapshotDatasetNode } from "../../src/index.ts";
import { toHex } from "../support/bytes.ts";
import { casePath } from "../support/cases.ts";
import { objectStore } from "../support/directories.ts";
import {
  counting,
  elementJson,
  INT64_SPEC,
  int64,
  mixedElement,
  numbers,
  range,
  strings,
} from "../support/elements.ts";
import { temporaryFolder } from "../support/files.ts";
import { toArray } from "../support/iterate.ts";
import { runUntilKilled } from "../support/killed.ts";
import { tensorJson } from "../support/tensor-json.ts";
import { runPython } from "./python.ts";

const preparations = [];
let answers = [];

/** A test in two parts, so that Python starts once. `prepare` fills a folder and returns TensorFlow's job there. */
function withTensorFlow(name, prepare, verify) {
  const path = temporaryFolder();
  const index = preparations.push(async () => ({ path, ...(await prepare(localDirectory(path), path)) })) - 1;
  test(name, () => verify(answers[index], localDirectory(path)));
}

test.before(async () => {
  answers = runPython("snapshots.py", await Promise.all(preparations.map((prepare) => prepare())));
});

function testLoad(what, options, write, expected) {
  const { flavor = "saved", compression } = options;
  async function prepare(directory) {
    await write(directory);
    return { job: "load", compression: flavor === "saved" ? compression : undefined };
  }
  withTensorFlow(
    `Dataset.load reads ${what}, ${flavor} with ${compression ?? "no compression"}`,
    prepare,
    async (answer, directory) => {
      const { elementSpec } = await openSnapshot(directory);
      const elements = (await expected()).map((element) => elementJson(element, elementSpec));
      assert.deepEqual(answer, { elements, cardinality: flavor === "saved" ? elements.length : -2 });
    },
  );
}

function testSave(what, elements, options) {
  testLoad(
    what,
    options,
    (directory) => saveSnapshot(directory, elements, options),
    () => elements,
  );
}

for (const flavor of ["saved", "distributed"]) {
  for (const compression of [undefined, "GZIP", "ZLIB", "SNAPPY"]) {
    testSave("every kind of element", range(5).map(mixedElement), {
      flavor,
      compression,
      chunkSizeBytes: flavor === "saved" ? undefined : 900,
    });
  }
  const { ragged, sparse } = mixedElement(2);
  testSave("variants within an optional", [{ kind: "optional", value: { ragged, sparse } }], { flavor });
  testSave("a long component", [strings(["long".repeat(100_000)])], { flavor, compression: "SNAPPY" });
  testSave("no elements", [], { flavor, elementSpec: INT64_SPEC });
}

for (const name of ["save/nested", "save/ragged_rows"]) {
  const original = () => openSnapshot(localDirectory(casePath(name)));
  async function copy(directory) {
    await saveSnapshot(directory, counting(2));
    const snapshot = await original();
    await saveSnapshot(directory, snapshot.elements(), { elementSpec: snapshot.elementSpec });
  }
  testLoad(`a copy of ${name} that replaced another dataset`, {}, copy, async () =>
    toArray((await original()).elements()),
  );
}

const PAIRS = range(9).map((number) => [int64(number), strings(["", `${number}`])]);
const PAIR_SPEC = { kind: "tuple", items: [INT64_SPEC, { kind: "tensor", dtype: "string", shape: [2] }] };

for (const compression of ["", "GZIP", "SNAPPY"]) {
  for (const pairs of [PAIRS, []]) {
    const options = { snapshotName: "n", mode: "write", compression, shardSizeBytes: 60, elementSpec: PAIR_SPEC };
    withTensorFlow(
      `the op reads ${pairs.length} elements that replaced others, with ${compression || "no compression"}`,
      async (directory) => {
        for (const input of [[...PAIRS, ...PAIRS], pairs]) await toArray(snapshotDataset(input, directory, options));
        return { job: "read_named", options: { snapshot_name: "n", compression } };
      },
      (answer) => assert.deepEqual(answer, { elements: pairs.map((pair) => elementJson(pair, PAIR_SPEC)) }),
    );
  }
}

/** Kills a writer at 6,000 of 10,000 elements. `call` has the `input`. */
function killMidway(folder, call) {
  const input = `async function* numbers() {
    for (let number = 0; ; number++) yield number < 6000 ? int64(number) : die();
  }`;
  runUntilKilled(folder, `${input} const input = numbers(); ${call}`);
}

async function killPassAndExpire(directory, folder) {
  killMidway(folder, 'for await (const _ of files.snapshotDataset(input, directory, { snapshotName: "n" }));');
  const metadata = SnapshotMetadataRecord.decode(await findBytes(directory, "custom-n/snapshot.metadata"));
  await directory.write("custom-n/snapshot.metadata", [
    SnapshotMetadataRecord.encode({ ...metadata, creationTimestamp: 1n }),
  ]);
}

for (const [kind, wrap] of Object.entries({ with: (directory) => directory, without: objectStore })) {
  withTensorFlow(
    `the op reads just what was written ${kind} locks after a killed pass had expired`,
    async (directory, folder) => {
      await killPassAndExpire(directory, folder);
      await toArray(snapshotDataset(counting(10_000), wrap(directory), { snapshotName: "n" }));
      return { job: "count_named", count: 1 };
    },
    (answer) => assert.deepEqual(answer, [range(10_000), range(10_000)]),
  );

  for (const flavor of ["saved", "distributed"]) {
    withTensorFlow(
      `Dataset.load reads just what was ${flavor} ${kind} locks after a killed writer`,
      async (directory, folder) => {
        const options = flavor === "saved" ? {} : { flavor, chunkSizeBytes: 20_000 };
        killMidway(folder, `await files.saveSnapshot(directory, input, ${JSON.stringify(options)});`);
        await saveSnapshot(wrap(directory), counting(3000), options);
        return { job: "load" };
      },
      ({ elements }) =>
        assert.deepEqual(
          elements,
          counting(3000).map((element) => elementJson(element, INT64_SPEC)),
        ),
    );
  }
}

withTensorFlow(
  "the op itself writes over a killed pass, and reads nothing of its unfinished file",
  async (directory, folder) => {
    await killPassAndExpire(directory, folder);
    return { job: "count_named", count: 100 };
  },
  (answer) => assert.deepEqual(answer, [range(100), range(100)]),
);

function nodeJob(options, count) {
  const wiring = { name: "snapshot", inputDataset: "input", path: "path", components: [INT64_SPEC] };
  return { job: "run_node", node: toHex(NodeDef.encode(snapshotDatasetNode(wiring, options))), count };
}

const NODE_OPTIONS = { snapshotName: "n", compression: "SNAPPY", shardSizeBytes: 50, seed: -5, writerBufferSize: 4 };

withTensorFlow(
  "a graph with our SnapshotDataset node writes what snapshotDataset reads",
  () => nodeJob(NODE_OPTIONS, 30),
  async (answer, directory) => {
    assert.deepEqual(answer, range(30));
    assert.deepEqual(await numbers(snapshotDataset(assert.fail, directory, NODE_OPTIONS)), range(30));
    assert.ok((await openSnapshot(directory)).files.length > 1);
  },
);

withTensorFlow(
  "a graph with our SnapshotDataset node reads what snapshotDataset wrote",
  async (directory) => {
    await toArray(snapshotDataset(counting(30, 100), directory, NODE_OPTIONS));
    return nodeJob(NODE_OPTIONS, 1);
  },
  (answer) => assert.deepEqual(answer, range(30, 100)),
);

for (const count of [1, 300]) {
  withTensorFlow(
    `openSnapshot gives the ${count} elements of a default Dataset.snapshot as they were put in`,
    () => ({ job: "cache", count }),
    async (answer, directory) => {
      const elements = await toArray((await openSnapshot(directory)).elements());
      assert.deepEqual([elements.length, elements.map((element) => element.map(tensorJson))], [count, answer]);
    },
  );
}

test.run();
