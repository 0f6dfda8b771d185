"""Makes models and safetensors files for tfwire to read, or loads what tfwire made of them."""
import json
import sys

import keras
import ml_dtypes
import numpy as np
import safetensors
import safetensors.numpy
import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

X = np.array([[1, 2, 3], [-1, 0, 2]], np.float32)


def as_json(array):
    return {"dtype": array.dtype.name, "shape": list(array.shape), "hex": array.tobytes().hex()}


def from_json(tensor):
    dtype = getattr(ml_dtypes, tensor["dtype"], tensor["dtype"])
    return np.frombuffer(bytes.fromhex(tensor["hex"]), dtype).reshape(tensor["shape"])


def network():
    keras.utils.set_random_seed(1)
    layers = keras.layers
    hidden = [layers.Dense(4, name="hidden"), layers.BatchNormalization(name="norm"), layers.Dense(2, name="out")]
    return keras.Sequential([keras.Input((3,)), *hidden], name="net")


def make(folder, tensors):
    model = network()
    model.export(f"{folder}/export", verbose=False)
    tf.train.Checkpoint(model=model).write(f"{folder}/training/ckpt")
    function = tf.function(model).get_concrete_function(tf.TensorSpec((None, 3)))
    tf.io.write_graph(convert_variables_to_constants_v2(function).graph, folder, "frozen.pb", as_text=False)
    sliced = tf.train.experimental.MaxShardSizePolicy(max_shard_size=600)
    wide = tf.train.Checkpoint(wide=tf.Variable(np.arange(400, dtype=np.float32)), step=tf.Variable(1.0))
    wide.write(f"{folder}/sliced/ckpt", tf.train.CheckpointOptions(experimental_sharding_callback=sliced))
    arrays = {name: from_json(tensor) for name, tensor in tensors.items()}
    safetensors.numpy.save_file(arrays, f"{folder}/theirs.safetensors", {"format": "np"})
    return {variable.path: as_json(variable.numpy()) for variable in model.weights}


def predictions(path):
    """Through the objects, through the signature, and through a session, as TensorFlow Serving loads a model."""
    loaded = tf.saved_model.load(path)
    [by_signature] = loaded.signatures["serving_default"](tf.constant(X)).values()
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        signature = tf.compat.v1.saved_model.load(session, ["serve"], path).signature_def["renamed"]
        [given], [wanted] = signature.inputs.values(), signature.outputs.values()
        by_session = session.run(wanted.name, {given.name: X})
    return [loaded.serve(X).numpy().tolist(), by_signature.numpy().tolist(), by_session.tolist()]


def restored_slices(prefix):
    root = tf.train.Checkpoint(wide=tf.Variable(tf.zeros(400)), step=tf.Variable(0.0))
    root.read(prefix).assert_consumed()
    return [float(tf.reduce_sum(root.wide)), float(root.step)]


def stored(path):
    with open(path, "rb") as file:
        tensors = safetensors.deserialize(file.read())
    return {name: {"shape": each["shape"], "hex": bytes(each["data"]).hex()} for name, each in tensors}


def load(folder, changes):
    model = network()
    before = model(X).numpy().tolist()
    for variable in model.weights:
        if variable.path in changes:
            variable.assign(from_json(changes[variable.path]))
    restored = network()
    tf.train.Checkpoint(model=restored).read(f"{folder}/training/ckpt").assert_existing_objects_matched()
    with safetensors.safe_open(f"{folder}/ours.safetensors", "np") as file:
        metadata = file.metadata()
    return {
        "before": before,
        "expected": model(X).numpy().tolist(),
        "copy": predictions(f"{folder}/copy"),
        "inPlace": predictions(f"{folder}/export"),
        "restored": restored(X).numpy().tolist(),
        "sliced": [restored_slices(f"{folder}/sliced/{name}") for name in ("kept", "changed")],
        "ours": stored(f"{folder}/ours.safetensors"),
        "metadata": metadata,
        "exported": {name: as_json(each) for name, each in safetensors.numpy.load_file(f"{folder}/exported").items()},
    }


request = json.load(sys.stdin)
json.dump({"make": make, "load": load}[request.pop("step")](**request), sys.stdout)
