"""Writes seeded logs into request["folder"], then prints what TensorBoard's loaders find there."""

import json
import os
import random
import subprocess
import sys

import grpc
import numpy as np
import tensorboard_data_server
import tensorflow as tf
from tensorboard import context
from tensorboard.backend.event_processing import data_provider, plugin_event_multiplexer
from tensorboard.data import grpc_provider
from tensorboard.plugins import base_plugin
from tensorboard.plugins.hparams import api_pb2, backend_context, list_session_groups, metadata, summary_v2
from tensorboard.util import tensor_util

v1 = tf.compat.v1
request = json.load(sys.stdin)
folder = request["folder"]
rng = random.Random(request["seed"])


def summary_of(**value):
    return v1.Summary(value=[v1.Summary.Value(**value)])


def start_event(step):
    return v1.Event(wall_time=1, step=step, session_log=v1.SessionLog(status=v1.SessionLog.START))


def some_hparams():
    return {"rate": rng.random(), "layers": rng.randrange(9), "name": rng.choice(["adam", "é", ""]), "bias": rng.random() < 0.5}


def some_values():
    return [rng.gauss(0, 1) for _ in range(rng.randrange(1, 20))]


def steps_of_attempts():
    """Each attempt resumes a little before or after the place where the last one stopped."""
    step = 0
    for _ in range(rng.randrange(1, 5)):
        steps = range(step, step + rng.randrange(1, 12))
        yield steps
        step = max(0, steps.stop + rng.randrange(-9, 2))


def write_tf2(run):
    for attempt, steps in enumerate(steps_of_attempts()):
        writer = tf.summary.create_file_writer(run)
        with writer.as_default():
            if attempt == 0 or rng.random() < 0.7:
                tf.raw_ops.ImportEvent(writer=writer._resource, event=start_event(steps.start).SerializeToString())
            summary_v2.hparams(some_hparams())
            for step in steps:
                tf.summary.scalar(rng.choice(["loss", "train/accuracy"]), rng.random(), step)
                tf.summary.histogram("weights", some_values(), step, buckets=4)
                tf.summary.text("notes", "1", step)
        writer.close()
        # Names hold a counter that is not padded, so that 10 would come before 9.
        (name,) = [name for name in os.listdir(run) if name.endswith(".v2")]
        os.rename(f"{run}/{name}", f"{run}/events.out.tfevents.{attempt}")


def old_summary():
    """The forms of TensorFlow 1 and of PyTorch, whose new style is a tensor with float_val."""
    form = rng.randrange(4)
    if form == 0:
        return v1.Summary.FromString(tf.raw_ops.HistogramSummary(tag="weights", values=some_values()).numpy())
    if form == 1:
        about = v1.SummaryMetadata(plugin_data={"plugin_name": "scalars"})
        return summary_of(tag="new", metadata=about, tensor={"dtype": "DT_FLOAT", "float_val": [rng.random()]})
    return summary_of(tag=f"loss{form}", simple_value=rng.random())


def write_events(path, events):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with tf.io.TFRecordWriter(path) as writer:
        for event in events:
            writer.write(event.SerializeToString())


def write_old(run, versions):
    for attempt, steps in enumerate(steps_of_attempts()):
        version = rng.choice(versions if attempt else versions[:1])
        events = [v1.Event(wall_time=1, file_version=f"brain.Event:{version}")] if version else []
        if attempt == 0 or rng.random() < 0.7:
            events.append(start_event(steps.start))
        if rng.random() < 0.3:
            events.append(v1.Event(wall_time=1, graph_def=b""))
        if rng.random() < 0.5:
            hparams = summary_v2.hparams_pb(some_hparams())
            hparams.value[0].ClearField("tensor")
            events.append(v1.Event(wall_time=1))
            events[-1].summary.ParseFromString(hparams.SerializeToString())
        for step in steps:
            events += [v1.Event(wall_time=rng.random(), step=step, summary=old_summary()) for _ in range(3)]
        write_events(f"{run}/events.out.tfevents.{attempt}", events)


