// TensorFlow makes the models and computes their outputs. TensorFlow.js must give the same from what we convert.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { test } from "uvu";
import { freezeModel, openMemmapped, toTfjs } from "../../src/files/index.ts";
import { attrOf } from "../../src/graph/attrs.ts";
import { allOps } from "../../src/graph/tfjs/ops.ts";
import { fromJson, GraphDef, OpDef } from "../../src/index.ts";
import { succeeds } from "../support/command.ts";
import { temporaryFolder } from "../support/files.ts";
import { opsIn } from "../support/graphs.ts";
import { runPython } from "./python.ts";
import { faultOf, faultsOf, frozenOf, loaded, tf, tfjsOps } from "./tfjs/run.ts";

const folder = temporaryFolder();
const {
  make_op_cases: opCases,
  make_models: models,
  describe_ops: registry,
} = runPython("convert.py", {
  make_op_cases: { folder },
  make_models: { folder },
  describe_ops: { ops: [...allOps().keys()] },
});

async function exported({ path, signature, outputs }, format, name) {
  const output = `${folder}/${name}.${format}`;
  const picks = outputs ? ["--outputs", outputs.join()] : signature ? ["--signature", signature] : [];
  await succeeds(["export", path, "--to", format, "--output", output, ...picks]);
  return output;
}

for (const [name, made] of Object.entries(opCases)) {
  test(`TensorFlow.js computes the ops of ${name} as TensorFlow does`, async () => {
    assert.deepEqual(await faultsOf(await loaded(await frozenOf(made)), made.runs), []);
  });
}

for (const [name, made] of Object.entries(models)) {
  test(`TensorFlow.js gives the outputs of the model ${name} from an exported folder`, async () => {
    // A model whose signal dies out would pass whatever we did to it.
    const [first, second] = made.runs.map(({ outputs }) => Object.values(outputs)[0].values);
    assert.ok(first.every(Number.isFinite) && first.some((value, at) => Math.abs(value - second[at]) > 1e-3));
    const fetchFunc = async (path) => new Response(await readFile(path));
    const model = await tf.loadGraphModel(`${await exported(made, "tfjs", name)}/model.json`, { fetchFunc });
    assert.deepEqual(await faultsOf(model, made.runs), []);
  });
}

test("TensorFlow gives the same outputs from frozen graphs and memmapped packages", async () => {
  // Without XLA, TensorFlow has no kernels for these on a CPU.
  const { compiled: _, ...plainCases } = opCases;
  const graphs = [];
  for (const [name, made] of Object.entries({ ...plainCases, ...models })) {
    graphs.push({ name, path: await exported(made, "frozen", name), runs: made.runs });
  }
  for (const name of ["mobilenet", "large_addend"]) {
    const opened = await openMemmapped(readFileSync(await exported(models[name], "memmapped", name)));
    const regions = Object.fromEntries(
      Array.from(opened.regions.keys(), (region, at) => [region, `${folder}/${name}.${at}`]),
    );
    for (const [region, path] of Object.entries(regions)) writeFileSync(path, await opened.region(region));
    assert.ok(opened.regions.size > 1);
    graphs.push({ name, path: regions["memmapped_package://."], regions, runs: models[name].runs });
  }
  const { run_frozen: results } = runPython("convert.py", { run_frozen: { graphs } });
  const faults = graphs.flatMap(({ name, runs }, at) =>
    runs.flatMap(({ outputs }, run) =>
      Object.entries(outputs).flatMap(([key, expected]) => {
        const fault = faultOf(results[at][run][key], expected);
        return fault ? `${name}: ${key} ${fault}` : [];
      }),
    ),
  );
  assert.deepEqual(faults, []);
});

test("each op of the table is among those whose numbers were compared", async () => {
  // Freezing has removed this one by now.
  const used = new Set(["IdentityN"]);
  for (const made of Object.values({ ...opCases, ...models })) {
    for (const op of opsIn((await frozenOf(made)).graph)) used.add(op);
  }
  assert.deepEqual(
    [...allOps().keys()].filter((op) => !used.has(op)),
    [],
  );
});

test("TensorFlow.js has each op that the table calls native", () => {
  assert.deepEqual(
    [...allOps()].flatMap(([name, { isNative }]) => (isNative && !tfjsOps.has(name) ? name : [])),
    [],
  );
});

