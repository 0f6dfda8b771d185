import { encodeBatch } from "../../dist/index.js";
import { contenders } from "../rivals.js";
import { inBatches, mapValues, onEach, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

export const title = "Encoding in batches of 256, beside the rivals' encoding, MB/s";
export const rows = workloadNames;

export function measure(row) {
  const { codec, records } = workload(row);
  const batches = inBatches(records.map((record) => codec.decode(record)));
  return race(totalLength(records), {
    ...mapValues(contenders(codec, records), ({ inputs, decode, encode }) => onEach(inputs.map(decode), encode)),
    tfwire: onEach(batches, (batch) => encodeBatch(codec, batch)),
  });
}
