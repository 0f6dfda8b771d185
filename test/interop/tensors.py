"""Parses SequenceExamples with tf.io.parse_sequence_example, and rounds numbers to TensorFlow's narrow floats."""
import json
import sys

import ml_dtypes
import numpy as np
import tensorflow as tf
from makers.json_forms import of_outcome, of_value


def context_feature(dtype, shape=None, default=None):
    return tf.io.RaggedFeature(dtype) if shape is None else tf.io.FixedLenFeature(shape, dtype, default)


def list_feature(dtype, shape=None, allowMissing=False):
    return tf.io.RaggedFeature(dtype) if shape is None else tf.io.FixedLenSequenceFeature(shape, dtype, allowMissing)


def parse(records, context, featureLists):
    serialized = tf.constant([bytes.fromhex(record) for record in records], tf.string)
    context = {name: context_feature(**spec) for name, spec in context.items()}
    lists = {name: list_feature(**spec) for name, spec in featureLists.items()}
    return of_outcome(lambda: of_value(tf.io.parse_sequence_example(serialized, context, lists)))


def narrow(dtype, values):
    rounded = np.array(values, np.float32).astype(getattr(ml_dtypes, dtype, dtype))
    return rounded.view(f"u{rounded.itemsize}").tolist()


JOBS = {job.__name__: job for job in (parse, narrow)}
print(json.dumps([JOBS[each.pop("job")](**each) for each in json.load(sys.stdin)]))
