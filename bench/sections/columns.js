import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Example, exampleParser, exampleValues } from "../../dist/index.js";
import { contenders } from "../rivals.js";
import { inBatches, mapValues, onEach, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

const DTYPES = { Float32Array: "float32", BigInt64Array: "int64", Array: "string" };

export const title = "Examples to columns, beside the rivals' decoding, MB/s";
export const rows = workloadNames.filter((name) => name.endsWith("Examples"));
export const references = ["TensorFlow"];

function tensorflowSpeed(spec, batches) {
  const encoded = batches.map((batch) => batch.map((record) => Buffer.from(record).toString("base64")));
  const script = fileURLToPath(new URL("../parse_example.py", import.meta.url));
  const options = { input: JSON.stringify({ spec, batches: encoded }), stdio: "pipe" };
  return Number(execFileSync(process.env.TF_PYTHON, [script], options));
}

export async function measure(row) {
  const { records } = workload(row);
  const spec = mapValues(exampleValues(Example.decode(records[0])), (values) => ({
    dtype: DTYPES[values.constructor.name],
    shape: [values.length],
  }));
  const batches = inBatches(records);
  const speeds = await race(totalLength(records), {
    ...mapValues(contenders(Example, records), ({ inputs, decode }) => onEach(inputs, decode)),
    tfwire: onEach(batches, exampleParser(spec)),
  });
  return process.env.TF_PYTHON ? { ...speeds, TensorFlow: tensorflowSpeed(spec, batches) } : speeds;
}
