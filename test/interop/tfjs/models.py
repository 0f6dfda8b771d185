"""Whole models with seeded weights. Each maker saves one at the path that it is given."""
import keras
import numpy as np
import tensorflow as tf
import tf_keras
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

v1 = tf.compat.v1
MAKERS = {}
# For a maker of a bare graph, the names of its outputs.
OUTPUTS = {}


def maker(function):
    MAKERS[function.__name__] = function


def seeded(model):
    """Moves biases and statistics from their first values of 0 and 1, which would hide a mix-up."""
    rng = np.random.default_rng(0)
    for weight in model.weights:
        if len(weight.shape) == 1 and "float" in str(weight.dtype):
            weight.assign(weight.numpy() + rng.uniform(-0.2, 0.2, weight.shape).astype("float32"))
    return model


def chain(k, shape, *layers, dtype="float32"):
    return seeded(k.Sequential([k.Input(shape, dtype=dtype, name="x"), *layers]))


def export(model, path):
    model.export(path, verbose=False)


@maker
def dense(path):
    L = keras.layers
    a, b = keras.Input([4], name="a"), keras.Input([3], name="b")
    hidden = L.Dropout(0.5)(L.Dense(8, "relu")(L.Concatenate()([a, b])))
    export(seeded(keras.Model({"a": a, "b": b}, {"score": L.Dense(1)(hidden), "classes": L.Dense(3, "softmax")(hidden)})), path)


def convolutional(k):
    L = k.layers
    return chain(
        k, [16, 16, 3], L.Conv2D(8, 3, padding="same"), L.BatchNormalization(epsilon=1e-4), L.ReLU(), L.MaxPooling2D(),
        L.SeparableConv2D(8, 3, dilation_rate=2), L.Conv2DTranspose(4, 3, 2), L.UpSampling2D(), L.Conv2D(4, 3, groups=2),
        L.LayerNormalization(), L.AveragePooling2D(3, padding="same"), L.Flatten(), L.Dense(5),
    )


def attending(k):
    L = k.layers
    ids = k.Input([7], dtype="int64", name="ids")
    x = L.Embedding(10, 16, mask_zero=True)(ids)
    x = L.LayerNormalization()(x + L.MultiHeadAttention(2, 8)(x, x, use_causal_mask=True))
    return seeded(k.Model(ids, L.Dense(3)(L.GlobalAveragePooling1D()(L.Dense(32, "gelu")(x)))))


def recurrent(k):
    L = k.layers
    layers = L.Embedding(10, 6, mask_zero=True), L.Bidirectional(L.LSTM(5, return_sequences=True)), L.GRU(4), L.Dense(2)
    return chain(k, [None], *layers, dtype="int32")


for build in convolutional, attending, recurrent:
    MAKERS[build.__name__] = lambda path, build=build: export(build(keras), path)
    MAKERS[f"{build.__name__}_keras2"] = lambda path, build=build: build(tf_keras).save(path)


@maker
def mobilenet(path):
    model = keras.applications.MobileNetV2([32, 32, 3], weights=None, classes=10, classifier_activation=None)
    # With its first statistics, the signal would die out long before the last layer.
    for layer in model.layers:
        layer.momentum = 0.0
    model(np.random.default_rng(0).uniform(-1, 1, [16, 32, 32, 3]).astype("float32"), training=True)
    export(seeded(model), path)


class Branching(tf.Module):
    def __init__(self):
        self.table, self.then, self.other = (tf.Variable(tf.random.normal(shape)) for shape in ([10, 4], [4, 4], [4]))
        self.calls = tf.Variable(0)

    @tf.function(input_signature=[tf.TensorSpec([None, 4], name="x"), tf.TensorSpec([None], "int64", "ids")])
    def __call__(self, x, ids):
        self.calls.assign_add(1)
        tf.debugging.assert_less(ids, tf.constant(10, "int64"))
        for step in tf.range(4):
            x = tf.cond(step % 2 == 0, lambda: tf.tanh(x @ self.then), lambda: x * self.other + tf.gather(self.table, ids))
        return {"y": tf.cond(tf.shape(x)[0] > 2, lambda: x + self.other, lambda: x @ self.then)}


@maker
def branching(path):
    module = Branching()
    tf.saved_model.save(module, path, module.__call__)


def save_v1(path, build):
    v1.disable_control_flow_v2()
    with tf.Graph().as_default(), v1.Session() as session:
        v1.set_random_seed(0)
        x = v1.placeholder("float32", [None, 5, 4], "input")
        y = build(x)
        session.run(v1.global_variables_initializer())
        v1.saved_model.simple_save(session, path, {"x": x}, {"y": y})
    v1.enable_control_flow_v2()


@maker
def tensorflow1(path):
    def build(x):
        parts = v1.get_variable("parts", [4, 6], partitioner=v1.fixed_size_partitioner(2, axis=1))
        bias = v1.get_variable("bias", [6], use_resource=False)
        y = tf.nn.relu(tf.tensordot(x, tf.convert_to_tensor(parts), 1) + bias)
        train = lambda: tf.nn.dropout(y, 0.5) + v1.assign_add(bias, tf.ones([6]))
        y = tf.cond(v1.placeholder_with_default(False, []), train, lambda: y + bias)
        return y * tf.cond(tf.shape(x)[0] > 2, lambda: tf.constant(2.0), lambda: tf.constant(3.0))

    save_v1(path, build)


@maker
def tensorflow1_loops(path):
    def build(x):
        old, new = (v1.get_variable(f"w{flag}", [4, 4], use_resource=flag) for flag in (False, True))
        step = lambda state, row: tf.cond(row[0, 0] > 0, lambda: tf.tanh(state @ old + row), lambda: state @ tf.square(new))
        return tf.map_fn(lambda rows: tf.scan(step, rows[:, None]), x)

    save_v1(path, build)


def save_frozen(model, path):
    function = tf.function(lambda x: model(x)).get_concrete_function(tf.TensorSpec(model.inputs[0].shape, model.inputs[0].dtype, "x"))
    with open(path, "wb") as file:
        file.write(convert_variables_to_constants_v2(function).graph.as_graph_def().SerializeToString())


for build in convolutional, attending, recurrent:
    MAKERS[f"{build.__name__}_frozen"] = lambda path, build=build: save_frozen(build(keras), path)
    OUTPUTS[f"{build.__name__}_frozen"] = ["Identity"]
