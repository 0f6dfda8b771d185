// Graphs in the form that the fixtures' expected.json uses.
import { CollectionDef, QueueRunnerDef, queueRunners, toJson } from "../../src/index.ts";

export const protoJson = (codec, message) => toJson(codec, message, { protoNames: true });
export const nodesJson = (graph) => graph.node.map(({ name, op }) => [name, op]);

export function metaGraphJson(metaGraph) {
  const kindOf = (collection) => Object.keys(protoJson(CollectionDef, collection))[0];
  return {
    tags: metaGraph.metaInfoDef.tags,
    nodes: nodesJson(metaGraph.graphDef),
    collections: Object.fromEntries([...metaGraph.collectionDef].map(([name, each]) => [name, kindOf(each)])),
    queue_runners: queueRunners(metaGraph).map((runner) => protoJson(QueueRunnerDef, runner)),
  };
}
