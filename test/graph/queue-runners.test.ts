import assert from "node:assert/strict";
import { test } from "uvu";
import { addQueueRunner, Code, MetaGraphDef, QueueRunnerDef, queueRunners } from "../../src/index.ts";
import { hex, toHex } from "../support/bytes.ts";
import { casesOf } from "../support/cases.ts";
import { readBytes } from "../support/files.ts";
import { metaGraphJson } from "../support/meta-graph-json.ts";

const ONE_RUNNER = "22210a0d71756575655f72756e6e6572731210120e0a0c0a01711201651201652a010b";
const RUNNER = { queueName: "q", enqueueOpName: ["e", "e"], queueClosedExceptionTypes: [Code.OUT_OF_RANGE] };

const graphWith = (kind) => MetaGraphDef.create({ collectionDef: { queue_runners: { kind } } });

test("queueRunners reads the runners that TensorFlow saved", () => {
  for (const { path, queue_runners, nodes, collections, tags } of casesOf("meta_graph")) {
    const found = metaGraphJson(MetaGraphDef.decode(readBytes(path)));
    assert.deepEqual(found, { queue_runners, nodes, collections, tags });
  }
  assert.deepEqual(queueRunners(MetaGraphDef.decode(hex(ONE_RUNNER))), [QueueRunnerDef.create(RUNNER)]);
});

test("queueRunners finds none in a graph without the collection, or with an empty one", () => {
  assert.deepEqual(queueRunners(MetaGraphDef.create()), []);
  assert.deepEqual(queueRunners(graphWith(undefined)), []);
});

test("queueRunners says which item is no runner", () => {
  const graph = graphWith({ case: "bytesList", value: { value: [hex(""), hex("0a05")] } });
  assert.throws(() => queueRunners(graph), { code: "TRUNCATED", path: /"queue_runners"\]\.bytesList\.value\[1\]$/ });
});

test("addQueueRunner starts the collection, then adds to it", () => {
  const graph = MetaGraphDef.create();
  addQueueRunner(graph, RUNNER);
  assert.equal(toHex(MetaGraphDef.encode(graph)), ONE_RUNNER);
  addQueueRunner(graph, { queueName: "second" });
  assert.deepEqual(
    queueRunners(graph).map(({ queueName }) => queueName),
    ["q", "second"],
  );
});

test("addQueueRunner leaves the graph alone if the runner does not fit", () => {
  const graph = MetaGraphDef.create();
  assert.throws(() => addQueueRunner(graph, { queueName: 1 }), { name: "EncodeError" });
  assert.equal(graph.collectionDef.size, 0);
});

test("queueRunners and addQueueRunner refuse a collection of another kind", () => {
  const graph = graphWith({ case: "nodeList", value: { value: ["q"] } });
  assert.throws(() => queueRunners(graph), { name: "DecodeError", message: /found nodeList/ });
  assert.throws(() => addQueueRunner(graph, RUNNER), { name: "EncodeError", message: /found nodeList/ });
});

test.run();
