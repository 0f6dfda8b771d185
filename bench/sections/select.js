import { select } from "../../dist/schema.js";
import { contenders } from "../rivals.js";
import { mapValues, onEach, race, totalLength } from "../timing.js";
import { workload } from "../workloads.js";

const PATHS = { "its signatures": "metaGraphs.signatureDef", "the op of each node": "metaGraphs.graphDef.node.op" };

export const title = "Selecting from a SavedModel, beside the rivals' decoding, MB/s";
export const rows = Object.keys(PATHS);

export function measure(row) {
  const { codec, records } = workload("a SavedModel");
  const [model] = records.map((record) => codec.decode(record));
  const tensor = (name) => ({
    encoding: { case: "name", value: `${name}:0` },
    dtype: 1,
    tensorShape: { dim: [{ size: -1 }] },
  });
  const signature = { inputs: { image: tensor("image") }, outputs: { scores: tensor("scores") } };
  const signatureDef = { serve: signature, serving_default: signature };
  const signed = [codec.encode(codec.create({ metaGraphs: [{ ...model.metaGraphs[0], signatureDef }] }))];
  const part = select(codec, [PATHS[row]]);
  return race(totalLength(signed), {
    ...mapValues(contenders(codec, signed), ({ inputs, decode }) => onEach(inputs, decode)),
    tfwire: onEach(signed, (bytes) => part.decode(bytes)),
  });
}
