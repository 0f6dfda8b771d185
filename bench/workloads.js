// Seeded messages in the shapes that TensorFlow's files hold.
import * as tf from "../dist/index.js";
import { network } from "./network.js";

let state = 1;
export const below = (limit) => {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
};
export const fraction = () => below(2 ** 24) / 2 ** 24;
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const pick = (list) => list[below(list.length)];
export const WORDS = [
  "input",
  "decoder",
  "attention",
  "embedding",
  "dense",
  "shuffle_batch",
  "reader",
  "train",
  "pool",
];
const scope = (separator) => times(1 + below(3), () => `${pick(WORDS)}_${below(500)}`).join(separator);
const named = (prefix, count, make) => Object.fromEntries(times(count, (index) => [`${prefix}${index}`, make()]));

function queueRunner() {
  const queueName = `${scope("/")}/random_shuffle_queue`;
  return {
    queueName,
    enqueueOpName: times(1 + below(4), (thread) => `${queueName}_EnqueueMany_${thread}`),
    closeOpName: `${queueName}_Close`,
    cancelOpName: `${queueName}_Close_1`,
    queueClosedExceptionTypes: [tf.Code.OUT_OF_RANGE],
  };
}

function snapshotMetadata() {
  const tensor = () => ({
    kind: { case: "tensorSpecValue", value: { dtype: 1, shape: { dim: [{ size: -1 }, { size: 1 + below(900) }] } } },
  });
  const spec = tf.StructuredValue.create({ kind: { case: "dictValue", value: { fields: named("x", 3, tensor) } } });
  return { elementSpec: tf.StructuredValue.encode(spec), compression: pick(["", "GZIP", "SNAPPY"]) };
}

function memmappedDirectory() {
  let end = 0;
  return {
    element: times(150, () => {
      const element = { offset: end, name: `memmapped_package://${scope("_")}`, length: 1 + below(3e6) };
      end += Math.ceil(element.length / 64) * 64;
      return element;
    }),
  };
}

/** A row of a click log: counts, ratios and hashed categories. */
const tabular = () =>
  tf.exampleFrom({
    clicked: below(2) === 1,
    ...named("int-feature-", 7, () => BigInt(below(2 ** below(17)))),
    ...named("float-feature-", 6, fraction),
    ...named("categorical-feature-", 12, () => below(2 ** 32).toString(16)),
  });

/** A padded sentence for a language model. */
function tokens() {
  const length = 20 + below(108);
  const padded = (make) => BigInt64Array.from(times(128, (at) => BigInt(at < length ? make(at) : 0)));
  return tf.exampleFrom({
    input_ids: padded(() => below(32_000)),
    attention_mask: padded(() => 1),
    token_type_ids: padded((at) => at > length / 2),
    label: BigInt(below(5)),
  });
}

const embedding = (id) => tf.exampleFrom({ id: BigInt(id), vector: Float32Array.from(times(1024, fraction)) });

function scalarEvent(index) {
  const tensor = { dtype: 1, tensorShape: {}, floatVal: [fraction()] };
  const tag = ["epoch_loss", "epoch_accuracy", "train/gradient_norm"][index % 3];
  const value = { tag, metadata: { pluginData: { pluginName: "scalars" } }, value: { case: "tensor", value: tensor } };
  return { wallTime: 1.75e9 + index / 3, step: index >> 1, what: { case: "summary", value: { value: [value] } } };
}

const WORKLOADS = {
  "queue runners": [tf.QueueRunnerDef, 2000, queueRunner],
  "snapshot metadata": [tf.DistributedSnapshotMetadata, 2000, snapshotMetadata],
  "memmapped directories": [tf.MemmappedFileSystemDirectory, 25, memmappedDirectory],
  "tabular Examples": [tf.Example, 1024, tabular],
  "token Examples": [tf.Example, 512, tokens],
  "embedding Examples": [tf.Example, 256, embedding],
  "scalar events": [tf.Event, 4000, scalarEvent],
  "a SavedModel": [tf.SavedModel, 1, () => ({ metaGraphs: [{ graphDef: network(400) }] })],
};

export const workloadNames = Object.keys(WORKLOADS);

/** The records are views of one buffer, as they are when read from a file. */
export function recordsOf(codec, count, make) {
  const encoded = times(count, (index) => codec.encode(codec.create(make(index))));
  const file = new Uint8Array(Buffer.concat(encoded));
  let end = 0;
  return encoded.map(({ length }) => {
    end += length;
    return file.subarray(end - length, end);
  });
}

export function workload(name) {
  const [codec, count, make] = WORKLOADS[name];
  return { codec, records: recordsOf(codec, count, make) };
}
