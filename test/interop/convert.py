"""Makes models and tells what TensorFlow computes with them, runs frozen graphs, and describes ops."""
import contextlib
import json
import os
import sys

import numpy as np
import tensorflow as tf
from google.protobuf.json_format import MessageToDict
from tensorflow.python.framework import op_def_registry

BATCH_SIZES = 2, 3


def to_json(tensor):
    array = np.asarray(tensor)
    if array.dtype.kind in "OSU":
        return {"dtype": "string", "shape": array.shape, "values": [tf.compat.as_text(each) for each in array.flat]}
    values = [each if np.isfinite(each) else json.dumps(each) for each in array.astype("float64").ravel().tolist()]
    return {"dtype": array.dtype.name, "shape": array.shape, "values": values}


def from_json(tensor):
    return np.array(tensor["values"], object if tensor["dtype"] == "string" else tensor["dtype"]).reshape(tensor["shape"])


def runs_of(compute, specs, ranges={}):
    """Results for random inputs. A size that is left open differs from run to run."""
    runs = []
    for batch in BATCH_SIZES:
        rng = np.random.default_rng(batch)
        inputs = {}
        for name, spec in sorted(specs.items()):
            shape = [size or batch + 3 * axis for axis, size in enumerate(spec.shape)]
            low, high = ranges.get(name, (-1, 1) if spec.dtype.is_floating else (0, 10))
            values = rng.uniform(low, high, shape) if spec.dtype.is_floating else rng.integers(low, high, shape)
            inputs[name] = np.char.mod("w%d", values) if spec.dtype == tf.string else values.astype(spec.dtype.name)
        outputs = compute(inputs)
        runs.append({"inputs": {k: to_json(v) for k, v in inputs.items()}, "outputs": {k: to_json(v) for k, v in outputs.items()}})
    return runs


def signature_runs(function, ranges={}):
    compute = lambda inputs: function(**{name: tf.constant(value) for name, value in inputs.items()})
    return runs_of(compute, function.structured_input_signature[1], ranges)


def session_of(path, regions={}):
    with open(path, "rb") as file:
        graph_def = tf.compat.v1.GraphDef.FromString(file.read())
    # Python cannot open a package, but the op maps any file that it is given.
    for node in graph_def.node:
        if node.op == "ImmutableConst":
            node.attr["memory_region_name"].s = regions[node.attr["memory_region_name"].s.decode()].encode()
    with tf.Graph().as_default() as graph:
        tf.import_graph_def(graph_def, name="")
    return tf.compat.v1.Session(graph=graph)


def run_graph(session, inputs, outputs):
    return session.run({name: f"{name}:0" for name in outputs}, {f"{name}:0": value for name, value in inputs.items()})


def make_models(folder, names=None):
    import keras
    import tf_keras
    from makers import model_cases as models

    made = {}
    for name in names or models.MAKERS:
        path, outputs = os.path.join(folder, name), models.OUTPUTS.get(name)
        for each in keras, tf_keras:
            each.utils.set_random_seed(1)
        models.MAKERS[name](path)
        if outputs:
            session = session_of(path)
            runs = runs_of(lambda inputs: run_graph(session, inputs, outputs), {"x": session.graph.get_tensor_by_name("x:0")})
        else:
            loaded = tf.saved_model.load(path)
            runs = signature_runs(loaded.signatures["serving_default"])
        made[name] = {"path": path, "outputs": outputs, "runs": runs}
    return made


def make_op_cases(folder):
    from makers import op_cases

    path = os.path.join(folder, "ops")
    op_cases.save(path)
    loaded = tf.saved_model.load(path)
    ranges = {name: row[2:] for name, row in op_cases.INPUTS.items()}
    return {name: {"path": path, "signature": name, "runs": signature_runs(loaded.signatures[name], ranges)} for name in op_cases.CASES}


def run_frozen(graphs):
    """Feeds and fetches by the signature's names. The graph of a memmapped package comes with a file for each region."""
    results = []
    for graph in graphs:
        session = session_of(graph["path"], graph.get("regions"))
        runs = [run_graph(session, {k: from_json(v) for k, v in run["inputs"].items()}, run["outputs"]) for run in graph["runs"]]
        results.append([{name: to_json(value) for name, value in run.items()} for run in runs])
    return results


def predict(path, x):
    return to_json(tf.saved_model.load(path).signatures["serving_default"](x=tf.constant(x, "float32"))["y"])


def describe_ops(ops):
    return {op: MessageToDict(op_def_registry.get(op)) for op in ops}


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        answers = {job: globals()[job](**arguments) for job, arguments in json.load(sys.stdin).items()}
    json.dump(answers, sys.stdout)
