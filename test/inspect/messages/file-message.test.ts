import assert from "node:assert/strict";
import { test } from "uvu";
import { codecNamed } from "../../../src/cli/type-names.ts";
import { fromText, toJsonString } from "../../../src/index.ts";
import { typeLabel } from "../../../src/inspect/messages/types.ts";
import { allCodecs } from "../../../src/reflect/codec-for.ts";
import { field, hex, join } from "../../support/bytes.ts";
import { fails, fileWith, inspected, succeeds } from "../../support/command.ts";

const NODE = 'name: "x" op: "NoOp"';
const SAMPLES = {
  SavedModel: `meta_graphs { graph_def { node { ${NODE} } } }`,
  GraphDef: `node { ${NODE} }`,
  MetaGraphDef: 'meta_info_def { tags: "serve" }',
  OpList: 'op { name: "Abs" input_arg { name: "x" type_attr: "T" } }',
  Example: 'features { feature { key: "a" value { int64_list { value: 1 } } } }',
  SequenceExample: 'feature_lists { feature_list { key: "s" value { feature { int64_list { value: 1 } } } } }',
  TensorProto: "dtype: DT_FLOAT tensor_shape {} float_val: 1",
  Event: 'wall_time: 1 file_version: "brain.Event:2"',
  MemmappedFileSystemDirectory: 'element { offset: 64 name: "memmapped_package://w" length: 4 }',
  QueueRunnerDef: 'queue_name: "q" enqueue_op_name: "Enqueue" close_op_name: "q_Close" cancel_op_name: "q_Close_1"',
  CheckpointState: 'model_checkpoint_path: "ckpt-1" all_model_checkpoint_paths: "ckpt-1"',
  NodeDef: `${NODE} input: "y" device: "/cpu:0"`,
  FunctionDefLibrary: 'function { signature { name: "f" } ret { key: "y" value: "x" } }',
  TrackableObjectGraph: 'nodes { children { node_id: 1 local_name: "model" } } nodes {}',
  Summary: 'value { tag: "loss" simple_value: 0.5 }',
  DistributedSnapshotMetadata: 'element_spec: "\\212\\002\\004\\022\\000\\030\\t" compression: "GZIP"',
  StatusProto: 'code: INTERNAL message: "it broke"',
};

for (const [name, text] of Object.entries(SAMPLES)) {
  test(`inspect tells ${name} in binary, JSON and text`, async () => {
    const codec = codecNamed(name);
    const message = fromText(codec, text);
    for (const [format, content] of Object.entries({
      binary: codec.encode(message),
      json: toJsonString(codec, message),
      text,
    })) {
      const report = await inspected(fileWith(content));
      assert.deepEqual([report.type, report.format], [codec.typeName, format]);
    }
  });
}

test("inspect tells a graph from a newer TensorFlow, and says what it did not know", async () => {
  const binary = await inspected(fileWith(field(1, hex("0a0178 12044e6f4f70 f80101"))));
  assert.deepEqual([binary.type, binary.nodes], ["tensorflow.GraphDef", 1]);
  assert.match(binary.notes[0], /1 unknown field \(field 31 of NodeDef\)/);
  const text = await inspected(fileWith(`node { ${NODE} novelty: 1 }`));
  assert.deepEqual([text.type, text.nodes], ["tensorflow.GraphDef", 1]);
  assert.match(text.notes[0], /novelty/);
});

test("inspect shows the raw fields of a message that tells no type", async () => {
  const { stdout } = await succeeds(["inspect", fileWith(join(hex("f80105"), field(40, hex("0807"))))]);
  assert.match(stdout, /does not tell its type[\s\S]*31: 5\n {2}40 \{\n {4}1: 7[\s\S]*decode --type NAME/);
});

test("decode asks for a type where several fit, and takes the only one that does", async () => {
  await fails(["decode", fileWith('name: "x"')], 1, /fits several types.*--type/);
  await fails(["decode", fileWith(hex("0801"))], 1, /naming its type with --type/);
  const { stdout } = await succeeds(["decode", fileWith("compute_level: CARDINALITY_COMPUTE_LOW")]);
  assert.deepEqual(JSON.parse(stdout), { computeLevel: "CARDINALITY_COMPUTE_LOW" });
});

test("codecNamed finds every type by its full and its short name, in any letter case", () => {
  for (const codec of allCodecs().values()) {
    assert.equal(codecNamed(codec.typeName.toUpperCase()), codec);
    assert.equal(typeLabel(codecNamed(typeLabel(codec).toLowerCase())), typeLabel(codec));
  }
});

test("codecNamed takes the library's export names, type URLs and a name's end", () => {
  for (const [name, typeName] of [
    ["Summary_Value", "tensorflow.Summary.Value"],
    ["DatasetOptions", "tensorflow.data.Options"],
    ["type.googleapis.com/tensorflow.Example", "tensorflow.Example"],
    ["MetaInfoDef", "tensorflow.MetaGraphDef.MetaInfoDef"],
  ]) {
    assert.equal(codecNamed(name).typeName, typeName);
  }
  assert.throws(() => codecNamed("graph"), /similar names: GraphDef/);
});

test.run();
