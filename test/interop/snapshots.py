"""Reads tfwire's snapshots with TensorFlow, runs its SnapshotDataset nodes, and makes snapshots for it to read."""
import json
import sys

import tensorflow as tf
from makers.json_forms import of_dataset, of_tensor
from tensorflow.python.data.experimental.ops.snapshot import legacy_snapshot

v1 = tf.compat.v1


def load(path, compression=None):
    # One shard after another, whatever this machine's number of processors.
    dataset = tf.data.Dataset.load(path, compression=compression, reader_func=lambda shards: shards.flat_map(lambda s: s))
    return {**of_dataset("elements", dataset), "cardinality": int(dataset.cardinality())}


def read_named(path, options):
    """The input has the snapshot's dtypes and other values, so the answer shows which of the two was read."""
    decoy = tf.data.Dataset.from_tensors((tf.constant(-1, tf.int64), ["no", "no"]))
    return of_dataset("elements", decoy.apply(legacy_snapshot(path, **options)))


def count_named(path, count):
    """A pass over the snapshot `n`, with range(count) as its input."""
    dataset = tf.data.Dataset.range(count).apply(legacy_snapshot(path, snapshot_name="n", pending_snapshot_expiry_seconds=1))
    return [[int(number) for number in dataset] for _ in range(2)]


def run_node(path, node, count):
    """Runs the node over range(count)."""
    spec = {"output_types": [tf.int64], "output_shapes": [[]]}
    with tf.Graph().as_default() as inputs:
        start, stop, step = (tf.constant(number, tf.int64) for number in (0, count, 1))
        tf.raw_ops.RangeDataset(start=start, stop=stop, step=step, name="input", **spec)
        tf.constant(path, name="path")
    graph_def = inputs.as_graph_def()
    graph_def.node.add().ParseFromString(bytes.fromhex(node))
    with tf.Graph().as_default(), v1.Session() as session:
        [dataset] = tf.import_graph_def(graph_def, return_elements=["snapshot:0"])
        iterator = tf.raw_ops.IteratorV2(shared_name="", container="", **spec)
        session.run(tf.raw_ops.MakeIterator(dataset=dataset, iterator=iterator))
        [element] = tf.raw_ops.IteratorGetNext(iterator=iterator, **spec)
        values = []
        try:
            while True:
                values.append(int(session.run(element)))
        except tf.errors.OutOfRangeError:
            return values


def cache(path, count):
    """`Dataset.snapshot` with its defaults."""
    dataset = tf.data.Dataset.range(100, 100 + count).map(lambda number: (number, tf.strings.as_string([number])))
    return [list(map(of_tensor, element)) for element in dataset.snapshot(path)]


JOBS = {job.__name__: job for job in (load, read_named, count_named, run_node, cache)}
print(json.dumps([JOBS[each.pop("job")](**each) for each in json.load(sys.stdin)]))
