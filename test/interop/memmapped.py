"""Opens tfwire's memmapped packages with TensorFlow's C++ reader, which Python has no binding for. Needs g++."""
import json
import subprocess
import sys
from pathlib import Path

import tensorflow as tf

request = json.load(sys.stdin)
folder = Path(request["folder"])
program = folder / "memmapped"


def compile_program():
    command = ["g++", "-std=c++17", "-w", "-DNDEBUG", Path(__file__).with_suffix(".cc"), "-o", program]
    command += tf.sysconfig.get_compile_flags() + tf.sysconfig.get_link_flags()
    search = [tf.sysconfig.get_lib()]
    root = Path(sys.prefix)
    # In a conda environment, Abseil and protobuf are packages of their own.
    if (root / "conda-meta").is_dir():
        search.append(root / "lib")
        command += [f"-I{root}/include", f"-L{root}/lib", "-Wl,--copy-dt-needed-entries", "-labsl_status", "-lprotobuf"]
    subprocess.run(command + [f"-Wl,-rpath,{path}" for path in search], check=True)


def extract(package, region):
    copy = folder / f"{package}.{region.split('/')[-1]}.region"
    subprocess.run([program, folder / package, region, copy], check=True)
    return copy


def run_graph(package, output):
    """ImmutableConst maps any file that it is given, so each node is pointed at the copy of its region."""
    graph = tf.compat.v1.GraphDef.FromString(extract(package, "memmapped_package://.").read_bytes())
    mapped = [node for node in graph.node if node.op == "ImmutableConst"]
    for node in mapped:
        region = node.attr["memory_region_name"]
        region.s = bytes(extract(package, region.s.decode()))
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        tf.import_graph_def(graph, name="")
        return {"mapped": [node.name for node in mapped], "output": session.run(output).tolist()}


compile_program()
regions = {name: extract("written", f"memmapped_package://{name}").read_bytes().hex() for name in request["regions"]}
json.dump({"regions": regions, "graph": run_graph("converted", "sum:0")}, sys.stdout)
