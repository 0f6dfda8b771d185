// What every runtime must do alike. Only the language and web standards are used here, so there is no node:assert.
import * as files from "../../src/files/index.ts";
import * as tf from "../../src/index.ts";
import { inspect, verify } from "../../src/inspect/index.ts";

const show = (value) =>
  JSON.stringify(value, (_, part) => {
    if (typeof part === "bigint") return `${part}n`;
    return ArrayBuffer.isView(part) || part instanceof Map ? [...part] : part;
  });

function same(found, expected) {
  if (show(found) !== show(expected)) throw new Error(`expected ${show(expected)}, found ${show(found)}`.slice(0, 500));
}

async function toArray(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

const codeOf = (work) =>
  Promise.resolve()
    .then(work)
    .catch((error) => error.code);
const hex = (text) => Uint8Array.from(text.match(/../g), (pair) => Number.parseInt(pair, 16));
const utf8 = (text) => new TextEncoder().encode(text);
const bytesOf = async (file) => file.read(0, file.size);
const vector = (...values) => ({ dtype: "int64", shape: [values.length], data: BigInt64Array.from(values, BigInt) });
const COMPRESSIONS = ["", "GZIP", "ZLIB", "SNAPPY"];

const CHECKS = {
  async wire() {
    const runner = tf.QueueRunnerDef.decode(hex("0a0171280b2a0101280b980607"));
    same(tf.QueueRunnerDef.encode(runner), hex("0a01712a030b010b980607"));
    same(tf.NodeDef.decode(hex("0a04efbbbf611204f09f9880")), tf.NodeDef.create({ name: "\ufeffa", op: "\u{1f600}" }));
    same(tf.TensorProto.encode(tf.TensorProto.decode(hex("2a040100a0ff"))), hex("2a040100a0ff"));
    same(await codeOf(() => tf.NodeDef.decode(hex("0a01ff"))), "BAD_UTF8");
    same(await codeOf(() => tf.NodeDef.create({ name: "\ud800" })), "BAD_VALUE");
  },

  async jsonAndText({ open }) {
    const text = await bytesOf(await open("graph/graph.pbtxt"));
    const graph = tf.fromText(tf.GraphDef, text);
    const bytes = tf.GraphDef.encode(graph);
    same(tf.GraphDef.encode(tf.fromText(tf.GraphDef, tf.toText(tf.GraphDef, graph))), bytes);
    same(tf.GraphDef.encode(tf.fromJsonString(tf.GraphDef, tf.toJsonString(tf.GraphDef, graph))), bytes);
    const tensor = tf.fromText(tf.TensorProto, "float_val: [-inf, nan, 0.1] int64_val: 9007199254740993");
    same(tf.toJson(tf.TensorProto, tensor), { floatVal: ["-Infinity", "NaN", 0.1], int64Val: ["9007199254740993"] });
  },

  examples() {
    const ids = Array.from({ length: 300 }, (_, index) => BigInt(index) ** 7n - 1n);
    const record = tf.Example.encode(tf.exampleFrom({ ids, one: 5n, score: 0.5, name: "é" }));
    const expected = { ids, one: [5n], score: [0.5], name: [utf8("é")] };
    same(tf.exampleValues(structuredClone(tf.Example.decode(record))), expected);
    const columns = tf.exampleParser({ ids: { dtype: "int64" }, score: { dtype: "float32", shape: [] } })([record]);
    same([columns.ids.values, columns.score.data], [ids, [0.5]]);
  },

  async readRecords({ open, cases }) {
    for (const [name, { records, error, origin }] of cases("tfrecord")) {
      if (name.includes("cut_") || name.includes("bad_")) {
        const code = name.includes("cut_") ? "TRUNCATED" : "BAD_CHECKSUM";
        same(await codeOf(async () => toArray(files.readRecords(await open(name)))), code);
      } else if (!error || origin === "hand") {
        const stream = new Blob([await bytesOf(await open(name))]).stream();
        same(
          (await toArray(files.readRecords(stream))).map(({ length }) => length),
          records.map((record) => (typeof record === "string" ? atob(record) : record).length),
        );
      }
    }
  },

  async writeRecords() {
    const records = Array.from({ length: 3000 }, (_, index) => utf8(`record ${index} `.repeat(index % 40)));
    for (const compression of COMPRESSIONS) {
      const response = new Response(files.writeRecords(records, { compression }));
      same(await toArray(files.readRecords(response)), records);
    }
    const message = tf.VersionDef.create({ producer: 7 });
    same(await toArray(files.readDelimited(tf.VersionDef, [tf.encodeDelimited(tf.VersionDef, message)])), [message]);
  },

  async readSnapshots({ folder, cases }) {
    for (const [name, facts] of cases("legacy_snapshot", "snapshot", "saved_dataset", "distributed_snapshot")) {
      const count = async () => (await toArray((await files.openSnapshot(folder(name))).elements())).length;
      same(await codeOf(count), (facts.elements_past_errors ?? facts.elements)?.length ?? "UNFINISHED");
    }
  },

  async writeSnapshots({ scratch }) {
    const elements = [{ x: vector(1, 2) }, { x: vector(-3) }];
    for (const compression of COMPRESSIONS) {
      for (const flavor of ["saved", "distributed"]) {
        const directory = scratch();
        await files.saveSnapshot(directory, elements, { flavor, compression });
        same(await toArray((await files.openSnapshot(directory)).elements()), elements);
      }
    }
    const cache = scratch();
    await toArray(files.snapshotDataset(elements, cache, { snapshotName: "n", compression: "GZIP" }));
    same(await toArray(files.snapshotDataset([], cache, { snapshotName: "n" })), elements);
  },

  async checkpoints({ folder, cases, scratch }) {
    for (const [name, { tensors }] of cases("checkpoint")) {
      const checkpoint = await files.openCheckpoint(folder(""), name);
      const read = await Promise.all([...checkpoint.entries.keys()].map((key) => checkpoint.read(key)));
      same(
        read.map(({ shape }) => shape),
        tensors.map(({ tensor }) => tensor.shape),
      );
    }
    const directory = scratch();
    await files.writeCheckpoint(directory, "model", { w: vector(4, 5) });
    same(await (await files.openCheckpoint(directory)).read("w"), vector(4, 5));
  },

  async savedModel({ folder }) {
    const model = await files.openSavedModel(folder("saved_model/tf2"));
    same(model.signatures.get("serving_default").inputs.x.shape, [-1, 2]);
    same((await (await model.variables()).read("weights")).data, [2, 3]);
  },

  async events({ open, cases, scratch }) {
    for (const [name] of cases("events")) same((await toArray(files.readScalars(await open(name))))[0].value, 0.5);
    const directory = scratch();
    const log = files.eventWriter(directory);
    log.scalar("loss", 0.25, 3, { wallTime: 9 });
    await log.flush();
    const file = await directory.open((await directory.list(""))[0]);
    same(await toArray(files.readScalars(file)), [{ tag: "loss", step: 3n, wallTime: 9, value: 0.25 }]);
  },

  async memmapped({ open }) {
    const original = await files.openMemmapped(await open("memmapped/package"));
    const [graph, weights] = [await original.graph(), await original.tensor("weights")];
    same(weights.shape, [2, 3]);
    const copy = await files.openMemmapped(files.writeMemmapped({ weights, ".": graph }));
    same(await copy.region("weights"), await original.region("weights"));
  },

  async inspectFiles({ open }) {
    const fileOf = async (path) => new File([await bytesOf(await open(path))], "upload");
    const { path, kind, type, records } = await inspect(await fileOf("example/batch"));
    same([path, kind, type, records], ["upload", "records", "tensorflow.Example", 3]);
    same((await inspect((await fileOf("memmapped/package")).stream())).kind, "memmapped");
    const [{ file, record, byte, code }] = (await verify(await fileOf("tfrecord/bad_length"))).faults;
    same([file, record, byte, code], ["upload", 2, 37, "BAD_CHECKSUM"]);
  },

  async inspectDirectories({ folder, open, scratch }) {
    same((await inspect(folder("saved_model/tf2"))).graphs[0].assets, ["vocabulary.txt"]);
    same((await inspect(folder("save/gzip"))).elements, 6);
    const { result, readable } = await verify(folder("saved_model"));
    same([result, readable.assets], ["sound", 1]);
    const shards = scratch();
    await shards.write("d-00000-of-00002", [await bytesOf(await open("example/batch"))]);
    same((await verify(shards)).faults[0].file, "d-00001-of-00002");
  },
};

/** `folder(path)` opens part of fixtures/cases, and `scratch()` makes an empty directory. Returns a line to print. */
export async function runChecks(folder, scratch) {
  const open = (path) => folder("").open(path);
  const expected = JSON.parse(new TextDecoder().decode(await bytesOf(await open("expected.json"))));
  const cases = (...kinds) => Object.entries(expected.cases).filter(([, { kind }]) => kinds.includes(kind));
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      await check({ folder, open, cases, scratch });
    } catch (error) {
      throw new Error(`${name}: ${error.message}\n${error.stack}`);
    }
  }
  return `${Object.keys(CHECKS).length} checks passed`;
}