def plain_hparams(hparams):
    return {name: getattr(value, value.WhichOneof("kind")) for name, value in hparams.items()}


def load(logdir, **options):
    multiplexer = plugin_event_multiplexer.EventMultiplexer(size_guidance={"tensors": 0}, **options)
    return multiplexer.AddRunsFromDirectory(logdir).Reload()


def series_of(run, plugin):
    tags = run.PluginTagToContent(plugin) if plugin in run.ActivePlugins() else []
    return {
        tag: [[each.step, each.wall_time, np.float32(tensor_util.make_ndarray(each.tensor_proto)).tolist()] for each in points]
        for tag in tags
        if (points := run.Tensors(tag))
    }


def hparams_of(run):
    if "hparams" not in run.ActivePlugins():
        return {}
    content = run.PluginTagToContent("hparams")[metadata.SESSION_START_INFO_TAG]
    return plain_hparams(metadata.parse_session_start_info_plugin_data(content).hparams)


def runs_of(multiplexer):
    runs = {name: multiplexer.GetAccumulator(name) for name in multiplexer.Runs()}
    return {
        name: {"scalars": series_of(run, "scalars"), "histograms": series_of(run, "histograms"), "hparams": hparams_of(run)}
        for name, run in runs.items()
    }


def default_loader_runs(logdir, runs):
    """The points that TensorBoard shows by default, which come from its data server. `runs` gives the hyperparameters."""
    port_file = f"{folder}/port"
    flags = ["--logdir", logdir, "--host", "127.0.0.1", "--port", "0", "--port-file", port_file, "--reload", "once"]
    flags += ["--samples-per-plugin", "scalars=all,histograms=all", "--die-after-stdin", "--verbose"]
    command = [tensorboard_data_server.server_binary(), *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        next(line for line in server.stderr if "Finished load cycle" in line)
        address = f"127.0.0.1:{int(open(port_file).read())}"
        stub = grpc_provider.make_stub(grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]))
        provider = grpc_provider.GrpcDataProvider(address, stub)
        query = {"ctx": context.RequestContext(), "experiment_id": "", "downsample": 10**6}
        scalars = provider.read_scalars(plugin_name="scalars", **query)
        histograms = provider.read_tensors(plugin_name="histograms", **query)
        server.kill()

    def series(tags, *value_of):
        return {tag: [[each.step, each.wall_time, *(get(each) for get in value_of)] for each in points] for tag, points in tags.items()}

    return {
        name: {
            "scalars": series(scalars.get(name, {}), lambda each: each.value),
            "histograms": series(histograms.get(name, {})),
            "hparams": run["hparams"],
        }
        for name, run in runs.items()
    }


def hparams_table(logdir):
    """The rows of TensorBoard's HPARAMS page."""
    provider = data_provider.MultiplexerDataProvider(load(logdir), logdir)
    backend = backend_context.Context(base_plugin.TBContext(data_provider=provider))
    query = api_pb2.ListSessionGroupsRequest(slice_size=100, allowed_statuses=api_pb2.Status.values())
    groups = list_session_groups.Handler(context.RequestContext(), backend, "", query).run().session_groups
    return {
        group.name: {"hparams": plain_hparams(group.hparams), "metrics": {each.name.tag: each.value for each in group.metric_values}}
        for group in groups
    }


for index in range(12):
    write_tf2(f"{folder}/seeded/tf2/{index}")
    write_old(f"{folder}/seeded/v2/{index}", [2, 2, 1, None])
    write_old(f"{folder}/seeded/v1/{index}", [None, 1])

unpurged = runs_of(load(f"{folder}/seeded", purge_orphaned_data=False))
json.dump(
    {
        "runs": default_loader_runs(f"{folder}/seeded", unpurged),
        "unpurged": unpurged,
        "table": hparams_table(f"{folder}/written"),
    },
    sys.stdout,
)
