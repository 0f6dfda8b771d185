"""Reads the sets that writeShards wrote, and writes one as TensorFlow names its shards."""
import json
import sys

import tensorflow as tf

request = json.load(sys.stdin)
folder = request["folder"]
SPEC = {
    "id": tf.io.FixedLenFeature([], tf.int64),
    "score": tf.io.FixedLenFeature([], tf.float32),
    "name": tf.io.FixedLenFeature([], tf.string),
}


def shard_names(prefix, count):
    return [
        tf.raw_ops.ShardedFilename(basename=f"{folder}/{prefix}", shard=index, num_shards=count).numpy().decode()
        for index in range(count)
    ]


def read(prefix, count, compression):
    pattern = tf.raw_ops.ShardedFilespec(basename=f"{folder}/{prefix}", num_shards=count).numpy().decode()
    names = sorted(tf.io.gfile.glob(pattern))
    rows = []
    for batch in tf.data.TFRecordDataset(names, compression_type=compression).batch(100):
        columns = {name: column.numpy().tolist() for name, column in tf.io.parse_example(batch, SPEC).items()}
        rows += [[str(i), s, n.decode()] for i, s, n in zip(columns["id"], columns["score"], columns["name"])]
    return {"hasItsNames": names == shard_names(prefix, count), "rows": rows}


for index, name in enumerate(shard_names("theirs", 3)):
    with tf.io.TFRecordWriter(name, "GZIP") as writer:
        for number in range(5 * index, 5 * index + 5):
            writer.write(str(number).encode())

matches = {
    pattern: sorted(name[len(folder) + 1 :] for name in tf.io.gfile.glob(f"{folder}/{pattern}"))
    for pattern in request["patterns"]
}
json.dump({"sets": [read(**each) for each in request["sets"]], "matches": matches}, sys.stdout)