test("the table has TensorFlow's inputs, attributes, defaults and outputs", () => {
  for (const [name, { inputs, attrs = {}, outputs }] of allOps()) {
    const { inputArg, attr, outputArg } = fromJson(OpDef, registry[name]);
    assert.equal(inputs, inputArg.filter(({ typeListAttr }) => !typeListAttr).length, name);
    const listed = attr.filter((each) => !each.type.includes("type") || each.name in attrs);
    assert.deepEqual(
      Object.fromEntries(
        Object.entries(attrs).map(([key, value]) => [key, value === undefined ? value : attrOf(value)]),
      ),
      Object.fromEntries(listed.map((each) => [each.name, each.defaultValue])),
      name,
    );
    assert.deepEqual(outputs, outputArg.length > 1 ? outputArg.map((each) => each.name) : undefined, name);
  }
});

test("arithmetic on int64 that passes int32 fails when it runs", async () => {
  const frozen = await frozenOf(opCases.integers);
  const model = await loaded(frozen);
  const withId = (id) => ({ i: tf.zeros([1, 6], "int32"), ids: tf.fill([1, 6], id, "int32") });
  const tripled = (id) => model.execute(withId(id), "out11").dataSync()[0];
  assert.equal(tripled(700_000_000), 2_100_000_001);
  assert.throws(() => tripled(800_000_000), /2147483647/);
});

test("a model runs without waiting if it has no conditions, and leaves no tensor behind", async () => {
  for (const name of ["attending", "recurrent", "tensorflow1_loops"]) {
    const model = await loaded(await frozenOf(models[name]));
    const [[key, { shape, values, dtype }]] = Object.entries(models[name].runs[0].inputs);
    const feeds = { [key]: tf.tensor(values, shape, dtype.replace("64", "32")) };
    const before = tf.memory().numTensors;
    (name === "attending" ? model.execute(feeds) : await model.executeAsync(feeds)).dispose();
    assert.equal(tf.memory().numTensors, before, name);
  }
});

test("nodes may have the names of an object's members, and a model need have no weights", async () => {
  const T = { value: { case: "type", value: 1 } };
  const node = [
    { name: "constructor", op: "Placeholder", attr: { dtype: T } },
    { name: "toString", op: "Neg", input: ["constructor"], attr: { T } },
    { name: "valueOf", op: "Square", input: ["toString"], attr: { T } },
  ];
  const path = `${folder}/members.pb`;
  writeFileSync(path, GraphDef.encode(GraphDef.create({ node })));
  const fetchFunc = async (file) => new Response(await readFile(file));
  const made = { path, outputs: ["valueOf"] };
  const fromFolder = await tf.loadGraphModel(`${await exported(made, "tfjs", "members")}/model.json`, { fetchFunc });
  for (const model of [fromFolder, tf.loadGraphModelSync(await toTfjs(await frozenOf(made)))]) {
    assert.equal(model.execute({ constructor: tf.scalar(3) }, "valueOf").arraySync(), 9);
  }
});

test("a list whose items differ in shape fails when it runs", async () => {
  const type = { value: { case: "type", value: 1 } };
  const integer = (name, value) => ({
    name,
    op: "Const",
    attr: {
      dtype: { value: { case: "type", value: 3 } },
      value: { value: { case: "tensor", value: { dtype: 3, intVal: [value] } } },
    },
  });
  const onList = (name, op, ...input) => ({ name, op, input, attr: { element_dtype: type } });
  const node = [
    ...["a", "b"].map((name) => ({ name, op: "Placeholder", attr: { dtype: type } })),
    ...[integer("unknown", -1), integer("zero", 0), integer("one", 1), integer("two", 2)],
    onList("empty", "TensorListReserve", "unknown", "two"),
    onList("half", "TensorListSetItem", "empty", "zero", "a"),
    onList("full", "TensorListSetItem", "half", "one", "b"),
    onList("first", "TensorListGetItem", "full", "zero", "unknown"),
  ];
  const model = await loaded(await freezeModel(GraphDef.create({ node }), { outputs: ["first"] }));
  const first = (a, b) => model.execute({ a: tf.tensor(a), b: tf.tensor(b) }, "first").arraySync();
  assert.deepEqual(first([5, 6], [1, 2]), [5, 6]);
  assert.throws(() => first([5], [1, 2]), /2147483647/);
});

test.run();
