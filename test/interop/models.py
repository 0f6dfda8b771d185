"""Reads tfwire's tensors, Examples, checkpoints, events and queue runners with TensorFlow, and reports what it saw."""
import base64
import json
import os
import sys

import ml_dtypes
import numpy as np
import tensorflow as tf
from tensorboard.backend.event_processing import plugin_event_accumulator

v1 = tf.compat.v1


def as_json(tensor):
    values = np.asarray(tensor.numpy(), dtype=object if tensor.dtype == tf.string else None)
    data = b"".join(values.flat) if tensor.dtype == tf.string else values.tobytes()
    return {"dtype": tensor.dtype.name, "shape": tensor.shape.as_list(), "hex": data.hex()}


def parse_tensors(protos):
    return {name: as_json(tf.io.parse_tensor(base64.b64decode(proto), name)) for name, proto in protos.items()}


def widen(name):
    dtype = np.dtype(getattr(ml_dtypes, name, name))
    patterns = np.arange(256**dtype.itemsize, dtype=f"u{dtype.itemsize}")
    return base64.b64encode(patterns.view(dtype).astype(np.float32).tobytes()).decode()


def restore_tensors(prefix, dtypes):
    names, kinds = zip(*dtypes.items())
    return tf.raw_ops.RestoreV2(prefix=prefix, tensor_names=names, shape_and_slices=[""] * len(names), dtypes=kinds)


def restore(folder):
    prefix = tf.train.latest_checkpoint(folder)
    dtypes = tf.train.load_checkpoint(prefix).get_variable_to_dtype_map()
    return dict(zip(dtypes, map(as_json, restore_tensors(prefix, dtypes))))


def restore_objects(prefix):
    """A copy of a checkpoint of objects, with another count and with optionals added."""
    root = tf.train.Checkpoint()
    root.restore(prefix).expect_partial()
    [optionals] = restore_tensors(prefix, {"variant": tf.variant})
    held = [tf.raw_ops.OptionalGetValue(optional=one, output_types=[tf.int32], output_shapes=[[]]) for one in optionals]
    return {"counter": int(root.save_counter), "optionals": [int(value) for [value] in held]}


def parse_examples(records):
    spec = {
        "id": tf.io.FixedLenFeature([], tf.int64),
        "point": tf.io.FixedLenFeature([2], tf.float32, default_value=[9, 9]),
        "tags": tf.io.RaggedFeature(tf.string),
    }
    parsed = tf.io.parse_example([base64.b64decode(record) for record in records], spec)
    return {
        "id": [str(value) for value in parsed["id"].numpy()],
        "point": parsed["point"].numpy().tolist(),
        "tags": [[tag.decode() for tag in tags] for tags in parsed["tags"].to_list()],
    }


def parse_sequence(record):
    context, lists = tf.io.parse_single_sequence_example(
        base64.b64decode(record),
        {"title": tf.io.FixedLenFeature([], tf.string)},
        {"tokens": tf.io.RaggedFeature(tf.int64), "score": tf.io.FixedLenSequenceFeature([], tf.float32)},
    )
    return {
        "title": context["title"].numpy().decode(),
        "tokens": lists["tokens"].to_list(),
        "score": lists["score"].numpy().tolist(),
    }


def load_run(folder):
    """By tag, the plugin that would show it and its points."""
    run = plugin_event_accumulator.EventAccumulator(folder).Reload()

    def value_of(plugin, event):
        values = tf.make_ndarray(event.tensor_proto)
        if plugin == "images":
            return {"size": [int(size) for size in values[:2]], "shape": tf.io.decode_png(values[2]).shape.as_list()}
        return values.item().decode() if plugin == "text" else values.tolist()

    plugins = {tag: run.SummaryMetadata(tag).plugin_data.plugin_name for tag in run.Tags()["tensors"]}
    return {
        tag: {"plugin": plugin, "points": [[event.step, value_of(plugin, event)] for event in run.Tensors(tag)]}
        for tag, plugin in plugins.items()
    }


def run_queue(path):
    """Nothing but the added runner fills the queue."""
    with tf.Graph().as_default() as graph, v1.Session(config=v1.ConfigProto(operation_timeout_in_ms=60_000)) as session:
        v1.train.import_meta_graph(path)
        [runner] = graph.get_collection(v1.GraphKeys.QUEUE_RUNNERS)
        coordinator = tf.train.Coordinator()
        threads = v1.train.start_queue_runners(session, coordinator)
        values = [int(session.run("dequeue:0")) for _ in range(3)]
        coordinator.request_stop()
        coordinator.join(threads)
        return {"values": values, "closed_by": [kind.__name__ for kind in runner.queue_closed_exception_types]}


def save_local_model(folder):
    """A model with a local variable only, and an asset named like a Windows drive. TensorFlow loads it again."""
    asset = f"{os.path.dirname(folder)}/x:y.txt"
    with open(asset, "w") as file:
        file.write("words")
    with tf.Graph().as_default(), v1.Session() as session:
        v1.get_local_variable("count", initializer=1.0)
        builder = v1.saved_model.Builder(folder)
        builder.add_meta_graph_and_variables(session, ["serve"], assets_collection=[tf.constant(asset)])
        builder.save()
    with tf.Graph().as_default(), v1.Session() as session:
        v1.saved_model.load(session, ["serve"], folder)
    return os.listdir(f"{folder}/variables")


request = json.load(sys.stdin)
report = {
    "tensors": parse_tensors(request["tensors"]),
    "widened": {name: widen(name) for name in request["narrowFloats"]},
    "checkpoints": {name: restore(folder) for name, folder in request["checkpoints"].items()},
    "objects": restore_objects(request["objects"]),
    "examples": parse_examples(request["examples"]),
    "sequence": parse_sequence(request["sequence"]),
    "runs": [load_run(folder) for folder in request["runs"]],
    "localModel": save_local_model(request["localModel"]),
    "queue": run_queue(request["metaGraph"]),
}
json.dump(report, sys.stdout)
