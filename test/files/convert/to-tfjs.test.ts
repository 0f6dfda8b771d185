// The numbers are held against TensorFlow's in test/interop/convert.test.ts. This checks what TensorFlow.js is given.
import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { freezeModel, toTfjs } from "../../../src/files/index.ts";
import { allOps } from "../../../src/graph/tfjs/ops.ts";
import { GraphDef } from "../../../src/index.ts";
import { bareGraph, constant, frozenOf, INPUT, node, nodesIn, opsIn, savedModel } from "../../support/graphs.ts";

const ops = await savedModel("ops");
const converted = async (signature) => toTfjs(await freezeModel(ops, { signature }));
const convertedGraph = async (nodes) => toTfjs(await frozenOf(nodes));

const REFUSED = {
  unknown_ops: ['Lgamma (node "gamma")', 'Digamma (node "cond/inner")', "RandomUniform"],
  large_values: [
    '1099511627776, which does not fit int32 (node "offset")',
    "1e+300, which does not fit float32",
    "Mul of int64 by 1000003",
  ],
  other_precisions: ["Mul on float64", "Cast to float16", "AddV2 on uint8"],
  other_attributes: [
    ...["for its output batch_mean", "AvgPool3D with SAME", "MaxPool with strides across", "a repeated label"],
    ...["LeakyRelu with alpha Infinity", "as an output of complex64", "a string that is not UTF-8"],
  ],
};

/** Asserts all that the loader takes for granted. */
function assertLoadable({ modelTopology, weightSpecs, weightData, signature }, label) {
  const nodes = nodesIn(modelTopology);
  const names = nodes.map(({ name }) => name);
  assert.equal(new Set(names).size, names.length, label);
  for (const { op, input, attr } of nodes) {
    const { isNative, attrs = {} } = allOps().get(op);
    assert.ok(isNative, `${label}: ${op}`);
    for (const [name, value] of Object.entries(attrs))
      assert.ok(value === undefined || name in attr || name === "output_shapes", `${op}.${name}`);
    for (const name of input)
      assert.match(name, /^(Identity|NoOp)$/.test(op) ? /^[^:]+(:\d+)?$/ : /^[^:^]+(:\d+)?$/, label);
  }
  const constants = nodes.filter(({ op }) => op === "Const").map(({ name }) => name);
  assert.deepEqual(weightSpecs.map(({ name }) => name).sort(), constants.sort(), label);
  const sizes = weightSpecs.map(({ dtype, shape }) =>
    shape.reduce((size, each) => size * each, dtype === "bool" ? 1 : 4),
  );
  if (label !== "strings")
    assert.equal(
      weightData.byteLength,
      sizes.reduce((sum, size) => sum + size, 0),
      label,
    );
  const functions = modelTopology.library.function;
  assert.ok(
    functions.every((each) => Array.isArray(each.signature.inputArg)),
    label,
  );
  const ends = [
    ...Object.values(signature.outputs).map(({ name }) => name),
    ...functions.flatMap(({ ret }) => Object.values(ret)),
  ];
  assert.equal(new Set(ends).size, ends.length, label);
  for (const end of ends) assert.equal(nodes[names.indexOf(end.replace(/:0$/, ""))].op, "Identity", label);
}

test("every op is left in a form that TensorFlow.js has", async () => {
  const names = [...ops.signatures.keys()].filter((name) => !(name in REFUSED));
  assert.ok(names.length > 20);
  for (const name of names) assertLoadable(await converted(name), name);
});

test("the loops of TensorFlow 1 become functions, and its conditions stay", async () => {
  for (const name of [
    "branching",
    "tensorflow1",
    "tensorflow1_loops",
    "convolutional_frozen",
    "cropping_frozen",
    "recurrent_frozen",
  ]) {
    const frozen = name.endsWith("frozen")
      ? freezeModel(bareGraph(name), { outputs: ["Identity"] })
      : freezeModel(await savedModel(name));
    const model = await toTfjs(await frozen);
    assertLoadable(model, name);
    assert.equal(opsIn(model.modelTopology).has("StatelessWhile"), /branching|loops|recurrent/.test(name), name);
  }
});

test("a graph without shapes has its channels worked out, which tells the groups of a convolution", async () => {
  const filled = (name, ...shape) =>
    constant(
      name,
      "DT_FLOAT",
      `tensor_shape { ${shape.map((size) => `dim { size: ${size} }`).join(" ")} } float_val: 1`,
    );
  const window = { strides: "list { i: [1, 1, 1, 1] }", padding: 's: "SAME"' };
  const { modelTopology } = await convertedGraph([
    ...[INPUT, filled("first", 1, 1, 3, 4), filled("second", 1, 1, 4, 6), constant("last", "DT_INT32", "int_val: -1")],
    node("a", "Conv2D", ["x", "first"], window),
    node("b", "Relu", ["a"]),
    node("c", "ConcatV2", ["a", "b", "last"], { N: "i: 2" }),
    node("y", "Conv2D", ["c", "second"], window),
  ]);
  assert.deepEqual(
    modelTopology.node.filter(({ op }) => op === "Split").map(({ attr }) => attr.num_split.i),
    ["2", "2"],
  );
});

test("what cannot be converted is refused in one error, which names each op", async () => {
  for (const [name, parts] of Object.entries(REFUSED)) {
    const { code, message } = await converted(name).catch((error) => error);
    assert.equal(code, "UNSUPPORTED");
    for (const part of parts) assert.ok(message.includes(part), message);
  }
  const many = Array.from({ length: 8 }, (_, at) =>
    node(at < 7 ? `n${at}` : "y", "Zeta", [at > 0 ? `n${at - 1}` : "x"]),
  );
  await assert.rejects(convertedGraph([INPUT, ...many]), /Zeta \(nodes "n0", .*"n4" and 3 more\)$/);
});

