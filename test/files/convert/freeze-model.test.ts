import assert from "node:assert/strict";
import { test } from "uvu";
import { freezeModel, memoryDirectory, openSavedModel, writeCheckpoint } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { fromText, GraphDef, graphConstants, SavedModel } from "../../../src/index.ts";
import { casePath } from "../../support/cases.ts";
import { KERAS_EXPORT, matrix } from "../../support/checkpoints.ts";
import { fixturePath } from "../../support/files.ts";
import {
  bareGraph,
  call,
  constant,
  frozenOf,
  functionOf,
  graphOf,
  INPUT,
  node,
  nodesIn,
  opsIn,
  savedModel,
} from "../../support/graphs.ts";
import { float32 } from "../../support/tensors.ts";

const outline = ({ graph }) => graph.node.map(({ name, op, input }) => `${name} = ${op}(${input})`);
const holds = (graph, tensor) => [...graphConstants(graph).values()].some(({ data }) => `${data}` === `${tensor.data}`);

/** A SavedModel from `x` to `y` with these nodes, and with `more` in its MetaGraphDef. */
async function modelOf(nodes, weights = {}, more = "") {
  const tensor = (name) => `key: "${name}" value { name: "${name}:0" dtype: DT_FLOAT }`;
  const signature = `signature_def { key: "only" value { inputs { ${tensor("x")} } outputs { ${tensor("y")} } } }`;
  const message = fromText(SavedModel, `meta_graphs { graph_def { ${nodes.join(" ")} } ${signature} ${more} }`);
  const directory = memoryDirectory({ "saved_model.pb": SavedModel.encode(message) });
  await writeCheckpoint(directory, "variables/variables", weights);
  return openSavedModel(directory);
}

const variable = (name, op = "VariableV2") =>
  node(name, op, [], { dtype: "type: DT_FLOAT", shape: "shape { dim { size: 2 } }" });
const ADDS_W = [INPUT, variable("w"), node("y", "AddV2", ["x", "w"])];

/** The nodes and the saver that restore `w` from the key `stored`. */
const restoring = (slice = "") => [
  [
    constant("names", "DT_STRING", 'tensor_shape { dim { size: 1 } } string_val: "stored"'),
    constant("slices", "DT_STRING", `tensor_shape { dim { size: 1 } } string_val: "${slice}"`),
    node("read", "RestoreV2", ["names", "names", "slices"]),
    node("restore", "Assign", ["w", "read"]),
  ],
  'saver_def { restore_op_name: "restore" }',
];

test("a Keras model becomes plain ops and constants, under the signature's names", async () => {
  const model = await openSavedModel(localDirectory(KERAS_EXPORT));
  const before = structuredClone(model.metaGraph);
  const { graph, inputs, outputs } = await freezeModel(model);
  assert.deepEqual(inputs, { keras_tensor: { name: "keras_tensor:0", dtype: "float32", shape: [-1, 3] } });
  assert.equal(outputs.output_0.name, "output_0:0");
  assert.equal(graph.library, undefined);
  assert.doesNotMatch([...opsIn(graph)].join(), /Var|Call|NoOp/);
  const checkpoint = await model.variables();
  const [kernel] = [...(await checkpoint.weights()).keys()].filter((name) => name.endsWith("kernel"));
  assert.ok(holds(graph, await checkpoint.read(kernel)));
  assert.deepEqual(model.metaGraph, before);
});

test("conditions and loops get their variables as values, and lose assertions and a counter", async () => {
  const model = await savedModel("branching");
  const { graph } = await freezeModel(model);
  const ops = opsIn(graph);
  assert.ok(ops.has("While") && ops.has("If") && ops.has("GatherV2"));
  assert.doesNotMatch([...ops].join(), /Var|Resource|Assert|Call/);
  assert.doesNotMatch(JSON.stringify(graph.library.function.map(({ signature }) => signature.inputArg)), /"type":20\b/);
  assert.ok(holds(graph, await (await model.variables()).read("table")));
  assert.ok(nodesIn(graph).every(({ input }) => input.every((name) => name[0] !== "^")));
});

test("a model of TensorFlow 1 gets each part of a partitioned variable, and loses its branch for training", async () => {
  const model = await savedModel("tensorflow1");
  const { graph } = await freezeModel(model);
  const { data } = await (await model.variables()).read("parts");
  assert.deepEqual(
    graphConstants(graph).get("parts/part_1").data,
    data.filter((_, at) => at % 6 >= 3),
  );
  assert.doesNotMatch([...opsIn(graph)].join(), /Var|Assign|Random|Ref/);
  // The constants of the other condition must stay tied to their branches.
  assert.equal(graph.node.filter(({ op, input }) => op === "Const" && input.length > 0).length, 2);
});

test("a loop of TensorFlow 1 is no cycle", async () => {
  const ops = opsIn((await freezeModel(await savedModel("tensorflow1_loops"))).graph);
  assert.ok(ops.has("NextIteration"));
  assert.doesNotMatch([...ops].join(), /Var|Ref/);
});

