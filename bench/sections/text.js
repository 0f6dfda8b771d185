import { fromText, GraphDef, toText } from "../../dist/index.js";
import { network } from "../network.js";
import { contenders } from "../rivals.js";
import { race } from "../timing.js";

const BLOCKS = { "a graph of 2,000 nodes": 200, "a graph of 20,000 nodes": 2000 };

export const title = "Parsing text format, MB/s";
export const rows = Object.keys(BLOCKS);

export function measure(row) {
  const text = toText(GraphDef, GraphDef.create(network(BLOCKS[row])));
  const rivals = contenders(GraphDef, []);
  return race(text.length, {
    tfwire: () => fromText(GraphDef, text),
    protobufjs: () => rivals.protobufjs.fromText(text),
    "protobuf-es": () => rivals["protobuf-es"].fromText(text),
  });
}
