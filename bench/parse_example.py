"""Prints the best MB/s of tf.io.parse_example on one thread. The spec and the batches come as JSON on stdin."""

import base64
import json
import sys
import time

import tensorflow as tf

ROUNDS = 15
# Passes inside one call of the graph, so that Python's overhead does not count against TensorFlow.
PASSES = 20

tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)
request = json.load(sys.stdin)
spec = {name: tf.io.FixedLenFeature(each["shape"], each["dtype"]) for name, each in request["spec"].items()}
batches = [[base64.b64decode(record) for record in batch] for batch in request["batches"]]
size = sum(len(record) for batch in batches for record in batch)
# The optimizer would notice that every pass gives the same result.
tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})


@tf.function
def parse(tensors):
    return [tf.io.parse_example(tensor, spec)[next(iter(spec))] for tensor in tensors]


tensors = [tf.constant(batch) for batch in batches] * PASSES
best = 0
for _ in range(ROUNDS):
    start = time.perf_counter()
    parse(tensors)
    best = max(best, size * PASSES / (time.perf_counter() - start) / 1e6)
print(best)