test("a variable's key is the one that the saver restores, or without a saver its name", async () => {
  const [nodes, saver] = restoring();
  const weights = { w: float32(1, 2), stored: float32(3, 4) };
  const valueIn = async (model) => graphConstants((await freezeModel(await model)).graph).get("w");
  assert.deepEqual(await valueIn(modelOf([...ADDS_W, ...nodes], weights, saver)), weights.stored);
  assert.deepEqual(await valueIn(modelOf(ADDS_W, weights)), weights.w);
});

test("a checkpoint that does not fit the graph is refused", async () => {
  for (const [slice, stored, message] of [
    ["", matrix(2, 1, 2), /"stored": expected float32 \[2\].*found float32 \[2,1\]/],
    ["3 2,2", float32(1, 2, 3), /expected a slice within \[3\]/],
  ]) {
    const [nodes, saver] = restoring(slice);
    await assert.rejects(freezeModel(await modelOf([...ADDS_W, ...nodes], { stored }, saver)), {
      code: "BAD_FORMAT",
      message,
    });
  }
});

test("what the outputs need beside inputs and weights is refused, in one error", async () => {
  const [nodes, saver] = restoring();
  const model = await modelOf(
    [
      ...[INPUT, variable("w"), variable("local"), variable("set", "VarHandleOp"), ...nodes],
      node("step", "AssignAdd", ["w", "x"]),
      node("init", "AssignVariableOp", ["set", "x"]),
      node("value", "ReadVariableOp", ["set"]),
      ...[node("table", "HashTableV2"), node("rate", "Placeholder"), constant("path", "DT_STRING", "")],
      node("y", "AddN", ["w", "local", "value", "table", "rate", "path", "^step"]),
    ],
    { stored: float32(1, 2) },
    `${saver} asset_file_def { tensor_info { name: "path:0" } filename: "words" }
    collection_def { key: "legacy_init_op" value { node_list { value: "init" } } }`,
  );
  const { code, message } = await freezeModel(model).catch((error) => error);
  assert.equal(code, "UNSUPPORTED");
  for (const part of [
    'AssignAdd on the variable "w" (node "step")',
    'AssignVariableOp on the variable "set" (node "init")',
    'does not restore (node "local")',
    'HashTableV2 that has to be set up (node "table")',
    'does not feed (node "rate")',
    'an asset (node "path")',
  ]) {
    assert.ok(message.includes(part), message);
  }
});

test("a handle that may be either of two variables is refused", async () => {
  const handles = ["a", "b"].map((name) => variable(name, "VarHandleOp"));
  const nodes = [INPUT, ...handles, node("either", "Merge", ["a", "b"]), node("y", "ReadVariableOp", ["either"])];
  await assert.rejects(freezeModel(await modelOf(nodes)), /Merge on the variable "a"/);
});

test("a variable's shape and state are read from its value", async () => {
  const readers = [
    node("size", "VariableShape", ["w"]),
    node("ready", "VarIsInitializedOp", ["w"]),
    node("rows", "ResourceGatherNd", ["w", "x"]),
  ];
  const nodes = [INPUT, variable("w", "VarHandleOp"), ...readers, node("y", "Pack", ["size", "ready", "rows"])];
  assert.deepEqual(outline(await freezeModel(await modelOf(nodes, { w: float32(1, 2) }))).slice(1, -2), [
    "w = Const()",
    "size = Shape(w)",
    "ready = Const()",
    "rows = GatherNd(w,x)",
  ]);
});

test("the signature must be there, and have plain tensors", async () => {
  const model = await savedModel("ops");
  await assert.rejects(freezeModel(model), { code: "AMBIGUOUS", option: "signature", message: /"unary"/ });
  await assert.rejects(freezeModel(model, { signature: "none" }), { code: "NOT_FOUND", option: "signature" });
  await assert.rejects(
    freezeModel(await openSavedModel(localDirectory(casePath("saved_model/tf1")))),
    /a signature, found none/,
  );
  await assert.rejects(
    freezeModel(await openSavedModel(localDirectory(fixturePath("models/text_model")))),
    /plain tensor for "ragged"/,
  );
});

