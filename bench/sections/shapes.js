import { contenders } from "../rivals.js";
import { shape, shapeNames, shapesSchema } from "../shapes.js";
import { mapValues, onEach, race, totalLength } from "../timing.js";

export const title = "Other schemas, with codecs made from a descriptor set, MB/s";
export const rows = ["decode", "encode"].flatMap((verb) => shapeNames.map((name) => `${verb} ${name}`));
/** pbf drops unknown fields, rounds 64-bit integers and checks nothing, so the ratio is to the other two. */
export const references = ["pbf"];

export function measure(row) {
  const { codec, records } = shape(row.replace(/^\w+ /, ""));
  const job = ({ inputs, decode, encode }) =>
    row.startsWith("decode") ? onEach(inputs, decode) : onEach(inputs.map(decode), encode);
  return race(totalLength(records), mapValues(contenders(codec, records, shapesSchema), job));
}
