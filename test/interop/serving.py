"""Serves a real SavedModel through TensorFlow Serving's calls, with grpcio.

It prints its port and the model's own answer as a line of JSON, and ends when its input does.
"""

import concurrent.futures
import json
import pathlib
import sys
import tempfile
import threading

import grpc
import tensorflow as tf
from google.protobuf import descriptor_pb2, message_factory
from tensorflow.core.protobuf import saved_model_pb2

SCHEMA = (pathlib.Path(__file__).parents[2] / "fixtures/more.binpb").read_bytes()
CLASSES = message_factory.GetMessages(descriptor_pb2.FileDescriptorSet.FromString(SCHEMA).file)


def message(name, **fields):
    return CLASSES[f"tensorflow.serving.{name}"](**fields)


class Scorer(tf.Module):
    def __init__(self):
        self.weights = tf.Variable([0.5, -2.0])

    @tf.function(input_signature=[tf.TensorSpec([None, 2])])
    def predict(self, x):
        y = tf.linalg.matvec(x, self.weights) + 0.25
        return {"y": y, "text": tf.strings.as_string(y, precision=2), "rank": tf.cast(tf.argsort(y), tf.int64)}

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
    def regress(self, inputs):
        x = tf.io.parse_example(inputs, {"x": tf.io.FixedLenFeature([2], tf.float32)})["x"]
        return {"outputs": self.predict(x)["y"]}


folder = tempfile.TemporaryDirectory()
scorer = Scorer()
tf.saved_model.save(scorer, folder.name, {"serving_default": scorer.predict, "regress": scorer.regress})
model = tf.saved_model.load(folder.name)
saved = saved_model_pb2.SavedModel.FromString(pathlib.Path(folder.name, "saved_model.pb").read_bytes())


def check(spec, context):
    if spec.name == "stuck":
        ended = threading.Event()
        if context.add_callback(ended.set):
            ended.wait()
    if spec.name == "deadline":
        context.abort(grpc.StatusCode.ABORTED, f"{context.time_remaining()} {dict(context.invocation_metadata())['authorization']}")
    if spec.name != "scorer" or (spec.HasField("version") and spec.version.value != 1):
        context.abort(grpc.StatusCode.NOT_FOUND, f"no model «{spec.name}»: 100% sure")


def predict(request, context):
    check(request.model_spec, context)
    inputs = {name: tf.io.parse_tensor(proto.SerializeToString(), proto.dtype) for name, proto in request.inputs.items()}
    response = message("PredictResponse")
    for name, tensor in model.signatures[request.model_spec.signature_name or "serving_default"](**inputs).items():
        if name in request.output_filter or not request.output_filter:
            response.outputs[name].ParseFromString(tf.make_tensor_proto(tensor).SerializeToString())
    return response


def scores(spec, batch, context):
    check(spec, context)
    examples = [example.SerializeToString() for example in batch.example_list.examples]
    return model.signatures["regress"](inputs=tf.constant(examples))["outputs"].numpy().tolist()


def regressions(values):
    return {"regressions": [{"value": value} for value in values]}


def regress(request, context):
    return message("RegressionResponse", result=regressions(scores(request.model_spec, request.input, context)))


def classify(request, context):
    rows = [{"classes": [{"label": "good", "score": score}]} for score in scores(request.model_spec, request.input, context)]
    return message("ClassificationResponse", result={"classifications": rows})


def multi_inference(request, context):
    results = [{"regression_result": regressions(scores(task.model_spec, request.input, context))} for task in request.tasks]
    return message("MultiInferenceResponse", results=results)


def metadata(request, context):
    check(request.model_spec, context)
    signatures = message("SignatureDefMap")
    for name, signature in saved.meta_graphs[0].signature_def.items():
        signatures.signature_def[name].ParseFromString(signature.SerializeToString())
    response = message("GetModelMetadataResponse")
    response.metadata["signature_def"].Pack(signatures)
    return response


def status(request, context):
    check(request.model_spec, context)
    return message("GetModelStatusResponse", model_version_status=[{"version": 1, "state": "AVAILABLE"}])


def service(name, **calls):
    handlers = {
        call: grpc.unary_unary_rpc_method_handler(answer, type(message(request)).FromString, lambda m: m.SerializeToString())
        for call, (answer, request) in calls.items()
    }
    return grpc.method_handlers_generic_handler(f"tensorflow.serving.{name}", handlers)


prediction_service = service(
    "PredictionService",
    Predict=(predict, "PredictRequest"),
    Regress=(regress, "RegressionRequest"),
    Classify=(classify, "ClassificationRequest"),
    MultiInference=(multi_inference, "MultiInferenceRequest"),
    GetModelMetadata=(metadata, "GetModelMetadataRequest"),
)
model_service = service("ModelService", GetModelStatus=(status, "GetModelStatusRequest"))
server = grpc.server(concurrent.futures.ThreadPoolExecutor(4), [prediction_service, model_service])
port = server.add_insecure_port("127.0.0.1:0")
server.start()
answer = model.signatures["serving_default"](x=tf.constant([[1.0, 2.0], [3.0, 4.0]]))["y"].numpy().tolist()
print(json.dumps({"port": port, "y": answer}), flush=True)
sys.stdin.read()
server.stop(0)
