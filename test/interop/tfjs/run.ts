// Runs converted models in TensorFlow.js, and holds the results against TensorFlow's.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { freezeModel, openSavedModel, toTfjs } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { GraphDef } from "../../../src/index.ts";
import { installTools } from "../../support/tools.ts";

installTools("test/interop/tfjs");
const require = createRequire(import.meta.url);
export const tf = require("@tensorflow/tfjs");
// It silences the advice to install a faster backend.
tf.env().set("PROD", true);

/** The ops that the installed release knows. */
export const tfjsOps = new Set(Object.keys(require("@tensorflow/tfjs-converter/metadata/kernel2op.json")));

const TOLERANCE = 1e-4;

/** `made` is what convert.py tells of a model. */
export async function frozenOf({ path, signature, outputs }) {
  if (outputs) return freezeModel(GraphDef.decode(readFileSync(path)), { outputs });
  return freezeModel(await openSavedModel(localDirectory(path)), { signature });
}

export const loaded = async (frozen) => tf.loadGraphModel(tf.io.fromMemory(await toTfjs(frozen)));

const heldAs = (dtype) => (/int/.test(dtype) ? "int32" : /float/.test(dtype) ? "float32" : dtype);

/** What is wrong with a tensor, if anything. Floats may differ by a small part of the greatest one. */
export function faultOf(found, expected) {
  const [is, should] = [found, expected].map(({ dtype, shape }) => `${heldAs(dtype)} [${shape}]`);
  if (is !== should) return `is ${is}, not ${should}`;
  const [values, wanted] = [found, expected].map((each) => each.values.map(each.dtype === "string" ? String : Number));
  const scale = wanted.filter(Number.isFinite).reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const slack = /float/.test(expected.dtype) ? TOLERANCE * scale : 0;
  const at = wanted.findIndex((value, i) => !Object.is(value, values[i]) && !(Math.abs(value - values[i]) <= slack));
  return at < 0 ? undefined : `has ${values[at]} at ${at}, not ${wanted[at]}`;
}

/** TensorFlow.js warns each time that it is asked to wait for a model which needs no waiting. */
async function quietly(run) {
  const { warn } = console;
  console.warn = () => {};
  return run().finally(() => Object.assign(console, { warn }));
}

/** Runs a loaded model on each set of inputs, and lists the outputs that differ. */
export async function faultsOf(model, runs) {
  const faults = [];
  for (const { inputs, outputs } of runs) {
    const feeds = Object.entries(inputs).map(([name, { dtype, shape, values }]) => [
      name,
      tf.tensor(values, shape, heldAs(dtype)),
    ]);
    const names = Object.keys(outputs);
    const results = [await quietly(() => model.executeAsync(Object.fromEntries(feeds), names))].flat();
    for (const [at, result] of results.entries()) {
      const fault = faultOf({ ...result, values: Array.from(await result.data()) }, outputs[names[at]]);
      if (fault) faults.push(`${names[at]} ${fault}`);
    }
  }
  return faults;
}
