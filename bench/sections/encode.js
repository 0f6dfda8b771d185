import { contenders } from "../rivals.js";
import { mapValues, onEach, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

export const title = "Encoding, MB/s";
export const rows = workloadNames;

export function measure(row) {
  const { codec, records } = workload(row);
  const encodeAll = ({ inputs, decode, encode }) => onEach(inputs.map(decode), encode);
  return race(totalLength(records), mapValues(contenders(codec, records), encodeAll));
}
