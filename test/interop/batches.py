"""Saves seeded random pipelines of batched ragged and sparse values, and loads them, or tfwire's copies of them."""
import json
import random
import sys

import numpy as np
import tensorflow as tf
from makers.json_forms import of_dataset

Dataset = tf.data.Dataset
DTYPES = [tf.int64, tf.int32, tf.float32, tf.float64, tf.string, tf.bool, tf.uint8, tf.float16, tf.complex64]


def values(rng, shape):
    numbers = np.array([rng.randrange(200) for _ in range(int(np.prod(shape)))], np.int64).reshape(shape)
    dtype = rng.choice(DTYPES)
    return tf.strings.as_string(numbers) if dtype == tf.string else tf.cast(numbers, dtype)


def ragged(rng, count):
    nested, rows = [], count
    for _ in range(rng.randint(1, 3)):
        uniform = rng.choice([None, None, None, 2])
        nested.append((uniform, [uniform or rng.randrange(4) for _ in range(rows)]))
        rows = sum(nested[-1][1])
    result = values(rng, [rows] + [rng.randint(1, 3) for _ in range(rng.choice([0, 0, 1, 2]))])
    splits = rng.choice([tf.int32, tf.int64])
    for uniform, lengths in reversed(nested):
        if uniform:
            size, nrows = tf.constant(uniform, splits), tf.constant(len(lengths), splits)
            result = tf.RaggedTensor.from_uniform_row_length(result, size, nrows)
        else:
            result = tf.RaggedTensor.from_row_lengths(result, tf.constant(lengths, splits))
    return Dataset.from_tensor_slices(result)


def sparse(rng, count):
    shape = [count] + [rng.randint(1, 3) for _ in range(rng.randint(1, 3))]
    indices = np.array([at for at in np.ndindex(*shape) if rng.random() < 0.4], np.int64).reshape(-1, len(shape))
    return Dataset.from_tensor_slices(tf.SparseTensor(indices, values(rng, [len(indices)]), shape))


def var_len(rng, count):
    examples = [tf.train.Example() for _ in range(count)]
    for example in examples:
        example.features.feature["x"].bytes_list.value.extend(b"\xff" * size for size in range(rng.randrange(4)))
    feature = tf.io.VarLenFeature(tf.string)
    records = Dataset.from_tensor_slices([example.SerializeToString() for example in examples])
    return records.map(lambda record: tf.io.parse_single_example(record, {"x": feature})["x"])


def dense(rng, count):
    return Dataset.from_tensor_slices(values(rng, [count, 2]))


def structure(rng, count, depth=0):
    if depth == 2 or rng.random() < 0.5:
        return rng.choice([ragged, ragged, sparse, var_len, dense])(rng, count)
    parts = [structure(rng, count, depth + 1) for _ in range(2)]
    return Dataset.zip(tuple(parts) if rng.random() < 0.5 else dict(zip("ba", parts)))


def restacked(dataset):
    """A function's results are stored whole, so the next batch holds parts that are batches themselves."""
    return dataset.map(lambda *parts: parts if len(parts) > 1 else parts[0])


def pipeline(rng, in_steps=False):
    sizes = [rng.randint(1, 3) for _ in range(rng.randint(1, 3))]
    # Only the outermost batch can be short: TensorFlow refuses to batch batches of two sizes.
    count = int(np.prod(sizes[:-1])) * rng.randint(2, 5)
    if rng.random() < 0.2:
        inner = [rng.choice([2, None]) for _ in range(rng.randrange(3))]
        source = Dataset.range(count).map(lambda n: tf.fill([n % 4] + [size or n % 3 for size in inner], n))
        dataset = source.ragged_batch(sizes[0])
    else:
        dataset = structure(rng, count).batch(sizes[0], drop_remainder=count % sizes[0] == 0 and rng.random() < 0.5)
    for size in sizes[1:]:
        if rng.random() < 0.3 or in_steps:
            dataset = restacked(dataset)
        dataset = dataset.batch(size)
    if rng.random() < 0.1:
        dataset = dataset.map(lambda *parts: tf.experimental.Optional.from_value(parts))
    return dataset, len(sizes)


def load(path):
    in_sequence = lambda shards: shards.flat_map(lambda elements: elements)
    return of_dataset("elements", Dataset.load(path, reader_func=in_sequence))


def run(path, seed=None):
    if seed is None:
        return load(path)
    dataset, depth = pipeline(random.Random(seed))
    dataset.save(path, shard_func=lambda *_: tf.constant(0, tf.int64))
    if depth < 3:
        return load(path)
    # Of three batches stacked at once, TensorFlow 2.19 makes row splits that do not fit together. In steps it is right.
    return of_dataset("elements", pipeline(random.Random(seed), in_steps=True)[0])


print(json.dumps([run(**job) for job in json.load(sys.stdin)]))
