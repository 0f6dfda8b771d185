import { QueueRunnerDef } from "../messages/graph/queue-runner.ts";
import { CollectionDef, type MetaGraphDef } from "../messages/model/meta-graph.ts";
import { DecodeError, EncodeError } from "../wire/errors.ts";
import type { Init } from "../wire/types.ts";

const COLLECTION = "queue_runners";
const PATH = 'MetaGraphDef.collectionDef["queue_runners"]';

function decodeRunner(bytes: Uint8Array, index: number): QueueRunnerDef {
  try {
    return QueueRunnerDef.decode(bytes);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(error.code, error.message, `${PATH}.bytesList.value[${index}]`);
  }
}

/** The queue runners that a TensorFlow 1 graph keeps, encoded, in one of its collections. */
export function queueRunners(metaGraph: MetaGraphDef): QueueRunnerDef[] {
  const kind = metaGraph.collectionDef.get(COLLECTION)?.kind;
  if (!kind) return [];
  if (kind.case !== "bytesList") throw new DecodeError("BAD_VALUE", `expected bytesList, found ${kind.case}`, PATH);
  return kind.value.value.map(decodeRunner);
}

/** Adds a runner to the graph in place, where `tf.compat.v1.train.start_queue_runners` will find it. */
export function addQueueRunner(metaGraph: MetaGraphDef, runner: Init<QueueRunnerDef>): void {
  const bytes = QueueRunnerDef.encode(QueueRunnerDef.create(runner));
  const collection = metaGraph.collectionDef.get(COLLECTION) ?? CollectionDef.create();
  collection.kind ??= { case: "bytesList", value: { value: [] } };
  if (collection.kind.case !== "bytesList") {
    throw new EncodeError("BAD_VALUE", `expected bytesList, found ${collection.kind.case}`, PATH);
  }
  collection.kind.value.value.push(bytes);
  metaGraph.collectionDef.set(COLLECTION, collection);
}
