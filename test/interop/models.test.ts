import assert from "node:assert/strict";
import { test } from "uvu";
import { eventWriter, openCheckpoint, openSavedModel, writeCheckpoint } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import {
  addQueueRunner,
  Code,
  Example,
  exampleFrom,
  fromText,
  MetaGraphDef,
  SequenceExample,
  sequenceExampleFrom,
  TensorProto,
  tensorToProto,
  toFloat32,
} from "../../src/index.ts";
import { casePath } from "../support/cases.ts";
import { readEvery } from "../support/checkpoints.ts";
import { DISK_FULL } from "../support/directories.ts";
import { temporaryFolder } from "../support/files.ts";
import { base64 } from "../support/tensor-json.ts";
import { EVERY_DTYPE, float32, PNG, tensorBytes } from "../support/tensors.ts";
import { runPython } from "./python.ts";

const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object).map(([key, each]) => [key, convert(each)]));
const described = (tensor) => ({ dtype: tensor.dtype, shape: tensor.shape, hex: tensorBytes(tensor).toString("hex") });

const NARROW_FLOATS = Object.keys(EVERY_DTYPE).filter((dtype) => /float(8|16)/.test(dtype));
const CHECKPOINTS = {
  dtypes: EVERY_DTYPE,
  empty: {
    none: float32(),
    noStrings: { dtype: "string", shape: [0], data: [] },
    "\u{1f600}": float32(1),
    "\uff21": float32(2),
  },
  blocks: Object.fromEntries(
    Array.from({ length: 2000 }, (_, index) => [`${"layer/".repeat(60)}${index}`, float32(index)]),
  ),
  replaced: { w: float32(3, 4) },
  interrupted: { w: float32(5, 6) },
};

const QUEUE_GRAPH = `graph_def {
  node { name: "queue" op: "FIFOQueueV2" attr { key: "component_types" value { list { type: DT_INT32 } } }
         attr { key: "capacity" value { i: 2 } } }
  node { name: "seven" op: "Const" attr { key: "dtype" value { type: DT_INT32 } }
         attr { key: "value" value { tensor { dtype: DT_INT32 int_val: 7 } } } }
  node { name: "enqueue" op: "QueueEnqueueV2" input: ["queue", "seven"]
         attr { key: "Tcomponents" value { list { type: DT_INT32 } } } }
  node { name: "dequeue" op: "QueueDequeueV2" input: "queue"
         attr { key: "component_types" value { list { type: DT_INT32 } } } }
  node { name: "close" op: "QueueCloseV2" input: "queue" }
  node { name: "cancel" op: "QueueCloseV2" input: "queue" attr { key: "cancel_pending_enqueues" value { b: true } } }
}`;

const folder = temporaryFolder();
const directory = localDirectory(folder);

async function writeCheckpoints() {
  for (const name of ["replaced", "interrupted"]) await writeCheckpoint(directory, `${name}/c`, { old: float32(1) });
  const { interrupted, ...whole } = CHECKPOINTS;
  for (const [name, tensors] of Object.entries(whole)) await writeCheckpoint(directory, `${name}/c`, tensors);
  // It fails just after the first of its two indexes.
  const rename = (from, to) => (to.endsWith("-of-00001") ? Promise.reject(DISK_FULL) : directory.rename(from, to));
  await assert.rejects(writeCheckpoint({ ...directory, rename }, "interrupted/c", interrupted), DISK_FULL);
  return Object.fromEntries(Object.keys(CHECKPOINTS).map((name) => [name, `${folder}/${name}`]));
}

async function writeObjects() {
  const open = (name) => openCheckpoint(localDirectory(casePath(name)));
  const objects = await open("checkpoint/objects");
  await writeCheckpoint(directory, "objects", {
    ...(await readEvery(objects)),
    [await objects.keyOf("save_counter")]: { dtype: "int64", shape: [], data: BigInt64Array.of(42n) },
    variant: await (await open("checkpoint/dtypes")).read("variant"),
  });
  return `${folder}/objects`;
}

async function writeRun(run, append) {
  const writer = eventWriter({ ...directory, append }, { run });
  writer.scalar("loss", 0.5, 1);
  writer.histogram("weights", [0, 1, 1.5, 4], 1, { buckets: 2 });
  await writer.flush();
  writer.scalar("loss", 0.25, 2);
  writer.histogram("weights", [0, 1, NaN, 1.5, 4, Infinity], 2, { buckets: 2 });
  writer.histogram("weights", [NaN], 3);
  writer.text("note", "h\u00e9", 0);
  writer.image("picture", PNG, 3);
  await writer.close();
  return `${folder}/${run}`;
}

