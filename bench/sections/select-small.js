import { select } from "../../dist/schema.js";
import { onEach, race, totalLength } from "../timing.js";
import { workload } from "../workloads.js";

const CASES = {
  "the step of events": ["scalar events", "step"],
  "the tags of events": ["scalar events", "summary.value.tag"],
  "the names in memmapped directories": ["memmapped directories", "element.name"],
  "the names of queues": ["queue runners", "queueName"],
};

export const title = "Selecting from small messages, beside our own full decode, MB/s";
export const rows = Object.keys(CASES);

export function measure(row) {
  const [name, path] = CASES[row];
  const { codec, records } = workload(name);
  const part = select(codec, [path]);
  return race(totalLength(records), {
    tfwire: onEach(records, (bytes) => part.decode(bytes)),
    "full decode": onEach(records, (bytes) => codec.decode(bytes)),
  });
}
