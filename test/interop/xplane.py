"""Profiles three products of matrices, and counts the events in the file that TensorFlow's profiler wrote."""
import glob
import json
import sys

import tensorflow as tf
from tensorflow.tsl.profiler.protobuf import xplane_pb2

folder = json.load(sys.stdin)
with tf.profiler.experimental.Profile(folder):
    for _ in range(3):
        tf.matmul(tf.ones([4, 4]), tf.ones([4, 4]))
[path] = glob.glob(f"{folder}/**/*.xplane.pb", recursive=True)
with open(path, "rb") as file:
    space = xplane_pb2.XSpace.FromString(file.read())
planes = [
    {"name": plane.name, "lines": len(plane.lines), "events": sum(len(line.events) for line in plane.lines)}
    for plane in space.planes
]
json.dump({"path": path, "planes": planes}, sys.stdout)
