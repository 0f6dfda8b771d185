import { codecsFrom } from "../../dist/schema.js";
import { contenders, schema } from "../rivals.js";
import { mapValues, onEach, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

export const title = "Decoding with codecs made from a descriptor set, MB/s";
export const rows = workloadNames;
/** These two compile code at run time, so the ratio is to protobuf-es. */
export const references = ["protobufjs", "pbf"];

export function measure(row) {
  const { codec, records } = workload(row);
  const made = codecsFrom(schema).message(codec.typeName);
  return race(totalLength(records), {
    ...mapValues(contenders(codec, records), ({ inputs, decode }) => onEach(inputs, decode)),
    tfwire: onEach(records, (bytes) => made.decode(bytes)),
  });
}
