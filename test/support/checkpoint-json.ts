// A checkpoint in the form that the fixtures' expected.json uses.
import assert from "node:assert/strict";
import { TrackableObjectGraph, tensorFromProto } from "../../src/index.ts";
import { utf8 } from "./bytes.ts";
import { protoJson } from "./meta-graph-json.ts";
import { blobJson, tensorJson } from "./tensor-json.ts";

/** The fixtures' only variants are optionals of one tensor. */
function optionalsJson({ dtype, shape, data }) {
  return { dtype, shape, values: data.map(({ tensors }) => ({ optional: tensorJson(tensorFromProto(tensors[0])) })) };
}

export async function checkpointJson(checkpoint) {
  const tensors = [];
  for (const [key, entry] of checkpoint.entries) {
    const tensor = await checkpoint.read(key);
    assert.deepEqual(entry, { dtype: tensor.dtype, shape: tensor.shape });
    const toJson = tensor.dtype === "variant" ? optionalsJson : tensorJson;
    tensors.push({ key: key.length > 256 ? blobJson(utf8(key)) : key, tensor: toJson(tensor) });
  }
  const graph = await checkpoint.objectGraph();
  return { tensors, ...(graph && { object_graph: protoJson(TrackableObjectGraph, graph) }) };
}
