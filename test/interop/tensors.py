"""Parses Examples and SequenceExamples with tf.io, and rounds numbers to TensorFlow's narrow floats."""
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


def columns(records, spec):
    serialized = tf.constant([bytes.fromhex(record) for record in records], tf.string)
    parsed = tf.io.parse_example(serialized, {name: context_feature(**each) for name, each in spec.items()})

    def plain(value):
        if isinstance(value, tf.RaggedTensor):
            return {"values": plain(value.values), "rowSplits": value.row_splits.numpy().tolist()}
        return [each.hex() if isinstance(each, bytes) else str(each) for each in value.numpy().ravel().tolist()]

    return {name: plain(value) for name, value in parsed.items()}


def narrow(dtype, values):
    rounded = np.array(values, np.float32).astype(getattr(ml_dtypes, dtype, dtype))
    return rounded.view(f"u{rounded.itemsize}").tolist()


JOBS = {job.__name__: job for job in (parse, columns, narrow)}
print(json.dumps([JOBS[each.pop("job")](**each) for each in json.load(sys.stdin)]))