async function writeMetaGraph() {
  const metaGraph = fromText(MetaGraphDef, QUEUE_GRAPH);
  addQueueRunner(metaGraph, {
    queueName: "queue",
    enqueueOpName: ["enqueue"],
    closeOpName: "close",
    cancelOpName: "cancel",
    queueClosedExceptionTypes: [Code.OUT_OF_RANGE, Code.CANCELLED],
  });
  await directory.write("queue.meta", [MetaGraphDef.encode(metaGraph)]);
  return `${folder}/queue.meta`;
}

const EXAMPLES = [
  { id: -(2n ** 63n), point: [0.5, -2], tags: ["a", "h\u00e9"], extra: true },
  { id: 2n ** 53n + 1n, point: [], tags: [] },
];
const SEQUENCE = { context: { title: "t" }, featureLists: { tokens: [[1n, 2n], [], [3n]], score: [0.5, 1, 2] } };

const seen = runPython("models.py", {
  tensors: mapValues(EVERY_DTYPE, (tensor) => base64(TensorProto.encode(tensorToProto(tensor)))),
  narrowFloats: NARROW_FLOATS,
  checkpoints: await writeCheckpoints(),
  objects: await writeObjects(),
  examples: EXAMPLES.map((values) => base64(Example.encode(exampleFrom(values)))),
  sequence: base64(SequenceExample.encode(sequenceExampleFrom(SEQUENCE))),
  runs: [await writeRun("appended", directory.append), await writeRun("in_parts", undefined)],
  localModel: `${folder}/local`,
  metaGraph: await writeMetaGraph(),
});

test("tf.io.parse_tensor reads our tensors of every dtype", () => {
  assert.deepEqual(seen.tensors, mapValues(EVERY_DTYPE, described));
});

test("toFloat32 agrees with NumPy and ml_dtypes on every pattern of every narrow float", () => {
  for (const dtype of NARROW_FLOATS) {
    const theirs = [...new Float32Array(new Uint8Array(Buffer.from(seen.widened[dtype], "base64")).buffer)];
    const data = EVERY_DTYPE[dtype].data.constructor.from(theirs.keys());
    assert.deepEqual([...toFloat32({ dtype, shape: [data.length], data })], theirs, dtype);
  }
});

for (const [name, tensors] of Object.entries(CHECKPOINTS)) {
  test(`TensorFlow finds and restores our checkpoint: ${name}`, () => {
    assert.deepEqual(seen.checkpoints[name], mapValues(tensors, described));
  });
}

test("TensorFlow restores objects and variants from a checkpoint that we rewrote", () => {
  assert.deepEqual(seen.objects, { counter: 42, optionals: [1, 2] });
});

test("TensorFlow parses our Examples and SequenceExamples", () => {
  assert.deepEqual(seen.examples, {
    id: EXAMPLES.map(({ id }) => `${id}`),
    point: [EXAMPLES[0].point, [9, 9]],
    tags: EXAMPLES.map(({ tags }) => tags),
  });
  assert.deepEqual(seen.sequence, { title: "t", tokens: [[1, 2], [], [3]], score: [0.5, 1, 2] });
});

test("TensorBoard loads our events, from one file or several", () => {
  // biome-ignore format: a point is a step and a value
  const run = {
    loss: { plugin: "scalars", points: [[1, 0.5], [2, 0.25]] },
    weights: { plugin: "histograms", points: [[1, [[0, 2, 3], [2, 4, 1]]], [2, [[0, 2, 3], [2, 4, 1]]], [3, []]] },
    note: { plugin: "text", points: [[0, "h\u00e9"]] },
    picture: { plugin: "images", points: [[3, { size: [3, 2], shape: [2, 3, 3] }]] },
  };
  assert.deepEqual(seen.runs, [run, run]);
});

test("TensorFlow starts a queue runner that we added", () => {
  assert.deepEqual(seen.queue, { values: [7, 7, 7], closed_by: ["OutOfRangeError", "CancelledError"] });
});

test("openSavedModel reads TensorFlow's model of local variables, which has no checkpoint", async () => {
  const model = await openSavedModel(localDirectory(`${folder}/local`));
  assert.deepEqual([seen.localModel, (await model.variables()).entries.size, model.assets], [[], 0, ["x:y.txt"]]);
  assert.equal(new TextDecoder().decode(await model.readAsset("x:y.txt")), "words");
});

test.run();
