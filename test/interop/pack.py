"""Parses records with TensorFlow, and reads the table that they came from with Python's own csv and json."""
import csv
import json
import sys

import numpy as np
import tensorflow as tf

CONVERT = {"int64": np.int64, "float32": np.float32, "string": lambda text: text.encode()}


def shown(values):
    return [value.hex() if isinstance(value, bytes) else repr(value) for value in values]


def parsed(job):
    spec = {name: tf.io.VarLenFeature(tf.as_dtype(dtype)) for name, dtype in job["dtypes"].items()}
    paths = sorted(tf.io.gfile.glob(job["pattern"]))
    for record in tf.data.TFRecordDataset(paths, compression_type=job["compression"]):
        yield {name: shown(value.values.numpy()) for name, value in tf.io.parse_single_example(record, spec).items()}


def expected(job):
    with open(job["input"], encoding="utf-8-sig", newline="") as file:
        if job["input"].endswith(".csv"):
            rows = [{name: [cell] for name, cell in row.items() if cell} for row in csv.DictReader(file)]
        else:
            rows = [json.loads(line) for line in file]
    for row in rows:
        lists = {name: value if isinstance(value, list) else [value] for name, value in row.items()}
        yield {name: shown(map(CONVERT[dtype], lists.get(name, []))) for name, dtype in job["dtypes"].items()}


json.dump([{"parsed": list(parsed(job)), "expected": list(expected(job))} for job in json.load(sys.stdin)], sys.stdout)