test("an attribute that the table lacks, or that must have its default, is refused", async () => {
  await assert.rejects(
    convertedGraph([INPUT, node("y", "Relu", ["x"], { slope: "f: 2" })]),
    /Relu with the attribute "slope"/,
  );
  await assert.rejects(convertedGraph([INPUT, node("y", "ConcatV2", ["x", "x"])]), /ConcatV2 without N/);
  const nearest = node("y", "CropAndResize", ["x", "x", "x", "x"], { method: 's: "nearest"' });
  await assert.rejects(convertedGraph([INPUT, nearest]), /another method than the default/);
});

test("a node that lacks inputs is a damaged graph", async () => {
  await assert.rejects(convertedGraph([INPUT, node("y", "Div", ["x"])]), {
    code: "BAD_FORMAT",
    message: /2 or more inputs.*"y"/,
  });
});

test("a damaged graph is converted or gets one of our errors", async () => {
  const graphs = [bareGraph("recurrent_frozen"), bareGraph("cropping_frozen")].map((graph) => [graph, ["Identity"]]);
  for (const signature of ["lists", "einsum", "compiled", "conditions", "slices", "images", "counts", "indexing"]) {
    const { graph, outputs } = await freezeModel(ops, { signature });
    graphs.push([graph, Object.keys(outputs)]);
  }
  const names = [...allOps().keys(), "Enter", "Exit", "NextIteration", "Bitcast", "VarHandleOp"];
  const pick = (items, at) => items[at % items.length];
  const damages = [
    (each, _, at) => each.input.splice(at % 3, 1),
    (each, all, at) => each.input.splice(at % 3, 1, pick(all, at).name),
    (each, _, at) => each.attr.delete(pick([...each.attr.keys()], at)),
    (each, all, at) =>
      each.attr.set(
        pick([...each.attr.keys(), "T"], at),
        pick([...pick(all, at).attr.values(), { value: undefined }], at),
      ),
    (each, _, at) => Object.assign(each, { op: pick(names, at) }),
  ];
  const damaged = fc.asyncProperty(
    fc.constantFrom(...graphs),
    fc.array(fc.tuple(fc.constantFrom(...damages), fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 }),
    async ([graph, outputs], steps) => {
      const copy = GraphDef.decode(GraphDef.encode(graph));
      const all = nodesIn(copy).filter(({ op }) => op !== "Const");
      for (const [damage, where, at] of steps) damage(pick(all, where), nodesIn(copy), at);
      await freezeModel(copy, { outputs })
        .then(toTfjs)
        .catch((error) => assert.equal(error.name, "FileError", error.stack));
    },
  );
  await fc.assert(damaged, { seed: 1, numRuns: 100, endOnFailure: true });
});

test("TensorFlow's defaults are put back", async () => {
  const { modelTopology } = await convertedGraph([
    INPUT,
    node("y", "FusedBatchNorm", Array(5).fill("x"), { is_training: "b: false" }),
  ]);
  assert.deepEqual(modelTopology.node[1].attr.epsilon, { f: Math.fround(1e-4) });
  assert.deepEqual(modelTopology.versions, { producer: 0, minConsumer: 0 });
});

test("weights lie end to end: a bool in a byte, an int64 in four, a string after its length", async () => {
  const constants = [
    constant("flags", "DT_BOOL", "tensor_shape { dim { size: 3 } } bool_val: [true, false]"),
    constant("id", "DT_INT64", "int64_val: -2"),
    constant("word", "DT_STRING", 'string_val: "ab"'),
    constant("half", "DT_HALF", "half_val: 15360"),
  ];
  const frozen = await frozenOf(constants, [], { outputs: ["flags", "id", "word", "half"] });
  const { weightSpecs, weightData } = await toTfjs(frozen);
  assert.deepEqual(
    weightSpecs.map(({ dtype }) => dtype),
    ["bool", "int32", "string", "float32"],
  );
  assert.equal(Buffer.from(weightData).toString("hex"), "010000 feffffff 020000006162 0000803f".replaceAll(" ", ""));
});

test("the signature has the model's names, with the dtypes that TensorFlow.js holds", async () => {
  const { signature } = await toTfjs(await freezeModel(await savedModel("branching")));
  assert.deepEqual(signature.inputs.ids, { name: "ids:0", dtype: "DT_INT32", tensorShape: { dim: [{ size: "-1" }] } });
  assert.deepEqual(Object.keys(signature.outputs), ["y"]);
});

test("the frozen model is left as it is, and each result has its own buffer", async () => {
  const frozen = await freezeModel(await savedModel("branching"));
  const before = structuredClone(frozen);
  const first = await toTfjs(frozen);
  structuredClone(first.weightData, { transfer: [first.weightData] });
  assert.deepEqual(frozen, before);
  assert.ok((await toTfjs(frozen)).weightData.byteLength > 0);
});

test("constants are not expanded past maxBytes, and only a frozen model is taken", async () => {
  const huge = constant("y", "DT_FLOAT", "tensor_shape { dim { size: 1000000000000 } } float_val: 1");
  await assert.rejects(convertedGraph([huge]), { code: "TOO_LARGE", option: "maxBytes" });
  await assert.rejects(toTfjs(ops), /a model from freezeModel/);
  await assert.rejects(
    toTfjs({ ...(await frozenOf([INPUT, node("y", "Neg", ["x"])])), inputs: {} }),
    /not among the inputs/,
  );
});

test.run();
