"""Reads tfwire's TFRecord files with TensorFlow, and writes files that are flushed and not closed."""
import json
import shutil
import sys

import tensorflow as tf
from makers.json_forms import of_blob, of_dataset

request = json.load(sys.stdin)


def read(path, compression):
    return of_dataset("records", tf.data.TFRecordDataset(path, compression), lambda record: of_blob(record.numpy()))


def copy_at_each_flush(path, compression, records):
    """The copy with the number n holds the first n records."""
    with tf.io.TFRecordWriter(path, compression) as writer:
        for count in range(len(records) + 1):
            if count > 0:
                writer.write(bytes.fromhex(records[count - 1]))
            writer.flush()
            shutil.copy(path, f"{path}.{count}")


for each in request["flush"]:
    copy_at_each_flush(**each)
print(json.dumps([read(**each) for each in request["read"]]))
