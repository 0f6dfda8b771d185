import { contenders } from "../rivals.js";
import { mapValues, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

/** Each contender holds on to the results of about this much input, so that they outlive the young generation. */
const KEPT_BYTES = 4e6;

export const title = "Decoding with the results kept, MB/s";
export const rows = workloadNames;

export function measure(row) {
  const { codec, records } = workload(row);
  const size = totalLength(records);
  function keeping({ inputs, decode }) {
    const passes = [];
    return () => {
      if (passes.push(inputs.map(decode)) > KEPT_BYTES / size) passes.shift();
    };
  }
  return race(size, mapValues(contenders(codec, records), keeping));
}