test("arguments of the wrong kind are refused, and a signal is heeded", async () => {
  const model = await savedModel("branching");
  await assert.rejects(freezeModel(savedModel("branching")), /await it first/);
  await assert.rejects(freezeModel(model, { outputs: ["y"] }), { path: "options.outputs" });
  await assert.rejects(freezeModel(graphOf([INPUT])), { path: "options.outputs" });
  await assert.rejects(frozenOf([INPUT], [], { signature: "a" }), { path: "options.signature" });
  await assert.rejects(freezeModel(model, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a bare graph is cut to its outputs, and its placeholders are the inputs", async () => {
  const nodes = [
    INPUT,
    node("unused", "Placeholder"),
    node("halves", "Unpack", ["x"]),
    node("y", "Greater", ["halves", "halves:1"]),
  ];
  const frozen = await frozenOf(nodes, [], { outputs: ["y:0", "halves:1"] });
  assert.deepEqual(outline(frozen), ["x = Placeholder()", "halves = Unpack(x)", "y = Greater(halves,halves:1)"]);
  assert.deepEqual(Object.keys(frozen.inputs), ["x"]);
  assert.deepEqual(frozen.outputs["halves:1"], { name: "halves:1", dtype: "float32", shape: undefined });
  assert.notEqual(frozen.outputs.y.dtype, "float32");
  await assert.rejects(frozenOf(ADDS_W), {
    code: "UNSUPPORTED",
    message: /expected a frozen graph.*VariableV2 \(node "w"\)/,
  });
});

test("freezing a frozen graph again changes no op", async () => {
  const first = await freezeModel(bareGraph("cropping_frozen"), { outputs: ["Identity"] });
  const second = await freezeModel(GraphDef.decode(GraphDef.encode(first.graph)), { outputs: ["Identity"] });
  assert.deepEqual(
    [opsIn(second.graph), second.inputs, second.outputs],
    [opsIn(first.graph), first.inputs, first.outputs],
  );
});

test("each call is inlined on its own, and an output is found by its name", async () => {
  const indices = functionOf("f", [["top", "TopKV2", ["a", "a"]]], "top:indices:0");
  const frozen = await frozenOf([INPUT, node(...call("first", "f", "x")), node("y", "f", ["first"])], [indices]);
  assert.deepEqual(outline(frozen).slice(1), [
    "top = TopKV2(x,x)",
    "top_1 = TopKV2(top:1,top:1)",
    "y = Identity(top_1:1)",
  ]);
});

const CALLS_F = [INPUT, node(...call("y", "f", "x"))];
const DAMAGED = [
  [[node("y", "Neg", ["z"]), node("z", "Neg", ["y"])], [], /without cycles.*"y"/],
  [[node("y", "Neg", ["lost"])], [], /a node named "lost", an input of "y"/],
  [[INPUT], [], /a node named "y", found none/],
  [[INPUT, INPUT], [], /one node named "x"/],
  [[INPUT, node("same", "Identity", ["x"]), node("y", "Neg", ["same:1"])], [], /"same" to have an output 1/],
  [CALLS_F, [], /a function named "f"/],
  [
    CALLS_F,
    [functionOf("f", [call("c", "g", "a")], "c:output:0"), functionOf("g", [call("c", "f", "a")], "c:output:0")],
    /call themselves/,
  ],
  [CALLS_F, [functionOf("f", [["c", "f", ["a"]]], "c:r:0")], /call themselves, found "f"/],
  [CALLS_F, [functionOf("f", [], "lost:y:0")], /"lost" in function "f"/],
  [CALLS_F, [functionOf("f", [["n", "TopKV2", ["a"]]], "n:other:0")], /an output named "other"/],
  [CALLS_F, [functionOf("f", [["n", "Strange", ["a"]]], "n:second:0")], /outputs of op "Strange"/],
  [CALLS_F, [functionOf("f", [], "a").replace("type: DT_FLOAT", 'type_attr: "T"')], /template/],
  [[INPUT, node("y", "f", ["x", "x"])], [functionOf("f", [], "a")], /1 arguments for function "f", found 2/],
  [[INPUT, node("y", "While", ["x"])], [], /functions that fit .* "y"/],
];

test("a damaged graph gets an error that names the fault", async () => {
  for (const [nodes, functions, message] of DAMAGED) {
    await assert.rejects(frozenOf(nodes, functions), { name: "FileError", code: "BAD_FORMAT", message });
  }
});

/** Functions `f0` up to `f<count>`, each of which has these nodes for the name of the next. */
const chainOf = (count, nodesFor) => [
  ...Array.from({ length: count }, (_, at) => functionOf(`f${at}`, nodesFor(`f${at + 1}`), "c:output:0")),
  functionOf(`f${count}`, [["n", "Neg", ["a"]]], "n:y:0"),
];
const CALLS_CHAIN = [INPUT, node(...call("y", "f0", "x"))];

test("calls may nest deeply, but not multiply without end", async () => {
  const deep = await frozenOf(
    CALLS_CHAIN,
    chainOf(5000, (next) => [call("c", next, "a")]),
  );
  assert.deepEqual(outline(deep), ["x = Placeholder()", "n = Neg(x)", "y = Identity(n)"]);
  const doubling = chainOf(60, (next) => [call("b", next, "a"), call("c", next, "b:output:0")]);
  await assert.rejects(frozenOf(CALLS_CHAIN, doubling), { code: "TOO_LARGE", option: "maxBytes" });
});

test("conditions nest no deeper than maxDepth", async () => {
  const nested = chainOf(4, (next) => [["c", "Case", ["a", "a"], { branches: `list { func { name: "${next}" } }` }]]);
  assert.equal((await frozenOf(CALLS_CHAIN, nested)).graph.library.function.length, 4);
  await assert.rejects(frozenOf(CALLS_CHAIN, nested, { maxDepth: 3 }), { option: "maxDepth" });
});

test.run();
