"""Runs each job that comes as a line of JSON, on one thread, and prints its seconds."""

import json
import sys
import time

import tensorflow as tf
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)


def reading(path, compression, spec, count):
    features = {name: tf.io.FixedLenFeature(each["shape"], each["dtype"]) for name, each in spec.items()}
    columns = tf.data.TFRecordDataset(path, compression).batch(256).map(lambda b: tf.io.parse_example(b, features))
    first = next(iter(features))
    rows = tf.function(lambda: columns.reduce(0, lambda n, batch: n + tf.shape(batch[first])[0]))
    graph = rows.get_concrete_function()

    def run():
        assert graph() == count

    return run


def writing(path, compression, spec, count):
    records = next(iter(tf.data.TFRecordDataset(path, compression).batch(count))).numpy()

    def run():
        with tf.io.TFRecordWriter(path + ".tf", compression) as writer:
            for record in records:
                writer.write(record)

    return run


def scalars(path, count):
    def run():
        log = EventAccumulator(path, size_guidance={"scalars": 0, "tensors": 0}).Reload()
        tags = log.Tags()
        found = [log.Scalars(tag) for tag in tags["scalars"]] + [log.Tensors(tag) for tag in tags["tensors"]]
        assert sum(map(len, found)) == count

    return run


print(0, flush=True)
for line in sys.stdin:
    job = json.loads(line)
    run = {"reading": reading, "writing": writing, "scalars": scalars}[job.pop("kind")](**job)
    start = time.perf_counter()
    run()
    print(time.perf_counter() - start, flush=True)
