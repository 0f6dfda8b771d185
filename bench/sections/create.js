import { clone } from "../../dist/index.js";
import { onEach, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

export const title = "Copying whole messages, MB/s of their encoding";
export const rows = workloadNames;

export function measure(row) {
  const { codec, records } = workload(row);
  const messages = records.map((record) => codec.decode(record));
  return race(totalLength(records), {
    create: onEach(messages, (message) => codec.create(message)),
    clone: onEach(messages, (message) => clone(codec, message)),
    structuredClone: onEach(messages, (message) => structuredClone(message)),
  });
}
