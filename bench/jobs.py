"""Runs each job that comes as a line of JSON, on one thread, and prints its seconds."""

import csv
import json
import sys
import time

import tensorflow as tf
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)

CONVERTERS = {"int64_list": int, "float_list": float, "bytes_list": str.encode}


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


def packing(table, path, kinds):
    def run():
        with open(table, encoding="utf8", newline="") as file, tf.io.TFRecordWriter(path + ".tf") as writer:
            rows = csv.reader(file)
            fields = [(name, kind, CONVERTERS[kind]) for name, kind in zip(next(rows), kinds)]
            for row in rows:
                example = tf.train.Example()
                features = example.features.feature
                for (name, kind, convert), cell in zip(fields, row):
                    getattr(features[name], kind).value.append(convert(cell))
                writer.write(example.SerializeToString())

    return run


def printing(table, path, kinds):
    def values_of(feature):
        kind = feature.WhichOneof("kind")
        values = getattr(feature, kind).value
        return [value.decode() for value in values] if kind == "bytes_list" else list(values)

    def run():
        with open(path + ".jsonl", "w") as output:
            for batch in tf.data.TFRecordDataset(path).batch(1024).as_numpy_iterator():
                for record in batch:
                    features = tf.train.Example.FromString(record).features.feature
                    print(json.dumps({name: values_of(each) for name, each in features.items()}), file=output)

    return run


def scalars(path, count):
    def run():
        log = EventAccumulator(path, size_guidance={"scalars": 0, "tensors": 0}).Reload()
        tags = log.Tags()
        found = [log.Scalars(tag) for tag in tags["scalars"]] + [log.Tensors(tag) for tag in tags["tensors"]]
        assert sum(map(len, found)) == count

    return run


JOBS = {job.__name__: job for job in (reading, writing, packing, printing, scalars)}
print(0, flush=True)
for line in sys.stdin:
    job = json.loads(line)
    run = JOBS[job.pop("kind")](**job)
    start = time.perf_counter()
    run()
    print(time.perf_counter() - start, flush=True)
